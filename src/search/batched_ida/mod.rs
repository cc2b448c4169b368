//! The fast IDA* for one blank: incremental pattern indices with reflections, move pruning,
//! nodes expanded in batches, and iterations shared among threads.

mod bounds;
mod findings;
mod iterations;
mod move_pruning;
mod pattern_steps;
mod trail;
mod worker;

pub(crate) use iterations::batched_idastar;
pub(crate) use move_pruning::Automata;
pub(crate) use pattern_steps::PatternSteps;
