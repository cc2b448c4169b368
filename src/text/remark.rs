//! Other things that some input may have meant.

use std::fmt;
use std::mem::{replace, take};
use std::ops::RangeInclusive;

use super::columns::{MAX_COLUMNS, in_columns};
use super::line_parser::LineParser;
use super::plain::{content_lines, plain};
use super::position::HOME;
use super::position_reader::PositionReader;
use super::query::Query;
use super::rows::words;
use crate::error::Result;
use crate::puzzle::{Position, Puzzle};

/// How some ambiguous input was read, or how it could be. A front end adds the remedy.
///
/// ```
/// let remark = slidebase::Puzzle::built_in("2x3")?.remark_on("0 3 5 1 4 2").unwrap();
/// assert!(remark.to_string().starts_with("reading the cells as 2 wide and 3 high"));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// The line with this number may be column names.
    Header(u64),
    /// A line that was refused has a position in these columns, from 1.
    Columns(RangeInclusive<usize>),
    /// Cells with no rows were read as a board of this width and height, and not the reverse.
    Shape(usize, usize),
    /// There were just two positions. This is the query if they are a start and its goal.
    StartAndGoal(String),
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Header(line) => write!(f, "line {line} may be a header of column names"),
            Self::Columns(columns) => match (columns.start(), columns.end()) {
                (first, last) if first == last => write!(f, "column {first} holds a position"),
                (first, last) => write!(f, "columns {first} to {last} hold a position"),
            },
            Self::Shape(width, height) => write!(
                f,
                "reading the cells as {width} wide and {height} high; for {width} rows of {height}, the puzzle is {height}x{width}"
            ),
            Self::StartAndGoal(query) => write!(
                f,
                "the 2 positions were each taken as a start; if the second is the goal, write START -> GOAL on one line: {query}"
            ),
        }
    }
}

impl Puzzle {
    /// What whoever wrote `text`, which reads as a [query](Self::query), should be told.
    pub fn remark_on(&self, text: &str) -> Option<Remark> {
        let [width, height, _] = self.board().flat_grid()?.size;
        // Only a size given as a name leaves doubt about which side comes first.
        let is_named_by_size = self.goal_names().next() != Some(HOME);
        let text = plain(text);
        let lines = Vec::from_iter(content_lines(text.split("->").next()?));
        let reader = PositionReader::of(self);
        let is_flat = reader.splitter.rows(&lines).len() == 1 && reader.is_sound(&lines);
        (is_named_by_size && is_flat && width != height && width.min(height) > 1)
            .then_some(Remark::Shape(width, height))
    }

    /// The columns of a table's `line` that hold the puzzle's pieces, if just one range does.
    pub(crate) fn columns_in(&self, line: &str) -> Option<Remark> {
        let pieces = |position: &Position| Vec::from_iter(position.inventory().pieces());
        let holds_position = |columns: &RangeInclusive<usize>| {
            let query = in_columns(line, columns).and_then(|(text, _)| self.query(&text));
            query.is_ok_and(|query| pieces(query.start()) == pieces(&self.home()))
        };
        let starts = 1..=words(line).count().min(MAX_COLUMNS);
        let ranges = |len: usize| starts.clone().map(move |first| first..=first + len - 1);
        let found = |len| Vec::from_iter(ranges(len).filter(holds_position));
        let found = [1, self.board().len()].map(found);
        match &found.iter().find(|ranges| !ranges.is_empty())?[..] {
            [columns] => Some(Remark::Columns(columns.clone())),
            _ => None,
        }
    }

    /// Whether `line` is words, or numbers the columns as a data frame does.
    pub(crate) fn may_be_header(&self, line: &str) -> bool {
        let counts_from = |first: usize| {
            words(line).map(str::to_owned).eq((first..)
                .take(words(line).count())
                .map(|number| number.to_string()))
        };
        let is_words = !PositionReader::of(self).resembles_cells(line) && self.query(line).is_err();
        is_words || words(line).count() >= self.board().len() && (counts_from(0) || counts_from(1))
    }
}

/// Gathers what the first queries of a batch suggest.
#[derive(Default)]
pub(crate) struct Watch {
    pub remarks: Vec<Remark>,
    /// Whether a count above the positions has shown that each is a start.
    pub is_list: bool,
    count: u64,
    /// Those of the queries that have no goal.
    starts: Vec<Position>,
    /// Waits for a second line, since a header has rows below it.
    header: Option<Remark>,
    has_found_columns: bool,
    has_read_one: bool,
}

impl Watch {
    #[inline]
    pub fn see(&mut self, parser: &LineParser, number: u64, text: &[u8], query: &Result<Query>) {
        const EXAMINED: u64 = 8;
        self.count += 1;
        if self.count <= EXAMINED {
            self.examine(parser, number, &String::from_utf8_lossy(text), query);
        }
    }

    #[cold]
    fn examine(&mut self, parser: &LineParser, number: u64, text: &str, query: &Result<Query>) {
        let LineParser { puzzle, format, .. } = parser;
        self.remarks.extend(self.header.take());
        if self.count == 1 && !format.header && !text.contains('/') && puzzle.may_be_header(text) {
            self.header = Some(Remark::Header(number));
        }
        let Ok(query) = query else {
            if !self.has_found_columns && format.columns.is_none() {
                let columns = puzzle.columns_in(&plain(text));
                self.has_found_columns = columns.is_some();
                self.remarks.extend(columns);
            }
            return;
        };
        self.starts
            .extend((!query.has_goal()).then_some(*query.start()));
        if !replace(&mut self.has_read_one, true) {
            let columns = format.split(text, |text| puzzle.query(text).is_ok()).ok();
            let columns = columns.filter(|_| !format.has_only_positions());
            self.remarks
                .extend(puzzle.remark_on(columns.as_ref().map_or(text, |it| &it.0)));
        }
    }

    pub fn finish(&mut self, puzzle: &Puzzle) {
        if let (2, false, [start, goal]) = (self.count, self.is_list, &take(&mut self.starts)[..]) {
            let [start, goal] = [start, goal].map(|it| puzzle.format_position(it));
            self.remarks
                .push(Remark::StartAndGoal(format!("{start} -> {goal}")));
        }
    }
}
