//! What has been read of a file, and not yet handed out.

use std::collections::VecDeque;

use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::text::{Query, Remark};

/// A position in a [`QueryReader`](crate::QueryReader)'s input, or what stands in place of one.
#[derive(Debug)]
#[non_exhaustive]
pub struct QueryLine {
    /// That of its first line, from 1.
    pub number: u64,
    /// An error names the input and the line.
    pub query: Result<Query>,
    /// The moves beside it, if the [format](crate::reading::BatchFormat::moves) has them. With an error,
    /// the text that was refused.
    pub text: String,
}

#[derive(Default)]
pub(super) struct Queue {
    pub lines: VecDeque<QueryLine>,
    /// Whether the last may still get a goal from a later line.
    pub is_open: bool,
    /// How many there have been.
    pub count: u64,
    pub remarks: Vec<Remark>,
}

impl Queue {
    #[inline]
    pub fn push(&mut self, number: u64, query: Result<Query>, text: String) {
        self.count += 1;
        self.is_open = false;
        self.lines.push_back(QueryLine {
            number,
            query,
            text,
        });
    }

    /// Whether the last could take a goal.
    pub fn lacks_goal(&self) -> bool {
        let last = self.lines.back().filter(|_| self.is_open);
        last.is_some_and(|line| !line.query.as_ref().is_ok_and(Query::has_goal))
    }

    /// An error that has a line keeps it.
    pub fn refuse(&mut self, number: u64, text: &str, error: Error) {
        let line = error.line().unwrap_or(number);
        self.push(number, Err(error.on_line(line)), text.into());
    }

    /// Notes how `text` is read, if it is the first position.
    pub fn remark_on(&mut self, puzzle: &Puzzle, text: &str) {
        if self.count == 0 {
            self.remarks.extend(puzzle.remark_on(text));
        }
    }
}
