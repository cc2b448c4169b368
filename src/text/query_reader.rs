//! A stream of queries, in constant memory.

use std::collections::VecDeque;
use std::io::Read;
use std::mem::take;
use std::path::Path;

use super::board_file::{Boards, Entry, MAX_BOARD_LINES};
use super::columns::BatchFormat;
use super::encoding::open_input;
use super::line_kinds::lone_number;
use super::line_parser::LineParser;
use super::lines::Lines;
use super::plain::{MAX_LINE_BYTES, TextLine, plain};
use super::position_reader::PositionReader;
use super::query::Query;
use super::remark::{Remark, Watch};
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::wording::{counted, shown};

/// Reads a [`Query`] from each line of a stream, or from each board if they take several lines.
/// Which it is follows from the text: a first line that is meant as a whole position makes a
/// batch, so a program may wait for each answer.
///
/// ```
/// use slidebase::{Puzzle, QueryReader};
///
/// let puzzle = Puzzle::built_in("2x2")?;
/// let mut reader = QueryReader::new(&puzzle, &b"123_ # home\n\n12345\n"[..], "list")?;
/// assert_eq!(reader.next_line()?.unwrap().query?.start(), &puzzle.home());
/// assert_eq!(reader.next_line()?.unwrap().query.unwrap_err().line(), Some(3));
/// assert!(reader.next_line()?.is_none());
/// # Ok::<(), slidebase::Error>(())
/// ```
pub struct QueryReader<'a> {
    name: String,
    lines: Lines<'a>,
    parser: LineParser,
    /// If boards take several lines, those that have been read but not yet used.
    rows: Option<Vec<(u64, String)>>,
    /// Queries that were read ahead.
    ready: VecDeque<Entry>,
    /// The text of the last of those to be handed out.
    text: String,
    watch: Watch,
}

/// A position in a [`QueryReader`]'s input.
#[derive(Debug)]
#[non_exhaustive]
pub struct QueryLine<'a> {
    /// That of its first line, from 1.
    pub number: u64,
    /// Without its comment. Not always UTF-8.
    pub text: &'a [u8],
    /// An error names the input and the line.
    pub query: Result<Query>,
    /// The moves after it, if the [format](BatchFormat::moves) has them.
    pub moves: &'a str,
}

impl<'a> QueryReader<'a> {
    /// Waits for the first line. `name` is what errors call the input.
    pub fn new(puzzle: &Puzzle, input: impl Read + 'a, name: &str) -> Result<Self> {
        Self::with_format(puzzle, input, name, BatchFormat::default())
    }

    /// Reads a file.
    pub fn open(puzzle: &Puzzle, path: &Path, format: BatchFormat) -> Result<Self> {
        Self::with_format(puzzle, open_input(path)?, &shown(path), format)
    }

    /// As [`Self::new`], for lines that hold more than positions.
    pub fn with_format(
        puzzle: &Puzzle,
        input: impl Read + 'a,
        name: &str,
        format: BatchFormat,
    ) -> Result<Self> {
        let mut reader = Self {
            name: name.into(),
            lines: Lines::new(input),
            parser: LineParser::new(puzzle, format),
            rows: None,
            ready: VecDeque::new(),
            text: String::new(),
            watch: Watch::default(),
        };
        reader.read_head(puzzle)?;
        Ok(reader)
    }

