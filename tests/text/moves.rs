//! Moves in every notation.

use slidebase::{Notation, Puzzle, Result};

const TILES: (&str, &str) = ("3x3", "1 2 3/_ 5 6/4 7 8");
const MARBLES: (&str, &str) = ("marbles", "RR_/BB_/GGX");
const CUBE: (&str, &str) = ("minus-cube", "5 _/1 3/4 2/7 6");

/// The legal moves written again, then any complaint.
fn replay((puzzle, start): (&str, &str), text: &str) -> Result<(Notation, String)> {
    let puzzle = Puzzle::built_in(puzzle)?;
    let read = puzzle
        .default_goal()?
        .attempt(&puzzle.position(start)?, text, None);
    read.misread.clone().map_or(Ok(()), Err)?;
    let illegal = read
        .illegal
        .map_or(String::new(), |why| format!(" | {why}"));
    Ok((
        read.notation,
        puzzle.format_moves(read.legal.moves(), read.notation) + &illegal,
    ))
}

#[test]
fn notations_are_told_apart() {
    let output = "(1,1):r:(1, 3)--(3,1):G:(1,1)\r\nNum: 10\r\nCost: 13\r\n0.002 seconds";
    for (game, text, notation, moves) in [
        (TILES, "4, 07, 8", Notation::Piece, "4 7 8"),
        (TILES, "478", Notation::Piece, "4 7 8"),
        (TILES, "3\n4 7 8", Notation::Piece, "4 7 8"),
        (TILES, "4\n7\n8", Notation::Piece, "4 7 8"),
        (TILES, "4 -> 7 -> 8", Notation::Piece, "4 7 8"),
        (TILES, "3\nULL", Notation::TileDirection, "UL2"),
        (
            TILES,
            "Moves: 3\nSolution: ULL\ntime = 12 ms\n0.031",
            Notation::TileDirection,
            "UL2",
        ),
        (CUBE, "F up", Notation::TileDirection, "FU"),
        (
            TILES,
            "3 4 7 8",
            Notation::Piece,
            " | \"3\": no piece 3 is next to a blank",
        ),
        (TILES, "1\n1", Notation::Piece, "1 1"),
        (TILES, "ULL", Notation::TileDirection, "UL2"),
        (TILES, "down r2", Notation::BlankDirection, "DR2"),
        (
            TILES,
            "4 8",
            Notation::Piece,
            "4 | \"8\": no piece 8 is next to a blank",
        ),
        (
            TILES,
            "R3",
            Notation::BlankDirection,
            "R2 | \"R3\": the blank has no tile on that side",
        ),
        (
            MARBLES,
            output,
            Notation::Cell,
            "(1,1):R:(1,3)--(3,1):G:(1,1)",
        ),
        (MARBLES, "\nNum: 0\nCost: 0", Notation::Cell, ""),
        (
            MARBLES,
            "(1,1):G:(1,3)",
            Notation::Cell,
            " | \"(1,1):G:(1,3)\": (1,1) holds R, not G",
        ),
        (
            CUBE,
            "(2,1,2):2:(1,1,2)",
            Notation::Cell,
            "(2,1,2):2:(1,1,2)",
        ),
    ] {
        assert_eq!(replay(game, text).unwrap(), (notation, moves.into()));
    }
}

#[test]
fn unreadable_moves_are_errors() {
    for (game, text, message) in [
        (TILES, "4 9", "move 2: unknown piece \"9\""),
        (TILES, "R2Q", "move 3: expected U, D, L or R"),
        (TILES, "R99999999999999999999999", "more than 1000000 moves"),
        (MARBLES, "UL", "move 1: unknown piece"),
        (TILES, "4\n7. 8", "unknown piece \"7.\""),
        (TILES, "UF", "move 2: expected U, D, L or R"),
        (TILES, "4\nULL", "starts with the count 4, but has 3 moves"),
        (TILES, "4 7 8\nCost: cheap", "expected one cost"),
        (MARBLES, "R", "could be (1,1):R:(1,3) or (1,2):R:(1,3)"),
        (MARBLES, "(1):R:(2)", "expected FROM:PIECE:TO"),
        (MARBLES, "no path\n(1,1):R:(1,3)", "both moves and"),
    ] {
        let error = replay(game, text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}
