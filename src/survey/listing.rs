//! Every position in a complete table, one at a time.

use std::ops::{Range, RangeInclusive};

use crate::error::Result;
use crate::index::Rank;
use crate::puzzle::{Cost, Piece, Position, next_arrangement};
use crate::runtime::Context;
use crate::tables::Table;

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
#[debug("Positions({table:?})")]
pub struct Positions {
    table: Table,
    context: Context,
    distances: RangeInclusive<Cost>,
    wants_one_route: bool,
    ranks: Range<u64>,
    /// An entry stands for every order of the pieces in each pool.
    pools: Vec<Vec<Piece>>,
    /// The entry whose orders are not yet used up.
    entry: Option<(Rank, Cost)>,
}

impl Positions {
    /// All of them.
    pub fn of(table: &Table) -> Self {
        Self {
            table: table.clone(),
            context: Context::new(),
            distances: Cost::ZERO..=Cost::INFINITE,
            wants_one_route: false,
            ranks: 0..table.entries(),
            pools: table.pools(),
            entry: None,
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
            if let Some(distance) = self.table.distance_at(rank)?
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
        let (table, mut position) = (&self.table, self.table.position_of(rank, &self.pools));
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
        let position = self.table.position_of(rank, &self.pools);
        if self.pools.iter_mut().any(|pool| next_arrangement(pool)) {
            self.entry = Some((rank, distance));
        }
        Some(Ok((position, distance)))
    }
}
