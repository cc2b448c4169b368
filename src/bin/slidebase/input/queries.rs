//! Reading positions from arguments or a file, in groups that can be answered together.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use slidebase::wording::quoted;
use slidebase::{Error, Puzzle, Query, QueryReader};

use super::options::Target;
use super::printer::Printer;
use crate::failure::{Result, reject};
use crate::output::{input_name, is_dash};

/// How many queries are gathered at most, to be shared among the threads.
const MAX_GROUP: usize = 1024;

#[derive(clap::Args)]
pub(crate) struct Input {
    #[command(flatten)]
    pub target: Target,
    /// Positions, each perhaps as "START -> GOAL" [default: those on standard input]
    #[arg(value_name = "POSITION")]
    pub positions: Vec<String>,
    /// Read one position a line, or one board, from this file; - is standard input
    #[arg(long, short, value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

/// Queries, and where each was written.
#[derive(Default)]
pub(crate) struct Group {
    pub queries: Vec<Query>,
    /// Their texts, end to end.
    texts: Vec<u8>,
    /// Where each text ends, and its line unless it is an argument.
    origins: Vec<(usize, Option<u64>)>,
    file_name: String,
    /// The text after the last query, if it does not read as one.
    misread: Option<(String, Error)>,
}

impl Group {
    /// A query's text, and what errors call its place.
    pub fn origin(&self, index: usize) -> (String, String) {
        let start = self.origins[..index].last().map_or(0, |before| before.0);
        let (end, line) = self.origins[index];
        let text = String::from_utf8_lossy(&self.texts[start..end]).into_owned();
        let place = match line {
            Some(line) => format!("{} line {line}", self.file_name),
            None => format!("position {}", quoted(&text)),
        };
        (text, place)
    }

    #[inline]
    fn push(&mut self, text: &[u8], line: Option<u64>, query: slidebase::Result<Query>) {
        match query {
            Ok(query) => {
                self.queries.push(query);
                self.texts.extend(text);
                self.origins.push((self.texts.len(), line));
            }
            Err(error) => self.misread = Some((String::from_utf8_lossy(text).into_owned(), error)),
        }
    }

    fn has_room(&self) -> bool {
        self.misread.is_none() && self.queries.len() < MAX_GROUP
    }
}

impl Input {
    /// Gives `answer` every position. A bad one prints `error`, and the rest go on. `only_one` is
    /// the reason, if there is one, why there may not be several.
    pub fn each_group(
        &self,
        printer: &mut Printer<'_>,
        only_one: Option<&str>,
        mut answer: impl FnMut(&Group, &mut Printer<'_>) -> Result<()>,
    ) -> Result<()> {
        let (puzzle, session, mut group) =
            (printer.goal.puzzle(), printer.session, Group::default());
        let mut reader = self.open(puzzle, &mut group.file_name)?;
        printer.marks_errors = reader.is_some() || self.positions.len() > 1;
        let mut arguments = self.positions.iter();
        loop {
            while group.has_room()
                && let Some(text) = arguments.next()
            {
                let placed = |error: Error| error.at(format_args!("position {}", quoted(text)));
                group.push(text.as_bytes(), None, puzzle.query(text).map_err(placed));
            }
            while group.has_room()
                && let Some(reader) = &mut reader
            {
                // Whoever feeds the next line may be waiting for these answers first.
                let line = match group.queries.is_empty() {
                    true => reader.next_line()?,
                    false => reader.next_arrived()?,
                };
                let Some(line) = line else { break };
                group.push(line.text, Some(line.number), line.query);
            }
            let count = group.queries.len() + usize::from(group.misread.is_some());
            if count == 0 {
                return Ok(());
            }
            if let Some(reason) = only_one {
                let reader = reader.as_mut().filter(|_| count == 1);
                let later = reader.map(QueryReader::next_line);
                if count > 1 || arguments.len() > 0 || later.transpose()?.flatten().is_some() {
                    reject!("{reason}, but several were given");
                }
            }
            session.patiently(|| answer(&group, printer))?;
            if let Some((text, error)) = group.misread.take() {
                printer.mark_error(&text, error, None)?;
            }
            printer.out.flush()?;
            printer.out.check_reader()?;
            group.queries.clear();
            group.texts.clear();
            group.origins.clear();
        }
    }

    fn open(&self, puzzle: &Puzzle, name: &mut String) -> Result<Option<QueryReader<'static>>> {
        let path = match &self.file {
            Some(path) => path,
            None if !self.positions.is_empty() => return Ok(None),
            None if io::stdin().is_terminal() => {
                reject!("no position was given; put one in quotes after the puzzle, or use --file")
            }
            None => Path::new("-"),
        };
        *name = input_name(path);
        Ok(Some(match is_dash(path) {
            true => QueryReader::new(puzzle, io::stdin(), name)?,
            false => QueryReader::open(puzzle, path)?,
        }))
    }
}
