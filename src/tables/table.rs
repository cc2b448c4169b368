//! Complete tables: the exact distance of every position from one goal.

use std::sync::Arc;

use super::pattern::PatternDatabase;
use crate::error::{Result, reject};
use crate::format::{Database, Section};
use crate::index::{Frame, Layouts, Placement, Rank, fold};
use crate::puzzle::{Cell, Cost, Goal, Piece, Position};
use crate::wording::quoted;

/// How many entries are fetched together, so that their cache misses overlap.
pub(crate) const LOOKUPS_AT_ONCE: usize = 32;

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
pub struct Table(Arc<(Goal, PatternDatabase)>);

impl Table {
    /// The table for `goal` in a database, which may have been built for a symmetric goal.
    pub fn new(database: &Database, goal: &Goal) -> Result<Self> {
        let (spec, frame) = fold(goal, goal.inventory().kinds());
        let (tables, wanted) = (&database.header().tables, spec.fingerprint());
        if tables.iter().all(|table| table.0 != wanted) {
            let (found, goal) = (database.description(), quoted(goal.name()));
            reject!("the database is for {found}, and has no table for goal {goal}");
        }
        let section = Section::new(database.clone(), &spec, &Layouts::default())?;
        Ok(Self::over(goal, PatternDatabase { section, frame }))
    }

    pub(crate) fn over(goal: &Goal, all_pieces: PatternDatabase) -> Self {
        Self(Arc::new((goal.clone(), all_pieces)))
    }

    /// The goal that distances are measured to.
    pub fn goal(&self) -> &Goal {
        &self.0.0
    }

    /// The database that it is in.
    pub fn database(&self) -> &Database {
        &self.section().database
    }

    /// The least cost of reaching the goal, or `None` if it cannot be reached.
    ///
    /// Fails if the position's pieces are not the goal's, or if the entry's block is damaged.
    #[inline]
    pub fn distance(&self, position: &Position) -> Result<Option<Cost>> {
        let depth = self.section().depth(&self.placement(position)?)?;
        Ok(depth.map(|depth| self.cost(depth)))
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
        self.section().layout.entries()
    }

    /// The entry of a position, or `None` if parity keeps it from the goal and so from the table.
    #[inline(always)]
    pub fn rank(&self, position: &Position) -> Result<Option<Rank>> {
        let rank = self.section().layout.rank(&self.placement(position)?);
        Ok(rank.inspect(|&rank| self.section().codes().prefetch(rank)))
    }

    #[inline(always)]
    fn placement(&self, position: &Position) -> Result<Placement> {
        self.goal().check(position)?;
        Ok(self.frame().place(|cell| position.at(cell)))
    }

    /// A position that has this rank, unless it is past the last entry.
    pub fn unrank(&self, rank: Rank) -> Option<Position> {
        (rank.0 < self.entries()).then(|| self.position_of(rank, &self.pools()))
    }

    /// The pieces that the table takes for each of its kinds, repeats included.
    pub(crate) fn pools(&self) -> Vec<Vec<Piece>> {
        self.frame().pools(self.goal())
    }

    /// The position of an entry, with each kind drawn from its pool in order.
    pub(crate) fn position_of(&self, rank: Rank, pools: &[Vec<Piece>]) -> Position {
        self.frame()
            .restore(self.goal(), &self.section().layout.unrank(rank), pools)
    }

    #[inline(always)]
    pub(crate) fn distance_at(&self, rank: Rank) -> Result<Option<Cost>> {
        let section = self.section();
        let depth = match section.encoding.is_compact() {
            true => section.depth(&section.layout.unrank(rank))?,
            false => {
                Some(section.code(rank)?).filter(|&code| !section.encoding.is_unreachable(code))
            }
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
        let near = self.is_compact().then(|| near.get() / self.frame().scale);
        let placement = self.frame().place(piece_at);
        let depth = self.section().beside(near.unwrap_or(0) as u32, &placement);
        Ok(self.cost(depth?))
    }

    pub(crate) fn is_compact(&self) -> bool {
        self.section().encoding.is_compact()
    }

    /// A cost that no distance in the table exceeds.
    pub(crate) fn ceiling(&self) -> Cost {
        self.cost(self.database().header().max)
    }

    pub(crate) fn cost(&self, depth: u32) -> Cost {
        Cost::new(u64::from(depth) * self.frame().scale)
    }

    pub(crate) fn as_pattern(&self) -> &PatternDatabase {
        &self.0.1
    }

    pub(crate) fn section(&self) -> &Section {
        &self.as_pattern().section
    }

    fn frame(&self) -> &Frame {
        &self.as_pattern().frame
    }
}
