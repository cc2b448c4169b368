//! Lower bounds on the distance to a goal.

use super::manhattan::Manhattan;
use super::pattern_sums::{PatternSums, Sums};
use super::state::State;
use crate::error::Result;
use crate::puzzle::{Cost, Goal, LowerBound, Move, PieceSet, Position};
use crate::store::{Store, Table};

/// A bound, with whatever makes the next one quick to find.
#[derive(Clone, Copy)]
pub(super) struct Estimate<M> {
    pub cost: Cost,
    pub memo: M,
}

/// A consistent heuristic that is updated move by move.
pub(super) trait Estimator {
    type Memo: Copy;

    /// `None` proves that there is no route. Moves can be undone, so that holds for all or none
    /// of the positions that a search meets.
    fn start(&self, position: &Position) -> Result<Option<Estimate<Self::Memo>>>;

    /// The estimate once `step` is made from `state`, whose own was `before`.
    fn after<S: State>(
        &self,
        before: &Estimate<Self::Memo>,
        state: &S,
        step: Move,
    ) -> Result<Estimate<Self::Memo>>;
}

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

/// An admissible and consistent heuristic for one goal, to use in a search of your own.
///
/// `examples/astar.rs` plugs one into the `pathfinding` crate.
pub struct Heuristic {
    goal: Goal,
    pub(super) source: Source,
}

pub(super) enum Source {
    Exact(Box<Table>),
    Patterns(PatternSums),
    Manhattan(Manhattan),
}

impl Heuristic {
    /// Opens the databases that `kind` needs. A missing complete table is built; for missing
    /// patterns small ones stand in, until [`Store::build`] or the `build` command makes better.
    pub fn new(store: &Store, goal: &Goal, kind: HeuristicKind) -> Result<Self> {
        let source = match kind {
            HeuristicKind::Exact => Source::Exact(Box::new(store.table(goal)?)),
            HeuristicKind::Patterns => {
                Source::Patterns(PatternSums::new(goal, store.patterns(goal)?))
            }
            HeuristicKind::Manhattan => {
                Source::Manhattan(Manhattan::new(goal, goal.inventory().kinds()))
            }
            HeuristicKind::None => Source::Manhattan(Manhattan::new(goal, PieceSet::default())),
        };
        Ok(Self {
            goal: goal.clone(),
            source,
        })
    }

    /// A cost that no route from `position` is below, or `None` if the heuristic shows that there
    /// is no route.
    pub fn lower_bound(&self, position: &Position) -> Result<Option<LowerBound>> {
        self.goal.check(position)?;
        Ok(self
            .start(position)?
            .map(|estimate| LowerBound(estimate.cost)))
    }
}

impl std::fmt::Debug for Heuristic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Heuristic").field(&self.goal).finish()
    }
}

fn plain(cost: Cost) -> Estimate<Sums> {
    Estimate {
        cost,
        memo: Sums::default(),
    }
}

fn greatest(sums: Sums) -> Estimate<Sums> {
    Estimate {
        cost: Cost::new(sums.into_iter().fold(0, u32::max).into()),
        memo: sums,
    }
}

impl Estimator for Heuristic {
    type Memo = Sums;

    fn start(&self, position: &Position) -> Result<Option<Estimate<Sums>>> {
        Ok(match &self.source {
            Source::Exact(table) => table.distance(position)?.map(plain),
            Source::Patterns(patterns) => patterns.start(position, |_, _| ())?.map(greatest),
            Source::Manhattan(manhattan) => manhattan
                .start(position)?
                .map(|estimate| plain(estimate.cost)),
        })
    }

    fn after<S: State>(
        &self,
        before: &Estimate<Sums>,
        state: &S,
        step: Move,
    ) -> Result<Estimate<Sums>> {
        Ok(match &self.source {
            Source::Exact(table) => {
                let next = state.after(step);
                plain(table.distance_beside(before.cost, |cell| next.at(cell))?)
            }
            Source::Patterns(patterns) => greatest(patterns.after(before.memo, state, step)?),
            Source::Manhattan(manhattan) => plain(
                manhattan
                    .after(
                        &Estimate {
                            cost: before.cost,
                            memo: (),
                        },
                        state,
                        step,
                    )?
                    .cost,
            ),
        })
    }
}
