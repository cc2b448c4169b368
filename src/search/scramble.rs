//! Drawing solvable positions at random.

use fastrand::Rng;
use num_bigint::BigUint;

use crate::error::{Result, reject};
use crate::index::Rank;
use crate::puzzle::{Cost, Goal, Judge, Move, Position, Solvability};
use crate::store::{Store, Table};

/// Entries rarer than one in this many are listed rather than drawn until one fits.
const SCARCE: u64 = 1000;
/// Listing a compact table means a walk from every entry.
const MAX_COMPACT_LISTING: u64 = 1 << 20;
const WALK_MOVES: usize = 20_000;

pub(crate) struct Scrambler {
    goal: Goal,
    random: Rng,
    method: Method,
}

enum Method {
    /// Draw entries until one is reachable, and at the distance if one is given.
    Draw(Table, Option<Cost>),
    Pick(Table, Vec<Rank>),
    /// Walk downhill to the distance from one of the hardest positions.
    Descend(Table, Vec<Position>, Cost),
    Shuffle(Judge),
    Walk,
}

impl Scrambler {
    pub fn new(store: &Store, goal: &Goal, distance: Option<Cost>, seed: u64) -> Result<Self> {
        let judge = Judge::new(goal);
        let method = match distance {
            Some(_) => from_table(store, store.table(goal)?, distance)?,
            // Preferred even to a table, so that a seed means the same whatever has been built.
            None if judge.always_decides() => Method::Shuffle(judge),
            None => match store.quick_table(goal)? {
                Some(table) => from_table(store, table, None)?,
                None => {
                    store.monitor.note("no table or parity rule decides solvability here, so positions come from a long random walk");
                    Method::Walk
                }
            },
        };
        Ok(Self {
            goal: goal.clone(),
            random: Rng::with_seed(seed),
            method,
        })
    }

    pub fn draw(&mut self) -> Result<Position> {
        let (random, puzzle) = (&mut self.random, self.goal.puzzle());
        match &self.method {
            Method::Draw(table, wanted) => {
                // The odds of so many misses are e^-100, unless the histogram lies.
                for _ in 0..100 * SCARCE {
                    let rank = Rank(random.u64(..table.entries()));
                    if suits(table, rank, *wanted)? {
                        return Ok(table.position_of(rank, random));
                    }
                }
                Err(table.inconsistent())
            }
            Method::Pick(table, ranks) => Ok(table.position_of(
                *random.choice(ranks).ok_or_else(|| table.inconsistent())?,
                random,
            )),
            Method::Descend(table, hardest, wanted) => {
                let mut position = *random.choice(hardest).ok_or_else(|| table.inconsistent())?;
                let mut left = table.ceiling();
                while left > *wanted {
                    let mut lower = Vec::new();
                    for next in puzzle.moves(&position).map(|step| position.after(step)) {
                        lower.extend(
                            Some((next, table.distance_beside(left, |cell| next.at(cell))?))
                                .filter(|next| next.1 < left),
                        );
                    }
                    (position, left) = random.choice(lower).ok_or_else(|| table.inconsistent())?;
                }
                Ok(position)
            }
            Method::Shuffle(judge) => loop {
                let (mut position, open) = (self.goal.example(), self.goal.open_cells());
                let mut pieces: Vec<_> = open.into_iter().map(|cell| position.at(cell)).collect();
                random.shuffle(&mut pieces);
                open.into_iter()
                    .zip(pieces)
                    .for_each(|(cell, piece)| position.put(cell, piece));
                if judge.verdict(&position) == Solvability::Solvable {
                    return Ok(position);
                }
            },
            Method::Walk => {
                let mut position = self.goal.example();
                // An odd or even length at random, or the blank would keep to one colour.
                for _ in 0..WALK_MOVES + random.usize(..2) {
                    let moves: Vec<Move> = puzzle.moves(&position).collect();
                    position = random
                        .choice(moves)
                        .map_or(position, |step| position.after(step));
                }
                Ok(position)
            }
        }
    }
}

fn suits(table: &Table, rank: Rank, wanted: Option<Cost>) -> Result<bool> {
    Ok(table
        .distance_at(rank)?
        .is_some_and(|found| wanted.is_none_or(|wanted| found == wanted)))
}

fn from_table(store: &Store, table: Table, wanted: Option<Cost>) -> Result<Method> {
    let stats = table.stats(SCARCE as usize)?;
    let count: BigUint = stats
        .histogram
        .iter()
        .filter(|(found, _)| wanted.is_none_or(|wanted| **found == wanted))
        .map(|(_, count)| count)
        .sum();
    if let Some(wanted) = wanted.filter(|_| count == BigUint::ZERO) {
        let below = stats
            .histogram
            .range(..wanted)
            .next_back()
            .map_or(Cost::ZERO, |(distance, _)| *distance);
        reject!(
            "no position is at distance {wanted}; the nearest below is {below}, and the greatest is {}",
            stats.max()
        );
    }
    if count * SCARCE >= table.positions_per_entry() * table.entries() {
        return Ok(Method::Draw(table, wanted));
    }
    if let Some(wanted) =
        wanted.filter(|_| table.is_compact() && table.entries() > MAX_COMPACT_LISTING)
    {
        store.monitor.note("a compact table cannot list so rare a distance, so positions are at that distance but not uniformly drawn");
        return Ok(Method::Descend(
            table,
            stats
                .hardest
                .into_iter()
                .map(|(position, _)| position)
                .collect(),
            wanted,
        ));
    }
    let mut ranks = Vec::new();
    for rank in (0..table.entries()).map(Rank) {
        ranks.extend(suits(&table, rank, wanted)?.then_some(rank));
    }
    Ok(Method::Pick(table, ranks))
}
