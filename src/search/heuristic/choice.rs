//! The heuristics to choose from.

use std::sync::{Arc, OnceLock};

use super::additive::{Additive, Start, Whole};
use super::linear_conflict::LinearConflict;
use super::manhattan::Manhattan;
use super::rows::Rows;
use crate::error::Result;
use crate::error::reject;
use crate::plan::Planner;
use crate::puzzle::{Goal, LowerBound, Move, PieceSet, Position, Rules};
use crate::spelling::{spelled, unknown};
use crate::store::Store;
use crate::tables::{Entries, PatternDatabase, Table};

/// How many of a large catalogue's partitions A* reads, since it keeps their indices for every node.
const ASTAR_PARTITIONS: usize = 4;

/// How many patterns walk downhill together.
const WALKS_AT_ONCE: usize = 128;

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
    /// Manhattan distance, and two moves for each tile that must leave its row or column to let others pass.
    LinearConflict,
}

spelled!(HeuristicKind, "heuristic" {
    Exact => "exact",
    Patterns => "patterns",
    LinearConflict => "linear-conflict",
    Manhattan => "manhattan",
    None => "none",
});

impl HeuristicKind {
    /// Refuses one that would not give a lower bound in the goal's metric.
    pub(crate) fn check(self, goal: &Goal) -> Result<()> {
        if self == Self::LinearConflict {
            LinearConflict::check(goal)?;
        } else if self == Self::Manhattan && goal.rules() == Rules::Lines {
            reject!(
                "Manhattan distance counts each tile of a push, so it is no lower bound in the metric mtm; use patterns"
            );
        } else if matches!(self, Self::Manhattan | Self::Patterns) && goal.puzzle().has_blocks() {
            reject!(
                "the heuristic {} is for single pieces, but this puzzle has blocks; use exact or none",
                self.name()
            );
        }
        Ok(())
    }
}

/// A position's lower bound, and each of its moves with the bound after it.
pub type MoveBounds = (Option<LowerBound>, Vec<(Move, Option<LowerBound>)>);

/// An admissible and consistent heuristic for one goal, to use in a search of your own.
///
/// A [`Tracker`](crate::Tracker) updates it move by move, and `examples/astar.rs` plugs one into
/// the `pathfinding` crate.
#[derive(derive_more::Debug)]
#[debug("Heuristic({:?})", additive.goal)]
pub struct Heuristic {
    /// Every kind is a case of this: the complete table is one pattern, and Manhattan distance none.
    pub(crate) additive: Arc<Additive>,
    pub(crate) is_exact: bool,
    for_astar: OnceLock<Arc<Additive>>,
}

impl Heuristic {
    /// Opens the databases that `kind` needs. A missing complete table is built; for missing
    /// patterns small ones stand in, until a [`Plan`](crate::Plan) makes better.
    /// [`Solver::heuristic`](crate::Solver::heuristic) does that with any method and context.
    pub fn new(store: &Store, goal: &Goal, kind: HeuristicKind) -> Result<Self> {
        Self::open(Planner::new(store, goal, &store.default_context), kind)
    }

    pub(crate) fn open(planner: Planner, kind: HeuristicKind) -> Result<Self> {
        let goal = planner.goal;
        kind.check(goal)?;
        Ok(match kind {
            HeuristicKind::Exact => Self::exact(planner.table()?),
            HeuristicKind::Patterns => {
                Self::of_patterns(goal, planner.strongest_at_hand()?.partitions)
            }
            HeuristicKind::LinearConflict => Self::of(Additive::of_whole(
                goal,
                Whole::LinearConflict(LinearConflict::new(goal).into()),
            )),
            HeuristicKind::Manhattan => Self::of_patterns(goal, vec![Vec::new()]),
            HeuristicKind::None => Self::of(Additive::counting(
                goal,
                vec![Vec::new()],
                PieceSet::default(),
            )),
        })
    }

    /// A cost that no route from `position` is below, or `None` if the heuristic shows that there
    /// is no route.
    pub fn lower_bound(&self, position: &Position) -> Result<Option<LowerBound>> {
        Ok(self.lower_bounds(&[*position])?.pop().flatten())
    }

