//! Every parser under mutated text, and every writer against its reader.

use std::io::Cursor;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::text::decode;
use super::*;
use crate::error::Result;
use crate::puzzle::{Position, Puzzle};

const FILES: [&str; 5] = [
    include_str!("../../data/minus-cube.toml"),
    include_str!("../../data/marbles.toml"),
    "cells = 5\nlinks = [[1, 2], [2, 3], [3, 4], [4, 1], [4, 5]]\nhome = 'a Aa é 10 _'",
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
        let mut position = puzzle.home();
        fastrand::Rng::with_seed(seed).shuffle(position.pieces_mut());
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
    fn the_fast_path_agrees_with_the_tolerant_one((puzzle, position) in games(), form in 0..4, edits in edits()) {
        let text = puzzle.format_position(&position);
        prop_assert_eq!(puzzle.position(&text).unwrap(), position);
        let text = match form {
            0 => text,
            1 => text.replace('/', " "),
            2 => text.replace(' ', ""),
            _ => format!("{text} -> {text}"),
        };
        let (text, mut parser) = (mutated(&text, &edits), QueryParser::new(&puzzle));
        let tolerant = parser.parse_tolerantly(&text);
        assert_safe(&tolerant);
        assert_safe(&puzzle.goal(&String::from_utf8_lossy(&text)));
        if let Some(quick) = parser.parse_tidy(&text) {
            prop_assert_eq!(format!("{:?}", Some(quick)), format!("{:?}", tolerant.ok()));
        }
    }

    #[test]
    fn batches_survive((puzzle, position) in games(), row_end in select(&["/", "\n", "\r\n"]), edits in edits()) {
        let text = puzzle.format_position(&position).replace('/', row_end);
        let input = Cursor::new(mutated(&format!("3\n{text}\n"), &edits));
        let mut batch = Batch::new(&puzzle, Box::new(input), "in").unwrap();
        while let Some(line) = batch.next().unwrap() {
            assert_safe(&line.query);
        }
    }

    #[test]
    fn puzzle_files_survive(text in select(&FILES), edits in edits()) {
        let outcome = Puzzle::from_toml(&decode(&mutated(text, &edits)));
        assert_safe(&outcome);
        if let Ok(puzzle) = outcome {
            prop_assert_eq!(puzzle.position(&puzzle.format_position(&puzzle.home())).unwrap(), puzzle.home());
            puzzle.definition().goals.iter().for_each(|(name, _)| assert_safe(&puzzle.goal(name)));
        }
    }

    #[test]
    fn course_files_survive(edits in edits()) {
        let text = read_text_from(&mutated(course::tests::INPUT, &edits)[..]).unwrap();
        assert_safe(&CourseFile::parse(&text, "in", &Puzzle::built_in("marbles").unwrap()));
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
        let (goal, text) = (puzzle.default_goal().unwrap(), puzzle.route_text(&route, notation));
        if notation.check(&puzzle, &start).is_ok() {
            prop_assert_eq!(read_moves(&goal, &start, &text, Some(notation)).unwrap().legal, route);
        }
        assert_safe(&read_moves(&goal, &start, &decode(&mutated(&text, &edits)), None));
    }
}
