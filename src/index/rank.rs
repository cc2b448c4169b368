//! The numbers that an index gives.

/// An entry's number in its table. See [`Table::rank`](crate::Table::rank).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(pub(crate) u64);

impl Rank {
    /// The entry with this number, from 0.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// The rank as a number.
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// A shape's number in its table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShapeId(pub u32);

impl ShapeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
