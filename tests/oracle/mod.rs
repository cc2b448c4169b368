//! A plain solver that shares no code with the engine, and random puzzles to try both on.
#![allow(dead_code, reason = "each test binary uses its own part of this")]

pub mod blocks;
pub mod builds;
pub mod plain;
pub mod random;
pub mod trial;
