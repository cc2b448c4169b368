//! The questions that are asked of one position: its route, how many it has, and whether one is right.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use slidebase::{Batch, Cost, Notation, Outcome, Position, Report, Solver};

use crate::call::{Bounds, Call, Session};
use crate::failure::{GaveUpError, Result};
use crate::rows::Chunk;

/// The fields of Python's `Route`.
#[derive(IntoPyObject)]
pub(crate) struct Route {
    moves: Vec<String>,
    cost: u64,
    optimal: bool,
    lower_bound: u64,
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

fn suitable(name: Option<String>, solver: &Solver, start: &Position) -> Result<Option<Notation>> {
    let Some(name) = name else { return Ok(None) };
    let notation: Notation = name.parse()?;
    notation.check(solver.goal().puzzle(), start)?;
    Ok(Some(notation))
}

#[pyfunction]
pub(crate) fn solve(
    session: &Session,
    chunk: Chunk,
    quick: bool,
    notation: Option<String>,
    bounds: Bounds,
    bar: Bound<'_, PyAny>,
) -> Result<Option<Route>> {
    session.ask(&bar, chunk, move |call, chunk| {
        let (solver, start) = question(call, chunk)?;
        let notation = suitable(notation, &solver, &start)?;
        let report = match quick {
            true => solver.solve_quickly(&start, bounds.limits(), |_, _| ())?,
            false => solver.solve(&start, bounds.limits())?,
        };
        if let Outcome::GaveUp(bound) = report.outcome {
            let message = format!("gave up: {bound}");
            let most = report.upper_bound.map(Cost::get);
            return Err(GaveUpError::new_err((message, bound.get(), None::<u64>, most)).into());
        }
        let notation = notation.unwrap_or(solver.goal().puzzle().notation_for(&start));
        Ok(described(&report, &solver, start, notation))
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
    session.run(&bar, move |call| {
        let (solver, start) = question(call, &chunk)?;
        let count = solver.count_routes(&start, max_cost.map(Cost::new), bounds.limits())?;
        Ok(count.to_string())
    })
}

#[pyfunction]
pub(crate) fn check(
    session: &Session,
    chunk: Chunk,
    moves: String,
    notation: Option<String>,
    bounds: Bounds,
    bar: Bound<'_, PyAny>,
) -> Result<Verdict> {
    session.ask(&bar, chunk, move |call, chunk| {
        let (solver, start) = question(call, chunk)?;
        let notation = suitable(notation, &solver, &start)?;
        let attempt = solver.goal().attempt(&start, &moves, notation);
        if attempt.rival_notation().is_some() {
            let message = "directions may be the tile's or the blank's; say which with notation=\"tile-direction\" or \"blank-direction\"";
            return Err(PyValueError::new_err(message).into());
        }
        let verdict = solver.judge(&start, attempt, bounds.limits())?;
        let attempt = &verdict.attempt;
        Ok(Verdict {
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
            text: verdict.to_string(), lower_bound: verdict.optimum.bound(),
        })
    })
}
