//! Tablebases and optimal solvers for sliding puzzles.
#![allow(dead_code, unused_imports)]

mod build;
mod error;
#[cfg(fuzzing)]
pub mod fuzzing;
mod index;
mod kernels;
mod monitor;
mod notation;
mod puzzle;
mod search;
mod store;
mod units;

pub use error::{Error, ErrorKind, Result};
pub use puzzle::{Cell, Cost, Goal, LowerBound, Move, Position, Puzzle, Route};
pub use search::{Algorithm, Heuristic, HeuristicKind, Limits, Outcome, Report, Routes, Solver};
pub use store::{Store, Table};

#[cfg(feature = "cli")]
mod cli;
// The binary's entry point, and no part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
