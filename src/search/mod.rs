//! Finding routes: one file for each algorithm, generic over the state and the heuristic.

mod astar;
mod automaton;
mod batched;
mod bfs;
mod bounds;
mod count;
mod depth_first;
mod dfbnb;
mod dfid;
mod explorer;
mod guide;
mod heuristic;
mod idastar;
mod lookup;
mod manhattan;
mod meter;
mod open_list;
mod parallel;
mod pattern_sums;
mod review;
mod routes;
mod scramble;
mod solver;
mod space;
mod state;
mod state_map;
mod trail;

pub use heuristic::{Heuristic, HeuristicKind};
pub use meter::Limits;
pub(crate) use meter::{Halt, Meter};
pub(crate) use review::Review;
pub use routes::Routes;
pub(crate) use scramble::Scrambler;
pub use solver::{Algorithm, Outcome, Report, Solver};
