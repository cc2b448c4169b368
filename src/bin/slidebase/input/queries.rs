//! Reading positions from arguments or a file, in groups that can be answered together.

use slidebase::reading::QueryLine;
use slidebase::wording::quoted;
use slidebase::{Error, Puzzle, Query, QueryReader};

use super::file::FileArgs;
use super::printer::Printer;
use crate::arguments::query_named;
use crate::failure::{Result, reject};
use crate::options::Target;

/// How many queries are gathered at most, to be shared among the threads.
const MAX_GROUP: usize = 1024;

#[derive(clap::Args)]
pub(crate) struct Input {
    #[command(flatten)]
    pub target: Target,
    /// Positions, each perhaps as "START -> GOAL" or a file of one board [default: those on standard input]
    #[arg(value_name = "POSITION")]
    pub positions: Vec<String>,
    #[command(flatten)]
    pub file: FileArgs,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

/// Queries, and where each was written.
#[derive(Default)]
pub(crate) struct Group {
    pub queries: Vec<Query>,
    /// The moves after each, if the lines have them.
    pub moves: Vec<String>,
    /// The line of each that is no argument.
    pub lines: Vec<u64>,
    /// The text of the others, which come first.
    arguments: Vec<String>,
    file_name: String,
    /// The text after the last query, if it does not read as one.
    misread: Option<(String, Error)>,
}

impl Group {
    /// A query, and what errors call its place.
    pub fn origin(&self, index: usize) -> (&Query, String) {
        let place = match index.checked_sub(self.arguments.len()) {
            Some(index) => format!("{} line {}", self.file_name, self.lines[index]),
            None => format!("position {}", quoted(&self.arguments[index])),
        };
        (&self.queries[index], place)
    }

    fn fill(&mut self, reader: &mut QueryReader, has_moves: bool) -> Result<()> {
        if self.has_room()
            && self.queries.is_empty()
            && let Some(line) = reader.next_line()?
        {
            self.push(line, has_moves);
        }
        // Whoever feeds the next line may be waiting for these answers first.
        while self.has_room()
            && let Some(line) = reader.next_arrived()
        {
            self.push(line, has_moves);
        }
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, line: QueryLine, has_moves: bool) {
        match line.query {
            Ok(query) => {
                self.queries.push(query);
                self.lines.push(line.number);
                if has_moves {
                    self.moves.push(line.text);
                }
            }
            Err(error) => self.misread = Some((line.text, error)),
        }
    }

    fn has_room(&self) -> bool {
        self.misread.is_none() && self.queries.len() < MAX_GROUP
    }
}

impl Input {
    /// See [`Source::each_group`].
    pub fn each_group(
        &self,
        printer: &mut Printer<'_>,
        only_one: Option<&str>,
        answer: impl FnMut(&Group, &mut Printer<'_>) -> Result<()>,
    ) -> Result<()> {
        let source = Source {
            arguments: &self.positions,
            file: &self.file,
            has_moves: false,
            target: &self.target,
        };
        source.each_group(printer, only_one, answer)
    }

    /// Whether there is just one position, which was given as an argument.
    pub fn is_alone(&self) -> bool {
        self.positions.len() == 1 && self.file.file.is_none()
    }
}

/// Where the positions come from.
pub(crate) struct Source<'a> {
    pub arguments: &'a [String],
    pub file: &'a FileArgs,
    pub has_moves: bool,
    pub target: &'a Target,
}

impl Source<'_> {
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
        let mut reader = self.open(puzzle)?;
        group.file_name = self.file.name();
        printer.marks_errors = reader.is_some() || self.arguments.len() > 1;
        if let Some(remark) = self.arguments.iter().find_map(|it| puzzle.remark_on(it)) {
            session.note(remark);
        }
        let (mut arguments, mut is_empty) = (self.arguments.iter(), true);
        loop {
            while group.has_room()
                && let Some(text) = arguments.next()
            {
                match query_named(puzzle, text) {
                    Ok(query) => group.queries.push(query),
                    Err(error) => group.misread = Some((text.clone(), error)),
                }
                group.arguments.push(text.clone());
            }
            if let Some(reader) = &mut reader {
                group.fill(reader, self.has_moves)?;
                for remark in reader.take_remarks() {
                    session.note(format_args!("{}: {remark}", group.file_name));
                }
            }
            let count = group.queries.len() + usize::from(group.misread.is_some());
            if count == 0 {
                if is_empty {
                    session.note(format_args!(
                        "{} holds no positions (a # starts a comment)",
                        group.file_name
                    ));
                }
                return Ok(());
            }
            is_empty = false;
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
            group.moves.clear();
            group.lines.clear();
            group.arguments.clear();
        }
    }

    fn open(&self, puzzle: &Puzzle) -> Result<Option<QueryReader<'static>>> {
        if let [first, _, ..] = self.arguments
            && puzzle.query(first).is_err()
            && puzzle.query(&self.arguments.join(" ")).is_ok()
        {
            reject!("each cell was taken for a position; put the whole position in quotes");
        }
        match self.file.file.is_some() || self.arguments.is_empty() {
            true => self
                .file
                .open(puzzle, self.has_moves, self.target)
                .map(Some),
            false => self.file.check_unused().map(|()| None),
        }
    }
}
