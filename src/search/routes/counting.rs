//! Counting routes without listing them.
//!
//! Routes that reach one position at one cost by one last move have the same continuations, so
//! they travel on together as a single number.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Error, Result};
use crate::puzzle::{Cost, Count, Move, Position};
use crate::runtime::Seat;
use crate::search::heuristic::{Estimate, Estimator, Heuristic, Sums};
use crate::search::meter::{Limits, Meter};
use crate::search::solver::Solver;
use crate::search::space::Space;
use crate::search::state::{State, with_state};

type Arrivals<S> = FxHashMap<(S, Move), (Estimate<Sums>, BigUint)>;

impl Solver {
    /// How many [`Self::routes`] there are, without listing them.
    pub fn count_routes(
        &self,
        start: &Position,
        max: Option<Cost>,
        limits: Limits,
    ) -> Result<Count> {
        let mut meter = self.meter(limits);
        let Some(bound) = self.route_bound(start, max, &mut meter)? else {
            return Ok(Count::default());
        };
        let (space, bound) = (self.engine.space(), (bound, max.is_none()));
        let _seat = Seat::take(&self.context);
        self.engine.sources.afresh_if_damaged(|| {
        let heuristic = self.engine.sources.heuristic(&mut meter)?;
        with_state!(start, S => count_within::<S>(space, &heuristic, start, bound, &mut meter).map(Count))
    })
    }
}

/// How many routes cost at most `bound`. If that is the optimum, a route reaches each position as
/// cheaply as can be, so later arrivals are dropped and the last move need not be told apart.
fn count_within<S: State>(
    space: &Space,
    heuristic: &Heuristic,
    start: &Position,
    (bound, is_optimum): (Cost, bool),
    meter: &mut Meter<'_>,
) -> Result<BigUint> {
    let mut total = BigUint::ZERO;
    let Some(estimate) = heuristic.start(start)? else {
        return Ok(total);
    };
    meter.prove(estimate.cost);
    let root = (S::pack(start), Move::default());
    let first = Arrivals::from_iter([(root, (estimate, BigUint::from(1_u8)))]);
    let (mut layers, mut waiting) = (BTreeMap::from([(Cost::ZERO, first)]), 1);
    let mut reached = FxHashSet::default();
    while let Some((cost, layer)) = layers.pop_first() {
        let len = layer.len();
        for ((state, last), (estimate, ways)) in layer {
            if is_optimum && !reached.insert(state) {
                continue;
            }
            if space.is_goal(&state) {
                total += ways;
                continue;
            }
            meter.expand()?;
            let each =
                3 * size_of::<(S, Move, Estimate<Sums>, BigUint)>() + ways.bits() as usize / 8;
            meter.afford(3 * size_of::<S>() * reached.len() + waiting * each)?;
            space.each_move::<Error>(&state, last, |step| {
                meter.generated += 1;
                let estimate = heuristic.after(&estimate, &state, step)?;
                if cost + step.cost() + estimate.cost <= bound {
                    let last = if is_optimum { Move::default() } else { step };
                    let layer = layers.entry(cost + step.cost()).or_default();
                    let (_, so_far) = layer.entry((state.after(step), last)).or_insert_with(|| {
                        waiting += 1;
                        (estimate, BigUint::ZERO)
                    });
                    *so_far += &ways;
                }
                Ok(())
            })?;
        }
        waiting -= len;
    }
    Ok(total)
}
