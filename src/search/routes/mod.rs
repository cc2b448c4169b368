//! Every route within a cost: listed, or counted.

mod counting;
mod listing;

pub use listing::Routes;
