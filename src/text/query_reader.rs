//! A stream of queries, one a line, in constant memory.

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

use super::board_file::{find_board, is_meant_whole};
use super::encoding::open_input;
use super::lines::Lines;
use super::plain::{MAX_LINE_BYTES, TextLine, plain};
use super::position::PositionReader;
use super::query::{Query, QueryParser};
use super::quick::QuickReader;
use super::rows::sides;
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::wording::shown;

/// Reads a [`Query`] from each line of a stream, or one from a stream that holds a board over
/// several lines. Which it is follows from the text: a first line that is meant as a whole
/// position makes a batch, so a program may wait for each answer.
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
    quick: QuickReader,
    parser: QueryParser,
    /// The lines that were read to tell a board from a batch.
    head: VecDeque<(u64, String, Result<Query>)>,
    /// The text of the last of those to be handed out.
    head_text: String,
}

/// A line of a [`QueryReader`]'s input that is not empty or a comment.
#[derive(Debug)]
#[non_exhaustive]
pub struct QueryLine<'a> {
    /// From 1.
    pub number: u64,
    /// Without its comment. Not always UTF-8.
    pub text: &'a [u8],
    /// An error names the input and the line.
    pub query: Result<Query>,
}

impl<'a> QueryLine<'a> {
    fn new(number: u64, text: &'a [u8], query: Result<Query>) -> Self {
        Self {
            number,
            text,
            query,
        }
    }
}

impl<'a> QueryReader<'a> {
    /// Waits for the first line. `name` is what errors call the input.
    pub fn new(puzzle: &Puzzle, input: impl Read + 'a, name: &str) -> Result<Self> {
        let mut reader = Self {
            name: name.into(),
            lines: Lines::new(input),
            quick: QuickReader::new(puzzle),
            parser: QueryParser::new(puzzle),
            head: VecDeque::new(),
            head_text: String::new(),
        };
        reader.read_head(puzzle)?;
        Ok(reader)
    }

    /// Reads a file.
    pub fn open(puzzle: &Puzzle, path: &Path) -> Result<Self> {
        Self::new(puzzle, open_input(path)?, &shown(path))
    }

    /// The next line. Fails only if the input cannot be read.
    pub fn next_line(&mut self) -> Result<Option<QueryLine<'_>>> {
        self.line(true)
    }

    /// The next line if it has arrived, so that answers can be sent before waiting for more.
    #[inline]
    pub fn next_arrived(&mut self) -> Result<Option<QueryLine<'_>>> {
        self.line(false)
    }

    #[inline]
    fn line(&mut self, may_wait: bool) -> Result<Option<QueryLine<'_>>> {
        let Some((number, text, query)) = self.head.pop_front() else {
            return self.fresh_line(may_wait);
        };
        self.head_text = text;
        let text = self.head_text.as_bytes();
        Ok(Some(QueryLine::new(number, text, query)))
    }

    #[inline]
    fn fresh_line(&mut self, may_wait: bool) -> Result<Option<QueryLine<'_>>> {
        let has_line = self.lines.advance(may_wait);
        if !has_line.map_err(|error| error.at(&self.name))? {
            return Ok(None);
        }
        let (number, text) = (self.lines.number, self.lines.text());
        let query = self.parser.parse(text, &self.quick);
        let query = query.map_err(|error| error.on_line(number).in_file(&self.name));
        Ok(Some(QueryLine::new(number, text, query)))
    }

    fn read_head(&mut self, puzzle: &Puzzle) -> Result<()> {
        let reader = PositionReader::of(puzzle);
        let (mut bytes, mut follows_size) = (0, false);
        while bytes <= MAX_LINE_BYTES
            && let Some(line) = self.fresh_line(true)?
        {
            let (number, query) = (line.number, line.query);
            let text = plain(&String::from_utf8_lossy(line.text)).trim().to_owned();
            let is_whole = query.is_ok() || self.head.is_empty() && is_meant_whole(reader, &text);
            // Below a size, a whole position may still be all that there is.
            let is_settled = is_whole && !follows_size;
            bytes += text.len();
            follows_size = query.is_err() && sides(&text).is_some();
            self.head.push_back((number, text, query));
            if is_settled {
                break;
            }
        }
        let lines = self.head.iter().map(|it| TextLine::new(it.0, &it.1));
        let lines = Vec::from_iter(lines);
        let has_query = self.head.iter().any(|(.., query)| query.is_ok());
        if let Some(board) = find_board(reader, &lines, has_query) {
            let remedy = "a file holds one board, or one position a line";
            let query = reader.exact(board).map(Query::new);
            let query = query.map_err(|error| error.in_file(&self.name).advise(remedy));
            let text = Vec::from_iter(board.iter().map(|line| line.text)).join("/");
            self.head = [(board[0].number, text, query)].into();
        }
        Ok(())
    }
}
