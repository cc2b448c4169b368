//! Positions as the package hands them over, a limited number at a time.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use slidebase::{Error, Goal, Position, Puzzle, Query};

use crate::failure::{Failure, Result};

/// So few lookups end long before anyone could press Ctrl-C.
const FEW_ROWS: usize = 64;

/// Some consecutive rows of a user's array or list.
#[derive(FromPyObject)]
pub(crate) struct Chunk {
    /// The index of its first row, unless it is a lone position.
    first: Option<usize>,
    pub size: usize,
    starts: Rows,
    goals: Option<Rows>,
}

#[derive(FromPyObject)]
enum Rows {
    /// A byte for each cell. Unlike an array, bytes cannot change while they are being read.
    Numbers(PyBackedBytes),
    Texts(Vec<String>),
}

impl Chunk {
    /// Its numbers, if that is all there is to it.
    pub fn plain_numbers(&self) -> Option<&[u8]> {
        match (&self.starts, &self.goals) {
            (Rows::Numbers(numbers), None) => Some(numbers),
            _ => None,
        }
    }

    /// Whether it has only a few rows, and none brings a goal of its own.
    pub fn is_small(&self, puzzle: &Puzzle) -> bool {
        let has_no_goal = |queries: Vec<Query>| !queries.iter().any(Query::has_goal);
        self.size <= FEW_ROWS
            && (self.plain_numbers().is_some() || self.queries(puzzle).is_ok_and(has_no_goal))
    }

    /// `error`, as that of its row number `index`.
    pub fn blame(&self, index: usize, error: Error) -> Failure {
        self.placed(index, error).into()
    }

    fn placed(&self, index: usize, error: Error) -> Error {
        match self.first {
            Some(first) => error.at(format_args!("row {}", first + index)),
            None => error,
        }
    }

    pub fn queries(&self, puzzle: &Puzzle) -> Result<Vec<Query>> {
        let mut known_goals = HashMap::<&str, Goal>::new();
        let query = |index: usize| match (&self.starts, &self.goals) {
            (Rows::Texts(texts), None) => {
                let query = puzzle.query(&texts[index]);
                query.map_err(|error| self.blame(index, error))
            }
            (_, None) => Ok(Query::new(self.start(puzzle, index)?)),
            (_, Some(Rows::Numbers(ends))) => {
                let end = numbered(puzzle, ends, index).map_err(|error| error.at("goal"));
                let end = end.map_err(|error| self.blame_number(index, error));
                Ok(Query::between(self.start(puzzle, index)?, end?))
            }
            (_, Some(Rows::Texts(texts))) => {
                let (start, text) = (self.start(puzzle, index)?, texts[index].as_str());
                let known = known_goals.get(text).cloned();
                let goal = known.map_or_else(|| puzzle.goal(text), Ok);
                let goal = goal.map_err(|error| self.blame(index, error.at("goal")))?;
                known_goals.insert(text, goal.clone());
                Ok(Query::towards(start, goal))
            }
        };
        (0..self.size).map(query).collect()
    }

    /// Its rows, where a goal would mean nothing.
    pub fn positions(&self, puzzle: &Puzzle) -> Result<Vec<Position>> {
        (0..self.size).map(|it| self.start(puzzle, it)).collect()
    }

    fn start(&self, puzzle: &Puzzle, index: usize) -> Result<Position> {
        match &self.starts {
            Rows::Texts(texts) => puzzle
                .position(&texts[index])
                .map_err(|it| self.blame(index, it)),
            Rows::Numbers(all) => {
                numbered(puzzle, all, index).map_err(|it| self.blame_number(index, it))
            }
        }
    }

    fn blame_number(&self, index: usize, error: Error) -> Failure {
        let remedy = "if it is the blank, say so with blank=";
        Failure::advised(&self.placed(index, error), Some(remedy))
    }
}

fn numbered(puzzle: &Puzzle, numbers: &[u8], index: usize) -> slidebase::Result<Position> {
    let width = puzzle.home().pieces().len();
    puzzle.position_from_numbers(&numbers[index * width..][..width])
}
