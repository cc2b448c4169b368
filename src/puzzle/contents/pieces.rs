//! What can stand in a cell, and sets and counts of those.

use std::ops::{Index, IndexMut};

use crate::puzzle::geometry::cell::{CellSet, MAX_CELLS};

/// The content of a cell: a kind of piece (alike pieces share one), or a mark.
/// Its [`Puzzle`](crate::Puzzle) knows its name and its cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(u8);

impl Piece {
    /// An empty cell.
    pub const BLANK: Self = Self(0);
    /// A cell that nothing may enter.
    pub const BLOCKED: Self = Self(MAX_CELLS as u8 + 1);
    /// In the goal of a zero-aware pattern: no piece of the pattern, and not the blank.
    pub(crate) const OTHER: Self = Self(MAX_CELLS as u8 + 2);
    /// In a goal: any piece or a blank.
    pub const ANY: Self = Self(MAX_CELLS as u8 + 3);
    const CODES: usize = MAX_CELLS + 4;

    pub(crate) const fn of_kind(kind: usize) -> Self {
        Self(kind as u8 + 1)
    }

    pub(crate) fn from_code(code: u8) -> Self {
        Self(code.min(Self::ANY.0))
    }

    pub(crate) const fn code(self) -> u8 {
        self.0
    }

    /// The kind's number from 0. Marks give a number past every kind.
    pub(crate) const fn kind(self) -> usize {
        self.0.wrapping_sub(1) as usize
    }

    /// Whether it can move: whether it is none of the marks.
    pub const fn is_piece(self) -> bool {
        self.kind() < MAX_CELLS
    }

    /// Whether `content` may stand where a goal has this.
    pub(crate) fn allows(self, content: Self) -> bool {
        self == Self::ANY || self == content
    }
}

/// A value for each kind of piece and each mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PieceMap<T>([T; Piece::CODES]);

impl<T: Copy> PieceMap<T> {
    pub fn filled(value: T) -> Self {
        Self([value; Piece::CODES])
    }

    pub fn from_fn(mut value: impl FnMut(Piece) -> T) -> Self {
        Self(std::array::from_fn(|code| value(Piece(code as u8))))
    }
}

impl<T> Index<Piece> for PieceMap<T> {
    type Output = T;

    fn index(&self, piece: Piece) -> &T {
        &self.0[usize::from(piece.0)]
    }
}

impl<T> IndexMut<Piece> for PieceMap<T> {
    fn index_mut(&mut self, piece: Piece) -> &mut T {
        &mut self.0[usize::from(piece.0)]
    }
}

/// How many cells hold each kind of piece and each mark.
pub(crate) type Inventory = PieceMap<u8>;

impl Inventory {
    /// The kinds that occur at least once.
    pub fn kinds(&self) -> PieceSet {
        let all = (0..MAX_CELLS).map(Piece::of_kind);
        all.filter(|&piece| self[piece] > 0).collect()
    }

    /// Every piece, repeats included, in order.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let alike = |piece| std::iter::repeat_n(piece, self[piece].into());
        self.kinds().iter().flat_map(alike)
    }

    /// Whether there is one blank and no two pieces are alike.
    pub fn is_permutation(&self) -> bool {
        self.blanks() == 1 && self.0[1..=MAX_CELLS].iter().all(|&count| count <= 1)
    }

    pub fn blanks(&self) -> usize {
        self[Piece::BLANK].into()
    }
}

/// Tells, by adding up one word, whether some cells have a given inventory.
///
/// Each kind and mark has a field just wide enough for its count. Overflowing a field takes more
/// cells than the carry replaces, so only the same inventory gives the same sum from as many cells.
pub(crate) struct InventoryCheck {
    /// Where each field starts; past the word, for what should be absent.
    shifts: PieceMap<u8>,
    sum: u64,
    cells: usize,
}

impl InventoryCheck {
    pub fn new(inventory: &Inventory) -> Self {
        let (mut next, mut sum, mut cells) = (0, 0, 0);
        let shifts = PieceMap::from_fn(|piece| {
            let Some(width) = inventory[piece].checked_ilog2() else {
                return u8::MAX;
            };
            sum |= u64::from(inventory[piece]) << next;
            cells += usize::from(inventory[piece]);
            let after = next + width as u8 + 1;
            std::mem::replace(&mut next, after)
        });
        Self { shifts, sum, cells }
    }

    #[inline(always)]
    pub fn matches(&self, pieces: &[Piece]) -> bool {
        let add = |sum: u64, &piece: &Piece| {
            sum.wrapping_add(1_u64.unbounded_shl(self.shifts[piece].into()))
        };
        pieces.len() == self.cells && pieces.iter().fold(0, add) == self.sum
    }
}

/// A set of kinds of piece, such as a pattern. Collect one from [`Piece`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceSet(pub(crate) u64);

/// Patterns that share no piece, so that their costs add up. See [`Request`](crate::Request).
pub type Partition = Vec<PieceSet>;

impl PieceSet {
    /// Whether `piece` is in the set.
    pub fn contains(self, piece: Piece) -> bool {
        piece.is_piece() && self.0 >> piece.kind() & 1 == 1
    }

    /// The set with `piece` added. Marks are ignored.
    pub(crate) fn with(self, piece: Piece) -> Self {
        Self(self.0 | 1_u64.unbounded_shl(piece.kind() as u32))
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// The pieces, in order.
    pub fn iter(self) -> impl Iterator<Item = Piece> {
        let bits = CellSet(self.0).into_iter();
        bits.map(|bit| Piece::of_kind(bit.index()))
    }
}

impl FromIterator<Piece> for PieceSet {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        pieces.into_iter().fold(Self::default(), Self::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Position;

    #[test]
    fn a_check_matches_exactly_the_same_inventory() {
        let board = |number: u32| {
            Position::of((0..5).map(|cell| Piece::from_code((number >> (2 * cell) & 3) as u8)))
        };
        for wanted in (0..1024).map(|number| board(number).inventory()) {
            let inventory_check = InventoryCheck::new(&wanted);
            for found in (0..1024).map(board) {
                let is_same = found.inventory() == wanted;
                assert_eq!(inventory_check.matches(found.pieces()), is_same);
            }
        }
    }
}
