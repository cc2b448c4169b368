//! The move generator: which links lead into a blank, in the order that moves are tried.

use super::contents::route::Move;
use super::geometry::cell::{Cell, CellSet, MAX_CELLS};

/// Up to 64 directed links, so that a set of them is one word.
#[derive(Clone)]
pub(crate) struct LinkGroup {
    ends: [(Cell, Cell); 64],
    /// For each cell, the links that enter it and those that leave it.
    touching: [(u64, u64); MAX_CELLS],
}

impl LinkGroup {
    pub fn all(links: &[(Cell, Cell)]) -> Vec<Self> {
        let group = |links: &[(Cell, Cell)]| {
            let mut group = Self {
                ends: [Default::default(); 64],
                touching: [(0, 0); MAX_CELLS],
            };
            for (number, &(from, to)) in links.iter().enumerate() {
                group.ends[number] = (from, to);
                group.touching[to.index()].0 |= 1 << number;
                group.touching[from.index()].1 |= 1 << number;
            }
            group
        };
        links.chunks(64).map(group).collect()
    }

    /// The links from any other cell into one of `blanks`, but for the one that undoes `last`.
    /// The default move undoes none.
    #[inline(always)]
    pub fn slides(
        &self,
        blanks: CellSet,
        last: Move,
    ) -> impl Iterator<Item = (Cell, Cell)> + use<'_> {
        let mut barred = self.touching[last.from().index()].0 & self.touching[last.to().index()].1;
        let mut into_blank = 0;
        for blank in blanks {
            into_blank |= self.touching[blank.index()].0;
            barred |= self.touching[blank.index()].1;
        }
        let links = CellSet(into_blank & !barred).into_iter();
        links.map(|link| self.ends[link.index()])
    }
}
