//! What a worker, or a whole iteration, has found.

use super::bounds::{Bounds, Profile};
use super::nodes::Slot;
use crate::puzzle::Route;

pub(crate) struct Findings {
    pub generated: u64,
    pub expanded: u64,
    /// The least total that was beyond the full bound.
    pub beyond: u32,
    pub arrival: Option<GoalReached>,
    pub profile: Profile,
}

/// A route's cost, the subtree that it passes through, and its moves from there.
#[derive(derive_more::Constructor)]
pub(crate) struct GoalReached {
    pub cost: u32,
    pub subtree: Slot,
    pub rest: Route,
}

impl Findings {
    pub fn new(bounds: Bounds) -> Self {
        Self {
            generated: 0,
            expanded: 0,
            beyond: u32::MAX,
            arrival: None,
            profile: Profile::new(bounds.full),
        }
    }

    /// Moves the counts of `other` into these.
    pub fn absorb(&mut self, other: &mut Self) {
        self.generated += std::mem::take(&mut other.generated);
        self.expanded += std::mem::take(&mut other.expanded);
        self.beyond = self.beyond.min(other.beyond);
        self.profile.absorb(&mut other.profile);
    }
}
