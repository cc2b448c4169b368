//! Files of positions, and of one board.

use std::io::{self, Cursor, Read};

use slidebase::{Puzzle, QueryLine, QueryReader};

const START: &str = "_ 1 3/4 2 5/7 8 6";

fn batch(input: impl Read + 'static) -> (Puzzle, QueryReader<'static>) {
    let puzzle = Puzzle::built_in("3x3").unwrap();
    let batch = QueryReader::new(&puzzle, input, "in").unwrap();
    (puzzle, batch)
}

fn answers(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let (puzzle, mut batch) = batch(Cursor::new(bytes.into()));
    let answer = |line: QueryLine| match line.query {
        Ok(query) => format!("{}: {}", line.number, puzzle.format_position(query.start())),
        Err(error) => error.to_string(),
    };
    std::iter::from_fn(|| batch.next_line().unwrap().map(answer)).collect()
}

#[test]
fn spreadsheet_and_markdown_packaging_is_passed_over() {
    let rows = "```csv\nsep=,\n,,,\n0.0,1.0,3.0,4,2,5,7,8,6.00\n;;\n#N/A,1,3,4,2,5,7,8,6\n```";
    let found = answers(rows);
    assert_eq!((found.len(), &found[0]), (2, &format!("4: {START}")));
    assert!(found[1].starts_with("in line 6: "), "{found:?}");
}

#[test]
fn lines_are_answered_in_order() {
    let long = format!("013425786\n{}\r\n013425786", "1 ".repeat(200_000));
    for (text, expected) in [
        (
            "\u{FEFF}# a\r\n013425786 # b\r\n\r\n \u{200F}\r013425786",
            &["2: _ 1 3", "5: _ 1 3"][..],
        ),
        (
            "1 2 3\n013425786\nword\n",
            &["in line 1: expected 9", "2: _ 1 3", "in line 3: unknown"],
        ),
        (
            "1 2 3 4\n1 2 3 4 5\n",
            &["in line 1: expected 9", "in line 2: expected 9"],
        ),
        (
            &long,
            &["1: _ 1 3", "in line 2: the line is longer", "3: _ 1 3"],
        ),
        ("", &[]),
        (
            "3\n0 1 3\n4 2\n7 8 6\n",
            &["in line 3: expected 3 cells, found 2"],
        ),
        ("4\n0 1 3\n4 2 5\n7 8 6\n", &["in line 1: the size \"4\""]),
        (
            "0 1 3\n4 2 5\n7 8 6\n\n0 1 3\n4 2 5\n7 8 6\n",
            &["in line 5: expected 3 rows, found 6"],
        ),
        ("0 1 3\n4 2 5\n7 8 6\ngoal: snail\n", &["in line 4: "]),
    ] {
        let found = answers(text);
        assert_eq!(found.len(), expected.len(), "{found:?}");
        assert!(
            found
                .iter()
                .zip(expected)
                .all(|(found, start)| found.starts_with(start)),
            "{found:?}"
        );
    }
}

#[test]
fn a_board_over_several_lines_is_one_position() {
    for text in [
        "\n0 1 3\n4 2 5\n7 8 6\n",
        "# solvable\r\n03\r\n 0  1  3 \r\n 4  2  5 \r\n 7  8  6\r\n",
        "Puzzle 4\n013\n425\n786\nSolved in 4 moves\n",
        "[\n[0, 1, 3],\n[4, 2, 5],\n[7, 8, 6]\n]\n",
        "\n3\n0 1 3 4 2 5 7 8 6\n",
    ] {
        let marked = format!("\u{FEFF}{text}");
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(answers(text), [format!("2: {START}")], "{text}");
        assert_eq!(answers(utf16), answers(text));
    }
}

#[test]
fn a_program_that_waits_for_its_answer_gets_it() {
    struct Waiting;
    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this read would never return")
        }
    }
    for text in [
        "013425786\n",
        "013425786\r\n# note\n\n01",
        "1 2 3 4 5 6 7 8\n",
        "1 2 3/4 5 6/7 8 9\r",
        "home -> nowhere\n",
    ] {
        let (_, mut batch) = batch(text.as_bytes().chain(Waiting));
        assert!(batch.next_line().unwrap().is_some());
        assert!(batch.next_arrived().unwrap().is_none());
    }
}
