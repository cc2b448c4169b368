//! The ways to count moves.

use crate::spelling::{spelled, unknown};

/// What counts as one move. [`Puzzle::with_metric`](crate::Puzzle::with_metric) chooses.
///
/// ```
/// use slidebase::{Metric, Puzzle, Store};
///
/// let puzzle = Puzzle::built_in("3x3")?.with_metric(Metric::MultiTile)?;
/// let table = Store::in_memory().table(&puzzle.default_goal()?)?;
/// assert_eq!(table.distance(&puzzle.position("123/456/_78")?)?.unwrap().get(), 1);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// One piece goes by one cell.
    #[default]
    Step,
    /// Any number of tiles in a row or column go by one cell, together.
    MultiTile,
    /// One block goes any distance in one direction.
    Line,
    /// One block goes any distance, round corners too.
    Piece,
}

spelled!(Metric, "metric" {
    Step => "step" | "stm",
    MultiTile => "mtm",
    Line => "line",
    Piece => "piece",
});
