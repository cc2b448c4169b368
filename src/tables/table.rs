//! Complete tables: the exact distance of every position from one goal.

use std::sync::Arc;

use super::blocks::BlockTable;
use super::pattern::PatternDatabase;
use crate::error::{Error, Result, reject};
use crate::format::{Codes, Database, Section};
use crate::index::BlockIndex;
use crate::index::{Automaton, Fingerprint, Layouts, Placement, Rank, fold};
use crate::index::{LANES, RowRanker};
use crate::puzzle::{Cell, Cost, Goal, Piece, Position};
use crate::runtime::{Context, map_together};
use crate::wording::quoted;

/// How many entries are fetched together, so that their cache misses overlap.
pub(crate) const LOOKUPS_AT_ONCE: usize = 32;

const NO_ROUTE: i64 = -1;
/// A thread takes enough rows to be worth starting, and no more than its cache holds.
const FEWEST_ROWS: usize = 1 << 12;
const MOST_ROWS: usize = 1 << 18;
const REGIONS: usize = 128;
const FETCHED_AHEAD: usize = 48;

/// The distance of every position from one goal, read in place. Cheap to clone.
///
/// ```
/// use slidebase::{Cost, Puzzle, Rank, Store};
///
/// let table = Store::in_memory().table(&Puzzle::built_in("2x3")?.default_goal()?)?;
/// let all = Vec::from_iter((0..table.entries()).filter_map(|n| table.unrank(Rank::new(n))));
/// assert_eq!((all.len(), table.rank(&all[7])?), (360, Some(Rank::new(7))));
///
/// let distances: Vec<_> = table.distances(&all).collect::<Result<_, _>>()?;
/// assert_eq!(distances.into_iter().max(), Some(Some(Cost::new(21))));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("Table({:?}, {:?})", self.goal(), self.database().path())]
pub struct Table(Arc<(Goal, Entries)>);

#[allow(clippy::large_enum_variant, reason = "there is one for a whole table")]
pub(crate) enum Entries {
    Pieces(PatternDatabase),
    Blocks(BlockTable),
}

impl Table {
    /// The table for `goal` in a database, which may have been built for a symmetric goal.
    /// For blocks it serves every layout of [the goal's](Goal::with_blocks_of).
    pub fn new(database: &Database, goal: &Goal) -> Result<Self> {
        let check = |wanted: Fingerprint| {
            if database
                .header()
                .tables
                .iter()
                .all(|table| table.0 != wanted)
            {
                let (found, goal) = (database.description(), quoted(goal.name()));
                reject!("the database is for {found}, and has no table for goal {goal}");
            }
            Ok(())
        };
        if goal.puzzle().has_blocks() {
            let (set, context) = (goal.block_set(&goal.example())?, Context::new());
            check(set.spec.fingerprint())?;
            let index = Automaton::new(&set.spec, u64::MAX, &context)?;
            database.check_holds(set.spec.fingerprint(), index.entries())?;
            return Ok(Self::over(
                goal,
                Entries::Blocks(BlockTable {
                    database: database.clone(),
                    index: Arc::new(index),
                    set,
                }),
            ));
        }
        let (spec, frame) = fold(goal, goal.kinds());
        check(spec.fingerprint())?;
        let section = Section::new(database.clone(), &spec, &Layouts::default())?;
        Ok(Self::over(
            goal,
            Entries::Pieces(PatternDatabase { section, frame }),
        ))
    }

    pub(crate) fn over(goal: &Goal, entries: Entries) -> Self {
        Self(Arc::new((goal.clone(), entries)))
    }

    #[inline(always)]
    pub(crate) fn content(&self) -> &Entries {
        &self.0.1
    }

    /// The goal that distances are measured to.
    pub fn goal(&self) -> &Goal {
        &self.0.0
    }

    /// The database that it is in.
    pub fn database(&self) -> &Database {
        match self.content() {
            Entries::Pieces(all) => &all.section.database,
            Entries::Blocks(table) => &table.database,
        }
    }

    /// The least cost of reaching the goal, or `None` if it cannot be reached.
    ///
    /// Fails if the position's pieces are not the goal's, or if the entry's block is damaged.
    #[inline]
    pub fn distance(&self, position: &Position) -> Result<Option<Cost>> {
        match self.content() {
            Entries::Pieces(all) => Ok(all
                .section
                .depth(&self.placement(all, position)?)?
                .map(|depth| self.cost(depth))),
            Entries::Blocks(table) => self.distance_at(table.rank(self.goal(), position)?),
        }
    }

