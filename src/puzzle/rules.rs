//! What a move is, and the one generator of moves that positions, searches and tables share.

use super::contents::route::Move;
use super::geometry::cell::{Cell, CellSet, MAX_CELLS};
use super::geometry::graph::Graph;

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rules {
    /// One piece goes along one link.
    Steps,
}

impl Rules {
    /// Whether no move serves two pieces, so that bounds for different pieces add up to a bound.
    pub fn are_additive(self) -> bool {
        self == Self::Steps
    }
}

/// The moves of one board, in the order that they are tried.
#[derive(Clone)]
pub(crate) struct MoveGenerator(Vec<LinkGroup>);

impl MoveGenerator {
    pub fn new(rules: Rules, links: &[(Cell, Cell)]) -> Self {
        match rules {
            Rules::Steps => Self(links.chunks(64).map(LinkGroup::new).collect()),
        }
    }

    /// With the links in reading order.
    pub fn on(rules: Rules, graph: &Graph) -> Self {
        let from = |cell| graph.around(cell).into_iter().map(move |to| (cell, to));
        Self::new(
            rules,
            &Vec::from_iter(graph.cells().into_iter().flat_map(from)),
        )
    }

    /// An inner loop is faster over each in turn.
    #[inline(always)]
    pub fn groups(&self) -> &[LinkGroup] {
        &self.0
    }

    /// See [`LinkGroup::slides`].
    pub fn slides(&self, blanks: CellSet, last: Move) -> impl Iterator<Item = (Cell, Cell)> {
        self.0.iter().flat_map(move |it| it.slides(blanks, last))
    }
}

/// Up to 64 directed links, so that a set of them is one word.
#[derive(Clone)]
pub(crate) struct LinkGroup {
    ends: [(Cell, Cell); 64],
    /// For each cell, the links that enter it and those that leave it.
    touching: [(u64, u64); MAX_CELLS],
}

impl LinkGroup {
    fn new(links: &[(Cell, Cell)]) -> Self {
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
