//! What a table of blocks asks of its index.

use std::ops::Range;

use crate::index::Rank;
use crate::puzzle::{BlockSpec, Cell, MAX_CELLS};

/// A numbering of some placements, which no move leads out of.
pub(crate) trait BlockIndex: Send + Sync + std::panic::RefUnwindSafe {
    fn spec(&self) -> &BlockSpec;

    fn entries(&self) -> u64;

    fn rank(&self, placement: &[Cell]) -> Option<Rank>;

    fn unrank(&self, rank: Rank) -> [Cell; MAX_CELLS];

    /// Those of `ranks` that meet the goal.
    fn goals(&self, ranks: Range<u64>) -> Vec<u64> {
        ranks
            .filter(|&rank| self.spec().is_goal(&self.unrank(Rank(rank))))
            .collect()
    }

    /// Adds where each move from each of `ranks` leads, with its cost. It is fastest if they ascend.
    fn neighbours(&self, ranks: &[u64], found: &mut Vec<(Rank, u16)>) {
        ranks
            .iter()
            .for_each(|&rank| plain_neighbours(self, Rank(rank), found));
    }
}

/// As [`BlockIndex::neighbours`], with every placement ranked afresh.
pub(crate) fn plain_neighbours(
    index: &(impl BlockIndex + ?Sized),
    rank: Rank,
    found: &mut Vec<(Rank, u16)>,
) {
    let (spec, placement) = (index.spec(), index.unrank(rank));
    spec.each_move(&placement, |block, to| {
        let mut next = placement;
        spec.make(&placement, block, to, &mut next);
        found.extend(
            index
                .rank(&next)
                .map(|rank| (rank, spec.kind_of(block).cost)),
        );
    });
}
