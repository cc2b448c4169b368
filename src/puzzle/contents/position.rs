//! What stands in each cell.

use std::hash::{Hash, Hasher};

use super::pieces::{Inventory, Piece};
use super::route::Move;
use crate::puzzle::geometry::cell::{Cell, CellSet, MAX_CELLS};

/// An arrangement of a puzzle's pieces. It means something only with the
/// [`Puzzle`](crate::Puzzle) that read it.
///
/// ```
/// let marbles = slidebase::Puzzle::built_in("marbles")?;
/// let position = marbles.position("RR_/BB_/GGX")?;
/// assert_eq!(marbles.piece_name(position.pieces()[3]), "B");
/// assert_eq!(position.pieces()[8], slidebase::board::Piece::BLOCKED);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, derive_more::Debug)]
#[debug("{:?}", &cells.map(Piece::code)[..self.len()])]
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

    /// What stands in `cell`.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> Piece {
        self.cells[cell.index()]
    }

    pub(crate) fn put(&mut self, cell: Cell, piece: Piece) {
        self.cells[cell.index()] = piece;
    }

    pub(crate) fn fill(&mut self, cells: CellSet, piece: Piece) {
        cells.into_iter().for_each(|cell| self.put(cell, piece));
    }

    /// Puts `pieces` into `cells`, in turn.
    pub(crate) fn deal(&mut self, cells: impl IntoIterator<Item = Cell>, pieces: &[Piece]) {
        for (cell, &piece) in cells.into_iter().zip(pieces) {
            self.put(cell, piece);
        }
    }

    /// What stands in each cell, in reading order.
    pub fn pieces(&self) -> &[Piece] {
        &self.cells[..usize::from(self.len)]
    }

    pub(crate) fn pieces_mut(&mut self) -> &mut [Piece] {
        &mut self.cells[..usize::from(self.len)]
    }

    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Cell, Piece)> {
        (0..).map(Cell::new).zip(self.pieces().iter().copied())
    }

    pub(crate) fn cells_where(&self, test: impl Fn(Piece) -> bool) -> CellSet {
        let bit = |(cell, piece): (Cell, Piece)| u64::from(test(piece)) << cell.index();
        CellSet(self.iter().map(bit).sum())
    }

    pub(crate) fn cells_of(&self, wanted: Piece) -> CellSet {
        self.cells_where(|piece| piece == wanted)
    }

    pub(crate) fn first_blank(&self) -> Cell {
        self.cells_of(Piece::BLANK).lowest().unwrap_or_default()
    }

    pub(crate) fn inventory(&self) -> Inventory {
        let mut inventory = Inventory::filled(0);
        self.iter().for_each(|(_, piece)| inventory[piece] += 1);
        inventory
    }

    pub(crate) fn map(&self, change: impl Fn(Piece) -> Piece) -> Self {
        Self::of(self.pieces().iter().map(|&piece| change(piece)))
    }

    /// What stands in `cells`, in that order.
    pub(crate) fn restricted_to(&self, cells: &[Cell]) -> Self {
        Self::of(cells.iter().map(|&cell| self.at(cell)))
    }

    /// The position after one of its [`moves`](crate::Puzzle::moves).
    #[must_use]
    pub fn after(&self, step: Move) -> Self {
        let mut next = *self;
        next.make(step);
        next
    }

    #[inline(always)]
    pub(crate) fn make(&mut self, step: Move) {
        if step.is_swap() {
            return self.cells.swap(step.from().index(), step.to().index());
        }
        if step.is_of_block() {
            return self.move_block(step);
        }
        step.swaps()
            .for_each(|(from, to)| self.put(to, self.at(from)));
        self.put(step.from(), Piece::BLANK);
    }

    #[inline(never)]
    fn move_block(&mut self, step: Move) {
        let block = self.cells_of(step.piece());
        self.fill(block, Piece::BLANK);
        self.fill(
            CellSet(block.0 >> step.from().index() << step.to().index()),
            step.piece(),
        );
    }

    /// The position after each of `moves` in turn.
    #[must_use]
    pub fn after_all(&self, moves: &[Move]) -> Self {
        moves.iter().fold(*self, |at, &step| at.after(step))
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&self.cells.map(Piece::code)[..self.len()]);
    }
}
