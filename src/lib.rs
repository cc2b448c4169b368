//! Tablebases and optimal solvers for sliding puzzles.
//!
//! A [`Puzzle`] reads [`Position`]s and [`Goal`]s. A [`Store`] is a folder of databases; it
//! builds a small missing one on first use. A [`Table`] gives the exact distance of any position
//! in one read, and a [`Solver`] finds routes, by search where no complete table fits.
//!
//! ```
//! use slidebase::{Cost, Limits, Outcome, Puzzle, Solver, Store};
//!
//! let cube = Puzzle::built_in("minus-cube")?;
//! let (home, mirror) = (cube.home(), cube.goal("mirror")?);
//! let store = Store::in_memory(); // or Store::in_user_cache()?
//!
//! assert_eq!(store.table(&mirror)?.distance(&home)?, Some(Cost::new(18)));
//!
//! let solver = Solver::new(&store, &mirror)?;
//! assert_eq!(solver.optimal_routes(&home)?.count(), 48);
//! if let Outcome::Solved(route) = solver.solve(&home, Limits::default())?.outcome {
//!     println!("{}", cube.format_route(&route));
//! }
//! # Ok::<(), slidebase::Error>(())
//! ```
//!
//! A [`Heuristic`] and [`Puzzle::moves`] are all that a search of your own needs:
//!
//! ```
//! use slidebase::{Heuristic, HeuristicKind, Puzzle, Store};
//!
//! let puzzle = Puzzle::built_in("3x3")?;
//! let goal = puzzle.default_goal()?;
//! let heuristic = Heuristic::new(&Store::in_memory(), &goal, HeuristicKind::Manhattan)?;
//!
//! let start = puzzle.position("1 2 3/4 5 6/_ 7 8")?;
//! let mut bounds = Vec::new();
//! for step in puzzle.moves(&start) {
//!     bounds.extend(heuristic.lower_bound(&start.after(step))?.map(|bound| bound.get()));
//! }
//! assert_eq!(bounds, [3, 1]);
//! # Ok::<(), slidebase::Error>(())
//! ```
//!
//! Every handle is `Send + Sync`. Without the default `cli` feature, no terminal crate is built.

// The commands are the only users of some of the crate's private parts.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod build;
#[cfg(feature = "cli")]
mod cli;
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
mod zeroed;

// The binary's entry point, and no part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
pub use error::{Error, ErrorKind, Result};
pub use puzzle::{Cell, Cost, Goal, LowerBound, Move, Position, Puzzle, Route};
pub use search::{Algorithm, Heuristic, HeuristicKind, Limits, Outcome, Report, Routes, Solver};
pub use store::{Store, Table};

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Puzzle, Goal, Store, Table, Heuristic, Solver, Error)>();
};
