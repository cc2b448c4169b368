//! A puzzle's positions taken together: counted by distance, listed, and drawn at random.

mod component;
mod listing;
mod scramble;
mod stats;

pub use listing::Positions;
pub use scramble::Scrambler;
pub use stats::Stats;
