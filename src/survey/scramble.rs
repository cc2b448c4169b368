//! Drawing solvable positions at random.
//!
//! A seed's scrambles are a promise. So the way that they are drawn depends on the goal, and never
//! on what has been built.

use num_bigint::BigUint;

use super::stats::{Stats, positions_per_entry};
use crate::error::{Result, reject};
use crate::index::{Rank, fold};
use crate::plan::Planner;
use crate::puzzle::{Cost, Goal, Position, Solvability};
use crate::runtime::{Context, Random};
use crate::store::Store;
use crate::sweep::Forecast;
use crate::tables::Table;

/// Entries rarer than one in this many are listed rather than drawn until one fits.
const SCARCE: u64 = 1000;
/// Listing a compact table means a walk from every entry.
const MAX_COMPACT_LISTING: u64 = 1 << 20;
/// Positions are drawn from a table that takes at most this long to sweep.
const QUICK_TABLE_SECONDS: f64 = 1.0;
const WALK_MOVES: u64 = 20_000;

#[derive(derive_more::Debug)]
#[debug("Scrambler({goal:?})")]
/// Draws solvable positions. A seed gives the same ones on every platform and in every version.
///
/// ```
/// use slidebase::{Context, Cost, Puzzle, Scrambler, Store};
///
/// let (store, goal) = (Store::in_memory(), Puzzle::built_in("3x3")?.default_goal()?);
/// let mut scrambler = Scrambler::new(&store, &goal, Some(Cost::new(12)), 7, &Context::new())?;
/// assert_eq!(store.table(&goal)?.distance(&scrambler.draw()?)?, Some(Cost::new(12)));
/// # Ok::<(), slidebase::Error>(())
/// ```
pub struct Scrambler {
    goal: Goal,
    random: Random,
    way: Way,
}

enum Way {
    /// Draw entries until one is reachable, and at the distance if one is given.
    Draw(Table, Option<Cost>),
    Pick(Table, Vec<Rank>),
    /// Walk downhill to the distance from one of the hardest positions.
    Descend(Table, Vec<Position>, Cost),
    Shuffle,
    Walk,
}

impl Scrambler {
    /// An exact `distance` needs the complete table, which is built if it is missing.
    pub fn new(
        store: &Store,
        goal: &Goal,
        distance: Option<Cost>,
        seed: u64,
        context: &Context,
    ) -> Result<Self> {
        let planner = Planner::new(store, goal, context);
        let has_quick_table = || {
            forecast(goal, false).sweep_seconds <= QUICK_TABLE_SECONDS
                && fits_memory(goal, true, context)
        };
        let way = match distance {
            None if goal.parity_test().always_decides() => Way::Shuffle,
            None if !has_quick_table() => Way::Walk,
            _ => from_table(planner, distance)?,
        };
        let (goal, random) = (goal.clone(), Random(seed));
        Ok(Self { goal, random, way })
    }

    /// Whether every position that may be drawn is equally likely. It is not on a large board
    /// where parity does not decide solvability, nor at a rare distance in a table too large for bytes.
    pub fn is_uniform(&self) -> bool {
        !matches!(self.way, Way::Walk | Way::Descend(..))
    }

