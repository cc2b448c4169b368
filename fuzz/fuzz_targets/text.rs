//! Every parser: puzzle files, positions, goals, batches, moves, partitions and course files.
//! Errors are expected; only a panic or a hang is a fault.
#![no_main]

use std::sync::LazyLock;

use slidebase::reading::{BatchFormat, Columns, read_text};
use slidebase::{Exercise, Puzzle, QueryReader};

static PUZZLES: LazyLock<[Puzzle; 3]> =
    LazyLock::new(|| ["marbles", "minus-cube", "4x4"].map(|name| Puzzle::built_in(name).unwrap()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for puzzle in &*PUZZLES {
        let mut table = BatchFormat::default();
        table.moves = bytes.len() % 2 == 0;
        table.header = [None, Some(true), Some(false)][bytes.len() % 3];
        table.columns = match bytes.len() % 5 {
            0 => None,
            1 => Some(Columns::Named("board".into())),
            last => Some(Columns::Numbered(2..=last)),
        };
        for format in [BatchFormat::default(), table] {
            let mut reader = QueryReader::with_format(puzzle, bytes, "batch", format).unwrap();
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
        goal.attempt(&puzzle.home(), &text, None);
    }
});
