//! The fast IDA* for one blank: incremental pattern indices with reflections, move pruning,
//! nodes expanded in batches, and iterations shared among threads.

mod best_first;
mod bounds;
mod coloured;
mod deepening;
mod ends;
mod findings;
mod iteration;
mod move_pruning;
mod nodes;
mod sampling;
mod small_board;
#[cfg(test)]
mod tests;
mod trail;
mod transpositions;
mod views;
mod worker;

pub(crate) use coloured::route_by_colourings;
pub(crate) use deepening::{Deepening, Thresholds};
pub(crate) use move_pruning::Automata;
