//! A distance, as far as it is known.

use super::cost::{Cost, LowerBound};
use crate::error::{Problem, Result};

/// A distance, as far as it is known. It prints as `12`, `at least 12` or `inf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
pub enum Distance {
    /// The least cost.
    Exactly(Cost),
    /// A search reached its limit, having proved only this much.
    AtLeast(LowerBound),
    /// There is no route.
    #[display("inf")]
    Infinite,
}

impl Distance {
    /// What [`Solver::distance`](crate::Solver::distance) found. Giving up is an answer too; any
    /// other error stays one.
    #[inline]
    pub fn of(result: Result<Option<Cost>>) -> Result<Self> {
        match result {
            Ok(distance) => Ok(distance.map_or(Self::Infinite, Self::Exactly)),
            Err(error) => match *error.problem() {
                Problem::Stopped { lower_bound, .. } => {
                    Ok(Self::AtLeast(LowerBound::new(lower_bound)))
                }
                _ => Err(error),
            },
        }
    }

    /// The least cost, if there is a route and it is known.
    pub fn exactly(self) -> Option<Cost> {
        match self {
            Self::Exactly(cost) => Some(cost),
            _ => None,
        }
    }

    /// The bound, if that is all that is known.
    pub fn bound(self) -> Option<u64> {
        match self {
            Self::AtLeast(bound) => Some(bound.get()),
            _ => None,
        }
    }

    /// No route costs less than this.
    pub(crate) fn floor(self) -> Cost {
        match self {
            Self::Exactly(cost) | Self::AtLeast(LowerBound(cost)) => cost,
            Self::Infinite => Cost::INFINITE,
        }
    }
}
