//! What a search has to tell.

use std::time::Duration;

use super::method::Algorithm;
use crate::puzzle::{LowerBound, Route};

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It found this route.
    Solved(Route),
    /// It proved that there is no route.
    Unsolvable,
    /// It reached a limit or was cancelled, having proved only this much.
    GaveUp(LowerBound),
}

impl Outcome {
    /// The route, if one was found.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Solved(route) => Some(route),
            _ => None,
        }
    }
}

/// A search's outcome and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The route, or why there is none.
    pub outcome: Outcome,
    /// Whether the route is proved to be the cheapest.
    pub optimal: bool,
    /// How many nodes were generated, repeats included and the start not.
    pub generated: u64,
    /// How many nodes were expanded.
    pub expanded: u64,
    /// The algorithm that ran last, or [`Algorithm::Lookup`] if none was needed.
    pub algorithm: Algorithm,
    /// How long it took, opening and building databases aside.
    pub elapsed: Duration,
}
