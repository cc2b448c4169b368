//! Exact costs and lower bounds, kept apart by type.

use derive_more::{Add, Display, Sum};

/// The exact cost of a move or a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Add, Sum, Display)]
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

/// A proof that no route costs less. The true distance may be greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("at least {_0}")]
pub struct LowerBound(pub(crate) Cost);

impl LowerBound {
    /// A bound that was proved elsewhere.
    pub const fn new(value: u64) -> Self {
        Self(Cost::new(value))
    }

    /// The bound as a number.
    pub const fn get(self) -> u64 {
        self.0.get()
    }
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
