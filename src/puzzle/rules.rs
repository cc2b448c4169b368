//! What a move is, and the one generator of moves that positions, searches and tables share.

use super::amounts::cost::Cost;
use super::blocks::rules::BlockRules;
use super::contents::pieces::{Piece, PieceMap};
use super::contents::position::Position;
use super::contents::route::Move;
use super::geometry::cell::{Cell, CellSet, MAX_CELLS};
use super::geometry::graph::Graph;
use super::metric::Metric;

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rules {
    /// One piece goes along one link.
    Steps,
    /// Any number of tiles in one of the graph's lines go one cell towards the blank.
    Lines,
    /// A piece of any connected shape goes as far as its metric lets it.
    Blocks(BlockRules),
}

impl Rules {
    /// Whether every move is one step of one piece, so that bounds for different pieces add up to a bound.
    pub fn are_additive(self) -> bool {
        self == Self::Steps
    }

    pub fn metric(self) -> Metric {
        match self {
            Self::Steps => Metric::Step,
            Self::Lines => Metric::MultiTile,
            Self::Blocks(rules) => rules.metric,
        }
    }

    #[inline(always)]
    pub fn blocks(self) -> Option<BlockRules> {
        match self {
            Self::Blocks(rules) => Some(rules),
            _ => None,
        }
    }
}

/// The moves of one board, in the order that they are tried.
#[derive(Clone)]
pub(crate) enum MoveGenerator {
    Steps(Links),
    /// For each cell, the pushes into it.
    Lines(Vec<Vec<Ray>>),
    Blocks(BlockRules),
}

/// The tiles that may be pushed into a cell from one side.
#[derive(Clone)]
pub(crate) struct Ray {
    /// The nearest first.
    steps: Vec<(Cell, Cell)>,
    /// Both sides.
    line: CellSet,
}

impl MoveGenerator {
    /// `links` are some of the graph's.
    pub fn new(rules: Rules, graph: &Graph, links: &[(Cell, Cell)]) -> Self {
        let ray = |&(from, to): &(Cell, Cell)| Ray {
            steps: graph.ray(from, to).collect(),
            line: graph.line_through(from, to),
        };
        let into = |cell| {
            links
                .iter()
                .filter(|link| link.1 == cell)
                .map(ray)
                .collect()
        };
        match rules {
            Rules::Steps => Self::Steps(Links::new(links)),
            Rules::Blocks(rules) => Self::Blocks(rules),
            Rules::Lines => Self::Lines(graph.cells().into_iter().map(into).collect()),
        }
    }

    /// No position has more moves than this.
    #[inline(always)]
    pub fn most_moves(&self) -> usize {
        match self {
            Self::Steps(links) => links.0.len() * 32,
            Self::Lines(rays) => rays.len(),
            Self::Blocks(rules) => (rules.width * rules.height).pow(2) / 4,
        }
    }

    /// Visits each move in order, but for those that undo `last` or belong with it. The default move bars none.
    #[inline(always)]
    pub fn each<E>(
        &self,
        piece_at: impl Fn(Cell) -> Piece,
        blanks: CellSet,
        last: Move,
        costs: &PieceMap<Cost>,
        mut visit: impl FnMut(Move) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Steps(links) => {
                // An inner loop is faster over each group in turn.
                for group in &links.0 {
                    for (from, to) in group.slides(blanks, last) {
                        let piece = piece_at(from);
                        visit(Move::new(from, to, piece, costs[piece]))?;
                    }
                }
            }
            Self::Blocks(rules) => {
                let position =
                    Position::of((0..rules.width * rules.height).map(Cell::new).map(piece_at));
                for step in rules.moves(&position, last, costs) {
                    visit(step)?;
                }
            }
            Self::Lines(rays) => {
                let rays = blanks
                    .into_iter()
                    .filter_map(|blank| rays.get(blank.index()))
                    .flatten();
                for ray in
                    rays.filter(|ray| last == Move::default() || !ray.line.contains(last.to()))
                {
                    let nearest = piece_at(ray.steps[0].0);
                    for (pushed, &(from, to)) in ray.steps.iter().enumerate() {
                        let piece = piece_at(from);
                        if !piece.is_piece() {
                            break;
                        }
                        visit(Move::new(from, to, piece, costs[piece]).pushing(pushed, nearest))?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Directed links, in the order that they are tried.
#[derive(Clone)]
pub(crate) struct Links(Vec<LinkGroup>);

impl Links {
    fn new(links: &[(Cell, Cell)]) -> Self {
        Self(links.chunks(64).map(LinkGroup::new).collect())
    }

    /// In reading order.
    pub fn of(graph: &Graph) -> Self {
        let from = |cell| graph.around(cell).into_iter().map(move |to| (cell, to));
        Self::new(&Vec::from_iter(graph.cells().into_iter().flat_map(from)))
    }

    /// Those from any other cell into one of `blanks`.
    pub fn slides(&self, blanks: CellSet) -> impl Iterator<Item = (Cell, Cell)> {
        self.0
            .iter()
            .flat_map(move |it| it.slides(blanks, Move::default()))
    }
}

/// Up to 64 directed links, so that a set of them is one word.
#[derive(Clone)]
struct LinkGroup {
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
    fn slides(&self, blanks: CellSet, last: Move) -> impl Iterator<Item = (Cell, Cell)> + use<'_> {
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
