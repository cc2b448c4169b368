//! Drawing solvable positions at random.
//!
//! A seed's scrambles are a promise. So the way that they are drawn depends on the goal, and never
//! on what has been built or on the memory at hand.

use std::ops::Range;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;
use twox_hash::XxHash3_64;

use super::prospecting::{Prospector, any_goal_position};
use super::source::{Source, forecast};
use super::stats::{Stats, positions_per_entry};
use crate::error::{Error, Result, reject};
use crate::index::Rank;
use crate::puzzle::{Cost, Goal, Move, Piece, Position, Solvability, arrangements};
use crate::runtime::{Context, Random};
use crate::search::{Aim, Limits, Meter, Nearby, block_route};
use crate::store::Store;
use crate::tables::Table;
use crate::wording::{grouped, quoted};

/// Entries rarer than one in this many are listed rather than drawn until one fits.
const SCARCE: u64 = 1000;
/// Listing a compact table means a walk from every entry.
const MAX_COMPACT_LISTING: u64 = 1 << 20;
/// Past this, a table in bytes is not asked of any machine, and a rare distance is walked to.
const MAX_LISTING_MEMORY: f64 = 32e9;
/// The most positions that are visited to learn how many a walk can reach.
const MAX_VISITED: u64 = 100_000;
const WALK_MOVES: u64 = 20_000;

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
#[derive(derive_more::Debug)]
#[debug("Scrambler({goal:?})")]
pub struct Scrambler {
    goal: Goal,
    random: Random,
    way: Way,
    /// How many positions it can draw, or more if that is not known.
    population: f64,
    /// Hashes of the positions so far, if none may come twice.
    drawn: Option<FxHashSet<u64>>,
    solved: Option<Position>,
    source: Source,
    /// The distances that are still to be drawn at, the next last, each with its count. The last goes on without end.
    shares: Vec<(Cost, u64)>,
    /// Whether it has drawn, or will, in a way that is not uniform.
    is_uneven: bool,
    pub(super) limits: Limits,
    /// A position that all must reach, where the goal's positions do not reach each other and parity decides.
    pub(super) kin: Option<Goal>,
    context: Context,
}

enum Way {
    /// Draw entries until one is reachable, and at the distance if one is given.
    Draw(Table, Option<Cost>),
    Pick(Table, Vec<Rank>),
    /// Walk downhill to the distance from one of the hardest positions.
    Descend(Table, Vec<Position>, Cost),
    /// From these numbers of the positions near the goal.
    Near(Nearby, Range<usize>),
    Prospect(Prospector, Cost),
    Shuffle,
    Walk,
    /// So many moves from the goal, of which none undoes the last.
    WalkOnwards(u64),
}

impl Scrambler {
    pub(super) fn draw_from(&mut self, source: Source, mut shares: Vec<(Cost, u64)>) -> Result<()> {
        if let Source::Table(table) = &source {
            self.goal = table.goal().clone();
        }
        self.is_uneven = matches!(&source, Source::Search(nearby, _) if shares.iter().any(|it| it.0 >= nearby.reach));
        shares.reverse();
        (self.source, self.shares) = (source, shares);
        self.aim()?;
        if self.shares.len() > 1 {
            self.population = f64::INFINITY;
        }
        Ok(())
    }

    /// Chooses the way to draw at the next distance.
    fn aim(&mut self) -> Result<()> {
        let distance = self.next_distance();
        (self.way, self.population) = match (&self.source, distance) {
            (Source::Table(table), _) => from_table(table.clone(), distance, &self.context)?,
            (Source::Search(nearby, solver), Some(distance)) => {
                match nearby.layers.iter().find(|it| it.0 == distance) {
                    Some((_, numbers)) => (
                        Way::Near(nearby.clone(), numbers.clone()),
                        numbers.len() as f64,
                    ),
                    None => {
                        let last = if let Way::Prospect(last, _) = &self.way {
                            Some(last)
                        } else {
                            None
                        };
                        (
                            Way::Prospect(Prospector::new(solver, last)?, distance),
                            f64::INFINITY,
                        )
                    }
                }
            }
            _ if !self.goal.puzzle().has_blocks() && self.goal.parity_test().always_decides() => {
                (Way::Shuffle, most_positions(&self.goal))
            }
            _ => (Way::Walk, most_positions(&self.goal)),
        };
        self.is_uneven |= matches!(self.way, Way::Descend(..));
        Ok(())
    }

    /// The distance of the next position, if one was asked for.
    pub fn next_distance(&self) -> Option<Cost> {
        self.shares
            .iter()
            .rfind(|it| it.1 > 0)
            .or(self.shares.first())
            .map(|it| it.0)
    }

