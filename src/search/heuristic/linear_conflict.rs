//! Manhattan distance with linear conflicts (Hansson, Mayer and Yung, 1992).
//!
//! Of the tiles that are in their own row, those that stay in it keep their order. So all but an ascending
//! sequence of them must leave it and come back, in two moves that Manhattan distance does not count.

use itertools::Itertools;

use crate::error::{Result, reject};
use crate::puzzle::{Cell, CellSet, Goal, MAX_CELLS, Move, Piece, PieceMap, Position, Rules};

pub(crate) struct LinearConflict {
    /// For each kind and cell, what that piece adds as if there were no walls.
    parts: Vec<[u32; MAX_CELLS]>,
    /// Of the pieces that the goal places.
    homes: PieceMap<Option<Cell>>,
    costs: PieceMap<u32>,
    lines: Vec<CellSet>,
    /// For each piece, the lines that have its home.
    own_lines: PieceMap<[CellSet; 2]>,
}

impl LinearConflict {
    pub fn check(goal: &Goal) -> Result<()> {
        let is_grid = goal.puzzle().grid().is_some_and(|grid| !grid.wraps());
        if !(is_grid && goal.rules() == Rules::Steps && goal.inventory().is_permutation()) {
            reject!(
                "linear conflict needs single steps on a grid that does not wrap, with one blank and pieces that all differ; use another heuristic"
            );
        }
        Ok(())
    }

    pub fn new(goal: &Goal) -> Self {
        let (puzzle, templates) = (goal.puzzle(), goal.templates());
        let home = |piece: Piece| {
            templates
                .iter()
                .map(|it| it.cells_of(piece).lowest())
                .all_equal_value()
                .ok()?
        };
        let homes = PieceMap::from_fn(|piece| piece.is_piece().then(|| home(piece)).flatten());
        let costs = PieceMap::from_fn(|piece| puzzle.piece_cost(piece).get() as u32);
        let place = |cell: Cell| puzzle.grid().map_or([0; 3], |grid| grid.coordinates(cell));
        let steps = |from: Cell, to: Cell| {
            (0..3)
                .map(|axis| place(from)[axis].abs_diff(place(to)[axis]) as u32)
                .sum::<u32>()
        };
        let part = |piece| {
            std::array::from_fn(|cell| {
                homes[piece].map_or(0, |home| costs[piece] * steps(Cell::new(cell), home))
            })
        };
        // With layers, one step could take a tile out of its row and its column at once, so only rows count.
        let is_row = |line: &CellSet| line.into_iter().map(|cell| place(cell)[0]).all_unique();
        let counts = |line: &CellSet| {
            line.len() > 1 && (is_row(line) || puzzle.grid().is_some_and(|grid| grid.is_flat()))
        };
        let lines = Vec::from_iter(
            puzzle
                .grid()
                .iter()
                .flat_map(|grid| grid.lines())
                .filter(counts),
        );
        let own_lines = PieceMap::from_fn(|piece| {
            let mut own = lines
                .iter()
                .copied()
                .filter(|line| homes[piece].is_some_and(|home| line.contains(home)));
            [(); 2].map(|()| own.next().unwrap_or_default())
        });
        Self {
            parts: puzzle.pieces().map(part).collect(),
            homes,
            costs,
            lines,
            own_lines,
        }
    }

    pub fn total(&self, position: &Position) -> u64 {
        let parts = position
            .iter()
            .filter(|it| it.1.is_piece())
            .map(|(cell, piece)| self.parts[piece.kind()][cell.index()]);
        let detours = self
            .lines
            .iter()
            .map(|&line| self.detours(line, |cell| position.at(cell)));
        parts.chain(detours).map(u64::from).sum()
    }

    /// What `step` adds. `piece_at` may show the board before or after it.
    #[inline(always)]
    pub fn rise(&self, step: Move, piece_at: impl Fn(Cell) -> Piece) -> i64 {
        let (piece, parts) = (step.piece(), &self.parts[step.piece().kind()]);
        let mut rise = i64::from(parts[step.to().index()]) - i64::from(parts[step.from().index()]);
        for line in self.own_lines[piece]
            .into_iter()
            .filter(|it| it.contains(step.from()) != it.contains(step.to()))
        {
            let (own, sign) = if line.contains(step.to()) {
                (step.to(), 1)
            } else {
                (step.from(), -1)
            };
            let [with, without] = [piece, Piece::BLANK]
                .map(|it| self.detours(line, |cell| if cell == own { it } else { piece_at(cell) }));
            rise += sign * i64::from(with - without);
        }
        rise
    }

    /// Two moves for each tile of the cheapest set that must leave `line`.
    #[inline(always)]
    fn detours(&self, line: CellSet, piece_at: impl Fn(Cell) -> Piece) -> u32 {
        // By the home of its last tile, the most that an ascending sequence costs.
        let (mut kept, mut seen, mut all, mut most) = ([0; MAX_CELLS], CellSet::EMPTY, 0, 0);
        for piece in line.into_iter().map(piece_at) {
            if let Some(home) = self.homes[piece].filter(|&home| line.contains(home)) {
                let earlier = (seen & CellSet::first(home.index()))
                    .into_iter()
                    .map(|it| kept[it.index()]);
                kept[home.index()] = self.costs[piece] + earlier.fold(0, u32::max);
                (seen, all, most) = (
                    seen | CellSet::of(home),
                    all + self.costs[piece],
                    most.max(kept[home.index()]),
                );
            }
        }
        2 * (all - most)
    }
}
