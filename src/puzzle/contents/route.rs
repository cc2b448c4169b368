//! Moves and sequences of them.

use super::pieces::Piece;
use crate::puzzle::amounts::cost::Cost;
use crate::puzzle::geometry::cell::Cell;

/// One piece sliding along a link into a blank cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("Move {{ from: {:?}, to: {:?}, cost: {:?} }}", self.from(), self.to(), self.cost())]
// One word, so that searches keep it in a register: a byte each for the cells and the piece, then the cost.
pub struct Move(u64);

impl Move {
    #[inline(always)]
    pub(crate) fn new(from: Cell, to: Cell, piece: Piece, cost: Cost) -> Self {
        let cells = from.index() as u64 | (to.index() as u64) << 8;
        Self(cells | u64::from(piece.code()) << 16 | cost.get() << 32)
    }

    /// The cell that the piece leaves.
    #[inline]
    pub fn from(self) -> Cell {
        Cell::new(self.0 as usize)
    }

    /// The cell that the piece enters.
    #[inline]
    pub fn to(self) -> Cell {
        Cell::new((self.0 >> 8) as usize)
    }

    /// What moving this piece costs.
    #[inline]
    pub fn cost(self) -> Cost {
        Cost::new(self.0 >> 32)
    }

    /// The piece that moves.
    #[inline]
    pub fn piece(self) -> Piece {
        Piece::from_code((self.0 >> 16) as u8)
    }

    #[inline(always)]
    pub(crate) fn slide(self) -> Slide {
        Slide(self.0 as u32)
    }

    /// The move that undoes this one.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self::new(self.to(), self.from(), self.piece(), self.cost())
    }
}

/// A move without its cost, in half the room.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slide(u32);

impl Slide {
    #[inline(always)]
    pub fn piece(self) -> Piece {
        self.costing(Cost::ZERO).piece()
    }

    #[inline(always)]
    pub fn costing(self, cost: Cost) -> Move {
        Move(u64::from(self.0) | cost.get() << 32)
    }
}

/// Moves, one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Route(pub(crate) Vec<Move>);

impl Route {
    /// The route from node 0 to node `end`, given each node's parent and the move from there.
    pub(crate) fn traced(mut end: usize, mut link: impl FnMut(usize) -> (usize, Move)) -> Self {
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
