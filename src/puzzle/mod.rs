//! The rules: boards, pieces, positions, goals and their symmetries.

mod arrangements;
mod board;
mod cell;
mod cost;
mod goal;
mod graph;
mod pieces;
mod position;
mod route;
mod solvability;
mod sums;
mod symmetry;

use std::fmt;
use std::sync::Arc;

pub(crate) use arrangements::{arrangements, binomial, each_filling, next_arrangement};
pub(crate) use board::{Board, Direction, Grid};
pub use cell::Cell;
pub(crate) use cell::{CellSet, MAX_CELLS};
pub use cost::{Cost, LowerBound};
pub use goal::Goal;
pub(crate) use goal::{GoalRule, MAX_GOALS};
pub(crate) use graph::Graph;
use pieces::Tally;
pub(crate) use pieces::{Inventory, Piece, PieceMap, PieceSet, Pieces};
pub use position::Position;
pub(crate) use route::Slide;
pub use route::{Move, Route};
pub(crate) use solvability::{Judge, Parities, Solvability, shape_parity};
pub(crate) use sums::Sums;

/// A board, its pieces and their costs, and some named goals. Cheap to clone.
#[derive(Clone)]
pub struct Puzzle(Arc<Definition>);

/// Everything that a puzzle file says.
pub(crate) struct Definition {
    /// What names its database files.
    pub label: String,
    /// What the user types to get this puzzle.
    pub argument: String,
    pub board: Board,
    pub pieces: Pieces,
    pub home: Position,
    /// The first is the default.
    pub goals: Vec<(String, GoalRule)>,
    /// The goals that a plain `build` covers.
    pub built_goals: Vec<String>,
    /// Whether one file holds a table for each arrangement of the pieces.
    pub every_goal: bool,
}

impl Puzzle {
    pub(crate) fn new(definition: Definition) -> Self {
        Self(Arc::new(definition))
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.0
    }

    pub(crate) fn board(&self) -> &Board {
        &self.0.board
    }

    pub(crate) fn pieces(&self) -> &Pieces {
        &self.0.pieces
    }

    /// The position of the default goal.
    pub fn home(&self) -> Position {
        self.0.home
    }

    /// Each legal move, piece by piece in reading order: up, down, right, left.
    pub fn moves(&self, position: &Position) -> impl Iterator<Item = Move> + use<'_> {
        let position = *position;
        self.board().links().filter_map(move |(from, to)| {
            let piece = position.get(from).filter(|piece| piece.is_piece())?;
            let cost = self.pieces().costs().get(piece.kind())?;
            (position.get(to)? == Piece::BLANK).then(|| Move::new(from, to, piece, *cost))
        })
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Puzzle").field(&self.0.argument).finish()
    }
}
