//! Counting routes without listing them.
//!
//! Routes that reach one position at one cost by one last move have the same continuations, so
//! they travel on together as a single number.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Error, Result};
use crate::puzzle::{Cost, Count, Move, Position};
use crate::runtime::Permit;
use crate::search::engine::Engine;
use crate::search::heuristic::{Estimator, Heuristic, Rows};
use crate::search::meter::Meter;
use crate::search::space::Space;
use crate::search::state::{State, with_state};

/// How many nodes are expanded together, so that their cache misses overlap.
const PARENTS_AT_ONCE: usize = 48;

/// The nodes that are reached at one cost.
struct Layer<S> {
    /// Each with the move that first reached it, and how many routes do.
    nodes: Vec<(S, Move, BigUint)>,
    rows: Rows,
    numbers: FxHashMap<(S, Move), usize>,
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
    let (mut total, empty) = (BigUint::ZERO, Rows::new(&heuristic.additive));
    let new_layer = || Layer {
        nodes: Vec::new(),
        rows: empty.clone(),
        numbers: FxHashMap::default(),
    };
    let (mut first, mut children) = (new_layer(), empty.clone());
    let Some(estimate) = first.rows.start(start)? else {
        return Ok(total);
    };
    meter.prove(estimate);
    first
        .nodes
        .push((S::pack(start), Move::default(), BigUint::from(1_u8)));
    let (mut layers, mut waiting) = (BTreeMap::from([(Cost::ZERO, first)]), 1);
    let (mut reached, mut moves) = (FxHashSet::default(), Vec::new());
    while let Some((cost, Layer { nodes, rows, .. })) = layers.pop_first() {
        for first in (0..nodes.len()).step_by(PARENTS_AT_ONCE) {
            moves.clear();
            for (parent, (state, last, ways)) in
                (first..).zip(&nodes[first..]).take(PARENTS_AT_ONCE)
            {
                if is_optimum && !reached.insert(*state) {
                    continue;
                }
                if rows.estimate(parent) == Cost::ZERO && space.is_goal(state) {
                    total += ways;
                    continue;
                }
                meter.expand()?;
                space.each_move::<Error>(state, *last, |step| {
                    moves.push((parent, step));
                    Ok(())
                })?;
            }
            meter.generated += moves.len() as u64;
            let each = 3 * size_of::<(S, Move, BigUint)>()
                + rows.bytes_a_row()
                + nodes[first].2.bits() as usize / 8;
            meter.afford(3 * size_of::<S>() * reached.len() + 2 * waiting * each)?;
            children.become_children(&rows, &moves, |parent, cell| nodes[parent].0.at(cell))?;
            for (child, &(parent, step)) in moves.iter().enumerate() {
                if cost + step.cost() + children.estimate(child) > bound {
                    continue;
                }
                let (state, ways) = (nodes[parent].0.after(step), &nodes[parent].2);
                let last = if is_optimum { Move::default() } else { step };
                let layer = layers.entry(cost + step.cost()).or_insert_with(new_layer);
                let number = *layer
                    .numbers
                    .entry((state, last))
                    .or_insert(layer.nodes.len());
                if let Some((_, _, so_far)) = layer.nodes.get_mut(number) {
                    *so_far += ways;
                } else {
                    layer.nodes.push((state, step, ways.clone()));
                    layer.rows.push_copy(&children, child);
                    waiting += 1;
                }
            }
        }
        waiting -= nodes.len();
    }
    Ok(total)
}

impl Engine {
    pub fn count_routes(
        &self,
        start: &Position,
        max: Option<Cost>,
        mut meter: Meter,
    ) -> Result<Count> {
        let Some(bound) = self.route_bound(start, max, &mut meter)? else {
            return Ok(Count::default());
        };
        let (space, bound) = (self.space(), (bound, max.is_none()));
        let _permit = Permit::take(meter.context());
        self.sources.afresh_if_damaged(|| {
        let heuristic = self.sources.heuristic(start, &mut meter)?;
        with_state!(space, start, S => count_within::<S>(space, &heuristic, start, bound, &mut meter).map(Count))
    })
    }
}
