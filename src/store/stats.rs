//! What a complete table says about all its positions.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Store, Table};
use crate::build::Summary;
use crate::error::{Error, Result};
use crate::index::{AllGoals, Naming, Rank};
use crate::puzzle::{Cost, Goal, Piece, Position, binomial, next_arrangement};
use crate::units::grouped;

/// The most goals that [`Store::stats_of_all_goals`] goes through.
const MAX_GOALS: f64 = 5e6;

#[derive(Default)]
pub(crate) struct Stats {
    /// How many positions, or pairs, lie at each distance that occurs.
    pub histogram: BTreeMap<Cost, BigUint>,
    /// Some of those at the greatest distance, each with its goal if goals vary.
    pub hardest: Vec<(Position, Option<Position>)>,
}

impl Stats {
    pub fn max(&self) -> Cost {
        self.histogram
            .keys()
            .next_back()
            .copied()
            .unwrap_or_default()
    }
}

impl Table {
    /// A compact table knows only its first [`Summary::MAX_HARDEST`] hardest entries.
    pub(crate) fn stats(&self, hardest: usize) -> Result<Stats> {
        let summary = self.summary(hardest)?;
        let mut pools = self.frame.pools(&self.goal);
        let weight = self.positions_per_entry();
        let histogram = summary
            .histogram
            .iter()
            .map(|&(depth, count)| (self.cost(depth), &weight * count))
            .collect();
        let mut stats = Stats {
            histogram,
            hardest: Vec::new(),
        };
        for &entry in &summary.hardest {
            let placement = self.section.layout.unrank(Rank(entry));
            // An entry stands for every way to tell apart the pieces that its goal does not.
            while stats.hardest.len() < hardest {
                stats
                    .hardest
                    .push((self.frame.restore(&self.goal, &placement, &pools), None));
                if !pools.iter_mut().any(|pool| next_arrangement(pool)) {
                    break;
                }
            }
        }
        Ok(stats)
    }

    /// More than one where the goal does not tell some pieces apart.
    pub(crate) fn positions_per_entry(&self) -> BigUint {
        self.frame
            .pools(&self.goal)
            .iter()
            .map(|pool| pool_arrangements(pool))
            .product()
    }

    fn summary(&self, hardest: usize) -> Result<Summary> {
        let (database, entries) = (&self.section.database, self.section.layout.entries());
        if database.header().tables.len() == 1 {
            let summary = database.details()?.summary;
            let sensible = |&(depth, _): &(u32, u64)| depth <= database.header().max;
            if summary.hardest.iter().any(|&entry| entry >= entries)
                || !summary.histogram.iter().all(sensible)
            {
                return Err(self.inconsistent());
            }
            if hardest <= Summary::MAX_HARDEST
                || summary.hardest.len() < Summary::MAX_HARDEST
                || self.section.encoding.is_compact()
            {
                return Ok(summary);
            }
        }
        self.section.survey(hardest)
    }
}

fn pool_arrangements(pool: &[Piece]) -> BigUint {
    let mut placed = 0;
    let ways = pool.chunk_by(Piece::eq).map(|alike| {
        placed += alike.len();
        BigUint::from(binomial(placed, alike.len()))
    });
    ways.product()
}

impl Store {
    /// Statistics over every start and every single goal that has the pieces of `like`.
    pub(crate) fn stats_of_all_goals(&self, like: &Goal, hardest: usize) -> Result<Stats> {
        let (goals, puzzle) = (AllGoals(like), like.puzzle());
        if goals.count() > MAX_GOALS {
            let (count, limit) = (grouped(goals.count()), grouped(MAX_GOALS));
            return Err(Error::too_large(format!(
                "this puzzle has {count} goals, and --all-goals stops at {limit}; give one with --goal"
            )));
        }
        let naming = Naming::new(like.inventory(), puzzle.pieces());
        let (mut numbers, mut classes) = (FxHashMap::default(), Vec::<(Position, u64)>::new());
        goals.each(|goal| {
            let number = *numbers
                .entry(naming.least_form(goal, puzzle.board().symmetries()).0)
                .or_insert(classes.len());
            classes.resize(classes.len().max(number + 1), (*goal, 0));
            classes[number].1 += 1;
        });
        let mut all = Stats::default();
        for (goal, size) in classes {
            let class = self
                .table(&Goal::new(puzzle, like.name(), vec![goal])?)?
                .stats(hardest)?;
            if class.max() > all.max() {
                all.hardest.clear();
            }
            if class.max() >= all.max() {
                all.hardest
                    .extend(class.hardest.iter().map(|&(start, _)| (start, Some(goal))));
                all.hardest.truncate(hardest);
            }
            for (distance, count) in class.histogram {
                *all.histogram.entry(distance).or_default() += count * size;
            }
        }
        Ok(all)
    }
}
