//! Numbers of positions and routes, which outgrow any integer type.

use num_bigint::BigUint;

/// An exact number of any size. It prints all its digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The number, rounded.
    pub fn to_f64(&self) -> f64 {
        let digits = self.0.iter_u32_digits().rev();
        digits.fold(0.0, |high, digit| high * 2_f64.powi(32) + f64::from(digit))
    }
}
