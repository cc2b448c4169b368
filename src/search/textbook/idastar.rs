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
    let mut sizes = [1.0; 2];
    while bound < Cost::INFINITE {
        meter.prove_weighted(bound);
        // Each iteration is about the same multiple of the one before.
        meter.begin_iteration(bound, (sizes[1] * sizes[1] / sizes[0]) as u64);
        let before = meter.generated;
        let mut next = Cost::INFINITE;
        while let Some(node) = descent.pop(meter) {
            if let Some(route) = descent.route_if_goal(&node) {
                return Ok(Some(route));
            }
            next = next.min(descent.expand(&node, bound, meter)?);
        }
        meter.end_iteration();
        (bound, sizes) = (next, [sizes[1], (meter.generated - before).max(1) as f64]);
        descent.restart();
    }
    Ok(None)
}
