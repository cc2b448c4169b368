//! Every parser: puzzle files, positions, goals, batches, moves, partitions and course files.
//! Errors are expected; only a panic or a hang is a fault.
#![no_main]

use std::sync::LazyLock;

use slidebase::{Exercise, Puzzle, QueryReader, read_text};

static PUZZLES: LazyLock<[Puzzle; 3]> =
    LazyLock::new(|| ["marbles", "minus-cube", "4x4"].map(|name| Puzzle::built_in(name).unwrap()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for puzzle in &*PUZZLES {
        if let Ok(mut reader) = QueryReader::new(puzzle, bytes, "batch") {
            while let Ok(Some(_)) = reader.next_line() {}
        }
    }
    let Ok(text) = read_text(bytes) else {
        return;
    };
    Exercise::parse(&text, "input.txt").ok();
    Puzzle::built_in(&text).ok();
    if let Ok(puzzle) = Puzzle::from_toml(&text) {
        let home = puzzle.position(&puzzle.format_position(&puzzle.home()));
        assert_eq!(home.ok(), Some(puzzle.home()));
        for name in puzzle.goal_names().take(3) {
            puzzle.goal(name).ok();
        }
    }
    for puzzle in &*PUZZLES {
        puzzle.position(&text).ok();
        puzzle.position_from_numbers(bytes).ok();
        puzzle.goal(&text).ok();
        puzzle.goal_in(&text, "board").ok();
        puzzle.partition(&text).ok();
        let goal = puzzle.default_goal().unwrap();
        goal.read_moves(&puzzle.home(), &text, None).ok();
    }
});
