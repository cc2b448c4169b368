//! How a solver searches.

use super::heuristic::HeuristicKind;
use super::weight::Weight;
use crate::error::Result;
use crate::plan::refuse_patterns;
use crate::puzzle::{Goal, Partition};
use crate::spelling::{spelled, unknown};

/// A way to find a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Walks downhill in the complete table.
    Lookup,
    /// Breadth-first search. Finds the fewest moves, which need not be the cheapest.
    Bfs,
    /// Depth-first iterative deepening. Finds the fewest moves, which need not be the cheapest.
    Dfid,
    /// A*.
    AStar,
    /// Iterative-deepening A*.
    IdaStar,
    /// Depth-first branch and bound.
    Dfbnb,
}

spelled!(Algorithm, "algorithm" {
    Lookup => "lookup",
    Bfs => "bfs",
    Dfid => "dfid",
    AStar => "astar" | "a*",
    IdaStar => "idastar" | "ida*",
    Dfbnb => "dfbnb",
});

impl Algorithm {
    /// Whether it finds the fewest moves rather than the least cost.
    pub fn counts_moves(self) -> bool {
        matches!(self, Self::Bfs | Self::Dfid)
    }

    /// Whether a [`Weight`] applies to it.
    pub fn takes_weight(self) -> bool {
        matches!(self, Self::AStar | Self::IdaStar)
    }

    /// Every algorithm with each heuristic that it can use, of which [`Method::check`] may
    /// refuse some: the rows of a comparison.
    ///
    /// ```
    /// use slidebase::Algorithm;
    ///
    /// let rows = |algorithm| Algorithm::pairings().filter(|it| it.0 == algorithm).count();
    /// assert_eq!((rows(Algorithm::Bfs), rows(Algorithm::AStar)), (1, 5));
    /// ```
    pub fn pairings() -> impl Iterator<Item = (Self, Option<HeuristicKind>)> {
        Self::ALL.iter().flat_map(|&algorithm| {
            let heuristics = match algorithm {
                Self::Lookup => vec![Some(HeuristicKind::Exact)],
                _ if algorithm.counts_moves() => vec![None],
                _ => HeuristicKind::ALL.iter().copied().map(Some).collect(),
            };
            std::iter::repeat(algorithm).zip(heuristics)
        })
    }
}

/// A [`Solver`](crate::Solver)'s choices. The default is the fastest that is optimal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Method {
    /// The algorithm, if one is chosen.
    pub algorithm: Option<Algorithm>,
    /// The heuristic, if one is chosen.
    pub heuristic: Option<HeuristicKind>,
    /// Partitions to use in place of the goal's own, or of its table. Missing patterns are built.
    pub patterns: Vec<Partition>,
    /// Whether to do without reflections, move pruning beyond the last move, transposition tables and
    /// threads, so that node counts compare with the literature's.
    pub plain: bool,
    /// Whether a plain search reads each pattern's reflections all the same.
    pub mirror: bool,
    /// For [`Solver::solve`](crate::Solver::solve) by A* or IDA*; A* unless IDA* is chosen.
    pub weight: Option<Weight>,
}

impl Method {
    /// These choices, and the best for whichever is `None`.
    pub fn new(algorithm: Option<Algorithm>, heuristic: Option<HeuristicKind>) -> Self {
        Self {
            algorithm,
            heuristic,
            ..Self::default()
        }
    }

    /// Refuses choices that do not apply to `goal`, as its searches would.
    pub fn check(&self, goal: &Goal) -> Result<()> {
        if !self.patterns.is_empty() {
            refuse_patterns(goal)?;
        }
        self.heuristic.map_or(Ok(()), |kind| kind.check(goal))
    }

    pub(crate) fn needs_table(&self) -> bool {
        self.algorithm == Some(Algorithm::Lookup) || self.heuristic == Some(HeuristicKind::Exact)
    }
}
