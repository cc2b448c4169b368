//! Which cells hold pieces, ranked by the value of their bit mask.

use crate::puzzle::{Cell, CellSet, Graph, binomial};

/// The occupied cells, and the free cells that a piece may move into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    pub occupied: CellSet,
    pub zone: CellSet,
}

impl Shape {
    /// Each move from this shape, as the cell left and the cell entered.
    pub fn slides(self, graph: &Graph) -> impl Iterator<Item = (Cell, Cell)> {
        let movable = if self.zone.len() == 1 {
            graph.around_any(self.zone) & self.occupied
        } else {
            self.occupied
        };
        movable.into_iter().flat_map(move |from| {
            (graph.around(from) & self.zone)
                .into_iter()
                .map(move |to| (from, to))
        })
    }
}

/// How many sets of the same size have a smaller mask.
#[inline(always)]
pub(super) fn rank(set: CellSet) -> u64 {
    set.into_iter()
        .enumerate()
        .map(|(i, cell)| binomial(cell.index(), i + 1))
        .sum()
}

pub(super) fn unrank(mut rank: u64, cells: usize, size: usize) -> CellSet {
    let (mut set, mut left) = (CellSet::EMPTY, size);
    for cell in (0..cells).rev() {
        if left > 0 && binomial(cell, left) <= rank {
            rank -= binomial(cell, left);
            set |= CellSet::of(Cell::new(cell));
            left -= 1;
        }
    }
    set
}

/// Every set of `size` out of `cells`, by rank.
pub(super) fn subsets(cells: usize, size: usize) -> impl Iterator<Item = CellSet> {
    let next = |&CellSet(set): &CellSet| {
        // Carry the lowest run's top bit up one place, and drop the rest of the run to the bottom.
        let carried = set.wrapping_add(set & set.wrapping_neg());
        Some(CellSet(
            carried | ((set ^ carried) >> 2).checked_shr(set.trailing_zeros())?,
        ))
    };
    std::iter::successors(Some(CellSet::first(size)), next).take(binomial(cells, size) as usize)
}

/// Ranks sets of one size a byte at a time, for the inner loop of a search.
pub(crate) struct SubsetRanks {
    /// For each byte of the mask and each count of members below it, what its value adds.
    rows: Vec<[u32; 256]>,
    rows_per_byte: usize,
}

impl SubsetRanks {
    pub fn new(cells: usize, size: usize) -> Self {
        let row = |byte: usize, below: usize| {
            std::array::from_fn(|value| {
                let members = CellSet(value as u64).into_iter().zip(below + 1..=size);
                members
                    .map(|(bit, nth)| binomial(byte * 8 + bit.index(), nth))
                    .sum::<u64>() as u32
            })
        };
        let rows =
            (0..cells.div_ceil(8)).flat_map(|byte| (0..=size).map(move |below| row(byte, below)));
        Self {
            rows: rows.collect(),
            rows_per_byte: size + 1,
        }
    }

    #[inline(always)]
    pub fn rank(&self, CellSet(mut set): CellSet) -> u32 {
        let (mut rank, mut row, mut next_byte) = (0, 0, 0);
        while next_byte < self.rows.len() {
            rank += self.rows[row][usize::from(set as u8)];
            row += self.rows_per_byte + (set as u8).count_ones() as usize;
            next_byte += self.rows_per_byte;
            set >>= 8;
        }
        rank
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_rank_a_set_agrees() {
        for (cells, size) in [(5, 0), (5, 5), (9, 6), (17, 4), (64, 2), (64, 63), (64, 64)] {
            let by_bytes = SubsetRanks::new(cells, size);
            assert_eq!(subsets(cells, size).count() as u64, binomial(cells, size));
            for (number, set) in (0..).zip(subsets(cells, size)) {
                assert_eq!((rank(set), by_bytes.rank(set).into()), (number, number));
                assert_eq!(unrank(number, cells, size), set);
            }
        }
    }
}