    /// Makes `moves` random moves from the goal, of which none undoes the last, and stops early
    /// only at a dead end. It needs no table. A position may be nearer to the goal than that.
    ///
    /// ```
    /// let goal = slidebase::Puzzle::built_in("8x8")?.default_goal()?;
    /// let mut scrambler = slidebase::Scrambler::walking(&goal, 1, 7).distinct(2)?;
    /// assert_ne!(scrambler.draw()?, scrambler.draw()?);
    /// assert!(scrambler.draw().is_err());
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn walking(goal: &Goal, moves: u64, seed: u64) -> Self {
        Self {
            goal: goal.clone(),
            random: Random(seed),
            way: Way::WalkOnwards(moves),
            population: most_positions(goal),
            drawn: None,
            solved: None,
            source: Source::Chance,
            shares: Vec::new(),
            is_uneven: false,
            limits: Limits::default(),
            kin: None,
            context: Context::new(),
        }
    }

    /// Makes [`Self::draw`] fail soon after `context` is cancelled, even within a long walk.
    #[must_use]
    pub fn with_context(mut self, context: &Context) -> Self {
        self.context = context.clone();
        self
    }

    /// Draws no position twice. Fails at once if there are known to be fewer than `wanted`, or if
    /// the memory cannot hold so many;
    /// otherwise [`Self::draw`] fails when no new one turns up.
    pub fn distinct(mut self, wanted: u64) -> Result<Self> {
        if matches!(self.way, Way::Walk | Way::WalkOnwards(_)) {
            self.population = self.reachable_below(wanted).unwrap_or(self.population);
        }
        if wanted as f64 > self.population {
            return Err(too_few(wanted, self.population));
        }
        // The set has a power of two of slots, at most 7 in 8 of them full, each a hash and a byte.
        let needed = 9.0 * (wanted as f64 * 8.0 / 7.0).log2().ceil().exp2();
        if needed > 1e6 && needed > self.context.memory() as f64 {
            let work = format!("telling {} positions apart", grouped(wanted as f64));
            return Err(Error::does_not_fit(
                work,
                false,
                needed,
                self.context.memory(),
            ));
        }
        self.drawn = Some(FxHashSet::with_capacity_and_hasher(
            wanted as usize,
            Default::default(),
        ));
        Ok(self)
    }

    /// How many positions a walk can reach, if they are few, and fewer than `wanted`.
    fn reachable_below(&self, wanted: u64) -> Option<f64> {
        let first = match self.way {
            Way::Walk => self.goal.example(),
            _ => self.goal.only_position()?,
        };
        let (mut seen, mut stack) = (FxHashSet::from_iter([first]), vec![first]);
        let most = wanted.min(MAX_VISITED).min(self.context.memory() / 400);
        while let Some(at) = stack.pop() {
            if seen.len() as u64 >= most {
                return None;
            }
            let next = self.goal.puzzle().moves(&at).map(|step| at.after(step));
            stack.extend(next.filter(|&it| seen.insert(it)));
        }
        Some(seen.len() as f64)
    }

    /// Whether every position that may be drawn is equally likely. It is not on a large board
    /// where parity does not decide solvability, nor far from the goal with no table, nor at a rare distance in a
    /// table too large for bytes.
    pub fn is_uniform(&self) -> bool {
        !self.is_uneven && !matches!(self.way, Way::Walk | Way::WalkOnwards(_))
    }

    /// The next position. With no table it gives up at a distance that it cannot reach within its limits.
    pub fn draw(&mut self) -> Result<Position> {
        if self.shares.len() > 1 && self.shares.pop_if(|it| it.1 == 0).is_some() {
            self.aim()?;
        }
        let position = self.draw_new()?;
        if let Some((_, left)) = self.shares.last_mut() {
            *left = left.saturating_sub(1);
        }
        Ok(position)
    }

    fn draw_new(&mut self) -> Result<Position> {
        let count = self.drawn.as_ref().map_or(0, FxHashSet::len);
        // If draws are uniform, the odds of missing the last position so often are e^-30.
        for _ in 0..10_000 + 30 * count {
            self.context.check()?;
            let position = self.draw_any()?;
            let hash = || XxHash3_64::oneshot(&self.goal.identity(&position));
            let is_kin = self
                .kin
                .as_ref()
                .is_none_or(|it| it.solvability(&position) == Solvability::Solvable);
            if is_kin && self.drawn.as_mut().is_none_or(|drawn| drawn.insert(hash())) {
                return Ok(position);
            }
        }
        if count == 0 {
            reject!("no position turns up that the given one can reach; choose another distance");
        }
        let count = grouped(count as f64);
        reject!("no new position turns up after {count}; ask for at most that many")
    }

    /// A goal for blocks may not say where most of them are, so its example is solved once.
    fn solved_blocks(&mut self) -> Result<Option<Position>> {
        if self.solved.is_none() && self.goal.puzzle().has_blocks() {
            let (start, mut meter) = (
                self.goal.example(),
                Meter::new(&self.context, Limits::default()),
            );
            let Some(route) = block_route(&self.goal, &start, Aim::FewestMoves, &mut meter)? else {
                reject!(
                    "{} cannot reach the goal, so no walk can start there",
                    self.goal.puzzle().format_position(&start)
                );
            };
            self.solved = Some(start.after_all(route.moves()));
        }
        Ok(self.solved)
    }

