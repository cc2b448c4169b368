//! The fast IDA* for one blank: incremental pattern indices with reflections, move pruning,
//! nodes expanded in batches, and iterations shared among threads.

mod bounds;
mod deepening;
mod ends;
mod findings;
mod iteration;
mod move_pruning;
mod nodes;
mod sampling;
#[cfg(test)]
mod tests;
mod trail;
mod views;
mod worker;

pub(crate) use deepening::{Deepening, Thresholds};
pub(crate) use move_pruning::Automata;
