//! Exact costs and lower bounds, kept apart by type.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

/// The exact cost of a move or a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(u64);

impl Cost {
    /// The cost of the empty route.
    pub const ZERO: Self = Self(0);

    /// Stands for "no route" inside searches. Adding real costs to it cannot overflow.
    pub(crate) const INFINITE: Self = Self(1 << 60);

    /// A cost of `value`.
    pub const fn new(value: u64) -> Self {
        Self(value)
    }

    /// The cost as a number.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A proof that no route costs less. The true distance may be greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LowerBound(pub(crate) Cost);

impl LowerBound {
    /// The bound as a number.
    pub const fn get(self) -> u64 {
        self.0.get()
    }
}

impl fmt::Display for LowerBound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at least {}", self.0)
    }
}
