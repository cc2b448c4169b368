//! One pattern database, asked afresh or move by move.

use crate::error::Result;
use crate::format::{Codes, Section};
use crate::index::{Frame, OrderSteps, Rank, ShapeId, SubsetRanks, ZoneFinder, Zones};
use crate::puzzle::{Cell, CellSet, Move, Piece};

/// A table as one goal sees it. Reflections of a pattern share a section and differ in their frames.
/// A complete table is the pattern of every piece.
#[derive(Clone)]
pub(crate) struct PatternDatabase {
    pub section: Section,
    pub frame: Frame,
}

/// A position's index and depth in one pattern, from which its neighbours' follow.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(crate) struct PatternIndex {
    pub occupied: CellSet,
    /// Among all the orders, even where only half are stored. Unused where they have no move tables.
    pub order: u32,
    pub depth: u32,
}

impl PatternDatabase {
    #[inline(always)]
    pub fn reader(&self) -> PatternReader<'_> {
        let layout = &*self.section.layout;
        let (ranks, steps) = layout.move_tables();
        PatternReader {
            pattern: self,
            codes: self.section.codes(),
            zones: layout.zones().map(Zones::finder),
            ranks,
            steps: steps.as_ref(),
            orders: layout.orders_per_shape(),
            halving: layout.is_halved().into(),
            scale: self.frame.scale as u32,
        }
    }
}

/// A lookup on its way. It takes [`PatternReader::shift`], `locate` and `read`, and each prefetches
/// for the next; a search that does each for many moves in turn lets their cache misses overlap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe {
    /// With the depth before the move, until it is read.
    pub index: PatternIndex,
    /// The order's rank, and once it is located the entry's.
    rank: u64,
    set_rank: u32,
    pub(super) blank: Cell,
}

/// A pattern, with all that moving its index needs one load away.
pub(crate) struct PatternReader<'a> {
    pub(super) pattern: &'a PatternDatabase,
    codes: Codes<'a>,
    zones: Option<ZoneFinder<'a>>,
    ranks: &'a SubsetRanks,
    steps: Option<&'a OrderSteps>,
    orders: u64,
    halving: u32,
    /// What a unit of depth costs.
    pub scale: u32,
}

impl PatternReader<'_> {
    /// Starts the lookup after a legal `step` of one of the pattern's pieces. `piece_at` may show the
    /// board before or after it, and is read only for a pattern too large for move tables.
    #[inline(always)]
    pub fn shift(
        &self,
        before: PatternIndex,
        step: Move,
        piece_at: impl Fn(Cell) -> Piece,
    ) -> Probe {
        let (from, to) = self.cells_in_table(step);
        self.slide(before, from, to, |occupied| {
            self.rank_order(occupied, step, piece_at)
        })
    }

    /// As [`Self::shift`], between cells of the table.
    #[inline(always)]
    pub(super) fn slide(
        &self,
        before: PatternIndex,
        from: Cell,
        to: Cell,
        rank_afresh: impl FnOnce(CellSet) -> u64,
    ) -> Probe {
        let occupied = before.occupied.moved(from, to);
        let set_rank = self.ranks.rank(occupied);
        if let Some(zones) = self.zones {
            zones.prefetch(set_rank);
        }
        let rank = match self.steps {
            Some(steps) => steps
                .after(
                    before.order,
                    before.occupied.place_of(from),
                    occupied.place_of(to),
                )
                .into(),
            None => rank_afresh(occupied),
        };
        let index = PatternIndex {
            occupied,
            order: rank as u32,
            depth: before.depth,
        };
        Probe {
            index,
            rank,
            set_rank,
            blank: from,
        }
    }

    /// The cells that the pattern's pieces hold after `step`.
    #[inline(always)]
    pub fn occupied_after(&self, before: PatternIndex, step: Move) -> CellSet {
        let (from, to) = self.cells_in_table(step);
        before.occupied.moved(from, to)
    }

    /// Where `step` starts and ends, as the table numbers its cells.
    #[inline(always)]
    fn cells_in_table(&self, step: Move) -> (Cell, Cell) {
        let cells = self.pattern.frame.table_cells();
        (cells[step.from().index()], cells[step.filled().index()])
    }

    #[inline(never)]
    fn rank_order(&self, occupied: CellSet, step: Move, piece_at: impl Fn(Cell) -> Piece) -> u64 {
        let is_made = piece_at(step.filled()) != Piece::BLANK;
        let source = |cell| {
            step.swaps()
                .find(|swap| swap.1 == cell && !is_made)
                .map_or(cell, |swap| swap.0)
        };
        let moved = |cell| piece_at(source(cell));
        let order = self.pattern.frame.order(occupied, moved);
        self.pattern.section.layout.orders().rank(&order).0
    }

    #[inline(always)]
    pub fn locate(&self, probe: &mut Probe) {
        let shape = match self.zones {
            Some(zones) => zones.shape(probe.set_rank, probe.blank),
            None => ShapeId(probe.set_rank),
        };
        probe.rank = u64::from(shape.0) * self.orders + (probe.rank >> self.halving);
        self.codes.prefetch(Rank(probe.rank));
    }

    /// Completes the probe's index, and gives what the move adds to the pattern's cost.
    #[inline(always)]
    pub fn read(&self, probe: &mut Probe) -> Result<i64> {
        let (before, code) = (probe.index.depth, self.codes.code(Rank(probe.rank))?);
        probe.index.depth = self.codes.encoding.beside(before, code);
        Ok((i64::from(probe.index.depth) - i64::from(before)) * i64::from(self.scale))
    }
}
