//! A table under construction, as one bitmap for each bit of the entries.
//!
//! A level then costs a few word operations for 64 entries, and the width of an entry can be
//! left open until the sweep ends.

use std::ops::Range;

use super::blocks::{Blocks, MAX_WORDS};
use super::shares::{Shares, Slot};
use crate::error::Result;
use crate::index::Encoding;
use crate::runtime::{Cpu, Zeroed, run_on};

/// The shapes that one level can write: all, or those at even or at odd depths.
pub(crate) struct Side {
    pub seen: Zeroed<u64>,
    /// For each bit of an entry, where it is set; none if it is set nowhere.
    pub planes: Vec<Option<Zeroed<u64>>>,
    /// The bits that every entry of this side has, which need no plane.
    pub common: u32,
}

/// One rank's share of a table.
pub(crate) struct Planes {
    pub shares: Shares,
    /// This rank's.
    pub blocks: Blocks,
    pub orders: u64,
    /// For each shape of the whole table.
    pub slots: Vec<Slot>,
    pub sides: Vec<Side>,
    pub cpu: Cpu,
}

/// Entries that lie side by side in the bitmaps.
struct Run<'a> {
    side: &'a Side,
    bits: Range<usize>,
}

impl Side {
    /// The planes that an entry with this code has a bit in, made if they are new.
    pub fn planes_of(&mut self, code: u32) -> Result<(&mut [u64], Vec<&mut [u64]>)> {
        let bits = code & !self.common;
        let needed = (u32::BITS - bits.leading_zeros()) as usize;
        (self.planes).resize_with(self.planes.len().max(needed), || None);
        let mut marked = Vec::new();
        for (plane, _) in (self.planes.iter_mut().zip(0..)).filter(|it| bits >> it.1 & 1 == 1) {
            marked.push(match plane {
                Some(plane) => &mut plane[..],
                None => &mut plane.insert(Zeroed::new(self.seen.len())?)[..],
            });
        }
        Ok((&mut self.seen, marked))
    }
}

impl Planes {
    /// The entries that this rank holds.
    pub fn spans(&self) -> Vec<Range<u64>> {
        let (orders, shapes) = (self.blocks.orders(), &self.shares.own().shapes);
        let first = |shape: usize| shape as u64 * self.orders;
        match orders == (0..self.orders) {
            true => std::iter::once(first(shapes.start)..first(shapes.end)).collect(),
            false => Vec::from_iter(
                shapes
                    .clone()
                    .map(first)
                    .map(|it| it + orders.start..it + orders.end),
            ),
        }
    }

    /// Writes the entries in `range` to `out`, which is zeroed and starts at entry `first`.
    pub fn encode(&self, first: u64, range: Range<u64>, encoding: Encoding, out: &mut [u64]) {
        let (width, mut written) = (encoding.bits() as usize / 8, (range.start - first) as usize);
        while first + (written as u64) < range.end {
            let run = self.run_from(first + written as u64, range.end);
            run_on!(
                self.cpu,
                match encoding {
                    Encoding::Bit | Encoding::Mod3 => run.pack(encoding, out, written),
                    _ => run.spread(width, bytemuck::cast_slice_mut(out), written, self.cpu),
                },
            );
            written += run.bits.len();
        }
    }

    /// Whether this rank holds the entry.
    pub fn holds(&self, entry: u64) -> bool {
        let shapes = &self.shares.own().shapes;
        shapes.contains(&((entry / self.orders) as usize))
            && self.blocks.orders().contains(&(entry % self.orders))
    }

    /// The slot among this rank's of an entry that it holds, and its order there.
    pub fn locate(&self, entry: u64) -> (Slot, u64) {
        (
            self.own_slot((entry / self.orders) as usize),
            entry % self.orders,
        )
    }

    pub fn own_slot(&self, shape: usize) -> Slot {
        let Slot { side, number } = self.slots[shape];
        let first = self.shares.own().slots[usize::from(side)].start;
        Slot::new(side, number - first as u32)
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
