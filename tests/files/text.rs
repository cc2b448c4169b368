//! Every parser under mutated text, and every writer against its reader.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use slidebase::reading::{BatchFormat, Columns, read_text};
use slidebase::{Exercise, Notation, Position, Puzzle, QueryReader, Result};

use crate::common::Sandbox;

const EXERCISE: &str =
    "BFS\nno time\nno open\nR,R,_\nB,B,_\nG,G,X\nGoal state:\nG,R,R\nB,B,_\n_,G,X";

const FILES: [&str; 5] = [
    include_str!("../../data/minus-cube.toml"),
    include_str!("../../data/marbles.toml"),
    "cells = 5\nlinks = [[1, 2], [2, 3], [3, 4], [4, 1], [4, 5]]\nhome = '''a Aa\n é 10 _'''",
    "size = [2, 3]\nwrap = true\nhome = '''\n- >\nU D\nX _'''\n[goals]\ntop = ['U ?/? ?/? ?']",
    "size = [1, 3]\nhome = '1/2/_'",
];

/// Pieces of text that mean something to some parser.
const SCRAPS: &str = " |/|,|;|\t|\n|\r|#|0|1|7|12|_|X|?|R|a|->|-|>|[|]|(|)|:|'|\"|=|é|\u{200F}|\0|home|99999999999999999999";

fn puzzles() -> impl Strategy<Value = Puzzle> {
    let grids = ["3x3", "4x4", "8x8", "2x2x3"].map(Puzzle::built_in);
    let all: Result<Vec<_>> = FILES
        .map(Puzzle::from_toml)
        .into_iter()
        .chain(grids)
        .collect();
    select(all.unwrap())
}

fn games() -> impl Strategy<Value = (Puzzle, Position)> {
    (puzzles(), any::<u64>()).prop_map(|(puzzle, seed)| {
        let mut numbers = puzzle.numbers(&puzzle.home());
        fastrand::Rng::with_seed(seed).shuffle(&mut numbers);
        let position = puzzle.position_from_numbers(&numbers).unwrap();
        (puzzle, position)
    })
}

/// Each edit replaces up to two bytes with a scrap, any byte or nothing.
type Edits = Vec<(Index, usize, Vec<u8>)>;

fn edits() -> impl Strategy<Value = Edits> {
    let scraps: Vec<Vec<u8>> = SCRAPS.split('|').map(Vec::from).collect();
    let insertion = prop_oneof![4 => select(scraps), 1 => prop::collection::vec(any::<u8>(), 0..2)];
    prop::collection::vec((any::<Index>(), 0..3_usize, insertion), 0..4)
}

fn mutated(text: &str, edits: &Edits) -> Vec<u8> {
    let mut bytes = Vec::from(text);
    for (place, removed, insertion) in edits {
        let start = place.index(bytes.len() + 1);
        bytes.splice(
            start..bytes.len().min(start + removed),
            insertion.iter().copied(),
        );
    }
    bytes
}

fn decode(bytes: &[u8]) -> String {
    read_text(bytes).unwrap()
}

