//! One line of a batch, in whatever format.

use super::columns::BatchFormat;
use super::plain::check_length;
use super::query::{Query, QueryParser};
use super::tidy::TidyReader;
use crate::error::Result;
use crate::puzzle::Puzzle;

pub(crate) struct LineParser {
    pub puzzle: Puzzle,
    tidy: TidyReader,
    tolerant: QueryParser,
    pub format: BatchFormat,
    /// Those of the last line.
    pub moves: String,
}

impl LineParser {
    pub fn new(puzzle: &Puzzle, format: BatchFormat) -> Self {
        Self {
            puzzle: puzzle.clone(),
            tidy: TidyReader::new(puzzle),
            tolerant: QueryParser::new(puzzle),
            format,
            moves: String::new(),
        }
    }

    #[inline]
    pub fn parse(&mut self, number: u64, text: &[u8]) -> Result<Query> {
        let query = match self.format.has_only_positions() {
            true => self.tolerant.parse(text, &self.tidy),
            false => self.parse_columns(text),
        };
        query.map_err(|error| error.on_line(number))
    }

    #[inline(never)]
    fn parse_columns(&mut self, text: &[u8]) -> Result<Query> {
        check_length("line", text.len())?;
        let mut parse = |text: &str| self.tolerant.parse(text.as_bytes(), &self.tidy);
        let text = String::from_utf8_lossy(text);
        let (position, moves) = self.format.split(&text, |text| parse(text).is_ok())?;
        self.moves = if self.format.moves {
            moves
        } else {
            String::new()
        };
        parse(&position)
    }
}
