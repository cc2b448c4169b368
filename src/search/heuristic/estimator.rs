//! What a search asks of a heuristic.

use crate::error::Result;
use crate::puzzle::{Cost, Move, Position};
use crate::search::state::State;

/// A bound, with whatever makes the next one quick to find.
#[derive(Clone, Copy, derive_more::Constructor)]
pub(crate) struct Estimate<M> {
    pub cost: Cost,
    pub memo: M,
}

/// A consistent heuristic that is updated move by move.
pub(crate) trait Estimator {
    type Memo: Copy;

    /// `None` proves that there is no route. Moves can be undone, so that holds for all or none
    /// of the positions that a search meets.
    fn start(&self, position: &Position) -> Result<Option<Estimate<Self::Memo>>>;

    /// The estimate once `step` is made from `state`, whose own was `before`.
    fn after<S: State>(
        &self,
        before: &Estimate<Self::Memo>,
        state: &S,
        step: Move,
    ) -> Result<Estimate<Self::Memo>>;
}

/// So that a search may borrow its heuristic or share it.
impl<P: std::ops::Deref<Target: Estimator>> Estimator for P {
    type Memo = <P::Target as Estimator>::Memo;

    fn start(&self, position: &Position) -> Result<Option<Estimate<Self::Memo>>> {
        (**self).start(position)
    }

    #[inline(always)]
    fn after<S: State>(
        &self,
        before: &Estimate<Self::Memo>,
        state: &S,
        step: Move,
    ) -> Result<Estimate<Self::Memo>> {
        (**self).after(before, state, step)
    }
}
