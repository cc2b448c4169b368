//! Telling text that may be cells, right or wrong, from a title.

use itertools::Itertools;

use super::names::is_number;
use super::reader::PositionReader;
use super::rows::{characters, words};
use crate::puzzle::{Piece, Spelling};
use crate::text::labels::is_among;
use crate::text::plain::is_rule;

const BLANKS: &str = "none null nil nan blank empty gap hole space";
/// Fewer cells in a row, or fewer that touch, are common in titles: `Test 1 2`, `Test 123`.
const SHORTEST_RUN: usize = 3;

impl PositionReader<'_> {
    /// Whether `line` may be a row or a position: it has no prose, or has cells all the same.
    pub fn may_be_cells(self, line: &str) -> bool {
        let bare = self.without_dates(line);
        let is_cell = |word: &str| self.is_cell(word) || self.is_numbered() && is_number(word);
        let is_letter = |word: &str| word.len() == 1 && word.contains(char::is_alphabetic);
        let has_cells = words(&bare).any(|it| is_cell(it) && !is_mark(it) || self.is_known(it))
            || words(&bare).filter(|it| is_letter(it)).count() >= SHORTEST_RUN;
        let is_row = self.splitter.fits_row(words(&bare).count()) && words(&bare).contains("_");
        // With comments gone, a # is a spreadsheet's error.
        has_cells && !self.has_prose(&bare)
            || is_row
            || line.contains('#')
            || self.hides_cells(line)
    }

    /// Whether `line` has a word of several letters that is no cell.
    pub fn has_prose(self, line: &str) -> bool {
        let is_word = |word: &str| word.matches(char::is_alphabetic).nth(1).is_some();
        is_word(line) && words(&self.undecorated(line)).any(|it| is_word(it) && !self.is_cell(it))
    }

    /// Whether `text`, whatever else it says, has a row of cells or most of a board.
    pub fn hides_cells(self, text: &str) -> bool {
        let (bare, board) = (self.without_dates(text), self.splitter.board);
        let are_cells = words(&bare).map(|word| self.is_cell(word));
        let runs = Vec::from_iter(are_cells.dedup_with_count().filter(|run| run.1));
        let (longest, all) = (runs.iter().max(), runs.iter().map(|run| run.0).sum());
        longest.is_some_and(|run| run.0 >= board.row_length().max(SHORTEST_RUN))
            || self.fills_most(all, all)
            || words(&bare).any(|word| self.is_packed_board(word))
    }

    /// Whether `count` cells, of which some are `known`, come near to a whole position.
    fn fills_most(self, count: usize, known: usize) -> bool {
        count > SHORTEST_RUN && 3 * known >= 2 * self.splitter.board.len().max(count)
    }

    /// Whether `word` is about a whole board of cells that touch.
    pub fn is_packed_board(self, word: &str) -> bool {
        let (count, known) = (word.chars().count(), self.known_characters(word));
        let is_long = count + 2 >= self.splitter.board.len();
        self.splitter.may_touch && is_long && self.fills_most(count, known)
    }

    /// A cell, or a row of cells that touch.
    fn is_cell(self, word: &str) -> bool {
        let (count, known) = (word.chars().count(), self.known_characters(word));
        let fits = self.splitter.fits_row(count) || count == self.splitter.board.len();
        let is_row = match fits {
            true => word.contains('_') || known + 1 >= count.max(SHORTEST_RUN),
            false => word.contains('_') && known + 1 >= count,
        };
        self.is_known(word)
            || self.is_numbered() && is_number(word) && count <= 2
            || is_mark(word)
            || is_among(word, BLANKS)
            || self.splitter.may_touch && (is_row || known == count && !is_number(word))
            || self.is_packed_board(word)
    }

    fn is_known(self, word: &str) -> bool {
        self.find(word, false).is_some()
    }

    fn known_characters(self, word: &str) -> usize {
        // Some English words are hexadecimal.
        let is_hex = !(word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase));
        // Any letter may name a block, but a word of prose is seldom in capitals or as long as a row.
        let is_small = |it: &str| {
            it.contains(char::is_lowercase) && self.find(it, false).is_some_and(Piece::is_piece)
        };
        let fits = self.splitter.fits_row(word.len()) || word.len() == self.splitter.board.len();
        if self.pieces.spelling() != Spelling::Plain
            && word.len() > 1
            && (characters(word).any(is_small) && !(fits && is_hex)
                || word.starts_with(char::is_uppercase)
                    && word.contains(|c: char| c.is_lowercase() && !"ox".contains(c)))
        {
            return 0;
        }
        let known = characters(word).filter_map(|it| self.find(it, is_hex));
        known.count()
    }

    fn is_numbered(self) -> bool {
        self.pieces.names().iter().any(|name| is_number(name))
    }

    fn without_dates(self, line: &str) -> String {
        let is_date = |word: &str| {
            let parts = Vec::from_iter(word.trim_matches(['(', ')', ',']).split(['-', '/', '.']));
            let is_year = |it: &&str| it.len() == 4 && ["19", "20"].contains(&&it[..2]);
            parts.len() <= 3 && parts.iter().all(|it| is_number(it)) && parts.iter().any(is_year)
        };
        let is_time = |word: &str| word.contains(':') && word.split(':').all(is_number);
        let kept = line.split(' ').filter(|it| !is_date(it) && !is_time(it));
        self.undecorated(&{ kept }.join(" "))
    }

    /// Whether `line` is a frame or a rule, and not pieces with such names.
    pub fn is_frame(self, line: &str) -> bool {
        is_rule(line) && !self.has_name_with("", line)
    }

    /// Whether `line` holds the name of a piece that has `mark` in it.
    pub fn has_name_with(self, mark: &str, line: &str) -> bool {
        let mut names = self.pieces.names().iter();
        names.any(|name| name.contains(mark) && line.contains(name.as_str()))
    }

    /// How many cells `line` has.
    pub fn width(self, line: &str) -> usize {
        let bare = self.undecorated(line);
        let count = words(&bare).count();
        match self.splitter.fits_row(count) || count == self.splitter.board.len() {
            true if count > 1 && words(&bare).any(|it| self.known_characters(it) < 2) => count,
            _ => self.splitter.cell_count(&bare),
        }
    }
}

/// One symbol such as `-` or `*`, which may stand for the blank.
fn is_mark(word: &str) -> bool {
    word.parse().is_ok_and(|c: char| !c.is_alphanumeric())
}
