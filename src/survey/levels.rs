//! Positions over a range of distances, as a game's levels.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::scramble::{Scrambler, too_few};
use super::source::Source;
use super::stats::Stats;
use crate::error::{Result, reject};
use crate::puzzle::{Cost, Goal, Position, Solvability};
use crate::runtime::Context;
use crate::search::{Limits, Method, Solver};
use crate::store::Store;
use crate::tables::Table;
use crate::wording::{grouped, quoted};

/// The most distances that one range may have, where no table says which occur.
const MOST_DISTANCES: u64 = 1_000_000;

/// What a [`Scrambler`] should draw.
///
/// ```
/// use slidebase::{Cost, Levels, Limits, Puzzle, Solver, Store};
///
/// let solver = Solver::new(&Store::in_memory(), &Puzzle::built_in("4x4")?.default_goal()?)?;
/// let mut levels = Levels::new(3);
/// levels.distances = Some(Cost::new(5)..=Cost::new(25));
/// let mut scrambler = levels.scrambler(&solver, 1)?;
/// for par in [5, 15, 25] {
///     assert_eq!(solver.distance(&scrambler.draw()?, Limits::default())?, Some(Cost::new(par)));
/// }
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Levels {
    /// How many will be drawn.
    pub count: u64,
    /// They are spread evenly over these, the easiest first. The default is any distance.
    pub distances: Option<RangeInclusive<Cost>>,
    /// In place of distances: this many random moves from the goal, none undoing the last. That needs no table.
    pub walk: Option<u64>,
    /// Only positions that this one can reach.
    pub from: Option<Position>,
    /// No position twice. A distance that has too few leaves its share to the others.
    pub distinct: bool,
    /// For the searches behind each level, where there is no table.
    pub limits: Limits,
}

impl Levels {
    /// So many, at any distance.
    pub fn new(count: u64) -> Self {
        Self {
            count,
            distances: None,
            walk: None,
            from: None,
            distinct: false,
            limits: Limits::default(),
        }
    }

    /// Draws from the complete table if that is stored or takes at most a minute, and else proves each distance by a search.
    pub fn scrambler(&self, solver: &Solver, seed: u64) -> Result<Scrambler> {
        let goal = solver.goal();
        let scrambler = match (self.walk, &self.distances) {
            (None, _) => self.by_distance(solver, seed)?,
            (Some(moves), None) => {
                let goal = self
                    .from
                    .map_or(Ok(goal.clone()), |it| goal.with_blocks_of(&it))?;
                Scrambler::walking(&goal, moves, seed).with_context(&solver.context)
            }
            (Some(_), Some(_)) => {
                reject!("a walk ends at any distance; give a walk or distances, not both")
            }
        };
        match self.distinct {
            true => scrambler.distinct(self.count),
            false => Ok(scrambler),
        }
    }

    fn by_distance(&self, solver: &Solver, seed: u64) -> Result<Scrambler> {
        let (store, goal, context) = (solver.store(), solver.goal(), &solver.context);
        let mut scrambler = Scrambler::walking(goal, 0, seed).with_context(context);
        scrambler.limits = self.limits;
        if let Some(start) = self
            .from
            .filter(|_| !goal.puzzle().has_blocks() && !goal.has_one_component())
        {
            goal.check(&start)?;
            scrambler.kin =
                Some(goal.puzzle().goal_of(&start)?).filter(|it| it.parity_test().always_decides());
        }
        let farthest = self.distances.as_ref().map(|it| *it.end());
        let source = match &self.from {
            Some(start)
                if goal.puzzle().has_blocks()
                    || !goal.has_one_component() && scrambler.kin.is_none() =>
            {
                Source::Table(Table::within_reach(store, goal, start, context)?)
            }
            Some(start)
                if goal.check(start).is_ok()
                    && goal.solvability(start) == Solvability::Solvable =>
            {
                Source::best(solver, farthest)?
            }
            Some(start) if solver.distance(start, self.limits)?.is_none() => {
                reject!(
                    "the position does not come to goal {}; check both",
                    quoted(goal.name())
                )
            }
            _ => Source::best(solver, farthest)?,
        };
        let shares = match &self.distances {
            Some(range) => self.shares(&self.available(&source, range, goal.cost_unit())?)?,
            None => Vec::new(),
        };
        scrambler.draw_from(source, shares)?;
        Ok(scrambler)
    }

