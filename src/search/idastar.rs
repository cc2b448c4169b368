//! IDA*: descents under a bound that rises to the least total cut off by the last.

use super::depth_first::Descent;
use super::heuristic::Estimator;
use super::meter::{Halt, Meter};
use super::state::State;
use crate::puzzle::{Cost, Route};

pub(super) fn search<S: State, E: Estimator>(
    mut descent: Descent<'_, S, E>,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>, Halt> {
    let mut bound = descent.root_total().max(meter.lower_bound().0);
    while bound < Cost::INFINITE {
        meter.prove(bound);
        let mut next = Cost::INFINITE;
        while let Some(node) = descent.pop(meter)? {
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
