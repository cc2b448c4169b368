//! The sum of each piece's cost times its steps to the nearest cell where it may end.

use super::estimator::{Estimator, Known};
use crate::error::Result;
use crate::puzzle::{Cell, Cost, Goal, MAX_CELLS, Move, Piece, PieceSet, Position, Rules};
use crate::search::state::State;

const STRANDED: u32 = u32::MAX;

/// For each kind and cell, what that piece adds.
pub(crate) struct Manhattan(Vec<[u32; MAX_CELLS]>);

impl Manhattan {
    /// Counts only the `counted` pieces, so with none it is the zero heuristic. So it is too where a move
    /// is more than one step.
    pub fn new(goal: &Goal, counted: PieceSet) -> Self {
        let (graph, pieces) = (goal.graph(), goal.puzzle().roster());
        let mut rows = vec![[0; MAX_CELLS]; pieces.names().len()];
        let adds_up = goal.rules().are_additive();
        for piece in counted.iter().filter(|_| adds_up) {
            let ends = |template: &Position| match template.cells_of(piece) {
                fixed if fixed.len() < goal.inventory()[piece].into() => {
                    fixed | template.cells_of(Piece::ANY)
                }
                fixed => fixed,
            };
            let ends = goal.templates().iter().flat_map(ends).collect();
            let row = &mut rows[piece.kind()];
            row.fill(STRANDED);
            for (steps, ring) in (0..).zip(graph.rings(ends, goal.open_cells())) {
                for cell in ring {
                    row[cell.index()] = steps * pieces.cost(piece).get() as u32;
                }
            }
        }
        Self(rows)
    }

    pub fn of_all(goal: &Goal) -> Self {
        Self::new(goal, goal.kinds())
    }

    /// The sum, unless a piece is cut off from everywhere that it may end.
    pub fn total(&self, position: &Position) -> Option<u32> {
        let pieces = position.iter().filter(|(_, piece)| piece.is_piece());
        pieces.map(|(cell, piece)| self.part(piece, cell)).sum()
    }

    pub fn part(&self, piece: Piece, cell: Cell) -> Option<u32> {
        Some(self.0[piece.kind()][cell.index()]).filter(|&part| part != STRANDED)
    }

    /// What `step` adds to the sum.
    #[inline(always)]
    pub fn rise(&self, step: Move) -> i64 {
        let row = &self.0[step.piece().kind()];
        i64::from(row[step.to().index()]) - i64::from(row[step.from().index()])
    }
}

/// A cost that no route from `start` is below, in any metric and with no table. None proves that there is no route.
pub(crate) fn bound_at_sight(goal: &Goal, start: &Position) -> Result<Option<Cost>> {
    let unit = goal.least_cost().get().max(1);
    let in_moves = |total: u32| match goal.rules() {
        Rules::Lines => u64::from(total).div_ceil(unit * goal.graph().longest_push() as u64) * unit,
        _ => total.into(),
    };
    Ok(Manhattan::of_all(&goal.in_steps()?)
        .total(start)
        .map(in_moves)
        .map(Cost::new))
}

impl Estimator for &Manhattan {
    fn start(&mut self, position: &Position) -> Result<Option<Cost>> {
        Ok(self.total(position).map(|sum| Cost::new(sum.into())))
    }

    #[inline(always)]
    fn peek<S: State>(&self, parent: Known<'_, S>, step: Move) -> Result<Cost> {
        let before = parent.estimate.get();
        Ok(Cost::new(before.wrapping_add_signed(self.rise(step))))
    }
}
