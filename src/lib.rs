//! Tablebases and optimal solvers for sliding puzzles.
#![allow(dead_code, unused_imports)]

mod error;
mod index;
mod kernels;
mod monitor;
mod notation;
mod puzzle;
mod units;

pub use error::{Error, ErrorKind, Result};
pub use notation::Notation;
pub use puzzle::{Cell, Cost, Goal, LowerBound, Move, Position, Puzzle, Route};
