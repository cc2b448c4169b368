//! What is asked of a position: its route, how many it has, and whether one is right.

use crate::call::Choices;
use crate::failure::Failure;
use pyo3::prelude::*;
use slidebase::{Batch, Cost, Notation, Outcome, Position, Query, Report, Solver};

use crate::call::{Bounds, Call, Session};
use crate::failure::Result;
use crate::rows::Chunk;

const WHOSE_DIRECTIONS: &str = "directions may be the tile's or the blank's; say which with notation=\"tile-direction\" or \"blank-direction\"";

/// The fields of Python's `Route`.
#[derive(IntoPyObject)]
pub(crate) struct Route {
    moves: Vec<String>,
    cost: u64,
    optimal: bool,
    lower_bound: u64,
    generated: u64,
    expanded: u64,
    notation: &'static str,
    #[pyo3(item("_numbers"))]
    positions: Vec<u8>,
    #[pyo3(item("_text"))]
    text: String,
}

/// The fields of Python's `Verdict`, and the lower bound if it gave up.
#[derive(IntoPyObject)]
pub(crate) struct Verdict {
    correct: Option<bool>,
    unreadable: bool,
    legal: bool,
    reaches_goal: bool,
    optimal: Option<bool>,
    cost: u64,
    optimal_cost: Option<u64>,
    upper_bound: Option<u64>,
    first_mistake: Option<usize>,
    better: Option<String>,
    notation: &'static str,
    #[pyo3(item("_text"))]
    text: String,
    lower_bound: Option<u64>,
}

/// The solver for the goal of the chunk's one row, and its start.
fn question(call: &Call, chunk: &Chunk) -> Result<(Solver, Position)> {
    let query = &chunk.queries(call.solver.goal().puzzle())?[0];
    Ok((Batch::new(&call.solver).solver(query)?, *query.start()))
}

/// The lower and the upper bound of a search that gave up.
type Gap = (u64, Option<u64>);

/// For each row its route, or its bounds, or neither if it has no route.
#[pyfunction]
pub(crate) fn solve(
    session: &Session,
    chunk: Chunk,
    choices: Choices,
    quick: bool,
    notation: Option<String>,
    bounds: Bounds,
    bar: Bound<'_, PyAny>,
) -> Result<Vec<(Option<Route>, Option<Gap>)>> {
    let notation = notation
        .as_deref()
        .map(str::parse::<Notation>)
        .transpose()?;
    session.ask(&bar, choices, chunk, move |call, chunk| {
        let solve = |solver: &Solver, start: &Position| {
            let puzzle = solver.goal().puzzle();
            let notation = notation.unwrap_or_else(|| puzzle.notation_for(start));
            notation.check(puzzle, start)?;
            let report = match quick {
                true => solver.solve_quickly(start, bounds.limits(), |_, _| ())?,
                false => solver.solve(start, bounds.limits())?,
            };
            let gap = matches!(report.outcome, Outcome::GaveUp(_))
                .then(|| (report.lower_bound.get(), report.upper_bound.map(Cost::get)));
            Ok((described(&report, solver, *start, notation), gap))
        };
        let mut all = Vec::new();
        Batch::new(&call.solver).answer(
            &chunk.queries(call.solver.goal().puzzle())?,
            solve,
            |row, found| call.finish_row(chunk, row, found).map(|it| all.push(it)),
        )?;
        Ok(all)
    })
}

fn described(
    report: &Report,
    solver: &Solver,
    mut position: Position,
    notation: Notation,
) -> Option<Route> {
    let (puzzle, route) = (solver.goal().puzzle(), report.outcome.route()?);
    let mut positions = puzzle.numbers(&position);
    for &step in route.moves() {
        position = position.after(step);
        positions.extend(puzzle.numbers(&position));
    }
    let each = route.moves().chunks(1);
    Some(Route {
        moves: each.map(|it| puzzle.format_moves(it, notation)).collect(),
        cost: route.cost().get(),
        optimal: report.optimal,
        lower_bound: report.lower_bound.get(),
        generated: report.generated,
        expanded: report.expanded,
        notation: notation.name(),
        positions,
        text: puzzle.format_moves(route.moves(), notation),
    })
}

/// In digits, since it may outgrow any integer of Rust's.
#[pyfunction]
pub(crate) fn count_routes(
    session: &Session,
    chunk: Chunk,
    max_cost: Option<u64>,
    bounds: Bounds,
    bar: Bound<'_, PyAny>,
) -> Result<String> {
    session.ask(&bar, Choices::default(), chunk, move |call, chunk| {
        let (solver, start) = question(call, chunk)?;
        let count = solver.count_routes(&start, max_cost.map(Cost::new), bounds.limits())?;
        Ok(count.to_string())
    })
}

#[pyfunction]
pub(crate) fn check(
    session: &Session,
    chunk: Chunk,
    answers: Vec<String>,
    notation: Option<String>,
    bounds: Bounds,
    bar: Bound<'_, PyAny>,
) -> Result<Vec<Verdict>> {
    let notation = notation
        .as_deref()
        .map(str::parse::<Notation>)
        .transpose()?;
    session.ask(&bar, Choices::default(), chunk, move |call, chunk| {
        let (goal, queries) = (
            call.solver.goal(),
            chunk.queries(call.solver.goal().puzzle())?,
        );
        let read = |(row, (query, text)): (usize, (&Query, &String))| {
            let suited = notation.map_or(Ok(()), |it| it.check(goal.puzzle(), query.start()));
            let goal = suited
                .and_then(|()| query.goal_or(goal))
                .map_err(|error| chunk.blame(row, error))?;
            let attempt = goal.attempt(query.start(), text, notation);
            if attempt.rival_notation().is_some() {
                return Err(Failure::bad_value(WHOSE_DIRECTIONS.into()));
            }
            Ok(attempt)
        };
        let attempts: Vec<_> = queries
            .iter()
            .zip(&answers)
            .enumerate()
            .map(read)
            .collect::<Result<_>>()?;
        let (judge, mut all) = (
            |solver: &Solver, start: &Position, attempt| {
                solver.judge(start, attempt, bounds.limits())
            },
            Vec::new(),
        );
        Batch::new(&call.solver).judge(&queries, &attempts, judge, |row, found| {
            call.finish_row(chunk, row, found)
                .map(|it| all.push(Verdict::of(&it)))
        })?;
        Ok(all)
    })
}

impl Verdict {
    fn of(verdict: &slidebase::Verdict) -> Self {
        let attempt = &verdict.attempt;
        Self {
            correct: verdict.is_correct(),
            unreadable: attempt.misread.is_some(),
            legal: attempt.first_illegal().is_none(),
            reaches_goal: attempt.reaches_goal,
            optimal: verdict.is_optimal(),
            cost: attempt.legal.cost().get(),
            optimal_cost: verdict.optimum.exactly().map(Cost::get),
            upper_bound: verdict.upper_bound.map(Cost::get),
            first_mistake: verdict.first_mistake(),
            better: verdict.better_move(),
            notation: attempt.notation.name(),
            text: verdict.to_string(),
            lower_bound: verdict.optimum.bound(),
        }
    }
}
