//! Which cells hold pieces, ranked by the value of their bit mask.

use crate::puzzle::{Cell, CellSet, binomial};

/// The occupied cells, and the free cells that a piece may move into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Constructor)]
pub(crate) struct Shape {
    pub occupied: CellSet,
    pub zone: CellSet,
}

/// How many sets of the same size have a smaller mask.
#[inline(always)]
pub(crate) fn rank(set: CellSet) -> u64 {
    rank_among(set, 0)
}

/// What the members of `set` add to a rank if `below` other members come before them.
#[inline(always)]
fn rank_among(set: CellSet, below: usize) -> u64 {
    let members = set.into_iter().zip(below + 1..);
    members.map(|(cell, nth)| binomial(cell.index(), nth)).sum()
}

pub(crate) fn unrank(mut rank: u64, cells: usize, size: usize) -> CellSet {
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
pub(crate) fn subsets(cells: usize, size: usize) -> impl Iterator<Item = CellSet> {
    let next = |&CellSet(set): &CellSet| {
        // Carry the lowest run's top bit up one place, and drop the rest of the run to the bottom.
        let carried = set.wrapping_add(set & set.wrapping_neg());
        let dropped = ((set ^ carried) >> 2).checked_shr(set.trailing_zeros())?;
        Some(CellSet(carried | dropped))
    };
    std::iter::successors(Some(CellSet::first(size)), next).take(binomial(cells, size) as usize)
}

/// Ranks sets of one size with two lookups, for the inner loop of a search.
pub(crate) struct SubsetRanks {
    /// What the low cells add, and what the high ones do. None if they would not stay cached.
    halves: Option<Box<Halves>>,
}

const HALF_CELLS: usize = 14;

pub(crate) struct Halves {
    parts: [[u32; 1 << HALF_CELLS]; 2],
    low_cells: u32,
}

impl Halves {
    #[inline(always)]
    pub fn rank(&self, set: u32) -> u32 {
        let (low, high) = (set & ((1 << self.low_cells) - 1), set >> self.low_cells);
        self.parts[0][low as usize % (1 << HALF_CELLS)]
            + self.parts[1][high as usize % (1 << HALF_CELLS)]
    }
}

impl SubsetRanks {
    pub fn new(cells: usize, size: usize) -> Self {
        let low_cells = cells.div_ceil(2);
        let tabulate = || {
            let mut halves = Box::new(Halves {
                parts: [[0; 1 << HALF_CELLS]; 2],
                low_cells: low_cells as u32,
            });
            for mask in 0..1 << low_cells {
                // The set's size tells how many members lie below the high cells.
                let below = size.saturating_sub(CellSet(mask).len());
                halves.parts[0][mask as usize] = rank(CellSet(mask)) as u32;
                halves.parts[1][mask as usize] =
                    rank_among(CellSet(mask << low_cells), below) as u32;
            }
            halves
        };
        Self {
            halves: (low_cells <= HALF_CELLS).then(tabulate),
        }
    }

    pub fn halves(&self) -> Option<&Halves> {
        self.halves.as_deref()
    }

    #[inline(always)]
    pub fn rank(&self, set: CellSet) -> u32 {
        match &self.halves {
            Some(halves) => halves.rank(set.0 as u32),
            None => rank(set) as u32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_rank_a_set_agrees() {
        for (cells, size) in [(5, 0), (5, 5), (9, 6), (17, 4), (64, 2), (64, 63), (64, 64)] {
            let by_halves = SubsetRanks::new(cells, size);
            assert_eq!(subsets(cells, size).count() as u64, binomial(cells, size));
            for (number, set) in (0..).zip(subsets(cells, size)) {
                assert_eq!((rank(set), by_halves.rank(set).into()), (number, number));
                assert_eq!(unrank(number, cells, size), set);
            }
        }
    }
}
