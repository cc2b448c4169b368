//! Bringing home a piece or two at a time, and leaving them there.
//!
//! By Wilson's theorem a few pieces can be brought anywhere on a board that mixes freely. So each
//! stage fills the farthest cells whose loss leaves such a board, and only the last can fail.

use std::cmp::Reverse;

use itertools::Itertools;

use super::herding::{Field, MOVES_A_STEP, Slide, Trail};
use crate::puzzle::{Cell, CellSet, MAX_CELLS, Piece, Position};

/// From this size down, the rest of the board is arranged in one stage.
const SMALL: usize = 7;
const MAX_AT_ONCE: usize = 3;

/// The puzzle as a permutation: one blank leads, and any others count as pieces that move for free.
struct Stages<'a, 'f, 'g> {
    trail: Trail<'a>,
    field: &'f mut Field<'g>,
    steps: Vec<[u8; MAX_CELLS]>,
    /// Where the content of each cell must end.
    ends: [Cell; MAX_CELLS],
    blank: Cell,
}

/// Meets as much of `template` as it can. Exchanging the ends of two pieces that may take each
/// other's gives the other parity; it is None if there are no such two.
pub(super) fn place_in_stages<'a>(
    trail: Trail<'a>,
    template: &Position,
    exchanges_ends: bool,
    field: &mut Field,
) -> Option<Trail<'a>> {
    let (start, open) = (trail.position, field.within);
    let steps = field.steps();
    let blank = (start.cells_of(Piece::BLANK) & open).lowest()?;
    let mut ends = nearest_ends(&start, template, open, &steps)?;
    if exchanges_ends {
        let suits = |a: Cell, b: Cell| template.at(ends[b.index()]).allows(start.at(a));
        let pieces = Vec::from_iter(open - CellSet::of(blank));
        let mut pairs = pieces.into_iter().array_combinations();
        let [a, b] = pairs.find(|&[a, b]| suits(a, b) && suits(b, a))?;
        ends.swap(a.index(), b.index());
    }
    Some(
        Stages {
            trail,
            field,
            steps,
            ends,
            blank,
        }
        .solve(),
    )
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
    let pairs = pairs.filter(|&(from, to)| template.at(to).allows(start.at(from)));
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

impl<'a> Stages<'a, '_, '_> {
    fn solve(mut self) -> Trail<'a> {
        let last = self.ends[self.blank.index()];
        while self.field.within.len() > SMALL
            && let Some(cells) = self.next_cells(self.field.within)
        {
            if self.fill(cells).is_none() {
                let path = self.field.path(self.blank, self.field.within - cells);
                path.into_iter()
                    .flatten()
                    .tuple_windows()
                    .for_each(|(to, from)| self.slide((from, to)));
            }
            self.field.within = self.field.within - cells;
        }
        self.fill(self.field.within - CellSet::of(last));
        self.trail
    }

    /// The farthest cell from the blank's end, with any that it would leave as dead ends.
    fn next_cells(&self, left: CellSet) -> Option<CellSet> {
        let last = self.ends[self.blank.index()];
        let with_dead_ends = |cell| {
            let mut rest = left - CellSet::of(cell);
            while let Some(end) = rest
                .into_iter()
                .find(|&it| (self.field.graph.around(it) & rest).len() < 2)
            {
                rest = rest - CellSet::of(end);
            }
            left - rest
        };
        let leaves_enough = |&cells: &CellSet| {
            cells.len() <= MAX_AT_ONCE
                && !cells.contains(last)
                && self
                    .field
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

    /// Brings their pieces to `cells`.
    fn fill(&mut self, cells: CellSet) -> Option<()> {
        let cells = Vec::from_iter(cells);
        let sources = cells.iter().map(|&cell| self.bound_for(cell));
        let followed = Vec::from_iter([self.blank].into_iter().chain(sources));
        let between = |a: Cell, b: Cell| u32::from(self.steps[a.index()][b.index()]);
        let estimate = |places: &[Cell]| {
            let astray = || places[1..].iter().zip(&cells).filter(|(at, end)| at != end);
            let approach = astray().map(|(&at, _)| between(places[0], at)).min();
            approach.unwrap_or(0)
                + MOVES_A_STEP * astray().map(|(&at, &end)| between(at, end)).sum::<u32>()
        };
        followed
            .iter()
            .all(|&it| self.field.within.contains(it))
            .then_some(())?;
        let slides = self.field.herd(&followed, 1, estimate)?;
        slides.into_iter().for_each(|slide| self.slide(slide));
        Some(())
    }

    fn slide(&mut self, (from, to): Slide) {
        self.blank = from;
        self.ends.swap(from.index(), to.index());
        self.trail.slide((from, to));
    }
}
