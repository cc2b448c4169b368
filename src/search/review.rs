//! Judging a sequence of legal moves against the optimum.

use super::{Limits, Solver};
use crate::error::Result;
use crate::puzzle::{Cost, Move, Position, Route};

pub(crate) struct Review {
    pub cost: Cost,
    pub reaches_goal: bool,
    /// None if the goal cannot be reached.
    pub optimal_cost: Option<Cost>,
    pub first_loss: Option<Loss>,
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
    /// This solver must be an optimal one.
    pub(crate) fn review(&self, start: &Position, moves: &[Move]) -> Result<Review> {
        let after = |count: usize| {
            moves[..count]
                .iter()
                .fold(*start, |position, &step| position.after(step))
        };
        let spent = |count: usize| moves[..count].iter().map(|step| step.cost()).sum::<Cost>();
        let best_from = |count: usize| -> Result<Option<Route>> {
            Ok(self.route(&after(count), &mut self.meter(Limits::default()))?)
        };
        let best_total = |count: usize| {
            best_from(count).map(|rest| spent(count) + rest.unwrap_or_default().cost())
        };

        let optimal_cost = best_from(0)?.map(|route| route.cost());
        let mut review = Review {
            cost: spent(moves.len()),
            reaches_goal: self.goal().contains(&after(moves.len())),
            optimal_cost,
            first_loss: None,
        };
        let Some(optimum) = optimal_cost else {
            return Ok(review);
        };
        // The best total never falls as moves are made, so a few searches find where it first rises.
        let (mut sound, mut lost) = (0, moves.len() + 1);
        while lost - sound > 1 {
            let middle = if lost > moves.len() && review.cost <= optimum {
                moves.len()
            } else {
                sound.midpoint(lost)
            };
            if spent(middle) > optimum || best_total(middle)? > optimum {
                lost = middle
            } else {
                sound = middle
            }
        }
        if lost <= moves.len() {
            let extra = Cost::new(best_total(lost)?.get().saturating_sub(optimum.get()));
            let better = best_from(sound)?.and_then(|route| route.moves().first().copied());
            review.first_loss = Some(Loss {
                index: sound,
                extra,
                better,
            });
        }
        Ok(review)
    }
}
