//! The bitmap sweep's state between two levels, as a checkpoint holds it.

use super::blocks::Blocks;
use super::frontiers::{Frontier, Sweep};
use super::planes::Planes;
use crate::error::Result;
use crate::sweep::environment::{Checkpoints, Stretch};

/// Arrays are numbered from these, by age and by side and bit.
const FRONTIERS: u32 = 0;
const SEEN: u32 = 64;
const PLANES: u32 = 128;

impl Sweep {
    pub(super) fn layout(&self) -> Vec<u64> {
        let Planes {
            shares,
            slots,
            sides,
            ..
        } = &self.table;
        let sizes = [
            slots.len(),
            sides.len(),
            shares.blocks_per_shape,
            shares.words_per_shape,
        ];
        sizes.map(|size| size as u64).into()
    }

    /// All that cannot be worked out again, once `depth` is done.
    pub(super) fn stretches(&mut self, depth: u32) -> Vec<Stretch<'_>> {
        let Planes {
            shares,
            blocks,
            sides,
            ..
        } = &mut self.table;
        let (own, side_count) = (shares.own(), sides.len());
        let mut arrays = Vec::new();
        for (number, side) in (0..).zip(sides) {
            arrays.push((SEEN + number, number as usize, &mut side.seen[..]));
            for (bit, plane) in (0..).zip(&mut side.planes) {
                let array = PLANES + u32::BITS * number + bit;
                arrays.extend(
                    plane
                        .as_mut()
                        .map(|it| (array, number as usize, &mut it[..])),
                );
            }
        }
        // The next level writes over the oldest frontier.
        let pending = self.ring.len() - 1;
        for (age, frontier) in (0..).zip(&mut self.ring[..pending]) {
            frontier.clear_stale(blocks);
            let side = depth.abs_diff(age) as usize % side_count;
            arrays.push((FRONTIERS + age, side, &mut frontier.words[..]));
        }

        let mut stretches = Vec::new();
        for (array, side, words) in arrays.into_iter().filter(|it| !it.2.is_empty()) {
            let is_one_run = own.words.len() == shares.words_per_shape;
            let run = if is_one_run {
                words.len()
            } else {
                own.words.len()
            };
            for (slot, words) in own.slots[side].clone().zip(words.chunks_mut(run)) {
                let start = slot as u64 * shares.words_per_shape as u64 + own.words.start as u64;
                stretches.push(Stretch::new(
                    array,
                    8 * start,
                    bytemuck::cast_slice_mut(words),
                ));
            }
        }
        stretches
    }

    /// Brings a new sweep to where its checkpoint stands.
    pub(super) fn restore(&mut self, checkpoints: &dyn Checkpoints, depth: u32) -> Result<()> {
        for level in 1..=depth {
            let (code, side) = (self.code(level), level as usize % self.table.sides.len());
            self.table.sides[side].planes_of(code)?;
            self.ring.rotate_right(1);
        }
        checkpoints.restore(self.stretches(depth))?;
        let blocks = &self.table.blocks;
        for Frontier { words, counts } in &mut self.ring {
            let pairs = counts.iter_mut().zip(bits_in_each(blocks, words));
            pairs.for_each(|(count, bits)| *count = bits);
        }
        for (unseen, side) in self.unseen.iter_mut().zip(&self.table.sides) {
            let pairs = unseen.iter_mut().zip(bits_in_each(blocks, &side.seen));
            pairs.for_each(|(unseen, seen)| *unseen = unseen.saturating_sub(seen));
        }
        Ok(())
    }
}

impl Frontier {
    fn clear_stale(&mut self, blocks: &Blocks) {
        let mut rest = &mut self.words[..];
        for (&count, block) in self.counts.iter().zip(blocks.list.iter().cycle()) {
            let words = rest
                .split_off_mut(..block.words().len())
                .unwrap_or_default();
            if count == 0 {
                words.fill(0);
            }
        }
    }
}

/// How many bits each block of a bitmap has set.
fn bits_in_each(blocks: &Blocks, bitmap: &[u64]) -> impl Iterator<Item = u16> {
    let shapes = bitmap.chunks(blocks.words_per_shape.max(1));
    let each = shapes.flat_map(|shape| blocks.list.iter().map(|block| &shape[block.words()]));
    each.map(|words| words.iter().map(|word| word.count_ones() as u16).sum())
}
