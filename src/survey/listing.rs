//! Every position in a complete table, one at a time.

use std::ops::{Range, RangeInclusive};

use super::source::table_worth_having;
use super::stats::Stats;
use crate::error::{Error, Problem, Result};
use crate::index::Rank;
use crate::plan::Planner;
use crate::puzzle::{Cost, Goal, Piece, Position, next_arrangement};
use crate::runtime::Context;
use crate::search::{Limits, Meter, Nearby};
use crate::store::Store;
use crate::tables::Table;
use crate::wording::size;

/// Each position that can reach a table's goal, once, with its distance. They come in the table's
/// order and in constant memory. An error ends them.
///
/// ```
/// use slidebase::{Cost, Positions, Puzzle, Store};
///
/// let table = Store::in_memory().table(&Puzzle::built_in("2x2")?.default_goal()?)?;
/// assert_eq!(Positions::of(&table).count(), 12);
/// // Round the ring either way, the farthest position has two cheapest routes.
/// let far = || Positions::of(&table).within(Cost::new(5)..=Cost::new(6));
/// assert_eq!((far().count(), far().with_one_route().count()), (3, 2));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("Positions({distances:?})")]
pub struct Positions {
    list: List,
    context: Context,
    distances: RangeInclusive<Cost>,
    wants_one_route: bool,
    ranks: Range<u64>,
    /// An entry stands for every order of the pieces in each pool.
    pools: Vec<Vec<Piece>>,
    /// The entry whose orders are not yet used up.
    entry: Option<(Rank, Cost)>,
}

#[derive(Clone)]
enum List {
    Table(Table),
    Nearby(Nearby),
}

impl Positions {
    /// All of them.
    pub fn of(table: &Table) -> Self {
        Self {
            list: List::Table(table.clone()),
            context: Context::new(),
            distances: Cost::ZERO..=Cost::INFINITE,
            wants_one_route: false,
            ranks: 0..table.entries(),
            pools: table.pools(),
            entry: None,
        }
    }

    /// Those at these distances. Where the complete table is not stored and would take over a minute, they are
    /// found by a search from the goal, which holds all the nearer ones in memory too, and come the nearest first.
    pub fn at(
        store: &Store,
        goal: &Goal,
        distances: RangeInclusive<Cost>,
        context: &Context,
    ) -> Result<Self> {
        if let Some(table) = table_worth_having(Planner::new(store, goal, context))? {
            return Ok(Self::of(&table).within(distances).with_context(context));
        }
        let nearby = Nearby::of(
            goal,
            *distances.end(),
            usize::MAX,
            &mut Meter::new(context, Limits::default()),
        );
        let nearby = nearby.map_err(|error| match *error.problem() {
            Problem::SearchOutOfMemory { limit, .. } => {
                let limit = size(limit as f64);
                Error::too_large(format!(
                    "the positions up to that distance take more than {limit} of memory; \
                     ask for a smaller one"
                ))
            }
            _ => error,
        })?;
        let ranks = 0..nearby.layers.last().map_or(0, |it| it.1.end as u64);
        Ok(Self {
            list: List::Nearby(nearby),
            context: context.clone(),
            distances,
            wants_one_route: false,
            ranks,
            pools: Vec::new(),
            entry: None,
        })
    }

    /// How many it lists from its start, or with [one route](Self::with_one_route) at most.
    pub fn most(&self) -> Result<f64> {
        let counts = match &self.list {
            List::Table(table) => Vec::from_iter(
                Stats::of(table, 0)?
                    .histogram
                    .into_iter()
                    .map(|it| (it.0, it.1.to_f64())),
            ),
            List::Nearby(nearby) => nearby
                .layers
                .iter()
                .map(|it| (it.0, it.1.len() as f64))
                .collect(),
        };
        Ok(counts
            .into_iter()
            .filter(|it| self.distances.contains(&it.0))
            .map(|it| it.1)
            .sum())
    }

    /// The greatest distance of any position, if a table shows that.
    pub fn greatest(&self) -> Option<Cost> {
        match &self.list {
            List::Table(table) => Some(table.ceiling()),
            List::Nearby(_) => None,
        }
    }

    /// Only those at these distances.
    #[must_use]
    pub fn within(self, distances: RangeInclusive<Cost>) -> Self {
        Self { distances, ..self }
    }

    /// Only those that have just one cheapest route.
    #[must_use]
    pub fn with_one_route(mut self) -> Self {
        self.wants_one_route = true;
        self
    }

    /// Ends with an error soon after `context` is cancelled, even between two rare positions.
    #[must_use]
    pub fn with_context(self, context: &Context) -> Self {
        let context = context.clone();
        Self { context, ..self }
    }

    fn next_entry(&mut self) -> Result<Option<(Rank, Cost)>> {
        while let Some(rank) = self.ranks.next().map(Rank) {
            if rank.0.is_multiple_of(1 << 12) {
                self.context.check()?;
            }
            let distance = match &self.list {
                List::Table(table) => table.distance_at(rank)?,
                List::Nearby(nearby) => nearby
                    .layers
                    .iter()
                    .find(|it| rank.0 < it.1.end as u64)
                    .map(|it| it.0),
            };
            if let Some(distance) = distance
                && self.distances.contains(&distance)
                && (!self.wants_one_route || self.has_one_route(rank, distance)?)
            {
                return Ok(Some((rank, distance)));
            }
        }
        Ok(None)
    }

    /// Whether just one move leads downhill, all the way to the goal.
    fn has_one_route(&self, rank: Rank, mut left: Cost) -> Result<bool> {
        let (table, mut position) = match &self.list {
            List::Table(table) => (table, table.position_of(rank, &self.pools)),
            List::Nearby(nearby) => return Ok((nearby.get)(rank.0 as usize).1),
        };
        while left > Cost::ZERO {
            let mut downhill = None;
            for step in table.goal().puzzle().moves(&position) {
                let next = position.after(step);
                let distance = table.distance_beside(left, |cell| next.at(cell))?;
                if distance + step.cost() == left && downhill.replace((next, distance)).is_some() {
                    return Ok(false);
                }
            }
            (position, left) = downhill.ok_or_else(|| table.inconsistent())?;
        }
        Ok(true)
    }
}

impl Iterator for Positions {
    type Item = Result<(Position, Cost)>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.entry.take().map(Ok);
        let (rank, distance) = match entry.or_else(|| self.next_entry().transpose())? {
            Ok(entry) => entry,
            Err(error) => {
                self.ranks = 0..0;
                return Some(Err(error));
            }
        };
        let position = match &self.list {
            List::Table(table) => table.position_of(rank, &self.pools),
            List::Nearby(nearby) => (nearby.get)(rank.0 as usize).0,
        };
        if self.pools.iter_mut().any(|pool| next_arrangement(pool)) {
            self.entry = Some((rank, distance));
        }
        Some(Ok((position, distance)))
    }
}
