//! A route that is written as the board after each move.

use super::written::{MAX_MOVES, Written, WrittenMove};
use crate::error::{Result, reject};
use crate::puzzle::{Position, Puzzle};
use crate::text::TextLine;
use crate::text::position::PositionReader;

/// Adds a move for each board after `start`, as far as they read. Says whether any did.
pub(super) fn parse_boards<'a>(
    puzzle: &Puzzle,
    start: &Position,
    text: &'a str,
    written: &mut Written<'a>,
) -> Result<bool> {
    let (reader, cells) = (PositionReader::of(puzzle), puzzle.board().len());
    let parts = text
        .split("->")
        .flat_map(|it| it.split_inclusive(['\n', ']', ')', '"']));
    let parts = parts.flat_map(|part| {
        let is_list = part.matches('/').count() > cells / puzzle.board().row_length();
        part.split(move |c| is_list && (c == ',' || c == ' ' && !part.contains(',')))
    });
    let (mut rows, mut width, mut boards) = (Vec::new(), 0, 0);
    for part in parts.map(str::trim).filter(|it| reader.width(it) > 0) {
        if rows.is_empty() && reader.splitter.is_size(part) && !reader.splitter.is_row(part) {
            continue;
        }
        rows.push(TextLine::new(1, part));
        width += reader.width(part);
        if width < cells {
            continue;
        }
        match reader.exact(&rows) {
            Ok(board)
                if boards == 0 && !board.inventory().pieces().eq(start.inventory().pieces()) =>
            {
                return Ok(false);
            }
            Ok(board) if boards == 0 && board == *start => {}
            Ok(_) if boards > MAX_MOVES => {
                reject!("there are more than {MAX_MOVES} moves, which is the limit")
            }
            Ok(board) => written.push((rows[0].text, WrittenMove::Board(Box::new(board)))),
            Err(_) if boards == 0 => return Ok(false),
            Err(error) => return Err(error.at(format_args!("board {}", boards + 1))),
        }
        (width, boards) = (0, boards + 1);
        rows.clear();
    }
    match (boards, written.len()) {
        (1.., _) if width > 0 => reject!("board {} is cut short", boards + 1),
        (1, 1) => reject!("found one board, which is no route; list them all, from the start"),
        _ => Ok(boards > 0),
    }
}