    /// The [distance](Self::distance) of each position, in order. In a table larger than the
    /// processor's cache this is several times faster than one at a time.
    pub fn distances(&self, positions: &[Position]) -> impl Iterator<Item = Result<Option<Cost>>> {
        positions.chunks(LOOKUPS_AT_ONCE).flat_map(move |some| {
            let ranks = Vec::from_iter(some.iter().map(|position| self.rank(position)));
            let distance =
                move |rank: Option<Rank>| rank.map_or(Ok(None), |it| self.distance_at(it));
            ranks.into_iter().map(move |rank| distance(rank?))
        })
    }

    /// How many entries it has. One stands for several positions where the goal does not tell
    /// some pieces apart.
    pub fn entries(&self) -> u64 {
        match self.content() {
            Entries::Pieces(all) => all.section.layout.entries(),
            Entries::Blocks(table) => table.index.entries(),
        }
    }

    /// The entry of a position, or `None` if parity keeps it from the goal and so from the table.
    #[inline(always)]
    pub fn rank(&self, position: &Position) -> Result<Option<Rank>> {
        match self.content() {
            Entries::Pieces(all) => {
                let rank = all.section.layout.rank(&self.placement(all, position)?);
                Ok(rank.inspect(|&rank| all.section.codes().prefetch(rank)))
            }
            Entries::Blocks(table) => table.rank(self.goal(), position).map(Some),
        }
    }

    #[inline(always)]
    fn placement(&self, all: &PatternDatabase, position: &Position) -> Result<Placement> {
        self.goal().check(position)?;
        Ok(all.frame.place(|cell| position.at(cell)))
    }

    /// A position that has this rank, unless it is past the last entry.
    pub fn unrank(&self, rank: Rank) -> Option<Position> {
        (rank.0 < self.entries()).then(|| self.position_of(rank, &self.pools()))
    }

    /// The pieces that the table takes for each of its kinds, repeats included.
    pub(crate) fn pools(&self) -> Vec<Vec<Piece>> {
        match self.content() {
            Entries::Pieces(all) => all.frame.pools(self.goal()),
            Entries::Blocks(_) => Vec::new(),
        }
    }

    /// The position of an entry, with each kind drawn from its pool in order.
    pub(crate) fn position_of(&self, rank: Rank, pools: &[Vec<Piece>]) -> Position {
        match self.content() {
            Entries::Pieces(all) => {
                all.frame
                    .restore(self.goal(), &all.section.layout.unrank(rank), pools)
            }
            Entries::Blocks(table) => table.set.position(&table.index.unrank(rank)),
        }
    }

    #[inline(always)]
    pub(crate) fn distance_at(&self, rank: Rank) -> Result<Option<Cost>> {
        let codes = self.codes();
        let depth = match self.content() {
            Entries::Pieces(all) if codes.encoding.is_compact() => {
                all.section.depth(&all.section.layout.unrank(rank))?
            }
            _ => Some(codes.code(rank)?).filter(|&code| !codes.encoding.is_unreachable(code)),
        };
        Ok(depth.map(|depth| self.cost(depth)))
    }

    /// The distance of a position that is one move from another at distance `near`.
    #[inline]
    pub(crate) fn distance_beside(
        &self,
        near: Cost,
        piece_at: impl Fn(Cell) -> Piece,
    ) -> Result<Cost> {
        let Entries::Pieces(all) = self.content() else {
            let distance =
                self.distance(&Position::of(self.goal().puzzle().cells().map(piece_at)))?;
            return distance.ok_or_else(|| self.inconsistent());
        };
        let near = self.is_compact().then(|| near.get() / all.frame.scale);
        let depth = all
            .section
            .beside(near.unwrap_or(0) as u32, &all.frame.place(piece_at));
        Ok(self.cost(depth?))
    }

    pub(crate) fn is_compact(&self) -> bool {
        self.database().header().encoding.is_compact()
    }

    /// A cost that no distance in the table exceeds.
    pub(crate) fn ceiling(&self) -> Cost {
        self.cost(self.database().header().max)
    }

    pub(crate) fn cost(&self, depth: u32) -> Cost {
        match self.content() {
            Entries::Pieces(all) => Cost::new(u64::from(depth) * all.frame.scale),
            Entries::Blocks(_) => Cost::new(depth.into()),
        }
    }

