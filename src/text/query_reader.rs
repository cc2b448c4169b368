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
        Ok(Some(QueryLine {
            number,
            text: self.head_text.as_bytes(),
            query,
        }))
    }

    #[inline]
    fn fresh_line(&mut self, may_wait: bool) -> Result<Option<QueryLine<'_>>> {
        if !self
            .lines
            .advance(may_wait)
            .map_err(|error| error.at(&self.name))?
        {
            return Ok(None);
        }
        let (number, text) = (self.lines.number, self.lines.text());
        let query = self.parser.parse(text, &self.quick);
        let query = query.map_err(|error| error.on_line(number).in_file(&self.name));
        Ok(Some(QueryLine {
            number,
            text,
            query,
        }))
    }

    fn read_head(&mut self, puzzle: &Puzzle) -> Result<()> {
        let reader = PositionReader::of(puzzle);
        let (mut bytes, mut follows_size) = (0, false);
        while bytes <= MAX_LINE_BYTES
            && let Some(QueryLine {
                number,
                text,
                query,
            }) = self.fresh_line(true)?
        {
            let text = plain(&String::from_utf8_lossy(text)).trim().to_owned();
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
        let lines = self.head.iter().map(|(number, text, _)| TextLine {
            number: *number,
            text,
        });
        let lines = Vec::from_iter(lines);
        let has_query = self.head.iter().any(|(.., query)| query.is_ok());
        if let Some(board) = find_board(reader, &lines, has_query) {
            let query = reader.exact(board).map(Query::new).map_err(|error| {
                error
                    .in_file(&self.name)
                    .advise("a file holds one board, or one position a line")
            });
            let text = Vec::from_iter(board.iter().map(|line| line.text)).join("/");
            self.head = [(board[0].number, text, query)].into();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Cursor};

    use super::*;

    const START: &str = "_ 1 3/4 2 5/7 8 6";

    fn batch(input: impl Read + 'static) -> (Puzzle, QueryReader<'static>) {
        let puzzle = Puzzle::built_in("3x3").unwrap();
        let batch = QueryReader::new(&puzzle, input, "in").unwrap();
        (puzzle, batch)
    }

    fn answers(bytes: impl Into<Vec<u8>>) -> Vec<String> {
        let (puzzle, mut batch) = batch(Cursor::new(bytes.into()));
        let answer = |line: QueryLine| match line.query {
            Ok(query) => format!("{}: {}", line.number, puzzle.format_position(query.start())),
            Err(error) => error.to_string(),
        };
        std::iter::from_fn(|| batch.next_line().unwrap().map(answer)).collect()
    }

    #[test]
    fn spreadsheet_and_markdown_packaging_is_passed_over() {
        let rows = "```csv\nsep=,\n,,,\n0.0,1.0,3.0,4,2,5,7,8,6.00\n;;\n#N/A,1,3,4,2,5,7,8,6\n```";
        let found = answers(rows);
        assert_eq!((found.len(), &found[0]), (2, &format!("4: {START}")));
        assert!(found[1].starts_with("in line 6: "), "{found:?}");
    }

    #[test]
    fn lines_are_answered_in_order() {
        let long = format!("013425786\n{}\r\n013425786", "1 ".repeat(200_000));
        for (text, expected) in [
            (
                "\u{FEFF}# a\r\n013425786 # b\r\n\r\n \u{200F}\r013425786",
                &["2: _ 1 3", "5: _ 1 3"][..],
            ),
            (
                "1 2 3\n013425786\nword\n",
                &["in line 1: expected 9", "2: _ 1 3", "in line 3: unknown"],
            ),
            (
                "1 2 3 4\n1 2 3 4 5\n",
                &["in line 1: expected 9", "in line 2: expected 9"],
            ),
            (
                &long,
                &["1: _ 1 3", "in line 2: the line is longer", "3: _ 1 3"],
            ),
            ("", &[]),
            (
                "3\n0 1 3\n4 2\n7 8 6\n",
                &["in line 3: expected 3 cells, found 2"],
            ),
            ("4\n0 1 3\n4 2 5\n7 8 6\n", &["in line 1: the size \"4\""]),
            (
                "0 1 3\n4 2 5\n7 8 6\n\n0 1 3\n4 2 5\n7 8 6\n",
                &["in line 5: expected 3 rows, found 6"],
            ),
            ("0 1 3\n4 2 5\n7 8 6\ngoal: snail\n", &["in line 4: "]),
        ] {
            let found = answers(text);
            assert_eq!(found.len(), expected.len(), "{found:?}");
            assert!(
                found
                    .iter()
                    .zip(expected)
                    .all(|(found, start)| found.starts_with(start)),
                "{found:?}"
            );
        }
    }

    #[test]
    fn a_board_over_several_lines_is_one_position() {
        for text in [
            "\n0 1 3\n4 2 5\n7 8 6\n",
            "# solvable\r\n03\r\n 0  1  3 \r\n 4  2  5 \r\n 7  8  6\r\n",
            "Puzzle 4\n013\n425\n786\nSolved in 4 moves\n",
            "[\n[0, 1, 3],\n[4, 2, 5],\n[7, 8, 6]\n]\n",
            "\n3\n0 1 3 4 2 5 7 8 6\n",
        ] {
            let marked = format!("\u{FEFF}{text}");
            let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!(answers(text), [format!("2: {START}")], "{text}");
            assert_eq!(answers(utf16), answers(text));
        }
    }

    #[test]
    fn a_program_that_waits_for_its_answer_gets_it() {
        struct Waiting;
        impl Read for Waiting {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                panic!("this read would never return")
            }
        }
        for text in [
            "013425786\n",
            "013425786\r\n# note\n\n01",
            "1 2 3 4 5 6 7 8\n",
            "1 2 3/4 5 6/7 8 9\r",
            "home -> nowhere\n",
        ] {
            let (_, mut batch) = batch(text.as_bytes().chain(Waiting));
            assert!(batch.next_line().unwrap().is_some());
            assert!(batch.next_arrived().unwrap().is_none());
        }
    }
}
