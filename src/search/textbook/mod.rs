//! The classic searches, one a file, generic over the state and the heuristic.

mod astar;
mod bfs;
mod depth_first;
mod dfbnb;
mod dfid;
mod idastar;
mod open_list;
mod state_map;

pub(crate) use astar::astar;
pub(crate) use bfs::bfs;
pub(crate) use depth_first::{Descent, Style};
pub(crate) use dfbnb::dfbnb;
pub(crate) use dfid::dfid;
pub(crate) use idastar::idastar;
