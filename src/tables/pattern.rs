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
#[derive(Clone, Copy, Default)]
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
        Ok(self.section.depth(&placement)?.map(|depth| PatternIndex {
            occupied: placement.occupied,
            order: self.section.layout.orders().rank(&placement.order).0,
            depth,
        }))
    }

    /// The index once one of the pattern's pieces has made a legal `step`.
    #[inline(always)]
    pub fn index_after(&self, before: PatternIndex, step: Move) -> Result<PatternIndex> {
        let layout = &*self.section.layout;
        let (from, to) = (
            self.frame.table_cell(step.from()),
            self.frame.table_cell(step.to()),
        );
        let occupied = before.occupied.moved(from, to);
        let order = layout.order_after(
            before.order,
            before.occupied.place_of(from),
            occupied.place_of(to),
        );
        let code = self
            .section
            .code(layout.entry(layout.shape_id(occupied, from), order))?;
        Ok(PatternIndex {
            occupied,
            order,
            depth: self.section.encoding.beside(before.depth, code),
        })
    }

    /// A sum of costs, once this pattern's depth in it has gone from `before` to `after`.
    #[inline(always)]
    pub fn exchange(&self, sum: u32, before: u32, after: u32) -> u32 {
        sum.wrapping_add(
            after
                .wrapping_sub(before)
                .wrapping_mul(self.frame.scale as u32),
        )
    }
}
