//! What the library reads, and what it says of mistakes.

mod batches;
mod documents;
mod exercises;
mod inputs;
mod moves;
mod positions;
mod puzzles;
