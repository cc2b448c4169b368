//! What a database is, for people.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::puzzle::Metric;
use crate::wording::excerpt;

/// What a [`Database`](crate::Database) is for.
// The order of the variants is part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// The complete table for one goal.
    Complete,
    /// One pattern database.
    Pattern,
    /// A complete table for every class of goal.
    EveryGoal,
    /// No entries: it lists the patterns that queries should use.
    PatternSet,
}

/// What a database is, in the words of whoever first built it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Description {
    /// What it is for.
    pub role: Role,
    /// Its puzzle's [label](crate::Puzzle::label), or for a size its sides in their own order.
    pub puzzle: String,
    /// Its goal's name.
    pub goal: String,
    /// The pieces of a pattern or of every goal, the partitions of a pattern set, or a position that has its blocks.
    pub pieces: String,
    /// Whether an entry takes 1 or 2 bits.
    pub is_compact: bool,
    /// What its distances count.
    #[serde(skip)]
    pub metric: Metric,
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [puzzle, goal, pieces] =
            [&self.puzzle, &self.goal, &self.pieces].map(|text| excerpt(text, 300));
        let goal = match self.metric {
            Metric::Step => goal,
            metric => format!("{goal}, metric {}", metric.name()),
        };
        match self.role {
            Role::Complete if !pieces.is_empty() => write!(
                f,
                "{puzzle}, goal {goal}: complete table for the blocks of {pieces}"
            ),
            Role::Complete => write!(f, "{puzzle}, goal {goal}: complete table"),
            Role::Pattern => write!(f, "{puzzle}, goal {goal}: pattern {pieces}"),
            Role::EveryGoal => write!(f, "{puzzle}, every goal with {pieces}: complete tables"),
            Role::PatternSet => write!(f, "{puzzle}, goal {goal}: list of patterns {pieces}"),
        }
    }
}
