//! A stream of queries, one a line, in constant memory.

use std::io::{self, BufRead, Read};
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::board_file::find_board;
use super::lines::Lines;
use super::position::PositionReader;
use super::query::{Query, QueryGoal, QueryParser};
use super::stencil::{Pair, Stencil};
use super::text::{at_line, content_lines, decode, open_input, unreadable, without_utf16};
use crate::error::{Result, shown};
use crate::puzzle::Puzzle;

/// Keeps a file of ever-changing layouts from being slowed by stencils that never fit.
const STENCIL_PATIENCE: u32 = 256;

/// How long standard input may pause between the rows of one board.
const ROW_PATIENCE: Duration = Duration::from_millis(200);

pub(crate) struct Batch {
    name: String,
    lines: Lines,
    parser: QueryParser,
    /// The line number and query of a board written over several lines, until it is handed out.
    board: Option<(u64, Result<Query>)>,
    board_text: String,
    puzzle: Puzzle,
    stencil: Option<Stencil>,
    /// How many more lines pass before another is tried as a stencil.
    patience: u32,
}

pub(crate) struct Line<'a> {
    pub number: u64,
    /// Without its comment. Not always UTF-8.
    pub text: &'a [u8],
    /// An error names the input and the line.
    pub query: Result<Query>,
}

impl Batch {
    /// What messages call the input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Waits for the first line. Since `input` may be waiting for an answer, a board over several
    /// lines counts as one only if its rows arrive together.
    #[cfg(any(test, fuzzing))]
    pub fn new(puzzle: &Puzzle, input: Box<dyn Read>, name: &str) -> Result<Self> {
        Self::start(puzzle, input, name, || false)
    }

