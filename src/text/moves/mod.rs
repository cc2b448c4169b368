//! Routes, and the answers that hold them.

mod answer;
mod attempt;
mod boards;
mod convention;
mod line;
mod markup;
mod notation;
mod written;

pub use attempt::Attempt;
pub use convention::Convention;
pub(crate) use notation::DIRECTIONS;
pub use notation::Notation;
pub(crate) use written::may_be_moves;
