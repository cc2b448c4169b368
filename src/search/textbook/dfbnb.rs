//! Depth-first branch and bound: one descent, under a bound that falls with each better route.

use super::depth_first::Descent;
use crate::error::Result;
use crate::puzzle::{Cost, Route};
use crate::search::heuristic::Estimator;
use crate::search::meter::Meter;
use crate::search::state::State;

/// `bound` must be no less than the cheapest route's cost.
pub(crate) fn dfbnb<S: State, E: Estimator>(
    mut descent: Descent<'_, S, E>,
    mut bound: Cost,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>> {
    let mut best = None;
    while let Some(node) = descent.pop(meter) {
        if node.total() > bound {
            continue;
        }
        let Some(route) = descent.route_if_goal(&node) else {
            descent.expand(&node, bound, meter)?;
            continue;
        };
        if route.cost() <= descent.root_total() {
            return Ok(Some(route));
        }
        meter.note_route(route.cost());
        bound = Cost::new(route.cost().get() - 1);
        best = Some(route);
    }
    Ok(best)
}