    #[inline(always)]
    pub(crate) fn codes(&self) -> Codes<'_> {
        match self.content() {
            Entries::Pieces(all) => all.section.codes(),
            Entries::Blocks(table) => table.database.codes(0),
        }
    }

    pub(crate) fn inconsistent(&self) -> Error {
        self.database().inconsistent()
    }

    /// Fills `distances` with that of each of `rows`, or -1 where there is no route. A row is the
    /// [numbers](crate::Puzzle::numbers) of one position. This is the fastest way to ask a table.
    ///
    /// ```
    /// use slidebase::{Context, Puzzle, Store};
    ///
    /// let table = Store::in_memory().table(&Puzzle::built_in("2x2")?.default_goal()?)?;
    /// let (rows, mut distances) = ([[1, 2, 0, 3], [2, 1, 3, 0]], [0; 2]);
    /// table.distances_of_rows(rows.as_flattened(), &mut distances, &Context::new())?;
    /// assert_eq!(distances, [1, -1]);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn distances_of_rows(
        &self,
        rows: &[u8],
        distances: &mut [i64],
        context: &Context,
    ) -> Result<()> {
        let (width, count) = (self.goal().puzzle().board().len(), distances.len());
        if rows.len() != count * width {
            let found = rows.len();
            reject!("expected {count} rows of {width} numbers, found {found} numbers");
        }
        let ranker = match self.content() {
            Entries::Pieces(all) => RowRanker::new(self.goal(), &all.section.layout, &all.frame),
            Entries::Blocks(_) => None,
        };
        let share = count.div_ceil(context.threads());
        let share = share.clamp(FEWEST_ROWS, MOST_ROWS).next_multiple_of(LANES);
        let parts = rows.chunks(share * width).zip(distances.chunks_mut(share));
        let look_up = |(rows, slots): (&[u8], &mut [i64])| {
            self.rank_rows(ranker.as_ref(), rows, slots)?;
            for some in by_region(slots, self.entries()).chunks(FEWEST_ROWS) {
                context.check()?;
                self.read_ranked(some, slots)?;
            }
            Ok(())
        };
        map_together(context, parts, look_up).map(drop)
    }

    /// Puts each row's rank in its slot, unless parity shows that there is no route.
    fn rank_rows(
        &self,
        ranker: Option<&RowRanker<'_>>,
        rows: &[u8],
        slots: &mut [i64],
    ) -> Result<()> {
        let puzzle = self.goal().puzzle();
        let width = puzzle.board().len();
        let in_slot = |rank: Option<Rank>| rank.map_or(NO_ROUTE, |rank| rank.0 as i64);
        for (rows, slots) in rows.chunks(LANES * width).zip(slots.chunks_mut(LANES)) {
            let put = |lane: usize, rank| slots[lane] = in_slot(rank);
            if !ranker.is_some_and(|ranker| ranker.rank(rows, put)) {
                for (slot, row) in slots.iter_mut().zip(rows.chunks(width)) {
                    *slot = in_slot(self.rank(&puzzle.position_from_numbers(row)?)?);
                }
            }
        }
        Ok(())
    }

    /// Replaces the ranks in the slots of these rows with their distances.
    fn read_ranked(&self, rows: &[u32], slots: &mut [i64]) -> Result<()> {
        let (codes, scale) = (self.codes(), self.cost(1).get() as i64);
        for (turn, &row) in rows.iter().enumerate() {
            if let Some(&later) = rows.get(turn + FETCHED_AHEAD) {
                codes.prefetch(Rank(slots[later as usize] as u64));
            }
            let slot = &mut slots[row as usize];
            let rank = Rank(*slot as u64);
            *slot = if codes.encoding.is_compact() {
                self.distance_at(rank)?
                    .map_or(NO_ROUTE, |cost| cost.get() as i64)
            } else {
                match codes.code(rank)? {
                    code if codes.encoding.is_unreachable(code) => NO_ROUTE,
                    depth => i64::from(depth) * scale,
                }
            };
        }
        Ok(())
    }
}

/// The rows that have a rank, sorted by the region of the table that it is in. Where a file is mapped
/// in small pages, reading it in this order takes less than half the time, since the page tables
/// of one region stay in the cache.
fn by_region(slots: &[i64], entries: u64) -> Vec<u32> {
    let shift = (entries / REGIONS as u64 + 1).next_power_of_two().ilog2();
    let ranked = || (0..).zip(slots).filter(|(_, rank)| **rank != NO_ROUTE);
    let region = |rank: i64| (rank >> shift) as usize % REGIONS;
    let (mut places, mut total) = ([0; REGIONS], 0);
    ranked().for_each(|(_, &rank)| places[region(rank)] += 1);
    for place in &mut places {
        total += std::mem::replace(place, total);
    }
    let mut rows = vec![0; total];
    for (row, &rank) in ranked() {
        let place = &mut places[region(rank)];
        rows[*place] = row;
        *place += 1;
    }
    rows
}
