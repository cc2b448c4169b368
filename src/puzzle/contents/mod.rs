//! What stands in the cells: pieces, their positions and their moves.

pub(super) mod arrangements;
pub(super) mod pieces;
pub(super) mod position;
pub(super) mod roster;
pub(super) mod route;
