//! Finding the first move after which the least cost is out of reach.

use rustc_hash::FxHashMap;

use super::engine::Engine;
use super::meter::Meter;
use crate::error::{Error, Result};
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
    /// `best` is a cheapest route from `start`.
    pub(crate) fn first_loss(
        &self,
        start: &Position,
        moves: &[Move],
        best: &Route,
        meter: &Meter<'_>,
    ) -> Result<Option<Loss>> {
        let optimum = best.cost();
        let spent = |count: usize| moves[..count].iter().map(|step| step.cost()).sum::<Cost>();
        // Each search may be long, so none is made twice.
        let mut found = FxHashMap::from_iter([(0, best.clone())]);
        let mut best_from = |count: usize| -> Result<Route> {
            if let Some(rest) = found.get(&count) {
                return Ok(rest.clone());
            }
            let from = start.after_all(&moves[..count]);
            let rest = self.cheapest_route(&from, &mut meter.aside(u64::MAX));
            let rest = rest.map_err(|error| error.with_lower_bound(optimum.get()))?;
            Ok(found
                .entry(count)
                .or_insert(rest.unwrap_or_default())
                .clone())
        };
        let mut best_total = |count: usize| best_from(count).map(|rest| spent(count) + rest.cost());
        let mut is_lost =
            |count: usize| Ok::<_, Error>(spent(count) > optimum || best_total(count)? > optimum);
        if !is_lost(moves.len())? {
            return Ok(None);
        }
        // The best total never falls as moves are made, so a few searches find where it first rises.
        let (mut sound, mut lost) = (0, moves.len());
        while lost - sound > 1 {
            match sound.midpoint(lost) {
                middle if is_lost(middle)? => lost = middle,
                middle => sound = middle,
            }
        }
        let extra = Cost::new(best_total(lost)?.get().saturating_sub(optimum.get()));
        let better = best_from(sound)?.moves().first().copied();
        Ok(Some(Loss {
            index: sound,
            extra,
            better,
        }))
    }
}
