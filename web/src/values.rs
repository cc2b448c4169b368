//! The plain values that pass between the page's thread and its workers.

use serde::{Deserialize, Serialize};
use slidebase::{Distance, Goal, Move, Position, Puzzle};
use tsify::Tsify;

/// What defines a puzzle.
#[derive(Clone, Tsify, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    /// The name or size of a built-in puzzle.
    Puzzle(String),
    /// The text of a puzzle file.
    File(String),
}

impl Source {
    pub fn open(&self) -> slidebase::Result<Puzzle> {
        match self {
            Self::Puzzle(name) => Puzzle::built_in(name),
            Self::File(text) => Puzzle::from_toml(text),
        }
    }
}

/// A start and a goal, as text.
#[derive(Tsify, Serialize, Deserialize)]
pub struct Question {
    pub source: Source,
    pub goal: String,
    pub start: String,
}

impl Question {
    pub fn open(&self) -> slidebase::Result<(Goal, Position)> {
        let puzzle = self.source.open()?;
        Ok((puzzle.goal(&self.goal)?, puzzle.position(&self.start)?))
    }
}

/// A move, by the indices of its cells.
#[derive(Clone, Copy, PartialEq, Eq, Tsify, Serialize, Deserialize)]
pub struct Step {
    from: usize,
    to: usize,
}

impl From<Move> for Step {
    fn from(step: Move) -> Self {
        let (from, to) = (step.from().index(), step.to().index());
        Self { from, to }
    }
}

pub fn steps(moves: &[Move]) -> Vec<Step> {
    moves.iter().copied().map(Step::from).collect()
}

/// A distance, as far as it is known.
#[derive(Tsify, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "camelCase")]
pub enum Value {
    Exactly { cost: u64 },
    AtLeast { cost: u64 },
    Infinite,
}

impl From<Distance> for Value {
    fn from(distance: Distance) -> Self {
        match distance {
            Distance::Exactly(cost) => Self::Exactly { cost: cost.get() },
            Distance::AtLeast(bound) => Self::AtLeast { cost: bound.get() },
            _ => Self::Infinite,
        }
    }
}
