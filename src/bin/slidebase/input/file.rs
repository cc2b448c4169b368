//! The options that name a file of positions and say what else it holds.

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use slidebase::wording::escaped;
use slidebase::{BatchFormat, Puzzle, QueryReader, Remark};

use super::options::parse_range;
use crate::failure::{Result, reject};
use crate::output::{input_name, is_dash};

#[derive(clap::Args)]
pub(crate) struct FileArgs {
    /// Read the positions from this file, one a line or as boards; - is standard input
    #[arg(long, short, value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// The cells are in these columns of the file, counting from 1
    #[arg(long, value_name = "A-B", value_parser = parse_columns)]
    columns: Option<RangeInclusive<usize>>,
    /// The file's first line is column names
    #[arg(long)]
    header: bool,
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
        if self.columns.is_some() || self.header {
            reject!("--columns and --header describe a file of positions; name it with --file");
        }
        Ok(())
    }

    pub fn open(&self, puzzle: &Puzzle, has_moves: bool) -> Result<QueryReader<'static>> {
        if self.file.is_none() && io::stdin().is_terminal() {
            reject!("no position was given; put one in quotes after the puzzle, or use --file")
        }
        let mut format = BatchFormat::default();
        (format.columns, format.header, format.moves) =
            (self.columns.clone(), self.header, has_moves);
        Ok(match is_dash(self.path()) {
            true => QueryReader::with_format(puzzle, io::stdin(), &self.name(), format)?,
            false => QueryReader::open(puzzle, self.path(), format)?,
        })
    }

    /// A remark on the file, with the option that acts on it.
    pub fn advice(&self, remark: &Remark) -> String {
        let remedy = match remark {
            Remark::Header(_) => "; if it is, use --header".into(),
            Remark::Columns(it) if it.start() == it.end() => {
                format!("; use --columns {}", it.start())
            }
            Remark::Columns(it) => format!("; use --columns {}-{}", it.start(), it.end()),
            _ => String::new(),
        };
        format!("{}: {}{remedy}", self.name(), escaped(&remark.to_string()))
    }
}

fn parse_columns(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    match parse_range(text).map(RangeInclusive::into_inner) {
        Ok((first @ 1.., last @ ..=0xFFFF)) => Ok(first as usize..=last as usize),
        _ => Err("expected the first and last column, counting from 1, such as 2-17"),
    }
}