fn assert_safe<T>(outcome: &Result<T>) {
    if let Err(error) = outcome {
        let message = error.to_string();
        assert!(
            message.len() < 1000 && !message.contains(char::is_control),
            "{message:?}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_batch_reads_a_line_as_an_argument_is_read((puzzle, position) in games(), form in 0..4, edits in edits()) {
        let text = puzzle.format_position(&position);
        prop_assert_eq!(puzzle.position(&text).unwrap(), position);
        let text = match form {
            0 => text,
            1 => text.replace('/', " "),
            2 => text.replace(' ', ""),
            _ => format!("{text} -> {text}"),
        };
        let text = decode(&mutated(&text, &edits)).replace(['\n', '\r'], " ");
        let alone = puzzle.query(&text);
        assert_safe(&alone);
        assert_safe(&puzzle.goal(&text));
        let lines = format!("home\n{text}");
        let mut reader = QueryReader::new(&puzzle, lines.as_bytes(), "in").unwrap();
        reader.next_line().unwrap();
        let in_batch = reader.next_line().unwrap().and_then(|line| line.query.ok());
        // In a file, a line may also have a label or a bullet.
        if alone.is_ok() || !text.contains([':', '=', ')']) && !text.trim_start().starts_with('-') {
            prop_assert_eq!(format!("{in_batch:?}"), format!("{:?}", alone.ok()));
        }
    }

    #[test]
    fn batches_survive((puzzle, position) in games(), row_end in select(&["/", "\n", "\r\n"]), edits in edits()) {
        let text = puzzle.format_position(&position).replace('/', row_end);
        let input = mutated(&format!("3\n{text}\n"), &edits);
        let mut batch = QueryReader::new(&puzzle, &input[..], "in").unwrap();
        while let Some(line) = batch.next_line().unwrap() {
            assert_safe(&line.query);
        }
    }

    #[test]
    fn boards_and_columns_survive(
        (puzzle, position) in games(),
        joint in select(&["\n", "\n\n", "\nGoal:\n", " -> ", "\t", ",", "|"]),
        (columns, header, moves) in (prop::option::of((0..4_usize, 0..20_usize)), any::<Option<bool>>(), any::<bool>()),
        edits in edits(),
    ) {
        let board = puzzle.format_position(&position).replace('/', &joint[..1]);
        let input = mutated(&format!("2{joint}{board}{joint}{board}"), &edits);
        assert_safe(&puzzle.query_in(&decode(&input), "in"));
        assert_safe(&puzzle.goal_in(&decode(&input), "in"));
        let mut format = BatchFormat::default();
        (format.columns, format.header, format.moves) = (columns.map(|(a, b)| Columns::Numbered(a + 1..=a + 1 + b)), header, moves);
        let mut batch = QueryReader::with_format(&puzzle, &input[..], "in", format).unwrap();
        while let Some(line) = batch.next_line().unwrap() {
            assert_safe(&line.query);
        }
    }

    #[test]
    fn puzzle_files_survive(text in select(&FILES), edits in edits()) {
        let outcome = Puzzle::from_toml(&decode(&mutated(text, &edits)));
        assert_safe(&outcome);
        if let Ok(puzzle) = outcome {
            prop_assert_eq!(puzzle.position(&puzzle.format_position(&puzzle.home())).unwrap(), puzzle.home());
            puzzle.goal_names().for_each(|name| assert_safe(&puzzle.goal(name)));
        }
    }

    #[test]
    fn course_files_survive(edits in edits()) {
        assert_safe(&Exercise::parse(&decode(&mutated(EXERCISE, &edits)), "in"));
    }

    #[test]
    fn moves_read_back_and_survive(
        (puzzle, start) in games(),
        choices in prop::collection::vec(any::<Index>(), 0..8),
        notation in select(&[Notation::Piece, Notation::Cell, Notation::TileDirection, Notation::BlankDirection]),
        edits in edits(),
    ) {
        let (mut position, mut route) = (start, Vec::new());
        for choice in choices {
            let moves: Vec<_> = puzzle.moves(&position).collect();
            if !moves.is_empty() {
                route.push(*choice.get(&moves));
                position = position.after(*choice.get(&moves));
            }
        }
        let (goal, text) = (puzzle.default_goal().unwrap(), puzzle.format_moves(&route, notation));
        if notation.check(&puzzle, &start).is_ok() {
            let attempt = goal.attempt(&start, &text, Some(notation));
            prop_assert_eq!(attempt.legal.moves(), route);
        }
        assert_safe(&goal.attempt(&start, &decode(&mutated(&text, &edits)), None).misread.map_or(Ok(()), Err));
    }
}

#[test]
fn other_encodings_do_no_harm_in_a_comment_and_are_named_elsewhere() {
    let sandbox = Sandbox::new();
    let rows: [(&[&str], &str); 4] = [
        (
            &["distance", "3x3", "--file", "f"],
            "1 2 3/4 5 6/7 _ 8\nhome",
        ),
        (&["distance", "./f", "_A"], "size = [2, 1]\nhome = 'A _'"),
        (&["check", "3x3", "123/456/_78", "f"], "7\n8"),
        (&["run", "f", "--output", "-"], EXERCISE),
    ];
    for (args, text) in rows {
        let run = |bytes: Vec<u8>| {
            sandbox.write("f", bytes);
            sandbox.run(args)
        };
        let clean = run(text.into()).exits(0).stdout;
        let utf16 =
            |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        // Hebrew in Windows-1255.
        let foreign = |text: &str| {
            text.bytes()
                .map(|byte| if byte == b'~' { 0xF9 } else { byte })
                .collect()
        };
        for harmless in [
            foreign(&format!("# ~~\n{text} # ~")),
            utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes),
            utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
        ] {
            assert_eq!(run(harmless).exits(0).stdout, clean, "{args:?}");
        }
        for refused in [foreign(&format!("{text}~")), utf16(text, u16::to_le_bytes)] {
            run(refused).exits(2).says("save the file as UTF-8");
        }
    }
}

#[test]
fn a_board_is_one_position_however_slowly_its_rows_come() {
    use std::io::Write;
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command(&["distance", "3x3"])
        .stdin(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    for row in ["1 2 3\n", "4 5 6\n", "_ 7 8\n"] {
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(row.as_bytes())
            .unwrap();
        std::thread::sleep(std::time::Duration::from_millis(300));
    }
    assert_eq!(child.wait_with_output().unwrap().stdout, b"2\n");
}
