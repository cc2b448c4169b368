//! Uses pattern databases as the heuristic of someone else's search: `pathfinding::astar`.
//!
//!     cargo run --release --example astar

use pathfinding::prelude::astar;
use slidebase::{Heuristic, HeuristicKind, Position, Puzzle, Result, Store};

fn main() -> Result<()> {
    let puzzle = Puzzle::built_in("4x4")?;
    let goal = puzzle.default_goal()?;
    let start = puzzle.position("5 1 7 3/2 _ 12 4/9 6 15 8/14 13 11 10")?;
    let patterns = Heuristic::new(&Store::in_user_cache()?, &goal, HeuristicKind::Patterns)?;

    let successors = |position: &Position| {
        let moves = puzzle.moves(position);
        moves
            .map(|step| (position.after(step), step.cost().get()))
            .collect::<Vec<_>>()
    };
    // `astar` cannot pass an error on. 0 is always a safe estimate, so keep it for afterwards.
    let mut failure = None;
    let estimate = |position: &Position| match patterns.lower_bound(position) {
        Ok(bound) => bound.map_or(0, |bound| bound.get()),
        Err(error) => {
            failure = Some(error);
            0
        }
    };
    match astar(&start, successors, estimate, |position| {
        goal.contains(position)
    }) {
        Some((_, cost)) => println!("{cost} moves"),
        None => println!("no path"),
    }
    failure.map_or(Ok(()), Err)
}
