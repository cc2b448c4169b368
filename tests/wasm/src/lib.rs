//! Checks that the library builds tables and solves with no files, threads or system clock.

use std::time::Duration;

use slidebase::{Algorithm, Cost, HeuristicKind, Limits, Outcome, Puzzle, Result, Solver, Store};
use wasm_bindgen::prelude::*;
use web_time::Instant;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn log(line: &str);
}

/// Throws unless every answer is right.
#[wasm_bindgen]
pub fn check() -> Result<(), JsError> {
    // Without this, a failed assertion says only "unreachable".
    std::panic::set_hook(Box::new(|panic| log(&panic.to_string())));
    timed("minus-cube", minus_cube)?;
    timed("marbles", marbles)?;
    timed("4x4", fifteen)?;
    timed("time limit", time_limit)
}

fn timed(name: &str, test: fn() -> Result<()>) -> Result<(), JsError> {
    let started = Instant::now();
    test()?;
    log(&format!("{name}: ok in {:.2?}", started.elapsed()));
    Ok(())
}

fn minus_cube() -> Result<()> {
    let cube = Puzzle::built_in("minus-cube")?;
    let table = Store::in_memory().table(&cube.goal("mirror")?)?;
    assert_eq!(table.distance(&cube.home())?, Some(Cost::new(18)));
    assert_solves("minus-cube", "home", "mirror", 18)
}

fn marbles() -> Result<()> {
    assert_solves("marbles", "RR_/BB_/GGX", "GG_/BRB/_RX", 41)
}

/// One of Korf's hundred, which takes pattern databases and a search.
fn fifteen() -> Result<()> {
    let start = "0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15";
    assert_solves("4x4", start, "blank-first", 42)
}

fn time_limit() -> Result<()> {
    let puzzle = Puzzle::built_in("4x4")?;
    // 80 moves, the most there is: hours with Manhattan distance.
    let start = puzzle.position("_ 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1")?;
    let solver = Solver::using(
        &Store::in_memory(),
        &puzzle.goal("blank-last")?,
        Some(Algorithm::IdaStar),
        Some(HeuristicKind::Manhattan),
    )?;
    let (limit, started) = (Duration::from_millis(200), Instant::now());
    let report = solver.solve(&start, Limits::default().with_time(limit))?;
    let took = started.elapsed();
    assert!(matches!(report.outcome, Outcome::GaveUp(_)), "{report:?}");
    assert!((limit..limit * 50).contains(&took), "took {took:?}");
    Ok(())
}

fn assert_solves(puzzle: &str, start: &str, goal: &str, cost: u64) -> Result<()> {
    let puzzle = Puzzle::built_in(puzzle)?;
    let (start, goal) = (puzzle.position(start)?, puzzle.goal(goal)?);
    let report = Solver::new(&Store::in_memory(), &goal)?.solve(&start, Limits::default())?;
    let Outcome::Solved(route) = report.outcome else {
        panic!("not solved: {report:?}");
    };
    assert_eq!(route.cost(), Cost::new(cost));
    let end = route.moves().iter().fold(start, |at, &step| at.after(step));
    assert!(goal.contains(&end));
    Ok(())
}
