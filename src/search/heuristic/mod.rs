//! Lower bounds on the distance to a goal, found afresh or move by move.

mod additive;
mod choice;
mod estimator;
mod linear_conflict;
mod manhattan;
mod numbers;
mod rows;
mod tracker;

pub(crate) use additive::{Additive, Pattern};
pub use choice::{Heuristic, HeuristicKind, MoveBounds};
pub(crate) use estimator::{Estimator, Known};
pub(crate) use manhattan::{Manhattan, bound_at_sight};
pub(crate) use numbers::Numbers;
pub(crate) use rows::Rows;
pub use tracker::Tracker;
