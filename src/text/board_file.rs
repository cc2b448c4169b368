//! Telling a file that holds one board over several lines from a file of positions.

use super::plain::TextLine;
use super::position::PositionReader;
use super::rows::{ends_row, sides, words};
use itertools::Itertools;

/// Whether `line` has an arrow, or so many cells that it leaves no room for another row.
pub(crate) fn is_meant_whole(reader: PositionReader, line: &str) -> bool {
    let board = reader.splitter.board;
    let cells = reader.splitter.cell_count(line);
    let fills_grid = board.grid().is_some() && cells + board.row_length() > board.len();
    line.contains("->") || fills_grid && sides(line).is_none() && reader.resembles_cells(line)
}

/// The lines of the one board among `lines`, with its size but without title and notes, if that
/// is what they hold. The board need not be right: a faulty one should still make just one error.
pub(crate) fn find_board<'a, 't>(
    reader: PositionReader,
    lines: &'a [TextLine<'t>],
    has_query: bool,
) -> Option<&'a [TextLine<'t>]> {
    let is_size = |line: &TextLine| sides(line.text).is_some();
    let is_cells = |line: &TextLine| reader.resembles_cells(line.text);
    // A goal below the board is no mere note: dropping it would change the answer.
    let is_goal = |line: &TextLine| {
        let word = line.text.get(..4).unwrap_or("");
        line.text.starts_with("->") || word.eq_ignore_ascii_case("goal")
    };
    let first = lines.iter().position(|it| is_size(it) || is_cells(it))?;
    let last = lines.iter().rposition(|it| is_cells(it) || is_goal(it))?;
    let board = lines.get(first..=last).filter(|board| board.len() > 1)?;

    if has_query {
        let is_size_and_list =
            board.len() == 2 && is_size(&board[0]) && reader.exact(board).is_ok();
        return is_size_and_list.then_some(board);
    }
    let has_row = |line: &TextLine| {
        let rows = line.text.split(ends_row);
        let row = rows.filter(|row| words(row).next().is_some()).exactly_one();
        row.is_ok_and(|row| reader.splitter.is_row(row))
    };
    let is_square = board
        .iter()
        .all(|line| words(line.text).count() == board.len());
    let is_board =
        is_size(&board[0]) || is_square || board.iter().any(has_row) || reader.exact(board).is_ok();
    is_board.then_some(board)
}
