//! How far a search trusts its heuristic.

use super::heuristic::{Estimator, Known, Rows};
use super::state::State;
use crate::error::{Result, reject};
use crate::puzzle::{Cost, Move, Position};

/// The weights in between are rounded down to a multiple of one over this.
const UNIT: u64 = 1 << 10;

/// A factor on the heuristic. A* and IDA* then search less, and their route costs at most that many
/// times the optimum.
///
/// ```
/// use slidebase::{Context, Limits, Method, Puzzle, Solver, Store, Weight};
///
/// let (puzzle, mut method) = (Puzzle::built_in("3x3")?, Method::default());
/// method.weight = Some(Weight::new(1.5)?);
/// let solver = Solver::with_method(&Store::in_memory(), &puzzle.default_goal()?, method, &Context::new());
/// let report = solver.solve(&puzzle.position("867254301")?, Limits::default())?;
/// assert!(2 * report.outcome.route().unwrap().cost().get() <= 3 * 31);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight(u64);

impl Default for Weight {
    fn default() -> Self {
        Self(UNIT)
    }
}

impl Weight {
    /// For a first route, soon.
    pub(crate) const HASTY: Self = Self(4 * UNIT);

    /// From 1 to 1,000.
    pub fn new(factor: f64) -> Result<Self> {
        if !(1.0..=1000.0).contains(&factor) {
            reject!("expected a weight from 1 to 1000, such as 1.5, found {factor}");
        }
        Ok(Self((factor * UNIT as f64) as u64))
    }

    /// Rounded down.
    pub(crate) fn times(self, cost: Cost) -> Cost {
        Cost::new(cost.get() * self.0 / UNIT)
    }

    /// What orders A*'s open list. It is not rounded, since A*'s guarantee would not survive that.
    pub(crate) fn priority(self, cost: Cost, estimate: Cost) -> Cost {
        Cost::new(cost.get() * UNIT + estimate.get() * self.0)
    }

    /// The least that the optimum can be if `total` is at most this many times it.
    pub(crate) fn undo(self, total: Cost) -> Cost {
        Cost::new(total.get().saturating_mul(UNIT).div_ceil(self.0))
    }
}

/// A heuristic times a weight.
pub(crate) struct Weighted(pub Rows, pub Weight);

impl Estimator for Weighted {
    fn start(&mut self, position: &Position) -> Result<Option<Cost>> {
        Ok(self.0.start(position)?.map(|plain| self.1.times(plain)))
    }

    fn peek<S: State>(&self, parent: Known<'_, S>, step: Move) -> Result<Cost> {
        Ok(self.1.times(self.0.peek(parent, step)?))
    }

    fn enter<S: State>(&mut self, parent: Known<'_, S>, step: Move, child: usize) -> Result<Cost> {
        Ok(self.1.times(self.0.enter(parent, step, child)?))
    }
}
