//! The rules: boards, pieces, positions, goals and their symmetries.

mod arrangements;
mod board;
mod cell;
mod cost;
mod count;
mod definition;
mod distance;
mod goal;
mod goal_rule;
mod graph;
mod grid;
mod links;
mod pieces;
mod position;
mod roster;
mod route;
mod solvability;
mod symmetry;

pub(crate) use arrangements::{
    arrangements, binomial, exact_arrangements, fillings, next_arrangement,
};
pub(crate) use board::Board;
pub use cell::Cell;
pub(crate) use cell::{CellSet, MAX_CELLS, places_in};
pub use cost::{Cost, LowerBound};
pub use count::Count;
pub use definition::Puzzle;
pub(crate) use definition::{Appearance, Definition};
pub use distance::Distance;
pub use goal::Goal;
pub(crate) use goal_rule::{GoalRule, MAX_GOALS, SumRule, add_stages};
pub(crate) use graph::Graph;
pub use grid::{Direction, Grid};
pub(crate) use links::LinkGroup;
pub(crate) use pieces::{Inventory, PieceMap};
pub use pieces::{Partition, Piece, PieceSet};
pub use position::Position;
pub(crate) use roster::Roster;
pub(crate) use route::Slide;
pub use route::{Move, Route};
pub use solvability::Solvability;
pub(crate) use solvability::{Parities, shape_parity};
