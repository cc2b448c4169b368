//! What the library reads, and what it says of mistakes.

mod batches;
mod exercises;
mod inputs;
mod moves;
mod positions;
mod puzzles;
