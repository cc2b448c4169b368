//! Judging a sequence of legal moves against the optimum.

use super::{Halt, Limits, Outcome, Solver};
use crate::error::Result;
use crate::puzzle::{Cost, LowerBound, Move, Position};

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
        let optimum = match self.solve(start, limits)?.outcome {
            Outcome::Solved(route) => route.cost(),
            Outcome::Unsolvable => return Ok(Review::Unsolvable),
            Outcome::GaveUp(bound) => return Ok(Review::GaveUp(bound)),
        };
        match self.first_loss(start, moves, optimum, limits) {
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
        optimum: Cost,
        limits: Limits,
    ) -> Result<Option<Loss>, Halt> {
        let after = |count: usize| {
            moves[..count]
                .iter()
                .fold(*start, |position, &step| position.after(step))
        };
        let spent = |count: usize| moves[..count].iter().map(|step| step.cost()).sum::<Cost>();
        let best_from = |count: usize| {
            self.route(&after(count), &mut self.meter(limits))
                .map(Option::unwrap_or_default)
        };
        let best_total = |count: usize| best_from(count).map(|rest| spent(count) + rest.cost());
        let is_lost =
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
