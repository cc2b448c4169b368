//! What stands in each cell.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Cell, CellSet, Inventory, MAX_CELLS, Move, Piece};

/// An arrangement of a puzzle's pieces. It means something only with the [`Puzzle`](super::Puzzle) that read it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// Blank past `len`.
    cells: [Piece; MAX_CELLS],
    len: u8,
}

impl Position {
    pub(crate) fn blank(len: usize) -> Self {
        Self {
            cells: [Piece::BLANK; MAX_CELLS],
            len: len as u8,
        }
    }

    /// The first 64 of `pieces`, in reading order.
    pub(crate) fn of(pieces: impl IntoIterator<Item = Piece>) -> Self {
        let mut position = Self::blank(0);
        for (cell, piece) in position.cells.iter_mut().zip(pieces) {
            *cell = piece;
            position.len += 1;
        }
        position
    }

    #[inline(always)]
    pub(crate) fn at(&self, cell: Cell) -> Piece {
        self.cells[cell.index()]
    }

    pub(crate) fn put(&mut self, cell: Cell, piece: Piece) {
        self.cells[cell.index()] = piece;
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.cells[..usize::from(self.len)]
    }

    pub(crate) fn pieces_mut(&mut self) -> &mut [Piece] {
        &mut self.cells[..usize::from(self.len)]
    }

    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<Piece> {
        self.pieces().get(cell.index()).copied()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Cell, Piece)> {
        self.pieces()
            .iter()
            .enumerate()
            .map(|(i, &piece)| (Cell::new(i), piece))
    }

    pub(crate) fn cells_where(&self, test: impl Fn(Piece) -> bool) -> CellSet {
        CellSet(self.iter().fold(0, |set, (cell, piece)| {
            set | u64::from(test(piece)) << cell.index()
        }))
    }

    pub(crate) fn cells_of(&self, wanted: Piece) -> CellSet {
        self.cells_where(|piece| piece == wanted)
    }

    pub(crate) fn inventory(&self) -> Inventory {
        let mut inventory = Inventory::filled(0);
        self.pieces()
            .iter()
            .for_each(|&piece| inventory[piece] += 1);
        inventory
    }

    pub(crate) fn map(&self, change: impl Fn(Piece) -> Piece) -> Self {
        Self::of(self.pieces().iter().map(|&piece| change(piece)))
    }

    pub(crate) fn swapped(&self, a: Cell, b: Cell) -> Self {
        let mut next = *self;
        next.cells.swap(a.index(), b.index());
        next
    }

    /// The position after one of its [`moves`](super::Puzzle::moves).
    #[must_use]
    pub fn after(&self, step: Move) -> Self {
        self.swapped(step.from(), step.to())
    }

    pub(crate) fn after_all(&self, moves: &[Move]) -> Self {
        moves
            .iter()
            .fold(*self, |position, &step| position.after(step))
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&self.cells.map(Piece::code)[..self.len()]);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.pieces().iter().map(|piece| piece.code()))
            .finish()
    }
}
