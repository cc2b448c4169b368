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
pub use notation::Notation;
pub(crate) use notation::needs_cells;
pub(crate) use written::may_be_moves;
