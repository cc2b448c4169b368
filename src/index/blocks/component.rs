//! Placements numbered as they are met.

use std::hash::{Hash, Hasher};

use super::numbering::BlockIndex;
use crate::index::Rank;
use crate::puzzle::{BlockSpec, Cell, MAX_CELLS};
use crate::runtime::Numbering;

/// A placement as a key: a byte for each anchor, in `N` words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Anchors<const N: usize>([u64; N]);

impl<const N: usize> Anchors<N> {
    pub fn new(placement: &[Cell]) -> Self {
        let mut anchors = Self([0; N]);
        for (block, &cell) in placement.iter().enumerate() {
            anchors.toggle(block, cell);
        }
        anchors
    }

    #[inline(always)]
    fn toggle(&mut self, block: usize, cell: Cell) {
        // Every word is written, so that they can all stay in registers.
        for (number, word) in self.0.iter_mut().enumerate() {
            *word ^= u64::from(number == block / 8) * ((cell.index() as u64) << (block % 8 * 8));
        }
    }

    #[inline(always)]
    pub fn placement(self) -> [Cell; MAX_CELLS] {
        let bytes = self.0.map(u64::to_le_bytes);
        let mut placement = [Cell::default(); MAX_CELLS];
        for (cell, &byte) in placement.iter_mut().zip(bytes.as_flattened()) {
            *cell = Cell::new(byte.into());
        }
        placement
    }

    /// As [`BlockSpec::make`] would leave `placement`, which is its own.
    #[inline(always)]
    pub fn after(mut self, spec: &BlockSpec, placement: &[Cell], block: usize, to: Cell) -> Self {
        let mut anchor = placement[block];
        let last = spec.reorder(placement, block, to, |place, new| {
            self.toggle(place, Cell::new(anchor.index() ^ new.index()));
            anchor = new;
        });
        self.toggle(last, Cell::new(anchor.index() ^ to.index()));
        self
    }
}

// The derived one would hash a length too, and then bytes.
impl<const N: usize> Hash for Anchors<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

/// All that one placement can reach.
pub(crate) struct Component<const N: usize> {
    pub spec: BlockSpec,
    pub placements: Numbering<Anchors<N>>,
}

impl<const N: usize> BlockIndex for Component<N> {
    fn spec(&self) -> &BlockSpec {
        &self.spec
    }

    fn entries(&self) -> u64 {
        self.placements.values.len() as u64
    }

    fn rank(&self, placement: &[Cell]) -> Option<Rank> {
        let number = self
            .placements
            .find(&Anchors::new(&placement[..self.spec.blocks.len()]))?;
        Some(Rank(number.into()))
    }

    fn unrank(&self, Rank(rank): Rank) -> [Cell; MAX_CELLS] {
        self.placements.values[rank as usize].placement()
    }
}
