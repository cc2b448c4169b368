//! Moves and sequences of them.

use super::{Cell, Cost, Piece};

/// One piece sliding along a link into a blank cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Move {
    from: Cell,
    to: Cell,
    piece: Piece,
    cost: u16,
}

impl Move {
    pub(crate) fn new(from: Cell, to: Cell, piece: Piece, cost: Cost) -> Self {
        Self {
            from,
            to,
            piece,
            cost: cost.get() as u16,
        }
    }

    /// The cell that the piece leaves.
    pub fn from(self) -> Cell {
        self.from
    }

    /// The cell that the piece enters.
    pub fn to(self) -> Cell {
        self.to
    }

    /// What moving this piece costs.
    pub fn cost(self) -> Cost {
        Cost::new(self.cost.into())
    }

    pub(crate) fn piece(self) -> Piece {
        self.piece
    }

    pub(crate) fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            ..self
        }
    }
}

/// Moves that lead from a position to a goal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Route(pub(crate) Vec<Move>);

impl Route {
    /// The route from node 0 to node `end`, given each node's parent and the move from there.
    pub(crate) fn traced(mut end: usize, link: impl Fn(usize) -> (usize, Move)) -> Self {
        let mut moves = Vec::new();
        while end != 0 {
            let (parent, step) = link(end);
            moves.push(step);
            end = parent;
        }
        moves.reverse();
        Self(moves)
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> Cost {
        self.0.iter().map(|step| step.cost()).sum()
    }
}