    /// Reads a file, or standard input for `-`.
    pub fn open(puzzle: &Puzzle, path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Self::start(
                puzzle,
                Box::new(io::stdin()),
                "standard input",
                stdin_has_more,
            );
        }
        let file = open_input(path)?;
        let never_waits = file.metadata().is_ok_and(|metadata| metadata.is_file());
        Self::start(puzzle, Box::new(file), &shown(path), || never_waits)
    }

    /// The next line that is not empty or a comment. Fails only if the input cannot be read.
    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        if self.board.is_some() {
            let text = self.board_text.as_bytes();
            return Ok(self.board.take().map(|(number, query)| Line {
                number,
                text,
                query,
            }));
        }
        let line = self
            .lines
            .next()
            .map_err(|cause| unreadable(cause).at(&self.name))?;
        Ok(line.map(|(number, text)| {
            let query = self
                .parser
                .parse(text)
                .map_err(|error| at_line(error, &self.name, number));
            Line {
                number,
                text,
                query,
            }
        }))
    }

    /// False when [`Self::next`] may wait for input, so that answers should be flushed first.
    #[inline]
    pub fn has_buffered_line(&self) -> bool {
        self.board.is_some() || self.lines.is_ready()
    }

    /// Offers the buffered lines to `answer`, a few at a time, for as long as they look alike and
    /// it takes them all. It returns how many it took, and [`Self::next`] goes on from there.
    #[inline]
    pub fn skim(&mut self, mut answer: impl FnMut(&[Pair]) -> Result<usize>) -> Result<()> {
        let text = if self.board.is_some() {
            &[]
        } else {
            self.lines.upcoming()
        };
        let (mut lines, mut bytes) = (0, 0);
        while let Some(stencil) = &mut self.stencil {
            let taken = answer(stencil.read(&text[bytes..]))?;
            (lines, bytes) = (lines + taken as u64, bytes + taken * stencil.len());
            if taken < Stencil::LINES {
                break;
            }
        }
        if lines == 0
            && self.patience == 0
            && let Some(end) = memchr::memchr(b'\n', text)
        {
            let line = &text[..=end];
            let is_one_line = !line[..end.saturating_sub(1)].contains(&b'\r');
            let is_tidy = self
                .parser
                .parse_tidy(line)
                .is_some_and(|query| query.as_pair().is_some());
            self.stencil = (is_one_line && is_tidy)
                .then(|| Stencil::new(&self.puzzle, line))
                .flatten()
                .or(self.stencil.take());
            self.patience = STENCIL_PATIENCE;
        }
        self.patience = self.patience.saturating_sub(1);
        self.lines.pass(lines, bytes);
        Ok(())
    }

    /// `has_more` says whether another read would return without a long wait.
    fn start(
        puzzle: &Puzzle,
        input: Box<dyn Read>,
        name: &str,
        has_more: impl Fn() -> bool,
    ) -> Result<Self> {
        let failed = |cause| unreadable(cause).at(name);
        let mut batch = Self {
            name: name.into(),
            lines: Lines::new(without_utf16(input).map_err(failed)?),
            parser: QueryParser::new(puzzle),
            board: None,
            board_text: String::new(),
            puzzle: puzzle.clone(),
            stencil: None,
            patience: 0,
        };
        batch.look_for_board(puzzle, has_more).map_err(failed)?;
        Ok(batch)
    }

    fn look_for_board(&mut self, puzzle: &Puzzle, has_more: impl Fn() -> bool) -> io::Result<()> {
        let mut is_query = |text: &str| self.parser.parse(text.as_bytes()).is_ok();
        self.lines.wait()?;
        // A line that is a whole query settles it, so an ordinary batch is never held up.
        let mut examined = 0;
        loop {
            let head = self.lines.peek();
            let fresh = decode(&head[examined..]);
            let found = content_lines(&fresh).position(|line| is_query(line.text));
            if found == Some(0) && examined == 0 {
                return Ok(());
            }
            examined = head.len();
            if found.is_some()
                || self.lines.has_ended()
                || !has_more()
                || !self.lines.read_ahead()?
            {
                break;
            }
        }
        let head = decode(self.lines.peek());
        let lines: Vec<_> = content_lines(&head).collect();
        let Some(board) = find_board(puzzle, &lines, is_query) else {
            return Ok(());
        };
        let query = match PositionReader::of(puzzle).exact(board) {
            Ok(start) => Ok(Query {
                start,
                goal: QueryGoal::Default,
            }),
            Err(misread) => Err(misread
                .in_file(&self.name)
                .advise("a file holds one board, or one position a line")),
        };
        self.board = Some((board[0].number, query));
        self.board_text = board
            .iter()
            .map(|line| line.text)
            .collect::<Vec<_>>()
            .join("/");
        self.lines.skip_peeked()
    }
}

/// Whether standard input gives more, or ends, within a moment. A program that sent one bad line
/// and waits for the answer must get it; whatever comes later stays in standard input's buffer.
fn stdin_has_more() -> bool {
    let (sender, receiver) = mpsc::channel();
    let watch = move || sender.send(io::stdin().lock().fill_buf().is_ok());
    thread::Builder::new().spawn(watch).is_ok() && receiver.recv_timeout(ROW_PATIENCE) == Ok(true)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    const START: &str = "_ 1 3/4 2 5/7 8 6";

    fn batch(input: impl Read + 'static) -> (Puzzle, Batch) {
        let puzzle = Puzzle::built_in("3x3").unwrap();
        let batch = Batch::new(&puzzle, Box::new(input), "in").unwrap();
        (puzzle, batch)
    }

    fn answers(bytes: impl Into<Vec<u8>>) -> Vec<String> {
        let (puzzle, mut batch) = batch(Cursor::new(bytes.into()));
        let answer = |line: Line| match line.query {
            Ok(query) => format!("{}: {}", line.number, puzzle.format_position(&query.start)),
            Err(error) => error.to_string(),
        };
        std::iter::from_fn(|| batch.next().unwrap().map(answer)).collect()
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
            let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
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
            "1 2 3\n",
            "3\n",
            "word\r",
        ] {
            let (_, mut batch) = batch(text.as_bytes().chain(Waiting));
            assert!(batch.has_buffered_line());
            assert!(batch.next().unwrap().is_some());
            assert!(!batch.has_buffered_line());
        }
    }
}
