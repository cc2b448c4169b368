//! Judging a sequence of legal moves against the optimum.

use rustc_hash::FxHashMap;

use super::{Halt, Limits, Outcome, Solver};
use crate::error::Result;
use crate::puzzle::{Cost, LowerBound, Move, Position, Route};

/// What could be found out within the limits.
pub(crate) enum Review {
    Unsolvable,
    GaveUp(LowerBound),
    Judged {
        optimum: Cost,
        first_loss: Option<Loss>,
    },
}

/// The first move after which the optimum is out of reach.
pub(crate) struct Loss {
    /// Counting from 0.
    pub index: usize,
    /// How much it adds to the best possible total.
    pub extra: Cost,
    /// None if the goal had been reached already.
    pub better: Option<Move>,
}

impl Solver {
    /// This solver must be an optimal one. The limits apply to each of its searches.
    pub(crate) fn review(
        &self,
        start: &Position,
        moves: &[Move],
        limits: Limits,
    ) -> Result<Review> {
        let best = match self.solve(start, limits)?.outcome {
            Outcome::Solved(route) => route,
            Outcome::Unsolvable => return Ok(Review::Unsolvable),
            Outcome::GaveUp(bound) => return Ok(Review::GaveUp(bound)),
        };
        let optimum = best.cost();
        match self.first_loss(start, moves, best, limits) {
            Ok(first_loss) => Ok(Review::Judged {
                optimum,
                first_loss,
            }),
            Err(Halt::Limit) => Ok(Review::GaveUp(LowerBound(optimum))),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    fn first_loss(
        &self,
        start: &Position,
        moves: &[Move],
        best: Route,
        limits: Limits,
    ) -> Result<Option<Loss>, Halt> {
        let (optimum, spent) = (best.cost(), |count: usize| {
            Move::total_cost(&moves[..count])
        });
        // Each search may be long, so none is made twice.
        let mut found = FxHashMap::from_iter([(0, best)]);
        let mut best_from = |count: usize| -> Result<Route, Halt> {
            if let Some(rest) = found.get(&count) {
                return Ok(rest.clone());
            }
            let rest = self
                .route(&start.after_all(&moves[..count]), &mut self.meter(limits))?
                .unwrap_or_default();
            found.insert(count, rest.clone());
            Ok(rest)
        };
        let mut best_total = |count: usize| best_from(count).map(|rest| spent(count) + rest.cost());
        let mut is_lost =
            |count: usize| Ok::<_, Halt>(spent(count) > optimum || best_total(count)? > optimum);
        if !is_lost(moves.len())? {
            return Ok(None);
        }
        // The best total never falls as moves are made, so a few searches find where it first rises.
        let (mut sound, mut lost) = (0, moves.len());
        while lost - sound > 1 {
            let middle = sound.midpoint(lost);
            (sound, lost) = if is_lost(middle)? {
                (sound, middle)
            } else {
                (middle, lost)
            };
        }
        let extra = Cost::new(best_total(lost)?.get().saturating_sub(optimum.get()));
        Ok(Some(Loss {
            index: sound,
            extra,
            better: best_from(sound)?.moves().first().copied(),
        }))
    }
}
