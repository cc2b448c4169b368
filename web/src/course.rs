//! The marbles course: answering an input.txt, comparing algorithms on it, and marking an output.

use std::fmt::Write;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use slidebase::course::OpenNode;
use slidebase::wording::counted;
use slidebase::{Algorithm, Exercise, HeuristicKind, Limits, Method, MoveOrder};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::engine::{Engine, limits};
use crate::values::{Question, Source, Value};

/// The open lists of one search can run to gigabytes.
const OPEN_LIST_BYTES: usize = 50_000;

/// The choices that decide `Num`.
#[derive(Tsify, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Habits {
    order: String,
    by_blank: bool,
    heuristic: String,
}

impl Habits {
    fn exercise(&self, input: &str) -> Result<Exercise> {
        Ok(parse(input)?.with_move_order(MoveOrder::new(&self.order, self.by_blank)?)?)
    }
}

/// What the course's program writes.
#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Printout {
    output: String,
    /// Empty unless the input says `with open`.
    open_lists: String,
    /// How the start's marbles differ from the goal's.
    difference: Option<String>,
}

/// One row of a comparison.
#[derive(Tsify, Serialize)]
pub struct Trial {
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    cost: Option<Value>,
    moves: Option<Value>,
    generated: u64,
    seconds: f64,
}

/// The mark for an output.
#[derive(Tsify, Serialize)]
pub struct Mark {
    #[tsify(type = r#""optimal" | "not optimal" | "incomplete" | "wrong""#)]
    grade: String,
    findings: Vec<String>,
}

/// The boards of an input.txt.
#[wasm_bindgen(js_name = exerciseIn)]
pub fn exercise_in(input: &str) -> Result<Ts<Question>> {
    let Exercise { goal, start, .. } = parse(input)?;
    let question = Question {
        source: Source {
            puzzle: Some(goal.puzzle().label().into()),
            ..Source::default()
        },
        goal: goal.name().into(),
        start: goal.puzzle().format_position(&start),
    };
    Ok(question.into_ts()?)
}

/// An input.txt for these boards, with the settings of `model`.
#[wasm_bindgen(js_name = exerciseOn)]
pub fn exercise_on(boards: Ts<Question>, model: &str) -> Result<String> {
    let mut exercise = parse(model)?;
    (exercise.goal, exercise.start) = boards.to_rust()?.open()?;
    Ok(exercise.to_string())
}

/// Gives the letters back, if they are an order in which to try moves.
#[wasm_bindgen(js_name = checkOrder)]
pub fn check_order(order: String) -> Result<String> {
    MoveOrder::new(&order, false)?;
    Ok(order)
}

#[wasm_bindgen]
impl Engine {
    /// Does what the course's program does.
    pub fn answer(&self, input: &str, habits: Ts<Habits>) -> Result<Ts<Printout>> {
        let habits = habits.to_rust()?;
        let exercise = habits.exercise(input)?;
        let (mut open_lists, mut number) = (String::new(), 0);
        let show = |open: &[OpenNode]| {
            if open_lists.len() > OPEN_LIST_BYTES {
                open_lists += "(the later lists are left out)";
                return ControlFlow::Break(());
            }
            number += 1;
            open_lists += &format!("open list {number} ({})\n", counted(open.len(), "board"));
            for node in open {
                let board = exercise.goal.puzzle().format_position(&node.position);
                _ = writeln!(open_lists, "  {board}");
            }
            ControlFlow::Continue(())
        };
        let (heuristic, context) = (Some(habits.heuristic.parse()?), self.context());
        let output = exercise.answer(&self.store, heuristic, Limits::default(), &context, show)?;
        let difference = exercise.goal.check(&exercise.start).err();
        let printout = Printout {
            output,
            open_lists,
            difference: difference.map(|error| error.to_string()),
        };
        Ok(printout.into_ts()?)
    }

    /// The comparison's row with this index, or nothing past the last.
    pub fn trial(
        &self,
        input: &str,
        habits: Ts<Habits>,
        index: usize,
        seconds: f64,
    ) -> Result<Option<Ts<Trial>>> {
        let exercise = habits.to_rust()?.exercise(input)?;
        let applies = |it: &(_, _)| Method::new(Some(it.0), it.1).check(&exercise.goal).is_ok();
        let Some((algorithm, heuristic)) = Algorithm::pairings().filter(applies).nth(index) else {
            return Ok(None);
        };
        let solver = self.solver(&exercise.goal, Method::new(Some(algorithm), heuristic));
        // On a slow device the time limit would cut building short.
        solver.table(Limits::default())?;
        let report = solver.solve(&exercise.start, limits(Some(seconds))?)?;
        let exactly = |cost| Some(Value::Exactly { cost });
        // A search that gave up has a bound only on what it counts.
        let (cost, moves) = match report.outcome.route() {
            Some(route) => (
                exactly(route.cost().get()),
                exactly(route.moves().len() as u64),
            ),
            None if algorithm.counts_moves() && report.distance().bound().is_some() => {
                (None, Some(report.distance().into()))
            }
            None => (Some(report.distance().into()), None),
        };
        let trial = Trial {
            algorithm: algorithm.name(),
            heuristic: heuristic.map(HeuristicKind::name),
            cost,
            moves,
            generated: report.generated,
            seconds: report.elapsed.as_secs_f64(),
        };
        Ok(Some(trial.into_ts()?))
    }

    /// Marks a student's output.txt.
    pub fn mark(&self, input: &str, output: &str) -> Result<Ts<Mark>> {
        let exercise = parse(input)?;
        let attempt = exercise.goal.attempt(&exercise.start, output, None);
        attempt.misread.clone().map_or(Ok(()), Err)?;
        let legality = attempt.legality();
        let verdict = exercise.mark(&self.store, attempt, Limits::default(), &self.context())?;
        let grade = verdict.grade().to_string();
        let findings = [legality].into_iter().chain(verdict.findings());
        let findings = findings.collect();
        Ok(Mark { grade, findings }.into_ts()?)
    }
}

fn parse(input: &str) -> slidebase::Result<Exercise> {
    Exercise::parse(input, "input.txt")
}
