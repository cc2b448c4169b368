//! Carrying the bits of one block to their places in another.

use super::blocks::MAX_WORDS;
use crate::runtime::{Cpu, Transfer, Transfers};

/// A one-to-one map from some bits of a block to some bits of another, in two forms.
pub(crate) struct BlockMap {
    /// For thin frontiers, and for processors without a quick `pext`: a lookup for each set bit.
    by_bit: Vec<SourceWord>,
    /// For dense frontiers: a few transfers for each word, whatever it holds.
    by_word: Transfers,
    /// The share of set bits, out of 1,024, from which `by_word` is the quicker.
    dense_from: usize,
}

struct SourceWord {
    mask: u64,
    word: u16,
    images: [u16; 64],
}

impl BlockMap {
    pub fn new(pairs: impl Iterator<Item = (u16, u16)>, cpu: Cpu) -> Self {
        let mut by_bit: Vec<SourceWord> = Vec::new();
        for (source, target) in pairs {
            let (word, bit) = (source / 64, usize::from(source % 64));
            while by_bit.len() <= usize::from(word) {
                by_bit.push(SourceWord {
                    mask: 0,
                    word: by_bit.len() as u16,
                    images: [0; 64],
                });
            }
            by_bit[usize::from(word)].mask |= 1 << bit;
            by_bit[usize::from(word)].images[bit] = target;
        }
        by_bit.retain(|source| source.mask != 0);
        by_bit.shrink_to_fit();
        let (mut by_word, mut dense_from) = (Transfers::default(), usize::MAX);
        if cpu.transfers_quickly() {
            by_word = transfers(&by_bit);
            // Measured: a transfer costs about as much as looking at a word, and a set bit six times that.
            let bits: u32 = by_bit.iter().map(|source| source.mask.count_ones()).sum();
            dense_from = 1024 * (by_word.len() - by_bit.len()) / (6 * bits.max(1) as usize);
        }
        Self {
            by_bit,
            by_word,
            dense_from,
        }
    }

    /// ORs the image of `source`, which has `count` bits set, into `target`.
    #[inline(always)]
    pub fn or_into(&self, source: &[u64], count: u16, target: &mut [u64], cpu: Cpu) {
        if usize::from(count) * (1024 / 64) >= self.dense_from.saturating_mul(source.len()) {
            return cpu.transfer(&self.by_word, source, target);
        }
        for SourceWord { mask, word, images } in &self.by_bit {
            let mut bits = source[usize::from(*word)] & mask;
            while bits != 0 {
                let image = images[bits.trailing_zeros() as usize % 64];
                target[usize::from(image / 64)] |= 1 << (image % 64);
                bits &= bits - 1;
            }
        }
    }
}

/// Splits each word's bits into the fewest groups that reach one word without changing order.
fn transfers(words: &[SourceWord]) -> Transfers {
    let mut list: Vec<Transfer> = Vec::new();
    for source in words {
        let own = list.len();
        for bit in (0..64).filter(|bit| source.mask >> bit & 1 == 1) {
            let (target, put) = (source.images[bit] / 64, 1 << (source.images[bit] % 64));
            let can_take = |open: &&mut Transfer| open.target == target && open.put < put;
            match list[own..].iter_mut().find(can_take) {
                Some(open) => (open.take, open.put) = (open.take | 1 << bit, open.put | put),
                None => list.push(Transfer {
                    take: 1 << bit,
                    put,
                    source: source.word,
                    target,
                }),
            }
        }
    }
    // Two transfers in a row to one word would make the second wait for the first's store.
    let mut uses = [0_u16; MAX_WORDS];
    list.sort_by_cached_key(|transfer| {
        uses[usize::from(transfer.target)] += 1;
        (uses[usize::from(transfer.target)], transfer.target)
    });
    Transfers::new(list)
}