    /// The [lower bound](Self::lower_bound) of each position. Some dozens at once are several times faster than one.
    pub fn lower_bounds(&self, positions: &[Position]) -> Result<Vec<Option<LowerBound>>> {
        let mut bounds = Vec::with_capacity(positions.len());
        for some in positions.chunks(WALKS_AT_ONCE.div_ceil(self.additive.patterns.len().max(1))) {
            some.iter()
                .try_for_each(|it| self.additive.goal.check(it))?;
            let greatest = |(sums, _): Start| LowerBound::new(sums.into_iter().fold(0, u64::max));
            let starts = self.additive.starts(some, usize::MAX)?;
            bounds.extend(starts.into_iter().map(|it| it.map(greatest)));
        }
        Ok(bounds)
    }

    /// For each position, its [lower bound](Self::lower_bound) and that after each of its legal moves. This takes
    /// little longer than the positions' own, since a move changes only one entry of a pattern.
    pub fn lower_bounds_after_moves(&self, positions: &[Position]) -> Result<Vec<MoveBounds>> {
        let (additive, mut all) = (&self.additive, Vec::with_capacity(positions.len()));
        let (mut parents, mut children) = (Rows::new(additive), Rows::new(additive));
        for some in positions.chunks(WALKS_AT_ONCE.div_ceil(additive.patterns.len().max(1))) {
            some.iter().try_for_each(|it| additive.goal.check(it))?;
            let (first, mut boards, mut moves) = (all.len(), Vec::new(), Vec::new());
            parents.clear();
            for (position, start) in some.iter().zip(additive.starts(some, usize::MAX)?) {
                let own = Vec::from_iter(
                    additive
                        .goal
                        .puzzle()
                        .moves(position)
                        .map(|step| (step, None)),
                );
                let bound = start.map(|start| {
                    parents.push(start);
                    moves.extend(own.iter().map(|it| (boards.len(), it.0)));
                    boards.push(position);
                    LowerBound(parents.estimate(boards.len() - 1))
                });
                all.push((bound, own));
            }
            children.become_children(&parents, &moves, |parent, cell| boards[parent].at(cell))?;
            let bounds = all[first..]
                .iter_mut()
                .filter(|it| it.0.is_some())
                .flat_map(|it| &mut it.1);
            bounds
                .enumerate()
                .for_each(|(row, child)| child.1 = Some(LowerBound(children.estimate(row))));
        }
        Ok(all)
    }

    pub(crate) fn exact(table: Table) -> Self {
        let additive = match table.content() {
            Entries::Pieces(all) => Additive::new(table.goal(), vec![vec![all.clone()]]),
            Entries::Blocks(_) => Additive::of_whole(table.goal(), Whole::Blocks(table.clone())),
        };
        Self {
            is_exact: true,
            ..Self::of(additive)
        }
    }

    pub(crate) fn of_patterns(goal: &Goal, partitions: Vec<Vec<PatternDatabase>>) -> Self {
        Self::of(Additive::new(goal, partitions))
    }

    fn of(additive: Additive) -> Self {
        Self {
            additive: Arc::new(additive),
            is_exact: false,
            for_astar: OnceLock::new(),
        }
    }

    /// The first few partitions of a large catalogue, or the whole of a small one.
    pub(crate) fn for_astar(&self) -> &Arc<Additive> {
        if self.additive.partitions.len() <= 2 * ASTAR_PARTITIONS {
            return &self.additive;
        }
        let select = || Arc::new(self.additive.select(0..ASTAR_PARTITIONS));
        self.for_astar.get_or_init(select)
    }

    /// Colourings come after one partition with no pattern.
    pub(crate) fn has_colourings(&self) -> bool {
        let Additive {
            partitions,
            patterns,
            goal,
            ..
        } = &*self.additive;
        partitions[0].patterns.is_empty()
            && goal.has_equal_costs()
            && !patterns.is_empty()
            && patterns.iter().all(|it| it.pieces == goal.kinds())
    }

    pub(crate) fn as_manhattan(&self) -> Option<&Manhattan> {
        (self.additive.patterns.is_empty() && self.additive.whole.is_none())
            .then(|| &self.additive.partitions[0].rest)
    }
}
