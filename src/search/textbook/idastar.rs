//! IDA*: descents under a bound that rises to the least total cut off by the last.

use super::depth_first::Descent;
use crate::error::Result;
use crate::puzzle::{Cost, Route};
use crate::search::heuristic::Estimator;
use crate::search::meter::Meter;
use crate::search::state::State;

pub(crate) fn idastar<S: State, E: Estimator>(
    mut descent: Descent<'_, S, E>,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>> {
    let mut bound = descent.root_total().max(meter.proven());
    while bound < Cost::INFINITE {
        meter.prove_weighted(bound);
        meter.begin_iteration(bound);
        let mut next = Cost::INFINITE;
        while let Some(node) = descent.pop(meter) {
            if let Some(route) = descent.route_if_goal(&node) {
                return Ok(Some(route));
            }
            next = next.min(descent.expand(&node, bound, meter)?);
        }
        bound = next;
        descent.restart();
    }
    Ok(None)
}
