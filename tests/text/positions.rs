//! Positions and goals as people write them.

use slidebase::{Puzzle, Result};

fn read(puzzle: &str, text: &str) -> Result<String> {
    let puzzle = Puzzle::built_in(puzzle)?;
    Ok(puzzle.format_position(&puzzle.position(text)?))
}

#[test]
fn every_way_to_write_a_board_reads_alike() {
    for text in [
        "0 1 3/4 2 5/7 8 6",
        "_,1,3,\r\n4;2;5\n\n7\t8\t6 # note",
        "013425786",
        "013\n425\n786",
        "013 425 786",
        "00 01 03 04 02 05 07 08 06",
        "[[0, 1, 3], [4, 2, 5], [7, 8, 6]]",
        "[['_', '1', '3'], [\"4\", 2, 5], (7, 8, 6)]",
        "'0 1 3/4 2 5/7 8 6'",
        "# title\n03\n0 1 3\n4 2 5\n7 8 6\n",
        "3 3\n0 1 3 4 2 5 7 8 6",
        "\u{200F}0\u{A0}1 3/4 2 5/7 8 6/",
        "x13425786",
        "9 1 3/4 2 5/7 8 6",
        "-1 1 3 4 2 5 7 8 6",
        ".13/425/786",
        "[None, 1, 3, 4, 2, 5, 7, 8, 6]",
        "0-1-3-4-2-5-7-8-6",
        "0 1 3 | 4 2 5 | 7 8 6",
        "[np.int64(0), np.int64(1), np.int64(3), 4, 2, 5, 7, 8, np.int64(6)]",
        "0x13425786",
        "0.000e+00 1.000e+00 3.000e+00\n4E+00 2 5\n7 8 6",
    ] {
        assert_eq!(read("3x3", text).unwrap(), "_ 1 3/4 2 5/7 8 6", "{text}");
    }
}

#[test]
fn names_layers_and_letters_read() {
    for (puzzle, text, position) in [
        ("minus-cube", "MIRROR", "_ 7/4 3/5 6/1 2"),
        ("minus-cube", "6723/5014", "6 7/2 3/5 _/1 4"),
        ("marbles", "r,r,0\nb b _\nggx", "RR_/BB_/GGX"),
        ("2x2", "2 2\n1 2\n3 0", "1 2/3 _"),
        ("minus-cube", "6 7/2 3/5 8/1 4", "6 7/2 3/5 _/1 4"),
        ("2x2", "1 2/X _", "1 2/X _"),
        ("4x3", "1234/5678/9A0B", "1 2 3 4/5 6 7 8/9 10 _ 11"),
        (
            "4x3",
            "1 2 3 4/5 6 7 8/9 10 b 11",
            "1 2 3 4/5 6 7 8/9 10 _ 11",
        ),
        ("2x2", "home", "1 2/3 _"),
    ] {
        assert_eq!(read(puzzle, text).unwrap(), position);
    }
}

#[test]
fn mistakes_say_what_was_expected() {
    for (puzzle, text, message) in [
        (
            "marbles",
            "RR_/B,B,_,G/GX",
            r#"expected 3 cells, found 4 ("B,B,_,G")"#,
        ),
        ("marbles", "RR_/BB_", "expected 3 rows, found 2"),
        (
            "marbles",
            "RY_/BB_/GG_",
            r#"unknown piece "Y"; the pieces are B, G, R"#,
        ),
        ("marbles", "R?_/BB_/GG_", "? cannot stand here"),
        ("3x3", "2 3 4 5 6 7 8 10", "expected 9 cells, found 8"),
        ("3x3", "4\n1 2 3\n4 5 6\n7 8 0", "which is 3x3"),
        ("3x3", "1 2\n4 5 6\n7 8 0", "expected 3 cells, found 2"),
        ("3x3", "1 2 3/4 5 6/7 7 9", r#"unknown piece "9""#),
        ("3x3", "1 2 3/4 5 6/7 - -", r#"unknown piece "-""#),
        ("marbles", "RR-/BB_/GG_", r#"unknown piece "-""#),
        ("3x3", "1,8,5,4,,2,7,6,3", "the blank seems to be missing"),
        ("4x3", "1 2 3/4 5 6/7 8 9/10 11 0", "a 3x4 board"),
        ("3x3", "", "expected 9 cells, found 0"),
        ("minus-cube", "diagonals", "a set of positions"),
        ("minus-cube", "miror", r#"did you mean "mirror""#),
        (
            "minus-cube",
            "other",
            "the goals are home, mirror, diagonals",
        ),
    ] {
        let error = read(puzzle, text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn goals_get_canonical_names() {
    for (puzzle, text, name, templates) in [
        ("minus-cube", "Diagonals", "diagonals", 384),
        ("3x3", "home", "blank-last", 1),
        ("marbles", "rr?,???,???", "RR?/???/???", 1),
    ] {
        let goal = Puzzle::built_in(puzzle).unwrap().goal(text).unwrap();
        assert_eq!((goal.name(), goal.templates().len()), (name, templates));
    }
}
