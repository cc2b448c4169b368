//! The rules: boards, pieces, positions, goals and their symmetries.

mod amounts;
mod blocks;
mod board;
mod contents;
mod definition;
mod geometry;
mod goal;
mod goal_rule;
mod metric;
mod rules;
mod solvability;

pub(crate) use amounts::cost::gcd;
pub use amounts::cost::{Cost, LowerBound};
pub use amounts::count::Count;
pub use amounts::distance::Distance;
pub(crate) use blocks::rules::{BlockRules, blocks_of};
pub(crate) use blocks::set::BlockSet;
pub(crate) use blocks::spec::{BlockGoal, BlockKind, BlockSpec};
pub(crate) use board::Board;
pub(crate) use contents::arrangements::{
    arrangements, binomial, exact_arrangements, fillings, next_arrangement,
};
pub(crate) use contents::pieces::{Inventory, PieceMap};
pub use contents::pieces::{Partition, Piece, PieceSet};
pub use contents::position::Position;
pub(crate) use contents::roster::{Roster, Spelling};
pub(crate) use contents::route::{BlockPath, Slide};
pub use contents::route::{Move, Route};
pub use definition::Puzzle;
pub(crate) use definition::{Appearance, Definition};
pub use geometry::cell::Cell;
pub(crate) use geometry::cell::{CellSet, MAX_CELLS, places_in};
pub(crate) use geometry::graph::Graph;
pub use geometry::grid::{Direction, Grid};
pub use goal::Goal;
pub(crate) use goal_rule::{GoalRule, MAX_GOALS, SumRule, add_stages};
pub use metric::Metric;
pub(crate) use rules::{Links, MoveGenerator, Rules};
pub use solvability::Solvability;
pub(crate) use solvability::{Parities, shape_parity};
