//! Telling what a line of a file is meant as: a position, a row, a count, a label or prose.

use itertools::Itertools;

use super::names::is_number;
use super::plain::TextLine;
use super::position_reader::PositionReader;
use super::rows::{characters, sides, words};
use crate::puzzle::{MAX_CELLS, Piece};

pub(crate) const GOAL_LABELS: [&str; 4] = ["goal", "target", "final state", "->"];
pub(crate) const START_LABELS: [&str; 2] = ["start", "initial"];

impl PositionReader<'_> {
    /// Whether `lines` read as a position that repeats no piece of which there is only one.
    pub fn is_sound(self, lines: &[TextLine]) -> bool {
        self.template(lines).is_ok_and(|position| {
            let mut pieces = position.pieces().iter().filter(|it| **it < Piece::BLOCKED);
            self.permutation.is_none() || pieces.all_unique()
        })
    }

    /// Whether `line` is more like cells, right or wrong, than like prose.
    pub fn resembles_cells(self, line: &str) -> bool {
        let bare = self.undecorated(line);
        let is_year = |word: &str| is_number(word) && word.len() > 2 && !self.is_known(word);
        let is_date = words(&bare).any(is_year) && !line.contains('|');
        // With comments gone, a # is a spreadsheet's error.
        line.contains('#') || self.is_mostly_cells(line) || !is_date && self.is_mostly_cells(&bare)
    }

    fn is_mostly_cells(self, line: &str) -> bool {
        let is_numbered = self.pieces.names().iter().any(|name| is_number(name));
        let is_cells = |word: &&str| {
            // One mark such as - or * may stand for the blank.
            let stranger = characters(word).filter(|c| !self.is_known(c)).at_most_one();
            let are_cells =
                stranger.is_ok_and(|c| c.is_none_or(|c| !c.contains(char::is_alphabetic)));
            self.is_known(word)
                || is_numbered && is_number(word)
                || are_cells && (self.splitter.may_touch || word.len() == 1)
        };
        let is_stray_mark =
            |word: &str| word.len() == 1 && !is_number(word) && !self.is_known(word);
        let is_prose = line.contains(':') || words(line).all(is_stray_mark);
        !is_prose && 2 * words(line).filter(is_cells).count() > words(line).count()
    }

    fn is_known(self, word: &str) -> bool {
        self.find(word, word.len() == 1).is_some()
    }

    /// Whether `line` has an arrow, or so many cells that it leaves no room for another row.
    pub fn is_meant_whole(self, line: &str) -> bool {
        let (board, cells) = (
            self.splitter.board,
            self.splitter.cell_count(&self.undecorated(line)),
        );
        let is_row = cells != board.len() && words(line).count() == board.row_length();
        let fills_grid =
            board.grid().is_some() && !is_row && cells + board.row_length() > board.len();
        line.contains("->") || fills_grid && sides(line).is_none() && self.resembles_cells(line)
    }

    /// Whether the first lines of a file are the rows of boards, right or wrong. If one of them is
    /// a whole position, it takes a sound board above that to say so.
    pub fn are_rows(self, lines: &[TextLine], has_whole: bool) -> bool {
        let rows = lines.iter().filter(|it| self.resembles_cells(it.text));
        let rows = Vec::from_iter(rows.copied());
        let is_board = |len| !self.is_sound(&rows[len - 1..len]) && self.is_sound(&rows[..len]);
        let is_row = |line: &TextLine| self.splitter.is_row(&self.undecorated(line.text));
        let is_square = |line: &TextLine| self.splitter.cell_count(line.text) == rows.len();
        let has_rows = rows.len() > 1
            && (rows.iter().any(is_row)
                || sides(rows[0].text).is_some()
                || rows.iter().all(is_square));
        let is_goal = |line: &TextLine| is_label(line.text, &GOAL_LABELS);
        !has_whole && (has_rows || lines.iter().skip(1).any(is_goal))
            || (2..=rows.len().min(MAX_CELLS)).any(is_board)
    }
}

/// The number that is all that a line says, such as how many positions follow.
pub(crate) fn lone_number(line: &str) -> Option<u64> {
    let word = words(line).exactly_one().ok();
    word.filter(|word| is_number(word))?.parse().ok()
}

pub(crate) fn is_label(line: &str, names: &[&str]) -> bool {
    names.iter().any(|name| {
        let start = line.get(..name.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(name))
    })
}
