//! Cells, and sets of them in one machine word.

use std::ops::{BitOr as _, Sub};

use derive_more::{BitAnd, BitOr, BitOrAssign};

pub(crate) const MAX_CELLS: usize = 64;

/// A place on the board. [`Puzzle::cells`](crate::Puzzle::cells) lists them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    /// The cell's number in reading order, from 0.
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but lets the compiler drop bounds checks.
        self.0 as usize % MAX_CELLS
    }
}

/// For each of `cells`, its place in that list.
pub(crate) fn places_in(cells: &[Cell]) -> [Cell; MAX_CELLS] {
    let mut places = [Cell::default(); MAX_CELLS];
    for (place, cell) in cells.iter().enumerate() {
        places[cell.index()] = Cell::new(place);
    }
    places
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, BitAnd, BitOr, BitOrAssign)]
pub(crate) struct CellSet(pub u64);

impl CellSet {
    pub const EMPTY: Self = Self(0);

    /// Cells `0..count`.
    pub fn first(count: usize) -> Self {
        Self(u64::MAX.unbounded_shr((MAX_CELLS - count) as u32))
    }

    pub fn of(cell: Cell) -> Self {
        Self(1 << cell.index())
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn lowest(self) -> Option<Cell> {
        self.into_iter().next()
    }

    /// How many members come before `cell`: a piece's place in the order.
    #[inline(always)]
    pub fn place_of(self, cell: Cell) -> usize {
        (self.0 & ((1 << cell.index()) - 1)).count_ones() as usize
    }

    /// The set once its member `from` has moved to `to`.
    pub fn moved(self, from: Cell, to: Cell) -> Self {
        Self(self.0 ^ Self::of(from).0 ^ Self::of(to).0)
    }
}

pub(crate) struct Members(u64);

impl Iterator for Members {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let lowest = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(Cell(lowest as u8))
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Members;

    fn into_iter(self) -> Members {
        Members(self.0)
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let sets = cells.into_iter().map(Self::of);
        sets.fold(Self::EMPTY, Self::bitor)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
