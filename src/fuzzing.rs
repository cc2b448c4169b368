//! Entry points for the targets in `fuzz/`. Errors are expected; only a panic or a hang is a fault.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use crate::notation::{Batch, CourseFile, read_moves, read_partition, read_text_from};
use crate::{Algorithm, Goal, HeuristicKind, Limits, Puzzle, Solver, Store};

static PUZZLES: LazyLock<[Puzzle; 3]> = LazyLock::new(|| {
    ["marbles", "minus-cube", "4x4"].map(|name| Puzzle::built_in(name).expect("it is built in"))
});

/// Gives `bytes` to every parser.
pub fn read_as_everything(bytes: &[u8]) {
    for puzzle in &*PUZZLES {
        if let Ok(mut batch) = Batch::new(puzzle, Box::new(Cursor::new(bytes.to_vec())), "batch") {
            while batch.skim(|pairs| Ok(pairs.len())).is_ok() && matches!(batch.next(), Ok(Some(_)))
            {
            }
        }
    }
    let Ok(text) = read_text_from(bytes) else {
        return;
    };
    CourseFile::parse(&text, "input.txt", &PUZZLES[0]).ok();
    Puzzle::built_in(&text).ok();
    if let Ok(puzzle) = Puzzle::from_toml(&text) {
        let home = puzzle.position(&puzzle.format_position(&puzzle.home()));
        assert_eq!(home.ok(), Some(puzzle.home()));
        for (name, _) in puzzle.definition().goals.iter().take(3) {
            puzzle.goal(name).ok();
        }
    }
    for puzzle in &*PUZZLES {
        puzzle.position(&text).ok();
        puzzle.goal(&text).ok();
        read_partition(puzzle, &text).ok();
        let goal = puzzle.default_goal().expect("home is a goal");
        read_moves(&goal, &puzzle.home(), &text, None).ok();
    }
}

/// Reads the store's files in every way that a command can.
pub fn ask_everything(store: &Store, goal: &Goal) {
    let files = store.folder().and_then(|folder| folder.list().ok());
    let files = files.unwrap_or_default();
    for stored in &files {
        if let Ok(Some(database)) = store.inspect(stored, "") {
            store.verify(&Arc::new(database), true).ok();
        }
    }
    store.table(goal).and_then(|table| table.stats(5)).ok();

    let (puzzle, limits) = (goal.puzzle(), Limits::default().with_nodes(2_000));
    let (mut start, mut random) = (puzzle.home(), fastrand::Rng::with_seed(1));
    for _ in 0..51 {
        let moves: Vec<_> = puzzle.moves(&start).collect();
        start = random.choice(moves).map_or(start, |step| start.after(step));
    }
    let heuristic = (files.len() > 1).then_some(HeuristicKind::Patterns);
    for algorithm in [
        Algorithm::Lookup,
        Algorithm::AStar,
        Algorithm::IdaStar,
        Algorithm::Dfbnb,
    ] {
        if let Ok(solver) = Solver::using(store, goal, Some(algorithm), heuristic) {
            solver.solve(&start, limits).ok();
            solver.count(&start, None, &mut solver.meter(limits)).ok();
        }
    }
}
