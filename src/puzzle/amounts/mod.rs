//! Costs, distances and counts.

pub(super) mod cost;
pub(super) mod count;
pub(super) mod distance;
