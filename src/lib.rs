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
//! | to | use |
//! | --- | --- |
//! | read and write text | [`Puzzle`], [`QueryReader`], [`Notation`], [`Exercise`] |
//! | count moves another way, or slide blocks | [`Metric`], [`Goal::with_blocks_of`] |
//! | bound, watch or cancel work | [`Context`], [`Limits`] |
//! | build, knowing the cost first | [`Plan`] |
//! | build on several machines | [`Store::share_builds`], [`Network`] |
//! | answer many positions | [`Table::distances`], [`Batch`] |
//! | guide a search move by move | [`Tracker`] |
//! | explore | [`Stats`], [`Scrambler`], [`Levels`], [`Positions`], [`Children`], [`Routes`], [`Puzzle::picture`] |
//! | play, with hints and a score | [`Game`] |
//! | mark an answer | [`Goal::attempt`], [`Verdict`], [`Exercise::mark`] |
//! | look after files, or read bytes | [`Store`], [`Database`], [`Checkpoint`] |
//!
//! Every handle is `Send + Sync`. Without the default `cli` feature no terminal crate is built, and
//! the library runs on `wasm32-unknown-unknown` with [`Store::in_memory`].

pub mod course;
mod error;
mod format;
mod game;
mod index;
mod picture;
mod plan;
mod puzzle;
mod runtime;
mod search;
mod spelling;
mod store;
mod survey;
mod sweep;
mod tables;
mod text;
pub mod wording;

pub use course::{Exercise, ExerciseGenerator, MoveOrder};
pub use error::{Error, ErrorKind, Problem, Result};
pub use format::Database;
pub use game::Game;
pub use index::Rank;
pub use plan::{Plan, Request};
pub use puzzle::{Cost, Distance, Goal, Metric, Move, Position, Puzzle, Route};
pub use runtime::{Context, Event, Network};
pub use search::{
    Algorithm, Batch, Children, Heuristic, HeuristicKind, Limits, Method, Outcome, Report, Routes,
    Solver, Tracker, Verdict, Weight,
};
pub use store::{Checkpoint, Store};
pub use survey::{Levels, Positions, Scrambler, Stats};
pub use tables::Table;
pub use text::{Notation, Query, QueryReader, Remark};

/// The parts of a [`Report`], a [`Verdict`] and other answers.
pub mod answers {
    pub use crate::puzzle::{Count, LowerBound, Solvability};
    pub use crate::search::{Child, Grade, Iteration, Loss, MoveBounds, Stage};
}

/// Cells, pieces and geometry, for a drawing or a search of your own.
pub mod board {
    pub use crate::picture::Layout;
    pub use crate::puzzle::{Cell, Direction, Grid, Partition, Piece, PieceSet};
}

/// The files of a [`Plan`] and of a [`Store`].
pub mod files {
    pub use crate::format::{Description, Role};
    pub use crate::plan::{Built, Recipe};
    pub use crate::store::StoredFile;
}

/// Reading tables of positions, and people's answers.
pub mod reading {
    pub use crate::error::Choice;
    pub use crate::text::{Attempt, BatchFormat, Columns, Convention, QueryLine};
    pub use crate::text::{read_text, read_text_file};
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Puzzle, Goal, Store, Table, Heuristic, Solver, Error)>();
    is_shareable::<(Context, Plan, Database, Batch, Scrambler, Tracker<'_>)>();
};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
