//! Files of positions, and of one board.

use std::io::{self, Cursor, Read};

use slidebase::reading::{BatchFormat, Columns, QueryLine};
use slidebase::{Puzzle, QueryReader};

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
            "013\n425\n786\n1234",
            &["1: _ 1 3", "in line 4: expected 9"],
        ),
        ("013\n425\n786\n0\n.\nFinal notes", &["1: _ 1 3"]),
        ("Start\nGoal", &["in line 1: ", "in line 2: "]),
        (
            "3\n0 1 3\n4 2\n7 8 6\n",
            &["in line 3: expected 3 cells, found 2"],
        ),
        ("4\n0 1 3\n4 2 5\n7 8 6\n", &["in line 1: the size \"4\""]),
        (
            "0 1 3\n4 2 5\n7 8 6\n\n0 1 3\n4 2 5\n7 8 6\n",
            &["1: _ 1 3", "5: _ 1 3"],
        ),
        (
            "0 1 3\n4 2 5\n7 8 6\ngoal: nowhere\n",
            &["in line 4: goal: unknown goal"],
        ),
        (
            "Goal:\n123\n456\n780\nStart:\n013\n425\n786",
            &["in line 1: the goal stands above"],
        ),
        ("2\n013425786\n013425786", &["2: _ 1 3", "3: _ 1 3"]),
        (
            "4\n013425786\n013425786",
            &["2: _ 1 3", "3: _ 1 3", "in line 1: the size"],
        ),
        (
            "1\n013\n425\n786\n2\n013\n425\n786",
            &["2: _ 1 3", "6: _ 1 3"],
        ),
        (
            "0 1 3\n4 2 5\n\n0 1 3\n4 2 5\n7 8 6\n0 1 3\n4 2\n7 8 6\n0 1 3\n4 2 5\n7 8 6",
            &[
                "in line 2: expected 3 rows",
                "4: _ 1 3",
                "in line 8: expected 3 cells",
                "10: _ 1 3",
            ],
        ),
        (
            "013425786\n0,1,3,#REF!,2,5,7,8,6\n#BEZUG!;1;3",
            &[
                "1: _ 1 3",
                "in line 2: a cell holds",
                "in line 3: a cell holds",
            ],
        ),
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
        "03\r\n 0  1  3 \r\n 4  2  5 \r\n 7  8  6\r\n",
        "Puzzle 4\n013\n425\n786\nSolved in 4 moves\n",
        "[\n[0, 1, 3],\n[4, 2, 5],\n[7, 8, 6]\n]\n",
        "3\n0 1 3 4 2 5 7 8 6\n",
        "\n0.0e+00 1.0e+00 3.0e+00\n4.0e+00 2.0e+00 5.0e+00\n7.0e+00 8.0e+00 6.0e+00",
        "2024-01-05\n0|1|3\n4|2|5\n7|8|6",
        "+---+---+---+\n| - | 1 | 3 |\n+---+---+---+\n| 4 | 2 | 5 |\n| 7 | 8 | 6 |\n+---+---+---+",
        "\nStart: * 1 3\n4 2 5\n7 8 6",
        "\nboard = tensor([[0., 1., 3.],\n  [4., 2., 5.],\n  [7., 8., 6.]], dtype=torch.float64)",
    ] {
        let marked = format!("\u{FEFF}{text}");
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(answers(text), [format!("2: {START}")], "{text}");
        assert_eq!(answers(utf16), answers(text));
    }
}

#[test]
fn any_number_of_boards_is_streamed() {
    let boards = "013\n425\n786\n\n1 2 3\n4 5 6\n7 8 x\n".repeat(6000);
    let found = answers(format!("12000\n{boards}"));
    let expected = (0..6000).flat_map(|pair| {
        [
            format!("{}: {START}", 2 + 7 * pair),
            format!("{}: 1 2 3/4 5 6/7 8 _", 6 + 7 * pair),
        ]
    });
    assert!(found.iter().cloned().eq(expected), "{:?}", &found[..3]);
}

#[test]
fn a_goal_below_a_board_is_its_own() {
    let puzzle = Puzzle::built_in("3x3").unwrap();
    for (goal, name) in [
        ("goal: snail", "snail"),
        ("->\n0 1 2\n3 4 5\n6 7 8", "_ 1 2/3 4 5/6 7 8"),
        ("Goal state:\n\n123\n???\n???", "1 2 3/? ? ?/? ? ?"),
        (
            "target = [[0, 1, 2], [3, 4, 5], [6, 7, 8]]",
            "_ 1 2/3 4 5/6 7 8",
        ),
    ] {
        let text = format!("0 1 3\n4 2 5\n7 8 6\n{goal}");
        assert_eq!(puzzle.goal_in(&text, "in").unwrap().name(), name);
        let (puzzle, mut batch) = batch(Cursor::new(text));
        let query = batch.next_line().unwrap().unwrap().query.unwrap();
        assert_eq!(
            query
                .goal_or(&puzzle.default_goal().unwrap())
                .unwrap()
                .name(),
            name
        );
        assert!(batch.next_line().unwrap().is_none());
    }
}

#[test]
fn columns_are_found_whatever_parts_them() {
    let puzzle = Puzzle::built_in("3x3").unwrap();
    for (text, columns) in [
        (",0,1,2,3,4,5,6,7,8\n0,0,1,3,4,2,5,7,8,6", 2..=10),
        ("id;note;a\n1;\"x; y\";0;1;3;4;2;5;7;8;6;0,5", 3..=11),
        ("id\tboard\n\t0 1 3 4 2 5 7 8 6\t4", 2..=2),
        ("id\tboard\n7\t0 1 3 4 2 5 7 8 6", 2..=10),
        ("id,board\n1,\"[0, 1, 3, 4, 2, 5, 7, 8, 6]\",4", 2..=2),
        ("name\tboard\nDan Lévy\t0 1 3 4 2 5 7 8 6", 2..=2),
        ("# id a b c\n1 0 1 3 4 2 5 7 8 6 4", 2..=10),
    ] {
        let mut format = BatchFormat::default();
        (format.header, format.columns) = (Some(true), Some(Columns::Numbered(columns)));
        let mut reader = QueryReader::with_format(&puzzle, text.as_bytes(), "in", format).unwrap();
        let query = reader.next_line().unwrap().unwrap().query.unwrap();
        assert_eq!(puzzle.format_position(query.start()), START, "{text}");
        assert!(reader.next_line().unwrap().is_none());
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
        assert!(batch.next_arrived().is_none());
    }
}

#[test]
fn a_number_below_a_board_of_letters_is_a_note() {
    let marbles = Puzzle::built_in("marbles").unwrap();
    let query = marbles.query_in("R,R,_\nB,B,_\nG,G,_\n\n12", "in").unwrap();
    assert_eq!(query.start(), &marbles.home());
}
