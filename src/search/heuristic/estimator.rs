//! What a search asks of a heuristic.

use crate::error::Result;
use crate::puzzle::{Cost, Move, Position};
use crate::search::state::State;

/// A node as a heuristic knows it. A search numbers its nodes as it likes, from 0 for the start.
#[derive(Clone, Copy, derive_more::Constructor)]
pub(crate) struct Known<'a, S> {
    pub number: usize,
    pub estimate: Cost,
    /// The node's own, or its child's after the move in question.
    pub state: &'a S,
}

/// A consistent heuristic that is updated move by move.
pub(crate) trait Estimator {
    /// `None` proves that there is no route. Moves can be undone, so that holds for all or none
    /// of the positions that a search meets.
    fn start(&mut self, position: &Position) -> Result<Option<Cost>>;

    /// The estimate once `step` is made from `parent`.
    fn peek<S: State>(&self, parent: Known<'_, S>, step: Move) -> Result<Cost>;

    /// As [`Self::peek`], and makes that child node number `child`, which is above its parent's.
    #[inline(always)]
    fn enter<S: State>(&mut self, parent: Known<'_, S>, step: Move, _child: usize) -> Result<Cost> {
        self.peek(parent, step)
    }

    /// The memory that it takes for the nodes.
    fn bytes(&self) -> usize {
        0
    }
}
