//! One pattern database, asked afresh or move by move.

use crate::error::Result;
use crate::format::Section;
use crate::index::{Frame, Rank, ShapeId};
use crate::puzzle::{Cell, CellSet, Move, Position};

/// A table as one goal sees it. Reflections of a pattern share a section and differ in their frames.
/// A complete table is the pattern of every piece.
#[derive(Clone)]
pub(crate) struct PatternDatabase {
    pub section: Section,
    pub frame: Frame,
}

/// A position's index and depth in one pattern, from which its neighbours' follow without ranking.
#[derive(Clone, Copy, Default, derive_more::Constructor)]
pub(crate) struct PatternIndex {
    pub occupied: CellSet,
    /// Among all the orders, even where only half are stored.
    pub order: u64,
    pub depth: u32,
}

/// A shape whose record is on its way into the cache.
#[derive(Clone, Copy, Default)]
pub(crate) struct PendingShape {
    set_rank: u32,
    blank: Cell,
}

impl PatternDatabase {
    /// None if the pattern's pieces cannot reach the goal.
    pub fn index(&self, position: &Position) -> Result<Option<PatternIndex>> {
        let placement = self.frame.place(|cell| position.at(cell));
        let order = self.section.layout.orders().rank(&placement.order).0;
        let depth = self.section.depth(&placement)?;
        Ok(depth.map(|depth| PatternIndex::new(placement.occupied, order, depth)))
    }

    /// The index once one of the pattern's pieces has made a legal `step`.
    #[inline(always)]
    pub fn index_after(&self, before: PatternIndex, step: Move) -> Result<PatternIndex> {
        let (mut index, shape) = self.shift(before, step);
        let code = self.section.code(self.rank(index, shape))?;
        index.depth = self.section.encoding.beside(before.depth, code);
        Ok(index)
    }

    /// The index after `step`, but for its depth.
    #[inline(always)]
    pub fn slide(&self, before: PatternIndex, step: Move) -> PatternIndex {
        let (frame, layout) = (&self.frame, &*self.section.layout);
        let (from, to) = (frame.table_cell(step.from()), frame.table_cell(step.to()));
        let occupied = before.occupied.moved(from, to);
        let (left, taken) = (before.occupied.place_of(from), occupied.place_of(to));
        let order = layout.order_after(before.order, left, taken);
        PatternIndex::new(occupied, order, before.depth)
    }

    /// The first part of [`Self::index_after`]. A search that does each part for many moves in turn
    /// lets their cache misses overlap.
    #[inline(always)]
    pub fn shift(&self, before: PatternIndex, step: Move) -> (PatternIndex, PendingShape) {
        let (index, layout) = (self.slide(before, step), &*self.section.layout);
        let set_rank = layout.subset_ranks().rank(index.occupied);
        layout.zones().inspect(|zones| _ = zones.record(set_rank));
        let blank = self.frame.table_cell(step.from());
        (index, PendingShape { set_rank, blank })
    }

    #[inline(always)]
    pub fn rank(&self, index: PatternIndex, shape: PendingShape) -> Rank {
        let layout = &*self.section.layout;
        let zoned = layout
            .zones()
            .map(|zones| zones.record(shape.set_rank).shape(shape.blank));
        layout.entry(zoned.unwrap_or(ShapeId(shape.set_rank)), index.order)
    }

    /// A sum of costs, once this pattern's depth in it has gone from `before` to `after`.
    #[inline(always)]
    pub fn exchange(&self, sum: u32, before: u32, after: u32) -> u32 {
        let change = after.wrapping_sub(before);
        sum.wrapping_add(change.wrapping_mul(self.frame.scale as u32))
    }
}