    /// The next position. Fails only if the input cannot be read.
    pub fn next_line(&mut self) -> Result<Option<QueryLine<'_>>> {
        self.line(true)
    }

    /// The next position if it has arrived, so that answers can be sent before waiting for more.
    #[inline]
    pub fn next_arrived(&mut self) -> Result<Option<QueryLine<'_>>> {
        self.line(false)
    }

    /// What there is to say of the input since the last call. Each sort comes at most once.
    pub fn take_remarks(&mut self) -> Vec<Remark> {
        take(&mut self.watch.remarks)
    }

    #[inline]
    fn line(&mut self, may_wait: bool) -> Result<Option<QueryLine<'_>>> {
        while may_wait && self.ready.is_empty() && self.rows.is_some() {
            self.read_boards()?;
        }
        let (number, text, query) = if let Some((number, text, query)) = self.ready.pop_front() {
            self.text = text;
            (number, self.text.as_bytes(), query)
        } else if self.rows.is_none() && self.advance(may_wait)? {
            let (number, text) = (self.lines.number, self.lines.text());
            (number, text, self.parser.parse(number, text))
        } else {
            if may_wait {
                self.watch.finish(&self.parser.puzzle);
            }
            return Ok(None);
        };
        self.watch.see(&self.parser, number, text, &query);
        Ok(Some(QueryLine {
            number,
            text,
            query: query.map_err(|error| error.in_file(&self.name)),
            moves: &self.parser.moves,
        }))
    }

    #[inline]
    fn advance(&mut self, may_wait: bool) -> Result<bool> {
        let has_line = self.lines.advance(may_wait);
        has_line.map_err(|error| error.at(&self.name))
    }

    fn plain_line(&self) -> (u64, String) {
        let text = String::from_utf8_lossy(self.lines.text());
        (self.lines.number, plain(&text).trim().to_owned())
    }

    /// Reads ahead until it is clear whether a position takes one line or several.
    fn read_head(&mut self, puzzle: &Puzzle) -> Result<()> {
        let (reader, mut bytes) = (PositionReader::of(puzzle), 0);
        let (mut is_header, mut count) = (self.parser.format.header, None);
        while bytes <= MAX_LINE_BYTES && self.advance(true)? {
            let (number, text) = self.plain_line();
            let query = self.parser.parse(number, self.lines.text());
            // The header may have been a comment, as NumPy writes it.
            if take(&mut is_header)
                && (number == 1 || query.is_err() || puzzle.may_be_header(&text))
            {
                continue;
            }
            let is_first = self.ready.is_empty();
            let is_whole = query.is_ok() || is_first && reader.is_meant_whole(&text);
            if is_first && !is_whole {
                count = lone_number(&text).or(reader.splitter.is_size(&text).then_some(0));
            }
            bytes += text.len();
            self.ready.push_back((number, text, query));
            if !self.parser.format.has_only_positions() {
                return Ok(());
            } else if is_whole && count.is_none() {
                break;
            }
        }
        let Some((number, text)) = self.ready.front().map(|it| (it.0, it.1.clone())) else {
            return Ok(());
        };
        let lines = Vec::from_iter(self.ready.iter().map(|it| TextLine::new(it.0, &it.1)));
        if reader.are_rows(&lines, self.ready.iter().any(|it| it.2.is_ok())) {
            let lines = take(&mut self.ready);
            self.rows = Some(lines.iter().map(|it| (it.0, it.1.clone())).collect());
            self.read_boards()?;
            if self.ready.is_empty() && self.rows.is_none() {
                // They were no boards after all, so each line gets its error.
                self.ready = lines;
                return Ok(());
            }
            // The number may have been a row, a size, or the first of the boards' own numbers.
            let is_row = self.ready.front().is_some_and(|board| board.0 == number);
            count = count.filter(|&count| count > 1 && !is_row);
        } else if count.is_some() && self.ready.len() > 1 {
            self.ready.pop_front();
        } else {
            count = None;
        }
        count.inspect(|&count| self.check_count(count, TextLine::new(number, &text)));
        Ok(())
    }

    /// A number above the positions must be their size, or how many there are.
    fn check_count(&mut self, count: u64, line: TextLine) {
        let (splitter, found) = (
            PositionReader::of(&self.parser.puzzle).splitter,
            self.ready.len(),
        );
        self.watch.is_list = true;
        let may_grow = !self.lines.has_ended() && count > found as u64;
        let has_faulty_board = found == 1 && self.ready[0].2.is_err();
        if splitter.is_size(line.text) || count == found as u64 || may_grow || has_faulty_board {
            return;
        }
        let doubt = format!("nor is it how many follow ({})", counted(found, "position"));
        if found == 1 {
            self.ready.clear();
        }
        let error = splitter.wrong_size(line).advise(doubt);
        self.ready
            .push_front((line.number, line.text.into(), Err(error)));
    }

    /// Reads on, and keeps back the last lines, whose board may not have ended.
    fn read_boards(&mut self) -> Result<()> {
        let mut rows = self.rows.take().unwrap_or_default();
        while rows.len() < 4 * MAX_BOARD_LINES && self.advance(true)? {
            rows.push(self.plain_line());
        }
        let lines = Vec::from_iter(rows.iter().map(|it| TextLine::new(it.0, &it.1)));
        let mut boards = Boards::new(&self.parser.puzzle, &lines);
        if self.lines.has_ended() {
            self.ready.extend(boards);
            return Ok(());
        }
        let end = lines[lines.len() - MAX_BOARD_LINES].number;
        self.ready
            .extend(std::iter::from_fn(|| boards.next_before(end)));
        let unread = boards.next_line().unwrap_or(u64::MAX);
        rows.retain(|row| row.0 >= unread);
        self.rows = Some(rows);
        Ok(())
    }
}
