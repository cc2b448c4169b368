//! A puzzle's positions taken together: counted by distance, listed, and drawn at random.

mod component;
mod levels;
mod listing;
mod prospecting;
mod scramble;
mod source;
mod stats;

pub use levels::Levels;
pub use listing::Positions;
pub use scramble::Scrambler;
pub use stats::Stats;
