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
        ("16", "a size such as 4x4"),
        ("15-puzzle", r#"did you mean "4x4""#),
        ("EightPuzzle", r#"did you mean "3x3""#),
        ("1 2 3/4 5 0", "put 3x2 before it"),
        ("RR_/BB_/GGX", "put marbles before it"),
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

#[test]
fn grids_have_a_first_row_and_a_fringe_unless_their_file_says_otherwise() {
    let rule =
        |puzzle: &Puzzle, name| puzzle.format_position(&puzzle.goal(name).unwrap().templates()[0]);
    let tiles = Puzzle::built_in("4x3").unwrap();
    assert_eq!(rule(&tiles, "first-row"), "1 2 3 4/? ? ? ?/? ? ? ?");
    assert_eq!(rule(&tiles, "fringe"), "1 2 3 4/5 ? ? ?/9 ? ? ?");
    let own =
        Puzzle::from_toml("size = [3, 2]\nhome = 'A_B/CXD'\ngoals.Fringe = 'D??/???'").unwrap();
    assert_eq!(rule(&own, "first-row"), "A?B/?X?");
    assert_eq!(rule(&own, "fringe"), "D??/?X?");
}

#[test]
fn a_board_of_links_keeps_the_rows_of_its_home() {
    for (home, places) in [
        ("A B _ C", &[][..]),
        ("A/B _ C", &[[2, 0], [0, 1], [2, 1], [4, 1]]),
        ("A\nB _ C", &[[0, 0], [0, 1], [2, 1], [4, 1]]),
        (" A B\n_   C", &[[1, 0], [3, 0], [0, 1], [4, 1]]),
    ] {
        let file = format!("cells = 4\nlinks = [[1, 2]]\nhome = '''\n{home}'''");
        let puzzle = Puzzle::from_toml(&file).unwrap();
        assert_eq!(
            Vec::from_iter(puzzle.cells().filter_map(|it| puzzle.place(it))),
            places
        );
        assert_eq!(puzzle.format_position(&puzzle.home()), "AB_C");
    }
}

#[test]
fn walls_must_part_neighbours_of_a_grid() {
    for (board, message) in [
        (
            "size = [2, 2]\nwalls = [[1, 4]]",
            "line 2: expected a wall between two neighbouring",
        ),
        (
            "size = [2, 2]\nwalls = [[1, 5]]",
            "line 2: expected two different cells from 1 to 4",
        ),
        (
            "cells = 4\nlinks = []\nwalls = [[1, 2]]",
            "line 3: only a board with a size",
        ),
    ] {
        let error = Puzzle::from_toml(&format!("{board}\nhome = 'ABC_'")).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_title_may_start_like_a_name_or_a_wall() {
    let puzzle =
        Puzzle::from_toml("Game 1\nBalls\nName = 'Two'\nsize = [3, 1]\nhome = 'AB_'").unwrap();
    assert_eq!((puzzle.name(), puzzle.notes().len()), (Some("Two"), 2));
}
