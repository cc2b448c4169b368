//! A puzzle's positions taken together: counted by distance, and drawn at random.

mod scramble;
mod stats;

pub use scramble::Scrambler;
pub use stats::Stats;
