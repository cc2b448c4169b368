//! Telling a file that holds one board over several lines from a file of positions.

use super::position::PositionReader;
use super::rows::{ends_row, sides, words};
use super::text::TextLine;
use crate::puzzle::Puzzle;

/// The lines of the one board among `lines`, with its size but without title and notes, if that
/// is what they hold. The board need not be right: a faulty one should still make just one error.
pub(super) fn find_board<'a, 't>(
    puzzle: &Puzzle,
    lines: &'a [TextLine<'t>],
    mut is_query: impl FnMut(&str) -> bool,
) -> Option<&'a [TextLine<'t>]> {
    let reader = PositionReader::of(puzzle);
    let is_size = |line: &TextLine| sides(line.text).is_some();
    let is_cells = |line: &TextLine| reader.resembles_cells(line.text);
    // A goal below the board is no mere note: dropping it would change the answer.
    let is_goal = |line: &TextLine| {
        line.text.starts_with("->")
            || line
                .text
                .get(..4)
                .is_some_and(|word| word.eq_ignore_ascii_case("goal"))
    };
    let first = lines
        .iter()
        .position(|line| is_size(line) || is_cells(line))?;
    let last = lines
        .iter()
        .rposition(|line| is_cells(line) || is_goal(line))?;
    let board = lines.get(first..=last).filter(|board| board.len() > 1)?;

    if lines.iter().any(|line| is_query(line.text)) {
        let is_size_and_list =
            board.len() == 2 && is_size(&board[0]) && reader.exact(board).is_ok();
        return is_size_and_list.then_some(board);
    }
    let has_row = |line: &TextLine| {
        let mut rows = line
            .text
            .split(ends_row)
            .filter(|row| words(row).next().is_some());
        rows.next().is_some_and(|row| reader.layout.is_row(row)) && rows.next().is_none()
    };
    let is_square = board
        .iter()
        .all(|line| words(line.text).count() == board.len());
    let is_board =
        is_size(&board[0]) || is_square || board.iter().any(has_row) || reader.exact(board).is_ok();
    is_board.then_some(board)
}
