//! Puzzles by name.

use slidebase::Puzzle;

#[test]
fn built_in_puzzles_have_their_labels_and_goals() {
    for (name, label, goal, position) in [
        ("Minus-Cube", "minus-cube", "home", "6 7/2 3/5 _/1 4"),
        ("marbles", "marbles", "home", "RR_/BB_/GG_"),
        ("4X3", "3x4", "snail", "1 2 3 4/10 11 _ 5/9 8 7 6"),
        ("3x4", "3x4", "snail", "1 2 3/10 11 4/9 _ 5/8 7 6"),
        (
            "4x4",
            "4x4",
            "snail",
            "1 2 3 4/12 13 14 5/11 _ 15 6/10 9 8 7",
        ),
        ("2x2x1", "2x2", "blank-first", "_ 1/2 3"),
        ("1x1", "1x1", "home", "_"),
    ] {
        let puzzle = Puzzle::open(name).unwrap();
        assert_eq!(puzzle.label(), label);
        assert_eq!(
            puzzle.format_position(&puzzle.position(goal).unwrap()),
            position
        );
    }
}

#[test]
fn unknown_puzzles_are_refused() {
    for (name, message) in [
        ("marbels", r#"did you mean "marbles""#),
        ("15", "a size such as 4x4"),
        ("9x9", "more than 64 cells"),
        ("99999999999999999999999x2", "more than 64 cells"),
        ("0x3", "no cells"),
        ("2x2x2x2", "two or three sides"),
        ("missing.toml", "cannot read missing.toml"),
    ] {
        let error = Puzzle::open(name).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
