//! A stream of queries, in constant memory.

use std::io::Read;
use std::mem::take;
use std::path::Path;

use super::document::Document;
use super::format::BatchFormat;
use super::json::Json;
use super::lines::Lines;
use super::queue::{QueryLine, Queue};
use super::table::Table;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::text::encoding::{check_file_size, open_input};
use crate::text::{Query, Remark};
use crate::wording::shown;

/// How many are read at a time: enough to spread the cost of a call, few enough to stay in cache.
const READ_AHEAD: usize = 64;

/// Reads the positions in a stream: one a line, boards among titles, a table or JSON. A position
/// on one line is handed out without waiting for the next, so a program may wait for each answer.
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
    puzzle: Puzzle,
    format: BatchFormat,
    /// None once reading is over.
    grammar: Option<Grammar>,
    queue: Queue,
}

enum Grammar {
    Document(Document),
    Table(Table),
    Json(Json),
}

impl<'a> QueryReader<'a> {
    /// `name` is what errors call the input.
    pub fn new(puzzle: &Puzzle, input: impl Read + 'a, name: &str) -> Result<Self> {
        Self::with_format(puzzle, input, name, BatchFormat::default())
    }

    /// Reads a file.
    pub fn open(puzzle: &Puzzle, path: &Path, format: BatchFormat) -> Result<Self> {
        Self::with_format(puzzle, open_input(path)?, &shown(path), format)
    }

    /// As [`Self::new`], for a table.
    pub fn with_format(
        puzzle: &Puzzle,
        input: impl Read + 'a,
        name: &str,
        format: BatchFormat,
    ) -> Result<Self> {
        let grammar = match format.is_table()? {
            true => Grammar::Table(Table::new(puzzle, &format)),
            false => Grammar::Document(Document::new(puzzle, &format)),
        };
        Ok(Self {
            name: name.into(),
            lines: Lines::new(input),
            puzzle: puzzle.clone(),
            format,
            grammar: Some(grammar),
            queue: Queue::default(),
        })
    }

    /// The next position. Fails only if the input cannot be read. An error that puts the meaning
    /// of all later lines in doubt is the last.
    #[inline]
    pub fn next_line(&mut self) -> Result<Option<QueryLine>> {
        loop {
            match self.next_arrived() {
                None if self.grammar.is_some() => {}
                line => return Ok(line),
            }
            self.lines.wait().map_err(|error| error.at(&self.name))?;
        }
    }

    /// The next position if it has arrived, so that answers can be sent before waiting for more.
    #[inline(always)]
    pub fn next_arrived(&mut self) -> Option<QueryLine> {
        if self.queue.lines.len() <= usize::from(self.queue.is_open) {
            self.read_ahead();
            if self.queue.lines.len() <= usize::from(self.queue.is_open) {
                return None;
            }
        }
        if let Err(error) = &mut self.queue.lines.front_mut()?.query {
            *error = error.clone().in_file(&self.name);
        }
        self.queue.lines.pop_front()
    }

    /// What there is to say of the input since the last call.
    pub fn take_remarks(&mut self) -> Vec<Remark> {
        take(&mut self.queue.remarks)
    }

    fn read_ahead(&mut self) {
        if let Err(error) = self.read_arrived() {
            // The start above the line in doubt may be meant for another goal.
            self.queue.lines.pop_back_if(|_| self.queue.is_open);
            self.queue.refuse(self.lines.number, "", error);
            self.grammar = None;
        }
    }

    fn read_arrived(&mut self) -> Result<()> {
        let (lines, queue) = (&mut self.lines, &mut self.queue);
        while queue.lines.len() < READ_AHEAD
            && let Some(grammar) = &mut self.grammar
        {
            if queue.count == 0 && !matches!(grammar, Grammar::Json(_)) && grammar.is_idle() {
                match Json::starts(lines) {
                    Some(true) => *grammar = Grammar::Json(Json::new(&self.puzzle, &self.format)),
                    Some(false) => {}
                    None => break,
                }
                let table = || Table::new(&self.puzzle, &self.format);
                if matches!(grammar, Grammar::Document(_)) && Table::starts(lines.arrived()) {
                    *grammar = Grammar::Table(table());
                }
            }
            if grammar.read(lines, queue)? {
                continue;
            } else if lines.has_ended {
                grammar.finish(queue)?;
                (self.grammar, queue.is_open) = (None, false);
            } else if let Grammar::Document(document) = grammar {
                queue.is_open &= document.expects_goals();
            }
            break;
        }
        Ok(())
    }
}

impl Grammar {
    /// Reads one line or object, and says whether one had arrived.
    #[inline]
    fn read(&mut self, lines: &mut Lines, queue: &mut Queue) -> Result<bool> {
        let read = match self {
            Self::Json(json) => return json.read(lines, queue),
            Self::Document(it) => lines.next().map(|(at, line)| it.read(at, line, queue)),
            Self::Table(it) => lines.next().map(|(at, line)| it.read(at, line, queue)),
        };
        Ok(read.transpose()?.is_some())
    }

    /// Whether it is in the middle of nothing, so that another may take its place.
    fn is_idle(&self) -> bool {
        match self {
            Self::Document(document) => document.is_idle(),
            Self::Table(table) => table.is_idle(),
            Self::Json(_) => false,
        }
    }

    fn finish(&mut self, queue: &mut Queue) -> Result<()> {
        match self {
            Self::Document(document) => document.finish(queue),
            Self::Table(table) => table.finish(queue),
            Self::Json(_) => Ok(()),
        }
    }
}

impl Puzzle {
    pub(crate) fn only_query(&self, text: &str, name: &str, is_goal: bool) -> Result<Query> {
        check_file_size(text.len()).map_err(|error| error.at(name))?;
        let format = BatchFormat {
            header: Some(false),
            is_goal,
            ..BatchFormat::default()
        };
        let mut reader = QueryReader::with_format(self, text.as_bytes(), name, format)?;
        let none = || Error::input("there is no position in it").at(name);
        let query = reader.next_line()?.ok_or_else(none)?.query?;
        let Some(second) = reader.next_line()? else {
            return Ok(query);
        };
        second.query?;
        let message = "a second board, where one position is wanted; if it is the goal, write \"Goal state:\" above it";
        Err(Error::input(message).on_line(second.number).in_file(name))
    }
}
