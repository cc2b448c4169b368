//! Sets of partitions or of patterns, in one word.

use derive_more::{BitAnd, BitOr, BitOrAssign};

/// Some of at most 64 partitions or patterns, by number.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, BitAnd, BitOr, BitOrAssign)]
pub(crate) struct Numbers(pub u64);

impl Numbers {
    #[inline(always)]
    pub fn of(number: usize) -> Self {
        Self(1 << (number % 64))
    }

    #[inline(always)]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn contains(self, number: usize) -> bool {
        !(self & Self::of(number)).is_empty()
    }

    /// Only the lowest, if there is any.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// Ascending.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lowest = std::num::NonZero::new(self.0)?.trailing_zeros();
            self.0 &= self.0 - 1;
            Some(lowest as usize)
        })
    }
}

impl FromIterator<usize> for Numbers {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        numbers
            .into_iter()
            .fold(Self::default(), |all, it| all | Self::of(it))
    }
}
