//! Finding routes: the solver, its heuristics and its algorithms.

mod batch;
mod batched_ida;
mod beam;
mod engine;
mod heuristic;
mod lookup;
mod meter;
mod method;
mod quick;
mod report;
mod review;
mod routes;
mod solver;
mod sources;
mod space;
mod state;
mod textbook;
mod weight;

pub use batch::Batch;
pub(crate) use engine::Engine;
pub use heuristic::{Heuristic, HeuristicKind, Tracker};
pub(crate) use meter::Meter;
pub use meter::{Iteration, Limits};
pub use method::{Algorithm, Method};
pub use report::{Outcome, Report};
pub use review::{Loss, Review};
pub use routes::Routes;
pub use solver::Solver;
pub(crate) use sources::Sources;
pub(crate) use space::Space;
pub(crate) use textbook::bfs;
pub use weight::Weight;
