//! Some route, at once: bringing home a piece or two at a time, and leaving them there.
//!
//! By Wilson's theorem a few pieces can be brought anywhere on a board that mixes freely. So each
//! stage fills the farthest cells whose loss leaves such a board, and only the last can fail.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::puzzle::{Cell, CellSet, Goal, Graph, MAX_CELLS, Move, Piece, Position, Puzzle, Route};

/// The most cells that the last stage arranges: all that are left.
const MAX_LAST: usize = 12;
/// From this size down, the rest of the board is arranged in one stage.
const SMALL: usize = 7;
const MAX_AT_ONCE: usize = 3;
/// No stage on a grid comes near this.
const MAX_NODES: usize = 200_000;
/// About how many moves it takes to bring a piece one step, with the blank going round it.
const MOVES_A_STEP: u32 = 4;

/// The cells of the blank and of the pieces that a stage brings home.
type Places = [Cell; MAX_LAST];

/// The puzzle as a permutation: one blank leads, and any others count as pieces that move for free.
struct Stages<'a> {
    puzzle: &'a Puzzle,
    graph: &'a Graph,
    steps: &'a [[u8; MAX_CELLS]],
    position: Position,
    /// Where the content of each cell must end.
    ends: [Cell; MAX_CELLS],
    blank: Cell,
    route: Route,
}

/// None proves nothing, though on a grid of numbered tiles there is a route whenever one exists.
pub(crate) fn route_in_stages(goal: &Goal, start: &Position) -> Option<Route> {
    let (puzzle, open) = (goal.puzzle(), goal.open_cells());
    let graph = puzzle.board().graph();
    let steps = Vec::from_iter(puzzle.cells().map(|cell| graph.steps_from(cell, open)));
    let is_placed = |template: &Position| {
        template
            .iter()
            .filter(|&(cell, piece)| piece == Piece::ANY || piece == start.at(cell))
            .count()
    };
    let templates = goal
        .templates()
        .iter()
        .k_largest_by_key(2, |it| is_placed(it));
    let blank = start.cells_of(Piece::BLANK).lowest()?;
    let attempt = |ends| {
        Stages {
            puzzle,
            graph,
            steps: &steps,
            position: *start,
            ends,
            blank,
            route: Route::default(),
        }
        .solve(open)
    };
    let mut routes = templates.filter_map(|template| {
        let mut ends = nearest_ends(start, template, open, &steps)?;
        attempt(ends).or_else(|| {
            // Exchanging the ends of two that may take each other's gives the other parity.
            let suits = |a: Cell, b: Cell| {
                [Piece::ANY, start.at(a)].contains(&template.at(ends[b.index()]))
            };
            let pairs = (open - CellSet::of(blank)).into_iter().collect_vec();
            let [a, b] = pairs
                .into_iter()
                .array_combinations()
                .find(|&[a, b]| suits(a, b) && suits(b, a))?;
            ends.swap(a.index(), b.index());
            attempt(ends)
        })
    });
    routes
        .next()
        .and_then(|route| cut_at_goal(route, goal, start))
}

fn cut_at_goal(mut route: Route, goal: &Goal, start: &Position) -> Option<Route> {
    let mut position = *start;
    let arrival = route.0.iter().position(|&step| {
        position = position.after(step);
        goal.contains(&position)
    });
    route.0.truncate(arrival? + 1);
    Some(route)
}

/// Matches each cell's content with a cell where it may end, the nearest pairs first.
fn nearest_ends(
    start: &Position,
    template: &Position,
    open: CellSet,
    steps: &[[u8; MAX_CELLS]],
) -> Option<[Cell; MAX_CELLS]> {
    let (mut ends, mut waiting, mut free) = (std::array::from_fn(Cell::new), open, open);
    let pairs = open
        .into_iter()
        .flat_map(|from| open.into_iter().map(move |to| (from, to)));
    let pairs = pairs.filter(|&(from, to)| [Piece::ANY, start.at(from)].contains(&template.at(to)));
    for (from, to) in pairs.sorted_by_key(|&(from, to)| {
        (
            template.at(to) == Piece::ANY,
            steps[from.index()][to.index()],
        )
    }) {
        if waiting.contains(from) && free.contains(to) {
            ends[from.index()] = to;
            (waiting, free) = (waiting - CellSet::of(from), free - CellSet::of(to));
        }
    }
    waiting.is_empty().then_some(ends)
}

