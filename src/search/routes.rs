//! Listing every route within a cost, one at a time.

use super::depth_first::{Descent, Style};
use super::heuristic::{Estimator, Heuristic};
use super::meter::{Halt, Meter};
use super::space::Space;
use crate::error::{Error, Result};
use crate::puzzle::{Cost, Position, Route};

/// The routes from one position, found as they are asked for, in memory that grows only with
/// their length. A route never undoes its last move, and ends on first reaching the goal.
pub struct Routes<'a> {
    /// None once they are used up, or if there are none.
    descent: Option<Descent<'a, Position, Heuristic>>,
    bound: Cost,
    pub(crate) meter: Meter<'a>,
}

impl<'a> Routes<'a> {
    pub(super) fn new(
        space: &'a Space,
        start: &Position,
        within: Option<(&'a Heuristic, Cost)>,
        meter: Meter<'a>,
    ) -> Result<Self> {
        let mut routes = Self {
            descent: None,
            bound: Cost::ZERO,
            meter,
        };
        if let Some((heuristic, bound)) = within {
            let estimate = heuristic
                .start(start)?
                .filter(|estimate| estimate.cost <= bound);
            routes.descent = estimate
                .map(|estimate| Descent::new(space, heuristic, (*start, estimate), Style::Listing));
            routes.bound = bound;
        }
        Ok(routes)
    }

    /// As `next`, telling a limit from a failure.
    pub(crate) fn advance(&mut self) -> Result<Option<Route>, Halt> {
        let Some(descent) = &mut self.descent else {
            return Ok(None);
        };
        while let Some(node) = descent.pop(&mut self.meter)? {
            if let Some(route) = descent.route_if_goal(&node) {
                return Ok(Some(route));
            }
            descent.expand(&node, self.bound, &mut self.meter)?;
            self.meter.afford(descent.bytes())?;
        }
        Ok(None)
    }
}

impl Iterator for Routes<'_> {
    type Item = Result<Route>;

    fn next(&mut self) -> Option<Result<Route>> {
        self.advance()
            .inspect_err(|_| self.descent = None)
            .map_err(Error::from)
            .transpose()
    }
}
