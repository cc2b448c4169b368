//! Cells and how they lie: links, grids and symmetries.

pub(super) mod cell;
pub(super) mod graph;
pub(super) mod grid;
pub(super) mod symmetry;
