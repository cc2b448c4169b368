//! What a search has to tell.

use crate::puzzle::{LowerBound, Route};

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It found this route.
    Solved(Route),
    /// It proved that there is no route.
    Unsolvable,
    /// It reached a limit, having proved only this much.
    GaveUp(LowerBound),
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
}