    /// The distances of `range` that may occur, and how many positions each has if that is known.
    fn available(
        &self,
        source: &Source,
        range: &RangeInclusive<Cost>,
        unit: u64,
    ) -> Result<Vec<(Cost, u64)>> {
        let (mut known, reach) = match source {
            Source::Table(table) => {
                let rows = Stats::of(table, 0)?.histogram.into_iter();
                (
                    rows.map(|(distance, count)| (distance, count.to_u64().unwrap_or(u64::MAX)))
                        .collect_vec(),
                    Cost::INFINITE,
                )
            }
            Source::Search(nearby, _) => (
                nearby
                    .layers
                    .iter()
                    .map(|it| (it.0, it.1.len() as u64))
                    .collect(),
                nearby.reach,
            ),
            Source::Chance => (Vec::new(), Cost::ZERO),
        };
        let (first, last) = (*range.start(), *range.end());
        let wanted = if first == last {
            format!("{first}")
        } else {
            format!("{first} to {last}")
        };
        let below = known
            .iter()
            .map(|it| it.0)
            .filter(|&it| it < first)
            .max()
            .unwrap_or_default();
        let max = known.last().map_or(Cost::ZERO, |it| it.0);
        known.retain(|it| range.contains(&it.0));
        if reach < Cost::INFINITE && last >= reach {
            if last.get() > MOST_DISTANCES * unit {
                reject!(
                    "with no table, a distance must be given, and be at most {}",
                    grouped((MOST_DISTANCES * unit) as f64)
                );
            }
            let unlisted =
                (first.max(reach).get().next_multiple_of(unit)..=last.get()).step_by(unit as usize);
            known.extend(unlisted.map(|it| (Cost::new(it), u64::MAX)));
        }
        match (known.is_empty(), reach) {
            (false, _) => Ok(known),
            (_, Cost::INFINITE) => reject!(
                "no position is at distance {wanted}; the nearest below is {below}, and the greatest is {max}"
            ),
            _ => reject!("no moves add up to the distance {wanted}; choose another"),
        }
    }

    /// How many to draw at each distance.
    fn shares(&self, available: &[(Cost, u64)]) -> Result<Vec<(Cost, u64)>> {
        let (count, len) = (self.count, available.len() as u64);
        if count < len {
            let spread = |number: u64| {
                available[((2 * number * (len - 1) + count - 1) / (2 * count - 2).max(1)) as usize]
                    .0
            };
            return Ok((0..count).map(|number| (spread(number), 1)).collect());
        }
        let room = |number: usize| {
            if self.distinct {
                available[number].1
            } else {
                u64::MAX
            }
        };
        let (mut shares, mut left) = (available.to_vec(), count);
        for (number, others) in (0..available.len())
            .sorted_by_key(|&it| room(it))
            .zip((1..=len).rev())
        {
            shares[number].1 = left.div_ceil(others).min(room(number));
            left -= shares[number].1;
        }
        match left {
            0 => Ok(shares),
            _ => Err(too_few(count, (count - left) as f64)),
        }
    }
}

impl Scrambler {
    /// For positions at `distance`, or at any. [`Levels`](crate::Levels) has more choices.
    pub fn new(
        store: &Store,
        goal: &Goal,
        distance: Option<Cost>,
        seed: u64,
        context: &Context,
    ) -> Result<Self> {
        let mut levels = Levels::new(1);
        levels.distances = distance.map(|it| it..=it);
        levels.scrambler(
            &Solver::with_method(store, goal, Method::default(), context),
            seed,
        )
    }
}