    /// The next position.
    pub fn draw(&mut self) -> Result<Position> {
        let (random, puzzle) = (&mut self.random, self.goal.puzzle());
        match &self.way {
            Way::Draw(table, wanted) => {
                // The odds of so many misses are e^-100, unless the histogram lies.
                for _ in 0..100 * SCARCE {
                    let rank = Rank(random.below(table.entries()));
                    if suits(table, rank, *wanted)? {
                        return Ok(any_position_of(table, rank, random));
                    }
                }
                Err(table.section().inconsistent())
            }
            Way::Pick(table, ranks) => {
                let rank = random.pick(ranks);
                let rank = rank.ok_or_else(|| table.section().inconsistent())?;
                Ok(any_position_of(table, rank, random))
            }
            Way::Descend(table, hardest, wanted) => {
                let stuck = || table.section().inconsistent();
                let (mut position, mut left) =
                    (random.pick(hardest).ok_or_else(stuck)?, table.ceiling());
                while left > *wanted {
                    let mut lower = Vec::new();
                    for next in puzzle.moves(&position).map(|step| position.after(step)) {
                        let distance = table.distance_beside(left, |cell| next.at(cell))?;
                        lower.extend((distance < left).then_some((next, distance)));
                    }
                    (position, left) = random.pick(&lower).ok_or_else(stuck)?;
                }
                Ok(position)
            }
            Way::Shuffle => loop {
                let (mut position, open) = (self.goal.example(), self.goal.open_cells());
                let mut pieces = Vec::from_iter(open.into_iter().map(|cell| position.at(cell)));
                random.shuffle(&mut pieces);
                position.deal(open, &pieces);
                if self.goal.solvability(&position) == Solvability::Solvable {
                    return Ok(position);
                }
            },
            Way::Walk => {
                let mut position = self.goal.example();
                // An odd or even length at random, or the blank would keep to one colour.
                for _ in 0..WALK_MOVES + random.below(2) {
                    let step = random.pick(&Vec::from_iter(puzzle.moves(&position)));
                    position = step.map_or(position, |step| position.after(step));
                }
                Ok(position)
            }
        }
    }
}

/// Of the complete table, by the figures that never change.
fn forecast(goal: &Goal, compact: bool) -> Forecast {
    Forecast::in_file_order(&fold(goal, goal.inventory().kinds()).0, compact)
}

fn fits_memory(goal: &Goal, compact: bool, context: &Context) -> bool {
    forecast(goal, compact).memory <= context.memory() as f64
}

/// One of the positions that an entry stands for.
fn any_position_of(table: &Table, rank: Rank, random: &mut Random) -> Position {
    let mut pools = table.pools();
    pools.iter_mut().for_each(|pool| random.shuffle(pool));
    table.position_of(rank, &pools)
}

fn suits(table: &Table, rank: Rank, wanted: Option<Cost>) -> Result<bool> {
    let distance = table.distance_at(rank)?;
    Ok(distance.is_some_and(|found| wanted.is_none_or(|wanted| found == wanted)))
}

fn from_table(planner: Planner<'_>, wanted: Option<Cost>) -> Result<Way> {
    let mut table = planner.table()?;
    let stats = Stats::of(&table, SCARCE as usize)?;
    let count = match wanted {
        Some(wanted) => stats.histogram.get(&wanted).cloned().unwrap_or_default(),
        None => stats.total(),
    };
    if let Some(wanted) = wanted.filter(|_| count.0 == BigUint::ZERO) {
        let below = stats.histogram.range(..wanted).next_back();
        let (below, max) = (below.map_or(Cost::ZERO, |row| *row.0), stats.max());
        reject!(
            "no position is at distance {wanted}; the nearest below is {below}, and the greatest is {max}"
        );
    }
    if count.0 * SCARCE >= positions_per_entry(&table).0 * table.entries() {
        return Ok(Way::Draw(table, wanted));
    }
    if table.is_compact() && table.entries() > MAX_COMPACT_LISTING {
        let Planner { goal, context, .. } = planner;
        if fits_memory(goal, false, context) {
            table = Table::open_or_build(&Store::in_memory(), goal, context)?;
        } else if let Some(wanted) = wanted {
            let hardest = stats.hardest.into_iter().map(|(position, _)| position);
            return Ok(Way::Descend(table, hardest.collect(), wanted));
        }
    }
    let mut ranks = Vec::new();
    for rank in (0..table.entries()).map(Rank) {
        if rank.0.is_multiple_of(1 << 16) {
            planner.context.check()?;
        }
        ranks.extend(suits(&table, rank, wanted)?.then_some(rank));
    }
    Ok(Way::Pick(table, ranks))
}
