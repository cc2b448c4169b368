//! Lower bounds on the distance to a goal, found afresh or move by move.

mod additive;
mod choice;
mod estimator;
mod manhattan;
mod tracker;

pub(crate) use additive::{Additive, Summands, Sums, greatest};
pub use choice::{Heuristic, HeuristicKind};
pub(crate) use estimator::{Estimate, Estimator};
pub(crate) use manhattan::Manhattan;
pub use tracker::Tracker;
