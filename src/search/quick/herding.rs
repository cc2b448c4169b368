//! Moving a few pieces where they are wanted, with no regard for the others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::puzzle::{Cell, CellSet, Graph, MAX_CELLS, Move, Position, Puzzle, Route};

/// The most blanks and pieces that one search follows.
pub(super) const MAX_FOLLOWED: usize = 12;
/// No search on a grid comes near this.
const MAX_NODES: usize = 200_000;
/// About how many moves it takes to bring a piece one step, with the blank going round it.
pub(super) const MOVES_A_STEP: u32 = 4;

/// What is in the first cell goes to the second, which is blank. It may be a blank itself.
pub(super) type Slide = (Cell, Cell);

/// A position, and the route that has led to it.
#[derive(Clone)]
pub(super) struct Trail<'a> {
    pub puzzle: &'a Puzzle,
    pub position: Position,
    pub route: Route,
}

impl<'a> Trail<'a> {
    pub fn new(puzzle: &'a Puzzle, start: &Position) -> Self {
        let (position, route) = (*start, Route::default());
        Self {
            puzzle,
            position,
            route,
        }
    }

    /// The cells `within` that do not meet `template`.
    pub fn astray(&self, template: &Position, within: CellSet) -> CellSet {
        let is_astray = |&cell: &Cell| !template.at(cell).allows(self.position.at(cell));
        within.into_iter().filter(is_astray).collect()
    }

    pub fn slide(&mut self, (from, to): Slide) {
        let piece = self.position.at(from);
        let step = Move::new(from, to, piece, self.puzzle.piece_cost(piece));
        self.position = self.position.after(step);
        let is_undone = |last: &mut Move| *last == step.reversed();
        if piece.is_piece() && self.route.0.pop_if(is_undone).is_none() {
            self.route.0.push(step);
        }
    }
}

/// A graph's cells that are in use, and the nodes that searches on them may still take.
pub(super) struct Field<'a> {
    pub graph: &'a Graph,
    pub within: CellSet,
    pub nodes_left: usize,
}

impl Field<'_> {
    /// The steps from each cell to each.
    pub fn steps(&self) -> Vec<[u8; MAX_CELLS]> {
        let from = |cell| self.graph.steps_from(CellSet::of(cell), self.within);
        self.graph.cells().into_iter().map(from).collect()
    }

    /// The cells from `from` to the nearest of `ends`, both included.
    pub fn path(&self, from: Cell, ends: CellSet) -> Option<Vec<Cell>> {
        let rings = Vec::from_iter(self.graph.rings(ends, self.within));
        let mut path = vec![from];
        for &ring in rings[..rings.iter().position(|it| it.contains(from))?]
            .iter()
            .rev()
        {
            path.extend((self.graph.around(path[path.len() - 1]) & ring).lowest());
        }
        Some(path)
    }

    /// Slides by A* until `estimate` is 0 for the cells of what is `followed`, of which the first
    /// few are `blanks`.
    pub fn herd(
        &mut self,
        followed: &[Cell],
        blanks: usize,
        estimate: impl Fn(&[Cell]) -> u32,
    ) -> Option<Vec<Slide>> {
        let (len, mut first) = (followed.len(), [Cell::default(); MAX_FOLLOWED]);
        first.get_mut(..len)?.copy_from_slice(followed);
        let mut nodes = vec![(first, 0, 0, Slide::default())];
        let mut seen = FxHashSet::from_iter([first]);
        let mut open = BinaryHeap::from([Reverse((estimate(followed), 0))]);
        let found = loop {
            let has_room = nodes.len() < MAX_NODES.min(self.nodes_left);
            let Some(Reverse((total, node))) = open.pop().filter(|_| has_room) else {
                break None;
            };
            let (places, _, moves, _) = nodes[node];
            if total == moves {
                break Some(node);
            }
            let full = self.within - places[..blanks].iter().copied().collect();
            for (blank, &to) in places[..blanks].iter().enumerate() {
                for from in self.graph.around(to) & full {
                    let mut next = places;
                    next[blanks..len]
                        .iter_mut()
                        .filter(|it| **it == from)
                        .for_each(|it| *it = to);
                    next[blank] = from;
                    next[..blanks].sort_unstable();
                    if seen.insert(next) {
                        open.push(Reverse((moves + 1 + estimate(&next[..len]), nodes.len())));
                        nodes.push((next, node, moves + 1, (from, to)));
                    }
                }
            }
        };
        self.nodes_left = self.nodes_left.saturating_sub(nodes.len());
        let parents = std::iter::successors(Some(found?), |&it| Some(nodes[it].1));
        let mut slides = Vec::from_iter(parents.take_while(|&it| it != 0).map(|it| nodes[it].3));
        slides.reverse();
        Some(slides)
    }
}
