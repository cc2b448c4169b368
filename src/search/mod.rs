//! Finding routes: the solver, its heuristics and its algorithms.

mod batch;
mod batched_ida;
mod beam;
mod blocks;
mod children;
mod engine;
mod heuristic;
mod lookup;
mod loss;
mod meter;
mod method;
mod quick;
mod report;
mod routes;
mod solver;
mod sources;
mod space;
mod state;
mod textbook;
mod verdict;
mod weight;

pub use batch::Batch;
pub(crate) use blocks::{Aim, block_route, component};
pub use children::{Child, Children};
pub use heuristic::{Heuristic, HeuristicKind, Tracker};
pub use loss::Loss;
pub(crate) use meter::Meter;
pub use meter::{Iteration, Limits};
pub use method::{Algorithm, Method};
pub use report::{Outcome, Report};
pub use routes::Routes;
pub use solver::Solver;
pub(crate) use space::Space;
pub(crate) use textbook::bfs;
pub use verdict::{Grade, Verdict};
pub use weight::Weight;
