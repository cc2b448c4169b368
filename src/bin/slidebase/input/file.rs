//! The options that name a file of positions and say what else it holds.

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use slidebase::reading::{BatchFormat, Columns};
use slidebase::{Puzzle, QueryReader, Store};

use crate::failure::{Result, reject};
use crate::options::{Target, parse_range};
use crate::output::{check_is_no_input, input_name, is_dash};

#[derive(clap::Args)]
pub(crate) struct FileArgs {
    /// Read the positions from this file, one a line or as boards; - is standard input
    #[arg(long, short, value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// The position is in this column of the file: a name, or a number or range counting from 1
    #[arg(long, value_name = "COLUMNS", value_parser = parse_columns)]
    columns: Option<Columns>,
    /// Each position's goal is in this column
    #[arg(long, value_name = "COLUMN", value_parser = parse_columns)]
    goal_column: Option<Columns>,
    /// The moves to check are in this column
    #[arg(long, value_name = "COLUMN", value_parser = parse_columns)]
    moves_column: Option<Columns>,
    /// The file's first row is column names
    #[arg(long)]
    header: bool,
    /// The file's first row is a position, even if it looks like column names
    #[arg(long, conflicts_with = "header")]
    no_header: bool,
}

impl FileArgs {
    /// What errors call the file.
    pub fn name(&self) -> String {
        input_name(self.path())
    }

    fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new("-"))
    }

    /// For when the positions are arguments.
    pub fn check_unused(&self) -> Result<()> {
        let columns = [&self.columns, &self.goal_column, &self.moves_column];
        if columns.iter().any(|it| it.is_some()) || self.header || self.no_header {
            reject!(
                "the options for columns and headers describe a file of positions; name it with --file"
            );
        }
        Ok(())
    }

    pub fn open(
        &self,
        puzzle: &Puzzle,
        has_moves: bool,
        target: &Target,
    ) -> Result<QueryReader<'static>> {
        if self.file.is_none() && io::stdin().is_terminal() {
            reject!("no position was given; put one in quotes after the puzzle, or use --file")
        }
        // Appended to the file, the answers would be read as more questions without end.
        check_is_no_input(
            ("standard output", Path::new("-")),
            [self.path()],
            &Store::in_memory(),
        )?;
        let mut format = BatchFormat::default();
        format.columns = self.columns.clone();
        format.goal_columns = self.goal_column.clone();
        format.moves_columns = self.moves_column.clone().filter(|_| has_moves);
        format.header = (self.header || self.no_header).then_some(self.header);
        format.moves = has_moves;
        format.has_goal = target.goal.is_some();
        format.has_metric = target.metric.metric.is_some();
        Ok(match is_dash(self.path()) {
            true => QueryReader::with_format(puzzle, io::stdin(), &self.name(), format)?,
            false => QueryReader::open(puzzle, self.path(), format)?,
        })
    }
}

/// Text with no letters must be numbers.
fn parse_columns(text: &str) -> Result<Columns, &'static str> {
    match parse_range(text).map(RangeInclusive::into_inner) {
        Ok((first @ 1.., last @ ..=0xFFFF)) => {
            Ok(Columns::Numbered(first as usize..=last as usize))
        }
        _ if text.contains(char::is_alphabetic) => Ok(Columns::Named(text.trim().into())),
        _ => Err("expected a name, a number counting from 1, or a range such as 2-17"),
    }
}
