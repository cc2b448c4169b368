//! Listing every route within a cost, one at a time.

use crate::error::Result;
use crate::plan::FIRST_USE_SECONDS;
use crate::puzzle::{Cost, Position, Route, Solvability};
use crate::search::engine::Engine;
use crate::search::heuristic::{Estimator, Rows};
use crate::search::meter::Meter;
use crate::search::textbook::{Descent, Style};

/// The routes from one position, found as they are asked for, in memory that grows only with
/// their length. A route never undoes its last move, and ends on first reaching the goal.
///
/// ```
/// use slidebase::{Cost, Limits, Puzzle, Solver, Store};
///
/// let cube = Puzzle::built_in("minus-cube")?;
/// let solver = Solver::new(&Store::in_memory(), &cube.goal("diagonals")?)?;
/// assert_eq!(solver.optimal_routes(&cube.home())?.count(), 2);
/// let within_ten = solver.count_routes(&cube.home(), Some(Cost::new(10)), Limits::default())?;
/// assert_eq!(within_ten.to_u64(), Some(30));
/// # Ok::<(), slidebase::Error>(())
/// ```
pub struct Routes<'a> {
    /// None once they are used up, or if there are none.
    descent: Option<Descent<'a, Position, Rows>>,
    bound: Option<Cost>,
    meter: Meter<'a>,
}

impl Engine {
    pub fn routes<'a>(
        &'a self,
        start: &Position,
        max: Option<Cost>,
        mut meter: Meter<'a>,
    ) -> Result<Routes<'a>> {
        let (bound, mut descent) = (self.route_bound(start, max, &mut meter)?, None);
        if let Some(bound) = bound {
            let mut rows = Rows::new(&self.sources.heuristic(start, &mut meter)?.additive);
            if let Some(estimate) = rows.start(start)?.filter(|&it| it <= bound) {
                meter.prove(estimate);
                let (space, root) = (self.space(), (*start, estimate));
                descent = Some(Descent::new(space, rows, root, Style::Listing));
            }
        }
        Ok(Routes {
            descent,
            bound,
            meter,
        })
    }

    /// The cost that routes may have: `max`, else the optimum. None if there is no route at any cost.
    pub(crate) fn route_bound(
        &self,
        start: &Position,
        max: Option<Cost>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Cost>> {
        self.goal().check(start)?;
        let Some(max) = max else {
            let optimum = self.least_cost(start, meter)?;
            return Ok(optimum.inspect(|&optimum| meter.prove(optimum)));
        };
        let sources = &self.sources;
        let solvability = sources.afresh_if_damaged(|| {
            self.solvability(
                sources.table_for(start, FIRST_USE_SECONDS, meter)?.as_ref(),
                start,
            )
        })?;
        Ok((solvability != Solvability::Unsolvable).then_some(max.min(Cost::INFINITE)))
    }
}

impl Routes<'_> {
    /// Whether the start is known to have no route, at any cost.
    pub fn is_unsolvable(&self) -> bool {
        self.bound.is_none()
    }

    fn advance(&mut self) -> Result<Option<Route>> {
        if let (Some(descent), Some(bound)) = (&mut self.descent, self.bound) {
            while let Some(node) = descent.pop(&mut self.meter) {
                if let Some(route) = descent.route_if_goal(&node) {
                    return Ok(Some(route));
                }
                descent.expand(&node, bound, &mut self.meter)?;
                self.meter.afford(descent.bytes())?;
            }
        }
        Ok(None)
    }
}

impl Iterator for Routes<'_> {
    type Item = Result<Route>;

    fn next(&mut self) -> Option<Result<Route>> {
        self.advance()
            .inspect_err(|_| self.descent = None)
            .transpose()
    }
}
