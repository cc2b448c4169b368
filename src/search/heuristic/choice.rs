//! The heuristics to choose from.

use super::additive::{Additive, Sums, greatest};
use super::estimator::{Estimate, Estimator};
use super::manhattan::Manhattan;
use crate::error::Result;
use crate::plan::Planner;
use crate::puzzle::{Cost, Goal, LowerBound, Move, PieceSet, Position};
use crate::runtime::Context;
use crate::search::state::State;
use crate::store::Store;
use crate::tables::{PatternDatabase, Table};
use crate::text::{spelled, unknown};

/// Where a [`Heuristic`] gets its bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeuristicKind {
    /// The complete table, so the bound is the distance.
    Exact,
    /// Additive pattern databases.
    Patterns,
    /// Each piece's cost times its steps to the nearest cell where it may end.
    Manhattan,
    /// Always 0.
    None,
}

spelled!(HeuristicKind, "heuristic" {
    Exact => "exact",
    Patterns => "patterns",
    Manhattan => "manhattan",
    None => "none",
});

#[derive(derive_more::Debug)]
#[debug("Heuristic({goal:?})")]
/// An admissible and consistent heuristic for one goal, to use in a search of your own.
///
/// A [`Tracker`](crate::Tracker) updates it move by move, and `examples/astar.rs` plugs one into
/// the `pathfinding` crate.
pub struct Heuristic {
    pub(crate) goal: Goal,
    /// Every kind is a case of this: the complete table is one pattern, and Manhattan distance none.
    pub(crate) additive: Additive,
    /// Its distances can outgrow the sums.
    pub(crate) exact: Option<Table>,
}

impl Heuristic {
    /// As [`Self::open`], with the store's threads and memory.
    pub fn new(store: &Store, goal: &Goal, kind: HeuristicKind) -> Result<Self> {
        Self::open(store, goal, kind, &store.default_context)
    }

    /// Opens the databases that `kind` needs. A missing complete table is built; for missing
    /// patterns small ones stand in, until a [`Plan`](crate::Plan) makes better.
    pub fn open(
        store: &Store,
        goal: &Goal,
        kind: HeuristicKind,
        context: &Context,
    ) -> Result<Self> {
        let planner = Planner::new(store, goal, context);
        Ok(match kind {
            HeuristicKind::Exact => Self::exact(planner.table()?),
            HeuristicKind::Patterns => {
                Self::of_patterns(goal, planner.quick_patterns(true)?.partitions)
            }
            HeuristicKind::Manhattan => Self::of_patterns(goal, vec![Vec::new()]),
            HeuristicKind::None => {
                let mut zero = Self::of_patterns(goal, vec![Vec::new()]);
                zero.additive.partitions[0].rest = Manhattan::new(goal, PieceSet::default());
                zero
            }
        })
    }

    /// A cost that no route from `position` is below, or `None` if the heuristic shows that there
    /// is no route.
    pub fn lower_bound(&self, position: &Position) -> Result<Option<LowerBound>> {
        self.goal.check(position)?;
        Ok(self.start(position)?.map(|it| LowerBound(it.cost)))
    }

    pub(crate) fn exact(table: Table) -> Self {
        let as_pattern = Self::of_patterns(table.goal(), vec![vec![table.as_pattern().clone()]]);
        Self {
            exact: Some(table),
            ..as_pattern
        }
    }

    pub(crate) fn of_patterns(goal: &Goal, partitions: Vec<Vec<PatternDatabase>>) -> Self {
        Self {
            goal: goal.clone(),
            additive: Additive::new(goal, partitions),
            exact: None,
        }
    }

    pub(crate) fn as_manhattan(&self) -> Option<&Manhattan> {
        (self.exact.is_none() && self.additive.patterns.is_empty())
            .then(|| &self.additive.partitions[0].rest)
    }
}

fn exactly(cost: Cost) -> Estimate<Sums> {
    Estimate::new(cost, Sums::default())
}

fn at_least(sums: Sums) -> Estimate<Sums> {
    Estimate::new(Cost::new(greatest(sums).into()), sums)
}

impl Estimator for Heuristic {
    type Memo = Sums;

    fn start(&self, position: &Position) -> Result<Option<Estimate<Sums>>> {
        Ok(match &self.exact {
            Some(table) => table.distance(position)?.map(exactly),
            None => self.additive.start(position)?.map(|it| at_least(it.0)),
        })
    }

    fn after<S: State>(
        &self,
        before: &Estimate<Sums>,
        state: &S,
        step: Move,
    ) -> Result<Estimate<Sums>> {
        let Some(table) = &self.exact else {
            return self.additive.after(before.memo, state, step).map(at_least);
        };
        let next = state.after(step);
        let distance = table.distance_beside(before.cost, |cell| next.at(cell));
        distance.map(exactly)
    }
}