    fn draw_any(&mut self) -> Result<Position> {
        let solved = match self.way {
            Way::Walk | Way::WalkOnwards(_) => self.solved_blocks()?,
            _ => None,
        };
        let (random, puzzle) = (&mut self.random, self.goal.puzzle());
        match &mut self.way {
            Way::Near(nearby, numbers) => {
                Ok((nearby.get)(numbers.start + random.below(numbers.len() as u64) as usize).0)
            }
            Way::Prospect(prospector, distance) => {
                prospector.find(*distance, random, self.limits, &self.context)
            }
            Way::Draw(table, wanted) => {
                // The odds of so many misses are e^-100, unless the histogram lies.
                for _ in 0..100 * SCARCE {
                    let rank = Rank(random.below(table.entries()));
                    if suits(table, rank, *wanted)? {
                        return Ok(any_position_of(table, rank, random));
                    }
                }
                Err(table.inconsistent())
            }
            Way::Pick(table, ranks) => {
                let rank = random.pick(ranks);
                let rank = rank.ok_or_else(|| table.inconsistent())?;
                Ok(any_position_of(table, rank, random))
            }
            Way::Descend(table, hardest, wanted) => {
                let stuck = || table.inconsistent();
                let mut position = random.pick(hardest).ok_or_else(stuck)?;
                let mut left = table.ceiling();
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
                let mut position = solved.unwrap_or(self.goal.example());
                // An odd or even length at random, or the blank would keep to one colour.
                for _ in 0..WALK_MOVES + random.below(2) {
                    let step = random.pick(&Vec::from_iter(puzzle.moves(&position)));
                    position = step.map_or(position, |step| position.after(step));
                }
                Ok(position)
            }
            &mut Way::WalkOnwards(moves) => {
                let (mut position, mut last) = (
                    solved.unwrap_or_else(|| any_goal_position(&self.goal, random)),
                    Move::default(),
                );
                for _ in 0..moves {
                    self.context.check()?;
                    let Some(step) = random.pick(&puzzle.moves_after(&position, last)) else {
                        break;
                    };
                    (position, last) = (position.after(step), step);
                }
                Ok(position)
            }
        }
    }
}

pub(super) fn too_few(wanted: u64, population: f64) -> Error {
    let (wanted, most) = (grouped(wanted as f64), grouped(population));
    Error::input(format!(
        "{wanted} different positions were asked for, but there are only {most}"
    ))
}

/// The arrangements of the goal's pieces that parity does not rule out.
fn most_positions(goal: &Goal) -> f64 {
    if goal.puzzle().has_blocks() {
        return f64::INFINITY;
    }
    let contents = goal.kinds().iter().chain([Piece::BLANK]);
    let all = arrangements(contents.map(|it| goal.inventory()[it]));
    let classes = 1 + u8::from(goal.parity_test().halves());
    (all / f64::from(classes)).ceil()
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

/// The way to draw, and how many positions it draws from.
fn from_table(mut table: Table, wanted: Option<Cost>, context: &Context) -> Result<(Way, f64)> {
    let goal = &table.goal().clone();
    let stats = Stats::of(&table, SCARCE as usize)?;
    let count = match wanted {
        Some(wanted) => stats.histogram.get(&wanted).cloned().unwrap_or_default(),
        None => stats.total(),
    };
    if count.0 == BigUint::ZERO {
        reject!(
            "no layout of these blocks meets goal {}; check both",
            quoted(goal.name())
        );
    }
    let population = count.to_f64();
    if count.0 * SCARCE >= positions_per_entry(&table).0 * table.entries() {
        return Ok((Way::Draw(table, wanted), population));
    }
    let memory = if goal.puzzle().has_blocks() {
        0.0
    } else {
        forecast(goal).memory
    };
    match wanted {
        Some(wanted) if memory > MAX_LISTING_MEMORY => {
            let hardest = stats.hardest.into_iter().map(|(position, _)| position);
            return Ok((Way::Descend(table, hardest.collect(), wanted), population));
        }
        _ if !table.is_compact() || table.entries() <= MAX_COMPACT_LISTING => {}
        _ if memory <= context.memory() as f64 => {
            table = Table::open_or_build(&Store::in_memory(), goal, context)?
        }
        Some(wanted) => {
            let work = format!("drawing from the few positions at distance {wanted}");
            return Err(Error::does_not_fit(work, false, memory, context.memory()));
        }
        None => {}
    }
    let mut ranks = Vec::new();
    for rank in (0..table.entries()).map(Rank) {
        if rank.0.is_multiple_of(1 << 16) {
            context.check()?;
        }
        ranks.extend(suits(&table, rank, wanted)?.then_some(rank));
    }
    Ok((Way::Pick(table, ranks), population))
}
