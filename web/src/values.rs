//! The plain values that pass between the page's thread and its workers.

use serde::{Deserialize, Serialize};
use slidebase::{Distance, Goal, Move, Position, Puzzle};
use tsify::Tsify;

/// What defines a puzzle.
#[derive(Clone, Default, Tsify, Serialize, Deserialize)]
pub struct Source {
    /// The name or size of a built-in puzzle.
    #[tsify(optional)]
    pub puzzle: Option<String>,
    /// In its place, the text of a puzzle file.
    #[tsify(optional)]
    pub file: Option<String>,
    /// Unless it is the puzzle's own.
    #[tsify(optional)]
    pub metric: Option<String>,
}

impl Source {
    /// In the puzzle's own metric.
    pub fn open_plainly(&self) -> slidebase::Result<Puzzle> {
        match &self.file {
            Some(text) => Puzzle::from_toml(text),
            None => Puzzle::built_in(self.puzzle.as_deref().unwrap_or_default()),
        }
    }

    pub fn open(&self) -> slidebase::Result<Puzzle> {
        let puzzle = self.open_plainly()?;
        match &self.metric {
            Some(metric) => puzzle.with_metric(metric.parse()?),
            None => Ok(puzzle),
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
        let start = puzzle.position(&self.start)?;
        Ok((puzzle.goal(&self.goal)?.with_blocks_of(&start)?, start))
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

/// Moves that end at the goal.
#[derive(Tsify, Serialize)]
pub struct Found {
    steps: Vec<Step>,
    cost: u64,
}

impl Found {
    pub fn of(moves: &[Move]) -> Self {
        Self {
            steps: steps(moves),
            cost: moves.iter().map(|it| it.cost().get()).sum(),
        }
    }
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
