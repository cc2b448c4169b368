//! What complete tables say about all their positions.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::error::reject;
use crate::error::{Error, Result};
use crate::index::{AllGoals, Naming, Rank};
use crate::plan::Planner;
use crate::puzzle::{
    Cost, Count, Goal, Piece, PieceSet, Position, exact_arrangements, next_arrangement,
};
use crate::runtime::Context;
use crate::store::Store;
use crate::sweep::Summary;
use crate::tables::{PatternDatabase, Table};
use crate::wording::grouped;

/// The most goals that [`Stats::of_all_goals`] goes through.
const MAX_COUNTED_GOALS: f64 = 5e6;

/// How many positions lie at each distance, and the hardest.
///
/// ```
/// use slidebase::{Cost, Puzzle, Stats, Store};
///
/// let goal = Puzzle::built_in("minus-cube")?.default_goal()?;
/// let stats = Stats::of(&Store::in_memory().table(&goal)?, 100)?;
/// assert_eq!(stats.total().to_u64(), Some(20_160));
/// assert_eq!((stats.max(), stats.hardest.len()), (Cost::new(19), 18));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// How many positions, or pairs of start and goal, lie at each distance that occurs.
    pub histogram: BTreeMap<Cost, Count>,
    /// Some of those at the greatest distance, each with its goal if goals vary.
    pub hardest: Vec<(Position, Option<Position>)>,
}

impl Stats {
    /// Lists up to `hardest` positions. A compact table knows only its first 1,000 hardest entries.
    pub fn of(table: &Table, hardest: usize) -> Result<Self> {
        let (summary, weight) = (summary(table, hardest)?, positions_per_entry(table));
        let row = |&(depth, entries): &(u32, u64)| (table.cost(depth), Count(&weight.0 * entries));
        let mut stats = Self {
            histogram: summary.histogram.iter().map(row).collect(),
            hardest: Vec::new(),
        };
        let known = (&weight.0 * summary.hardest.len())
            .try_into()
            .unwrap_or(usize::MAX);
        check_room(hardest.min(known))?;
        let mut pools = table.pools();
        for &entry in &summary.hardest {
            // An entry stands for every way to tell apart the pieces that its goal does not.
            while stats.hardest.len() < hardest {
                let position = table.position_of(Rank(entry), &pools);
                stats.hardest.push((position, None));
                if !pools.iter_mut().any(|pool| next_arrangement(pool)) {
                    break;
                }
            }
        }
        Ok(stats)
    }

    /// Over every start and every single goal that has the pieces of `like`. Of goals that are
    /// the same by symmetry, only one is listed. Builds the tables that are missing.
    pub fn of_all_goals(
        store: &Store,
        like: &Goal,
        hardest: usize,
        context: &Context,
    ) -> Result<Self> {
        let (goals, puzzle) = (AllGoals(like), like.puzzle());
        if puzzle.has_blocks() {
            reject!(
                "counting over all goals is for single pieces, but this puzzle has blocks; count one goal at a time"
            );
        }
        if goals.count() > MAX_COUNTED_GOALS {
            let (count, limit) = (grouped(goals.count()), grouped(MAX_COUNTED_GOALS));
            return Err(Error::too_large(format!(
                "this puzzle has {count} goals, and at most {limit} can be counted together"
            )));
        }
        let naming = Naming::new(like.inventory(), puzzle.roster());
        let (mut numbers, mut classes) = (FxHashMap::default(), Vec::<(Position, u64)>::new());
        goals.each(|goal| {
            let form = naming.least_form(goal, puzzle.board().symmetries()).0;
            let number = *numbers.entry(form).or_insert(classes.len());
            classes.resize(classes.len().max(number + 1), (*goal, 0));
            classes[number].1 += 1;
        });
        let mut all = Self::default();
        for (goal, members) in classes {
            context.check()?;
            let table = Table::open_or_build(store, &puzzle.goal_of(&goal)?, context)?;
            let class = Self::of(&table, hardest)?;
            if class.max() > all.max() {
                all.hardest.clear();
            }
            if class.max() >= all.max() {
                all.hardest
                    .extend(class.hardest.iter().map(|&(start, _)| (start, Some(goal))));
                all.hardest.truncate(hardest);
            }
            for (distance, count) in class.histogram {
                all.histogram.entry(distance).or_default().0 += count.0 * members;
            }
        }
        Ok(all)
    }

    /// How many entries of a pattern's database lie at each cost. Builds it if it is missing.
    pub fn of_pattern(
        store: &Store,
        goal: &Goal,
        pattern: PieceSet,
        context: &Context,
    ) -> Result<Self> {
        let found = Planner::new(store, goal, context).given_patterns(&[vec![pattern]], false)?;
        let mut stats = Self::default();
        for PatternDatabase { section, frame } in found.partitions.iter().flatten() {
            let row = |(depth, entries): (u32, u64)| {
                (
                    Cost::new(u64::from(depth) * frame.scale),
                    Count(entries.into()),
                )
            };
            let histogram = section.database.details()?.summary.histogram;
            stats.histogram.extend(histogram.into_iter().map(row));
        }
        Ok(stats)
    }

    /// The greatest distance.
    pub fn max(&self) -> Cost {
        *self.histogram.keys().next_back().unwrap_or(&Cost::ZERO)
    }

    /// How many have a route.
    pub fn total(&self) -> Count {
        Count(self.histogram.values().map(|count| &count.0).sum())
    }
}

/// More than one where the goal does not tell some pieces apart.
pub(crate) fn positions_per_entry(table: &Table) -> Count {
    let ways = |pool: &Vec<Piece>| {
        exact_arrangements(pool.chunk_by(Piece::eq).map(|alike| alike.len() as u8)).0
    };
    Count(table.pools().iter().map(ways).product())
}

/// A goal with many `?` can have more hardest positions than any memory holds.
fn check_room(positions: usize) -> Result<()> {
    let bytes = positions.saturating_mul(size_of::<(Position, Option<Position>)>());
    if positions <= Summary::MAX_HARDEST || bytes as u64 <= Context::new().memory() {
        return Ok(());
    }
    let count = grouped(positions as f64);
    Err(Error::too_large(format!(
        "a list of {count} hardest positions does not fit in memory; ask for fewer"
    )))
}

fn summary(table: &Table, hardest: usize) -> Result<Summary> {
    let header = table.database().header();
    if header.tables.len() == 1 {
        let summary = table.database().details()?.summary;
        let is_sensible = summary.hardest.iter().all(|&entry| entry < table.entries())
            && summary.histogram.iter().all(|row| row.0 <= header.max);
        if !is_sensible {
            return Err(table.inconsistent());
        }
        let lists_enough =
            hardest <= Summary::MAX_HARDEST || summary.hardest.len() < Summary::MAX_HARDEST;
        if lists_enough || table.is_compact() {
            return Ok(summary);
        }
    }
    table.codes().survey(table.entries(), hardest)
}
