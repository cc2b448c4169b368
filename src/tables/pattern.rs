//! One pattern database, asked afresh or move by move.

use crate::error::Result;
use crate::format::Section;
use crate::index::Frame;
use crate::puzzle::{CellSet, Move, Position};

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
        let (Self { section, frame }, layout) = (self, &*self.section.layout);
        let (from, to) = (frame.table_cell(step.from()), frame.table_cell(step.to()));
        let occupied = before.occupied.moved(from, to);
        let (left, taken) = (before.occupied.place_of(from), occupied.place_of(to));
        let order = layout.order_after(before.order, left, taken);
        let code = section.code(layout.entry(layout.shape_id(occupied, from), order))?;
        let depth = section.encoding.beside(before.depth, code);
        Ok(PatternIndex::new(occupied, order, depth))
    }

    /// A sum of costs, once this pattern's depth in it has gone from `before` to `after`.
    #[inline(always)]
    pub fn exchange(&self, sum: u32, before: u32, after: u32) -> u32 {
        let change = after.wrapping_sub(before);
        sum.wrapping_add(change.wrapping_mul(self.frame.scale as u32))
    }
}
