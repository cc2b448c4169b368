//! The order of the pieces in reading order, ranked lexicographically.

use std::sync::OnceLock;

use crate::puzzle::{MAX_CELLS, Piece, arrangements};

/// The sequences that hold each kind a given number of times.
pub(crate) struct Orders {
    counts: Vec<u8>,
    len: usize,
    total: u64,
    /// For alike pieces, a row of [`Digit`]s for each multiset of pieces still to be placed.
    digits: Vec<Digit>,
    suffix_digits: OnceLock<(Vec<u64>, Vec<u32>)>,
}

/// What placing one kind next adds to the rank, and the row that applies after it.
#[derive(Clone, Copy, Default)]
struct Digit {
    skipped: u64,
    next_row: u32,
}

impl Orders {
    /// There must be at most 16 kinds and fewer than 2^53 orders, as in any table that fits a disk.
    pub fn new(counts: impl Iterator<Item = u8>) -> Self {
        let counts: Vec<u8> = counts.collect();
        let len = counts.iter().copied().map(usize::from).sum();
        let digits = match len == counts.len() {
            true => Vec::new(),
            false => digit_rows(&counts),
        };
        Self {
            total: arrangements(counts.iter().copied()) as u64,
            counts,
            len,
            digits,
            suffix_digits: OnceLock::new(),
        }
    }

    pub fn counts(&self) -> &[u8] {
        &self.counts
    }

    /// How many pieces an order has.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    /// The rank of `order` and, where the pieces all differ, whether it is an odd permutation.
    #[inline(always)]
    pub fn rank(&self, order: &[Piece]) -> (u64, bool) {
        let order = &order[..self.len];
        match self.digits.is_empty() {
            true => rank_distinct(order),
            false => (self.rank_alike(order), false),
        }
    }

    #[inline(always)]
    fn rank_alike(&self, order: &[Piece]) -> u64 {
        let (mut rank, mut row) = (0, self.digits.len() - self.counts.len());
        for piece in order {
            let digit = self.digits[row + piece.kind()];
            (rank, row) = (rank + digit.skipped, digit.next_row as usize);
        }
        rank
    }

    /// What a piece adds to a rank, by its kind and then by the multiset of it and those after it;
    /// and what each kind adds to the number of a multiset. A last kind adds nothing to either.
    pub fn suffix_digits(&self) -> &(Vec<u64>, Vec<u32>) {
        self.suffix_digits.get_or_init(|| {
            let (kinds, digits) = (self.counts.len(), digit_rows(&self.counts));
            let column = |kind| digits.iter().skip(kind).step_by(kinds).map(|it| it.skipped);
            let mut skipped = Vec::from_iter((0..kinds).flat_map(column));
            skipped.resize(digits.len() / kinds * (kinds + 1), 0);
            let grow = |stride: &mut u32, &count: &u8| {
                Some(std::mem::replace(stride, *stride * (u32::from(count) + 1)))
            };
            (
                skipped,
                self.counts.iter().scan(1, grow).chain([0]).collect(),
            )
        })
    }

    pub fn unrank(&self, mut rank: u64) -> [Piece; MAX_CELLS] {
        let mut order = [Piece::BLANK; MAX_CELLS];
        let mut left = [0; MAX_CELLS];
        left[..self.counts.len()].copy_from_slice(&self.counts);
        let mut total = self.total;
        for (place, piece) in order[..self.len].iter_mut().enumerate() {
            // Each piece still to be placed leads an equal share of the orders, fractions aside.
            let remaining = (self.len - place) as u64;
            let (mut kind, mut before) = (0, 0);
            while (before + u64::from(left[kind])) * total <= rank * remaining {
                before += u64::from(left[kind]);
                kind += 1;
            }
            rank -= total * before / remaining;
            total = total * u64::from(left[kind]) / remaining;
            left[kind] -= 1;
            *piece = Piece::of_kind(kind);
        }
        order
    }
}

#[inline(always)]
fn rank_distinct(order: &[Piece]) -> (u64, bool) {
    // Nibble `k` counts the unused kinds below `k`, which spares a population count.
    let mut smaller = 0xFEDC_BA98_7654_3210_u64;
    let (mut rank, mut inversions) = (0, 0);
    for (place, piece) in order.iter().enumerate() {
        let shift = piece.kind() % 16 * 4;
        let digit = smaller >> shift & 15;
        smaller = smaller.wrapping_sub(0x1111_1111_1111_1110 << shift);
        rank = rank * (order.len() - place) as u64 + digit;
        inversions += digit;
    }
    (rank, inversions % 2 == 1)
}

/// Rows are numbered in mixed radix by what is left of each kind, so the full multiset is last.
fn digit_rows(counts: &[u8]) -> Vec<Digit> {
    let rows: usize = counts.iter().map(|&count| usize::from(count) + 1).product();
    let mut digits = vec![Digit::default(); rows * counts.len()];
    let mut totals = vec![1; rows];
    for row in 1..rows {
        let (mut stride, mut skipped) = (1, 0);
        for (kind, &count) in counts.iter().enumerate() {
            let radix = usize::from(count) + 1;
            if row / stride % radix > 0 {
                digits[row * counts.len() + kind] = Digit {
                    skipped,
                    next_row: ((row - stride) * counts.len()) as u32,
                };
                skipped += totals[row - stride];
            }
            stride *= radix;
        }
        totals[row] = skipped;
    }
    digits
}

/// Takes the piece in place `from` of an order to place `to`: all that a move does to it.
#[inline]
pub(crate) fn reinsert(order: &mut [Piece], from: usize, to: usize) {
    (from..to).for_each(|place| order.swap(place, place + 1));
    (to..from).rev().for_each(|it| order.swap(it, it + 1));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::next_arrangement;

    #[test]
    fn ranks_count_the_orders_lexicographically() {
        for counts in [&[][..], &[3], &[1, 1, 1, 1, 1], &[2, 2, 2], &[1, 4, 1, 2]] {
            let orders = Orders::new(counts.iter().copied());
            let mut order = orders.unrank(0);
            for rank in 0..orders.total() {
                assert_eq!(orders.rank(&order).0, rank);
                assert_eq!(orders.unrank(rank), order);
                assert_eq!(
                    next_arrangement(&mut order[..orders.len()]),
                    rank + 1 < orders.total()
                );
            }
        }
    }
}