impl Stages<'_> {
    fn solve(mut self, mut left: CellSet) -> Option<Route> {
        while left.len() > SMALL
            && let Some(cells) = self.next_cells(left)
        {
            self.fill(cells, left)?;
            left = left - cells;
        }
        let pieces = left - CellSet::of(self.ends[self.blank.index()]);
        (left.len() <= MAX_LAST).then(|| self.fill(pieces, left))??;
        Some(self.route)
    }

    /// The farthest cell from the blank's end, with any that it would leave as dead ends.
    fn next_cells(&self, left: CellSet) -> Option<CellSet> {
        let last = self.ends[self.blank.index()];
        let with_dead_ends = |cell| {
            let mut rest = left - CellSet::of(cell);
            while let Some(end) = rest
                .into_iter()
                .find(|&it| (self.graph.around(it) & rest).len() < 2)
            {
                rest = rest - CellSet::of(end);
            }
            left - rest
        };
        let leaves_enough = |&cells: &CellSet| {
            cells.len() <= MAX_AT_ONCE
                && !cells.contains(last)
                && self
                    .graph
                    .restricted_to(&Vec::from_iter(left - cells))
                    .mixes_freely()
        };
        let order = |&cell: &Cell| {
            (
                Reverse(self.between(cell, last)),
                self.between(self.bound_for(cell), cell)
                    + self.between(self.bound_for(cell), self.blank) / 2,
            )
        };
        left.into_iter()
            .sorted_by_key(order)
            .map(with_dead_ends)
            .find(leaves_enough)
    }

    fn between(&self, a: Cell, b: Cell) -> u32 {
        self.steps[a.index()][b.index()].into()
    }

    /// The cell whose content must end in `end`.
    fn bound_for(&self, end: Cell) -> Cell {
        Cell::new(self.ends.iter().position(|&it| it == end).unwrap_or(0))
    }

    /// Brings their pieces to `cells` by a greedy A*, moving only `within`.
    fn fill(&mut self, cells: CellSet, within: CellSet) -> Option<()> {
        let (cells, mut first) = (Vec::from_iter(cells), [self.blank; MAX_LAST]);
        for (place, &cell) in first[1..].iter_mut().zip(&cells) {
            *place = self.bound_for(cell);
        }
        let estimate = |places: &Places| {
            let astray = || places[1..].iter().zip(&cells).filter(|(at, end)| at != end);
            let approach = astray().map(|(&at, _)| self.between(places[0], at)).min();
            approach.unwrap_or(0)
                + MOVES_A_STEP
                    * astray()
                        .map(|(&at, &end)| self.between(at, end))
                        .sum::<u32>()
        };
        let (mut nodes, mut seen) = (vec![(first, 0, 0)], FxHashSet::from_iter([first]));
        let mut open = BinaryHeap::from([Reverse((estimate(&first), 0))]);
        let mut end = loop {
            let Reverse((total, node)) = open.pop().filter(|_| nodes.len() < MAX_NODES)?;
            let (places, _, moves) = nodes[node];
            if total == moves {
                break node;
            }
            for from in self.graph.around(places[0]) & within {
                let mut next = places;
                next[1..=cells.len()]
                    .iter_mut()
                    .filter(|it| **it == from)
                    .for_each(|it| *it = places[0]);
                next[0] = from;
                if seen.insert(next) {
                    open.push(Reverse((moves + 1 + estimate(&next), nodes.len())));
                    nodes.push((next, node, moves + 1));
                }
            }
        };
        let mut path = Vec::new();
        while end != 0 {
            path.push(nodes[end].0[0]);
            end = nodes[end].1;
        }
        path.into_iter().rev().for_each(|from| self.slide(from));
        Some(())
    }

    fn slide(&mut self, from: Cell) {
        let (piece, to) = (
            self.position.at(from),
            std::mem::replace(&mut self.blank, from),
        );
        let step = Move::new(from, to, piece, self.puzzle.piece_cost(piece));
        self.ends.swap(from.index(), to.index());
        self.position = self.position.after(step);
        if piece.is_piece()
            && self
                .route
                .0
                .pop_if(|last| *last == step.reversed())
                .is_none()
        {
            self.route.0.push(step);
        }
    }
}
