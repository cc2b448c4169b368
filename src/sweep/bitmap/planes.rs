//! A table under construction, as one bitmap for each bit of the entries.
//!
//! A level then costs a few word operations for 64 entries, and the width of an entry can be
//! left open until the sweep ends.

use std::ops::Range;

use super::blocks::{Blocks, MAX_WORDS};
use crate::index::Encoding;
use crate::runtime::{Cpu, Zeroed};

/// The shapes that one level can write: all, or those at even or at odd depths.
pub(crate) struct Side {
    pub seen: Zeroed<u64>,
    /// For each bit of an entry, where it is set; none if it is set nowhere.
    pub planes: Vec<Option<Zeroed<u64>>>,
    /// The bits that every entry of this side has, which need no plane.
    pub common: u32,
}

/// Where a shape's bitmaps lie.
#[derive(Clone, Copy, derive_more::Constructor)]
pub(crate) struct Slot {
    pub side: u8,
    pub number: u32,
}

pub(crate) struct Planes {
    pub blocks: Blocks,
    pub orders: u64,
    pub slots: Vec<Slot>,
    pub sides: Vec<Side>,
    pub cpu: Cpu,
}

/// Entries that lie side by side in the bitmaps.
struct Run<'a> {
    side: &'a Side,
    bits: Range<usize>,
}

impl Planes {
    /// Writes the entries in `range` to `out`, which is zeroed.
    pub fn encode(&self, range: Range<u64>, encoding: Encoding, out: &mut [u64]) {
        let (width, mut written) = (encoding.bits() as usize / 8, 0);
        while range.start + (written as u64) < range.end {
            let run = self.run_from(range.start + written as u64, range.end);
            self.cpu.run(
                #[inline(always)]
                || match encoding {
                    Encoding::Bit | Encoding::Mod3 => run.pack(encoding, out, written),
                    _ => run.spread(width, bytemuck::cast_slice_mut(out), written, self.cpu),
                },
            );
            written += run.bits.len();
        }
    }

    /// An entry's slot, and its order there.
    pub fn locate(&self, entry: u64) -> (Slot, u64) {
        let slot = self.slots[(entry / self.orders) as usize];
        (slot, entry % self.orders)
    }

    fn run_from(&self, entry: u64, end: u64) -> Run<'_> {
        let (slot, order) = self.locate(entry);
        let block = self.blocks.list[self.blocks.holding(order)];
        let skipped = order - block.first;
        let start = (slot.number as usize * self.blocks.words_per_shape + block.word) * 64
            + skipped as usize;
        let len = (u64::from(block.len) - skipped).min(end - entry) as usize;
        Run {
            side: &self.sides[usize::from(slot.side)],
            bits: start..start + len,
        }
    }
}

impl Run<'_> {
    /// Visits each word with `N` of its planes from `lowest` on, the bits of it that belong to
    /// the run, and how many entries came before. Entries never reached have every bit set.
    #[inline(always)]
    fn each_word<const N: usize>(
        &self,
        lowest: usize,
        mut visit: impl FnMut([u64; N], Range<usize>, usize),
    ) {
        static ZEROS: [u64; MAX_WORDS] = [0; MAX_WORDS];
        static ONES: [u64; MAX_WORDS] = [u64::MAX; MAX_WORDS];
        let words = self.bits.start / 64..self.bits.end.div_ceil(64);
        let planes: [&[u64]; N] = std::array::from_fn(|i| match self.side.planes.get(lowest + i) {
            Some(Some(plane)) => &plane[words.clone()],
            _ if self.side.common >> (lowest + i) & 1 == 1 => &ONES[..words.len()],
            _ => &ZEROS[..words.len()],
        });
        for (i, seen) in self.side.seen[words.clone()].iter().enumerate() {
            let base = (words.start + i) * 64;
            let (start, end) = (self.bits.start.max(base), self.bits.end.min(base + 64));
            let word = std::array::from_fn(|plane| planes[plane][i] | !seen);
            visit(word, start - base..end - base, start - self.bits.start);
        }
    }

    #[inline(always)]
    fn spread(&self, width: usize, out: &mut [u8], written: usize, cpu: Cpu) {
        for byte in 0..width {
            self.each_word(
                byte * 8,
                #[inline(always)]
                |planes, bits, before| {
                    let bytes = cpu.interleave(&planes);
                    let out = &mut out[(written + before) * width + byte..];
                    if width == 1 && bits.len() == 64 {
                        out[..64].copy_from_slice(&bytes);
                    } else {
                        let pairs = out.iter_mut().step_by(width).zip(&bytes[bits]);
                        pairs.for_each(|(out, &byte)| *out = byte);
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn pack(&self, encoding: Encoding, out: &mut [u64], written: usize) {
        self.each_word(0, |planes: [u64; 2], bits, before| {
            let [low, high] =
                planes.map(|plane| plane >> bits.start & u64::MAX >> (64 - bits.len()));
            if encoding == Encoding::Bit {
                return or_bits(out, written + before, low);
            }
            for half in [0, 32] {
                let pairs = every_other_bit((low >> half) as u32)
                    | every_other_bit((high >> half) as u32) << 1;
                or_bits(out, 2 * (written + before + half), pairs);
            }
        });
    }
}

#[inline(always)]
fn or_bits(out: &mut [u64], at: usize, bits: u64) {
    let shifted = u128::from(bits) << (at % 64);
    let parts = [shifted as u64, (shifted >> 64) as u64];
    for (word, part) in out.iter_mut().skip(at / 64).zip(parts) {
        *word |= part.to_le();
    }
}

/// Moves bit `i` to bit `2 i`.
fn every_other_bit(bits: u32) -> u64 {
    let spread =
        |bits: u64, shift: u32| (bits | bits << shift) & (u64::MAX / ((1_u64 << shift) + 1));
    [16, 8, 4, 2, 1].into_iter().fold(bits.into(), spread)
}
