//! A set of blocks and its goal, free of names: what a table or a search of blocks is about.

use serde::{Deserialize, Serialize};

use super::rules::{BlockRules, Outline};
use crate::puzzle::Metric;
use crate::puzzle::{Cell, CellSet};

/// Blocks that are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct BlockKind {
    /// Tells apart, from 0, the blocks that a goal with `?` places. It is 255 for the others.
    pub role: u8,
    pub outline: Outline,
    pub cost: u16,
}

/// One way to meet a goal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct BlockGoal {
    /// Kinds, each with a cell that one of them must have its anchor in.
    pub anchors: Vec<(u8, u8)>,
    pub blanks: u64,
}

/// A placement is a list of anchors, one for each of `blocks`, and ascending among those that are alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BlockSpec {
    pub rules: BlockRules,
    pub open: CellSet,
    /// Sorted.
    pub kinds: Vec<BlockKind>,
    /// Each block's kind, ascending.
    pub blocks: Vec<u8>,
    pub goals: Vec<BlockGoal>,
}

impl BlockSpec {
    #[inline(always)]
    pub fn kind_of(&self, block: usize) -> &BlockKind {
        &self.kinds[usize::from(self.blocks[block])]
    }

    /// Whether two moves of one block always make one move.
    pub fn goes_all_the_way(&self) -> bool {
        let is_on_rails =
            |kind: &BlockKind| self.rules.lane(CellSet(kind.outline.anchors)).is_some();
        self.rules.metric == Metric::Piece
            || self.rules.metric == Metric::Line && self.kinds.iter().all(is_on_rails)
    }

    pub fn max_cost(&self) -> u32 {
        self.kinds
            .iter()
            .fold(1, |max, kind| max.max(kind.cost.into()))
    }

    #[inline(always)]
    pub fn blanks(&self, placement: &[Cell]) -> CellSet {
        let blocks = self.blocks.iter().zip(placement);
        blocks.fold(self.open, |free, (&kind, &anchor)| {
            free - self.kinds[usize::from(kind)].outline.at(anchor)
        })
    }

    #[inline(always)]
    pub fn is_goal(&self, placement: &[Cell]) -> bool {
        let is_there = |&(kind, cell): &(u8, u8)| {
            let mut blocks = self
                .blocks
                .iter()
                .zip(placement)
                .take_while(|it| *it.0 <= kind);
            blocks.any(|(&own, anchor)| own == kind && anchor.index() == usize::from(cell))
        };
        let is_met = |goal: &BlockGoal| {
            goal.anchors.iter().all(is_there)
                && (goal.blanks == 0 || goal.blanks & !self.blanks(placement).0 == 0)
        };
        self.goals.iter().any(is_met)
    }

    /// Visits each move, as the number of a block and the cell that its anchor enters.
    #[inline(always)]
    pub fn each_move(&self, placement: &[Cell], visit: impl FnMut(usize, Cell)) {
        self.each_move_but(CellSet::EMPTY, placement, visit);
    }

    /// The same, but for any block whose anchor is `resting`.
    #[inline(always)]
    pub fn each_move_but(
        &self,
        resting: CellSet,
        placement: &[Cell],
        mut visit: impl FnMut(usize, Cell),
    ) {
        let blanks = self.blanks(placement);

        // Which blocks are free cannot be predicted, so they are picked out without a branch.
        let mut free = 0_u64;
        for (block, &anchor) in placement[..self.blocks.len()].iter().enumerate() {
            let is_free = self
                .rules
                .can_move(self.kind_of(block).outline, anchor, blanks);
            free |= u64::from(is_free & !resting.contains(anchor)) << block;
        }
        // A `for_each` would be compiled apart, without the kernel's instructions.
        for block in CellSet(free).into_iter().map(Cell::index) {
            for to in self
                .rules
                .destinations(self.kind_of(block).outline, placement[block], blanks)
            {
                visit(block, to);
            }
        }
    }

    /// The place that a block takes among those of its kind once it is at `to`. `shift` is told of each
    /// other that moves up in turn: its new place and its anchor.
    #[inline(always)]
    pub fn reorder(
        &self,
        placement: &[Cell],
        mut block: usize,
        to: Cell,
        mut shift: impl FnMut(usize, Cell),
    ) -> usize {
        let (kind, is_onwards) = (self.blocks.get(block), to > placement[block]);
        while let next = block.wrapping_add_signed(if is_onwards { 1 } else { -1 })
            && self.blocks.get(next) == kind
            && (placement[next] < to) == is_onwards
        {
            shift(block, placement[next]);
            block = next;
        }
        block
    }

    /// Writes the placement after a move to `next`.
    pub fn make(&self, placement: &[Cell], block: usize, to: Cell, next: &mut [Cell]) {
        next.copy_from_slice(placement);
        let place = self.reorder(placement, block, to, |place, anchor| next[place] = anchor);
        next[place] = to;
    }
}
