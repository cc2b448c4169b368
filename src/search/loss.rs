//! Finding the moves that put the least cost out of reach.

use std::collections::BTreeMap;

use super::engine::Engine;
use super::meter::Meter;
use crate::error::Result;
use crate::puzzle::{Cost, Move, Position, Route};

/// A move that raises the best possible total.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loss {
    /// Counting from 0.
    pub index: usize,
    /// How much it adds.
    pub extra: Cost,
    /// None if the goal had been reached already.
    pub better: Option<Move>,
}

impl Engine {
    /// The first `most` of them. `best` is a cheapest route from `start`.
    pub(crate) fn losses(
        &self,
        start: &Position,
        moves: &[Move],
        best: &Route,
        most: usize,
        meter: &Meter<'_>,
    ) -> Result<Vec<Loss>> {
        let (mut positions, mut spent) = (vec![*start], vec![Cost::ZERO]);
        for (&step, count) in moves.iter().zip(0..) {
            positions.push(positions[count].after(step));
            spent.push(spent[count] + step.cost());
        }
        // After so many moves, the best possible total and the move to make. Each search may be long, so none is made twice.
        let mut known = BTreeMap::from([(0, (best.cost(), best.moves().first().copied()))]);
        let mut outlook = |count: usize| -> Result<(Cost, Option<Move>)> {
            if let Some(&found) = known.get(&count) {
                return Ok(found);
            }
            let rest = self.cheapest_route(&positions[count], &mut meter.aside(u64::MAX));
            let rest = rest
                .map_err(|error| error.with_lower_bound(best.cost().get()))?
                .unwrap_or_default();
            Ok(*known
                .entry(count)
                .or_insert((spent[count] + rest.cost(), rest.moves().first().copied())))
        };
        // The best total never falls as moves are made, so a stretch in which it does not rise has no loss.
        let (mut losses, mut stretches) = (Vec::new(), vec![(0, moves.len())]);
        while losses.len() < most
            && let Some((first, last)) = stretches.pop()
        {
            let (before, better) = outlook(first)?;
            if last - first > 1 && (spent[last] > before || outlook(last)?.0 > before) {
                stretches.extend([(first.midpoint(last), last), (first, first.midpoint(last))]);
            } else if let extra @ 1.. = outlook(last)?.0.get().saturating_sub(before.get()) {
                losses.push(Loss {
                    index: first,
                    extra: Cost::new(extra),
                    better,
                });
            }
        }
        Ok(losses)
    }
}
