//! One position put to one solver, and what every command says about the result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::explain::Explainer;
use super::output::Object;
use super::session::Session;
use crate::puzzle::Position;
use crate::search::{Outcome, Solver};

pub(super) struct Prepared {
    pub solver: Solver,
    pub explainer: Explainer,
}

pub(super) struct Question<'a> {
    pub start: Position,
    pub session: &'a Session,
    pub prepared: Arc<Prepared>,
    /// Whether an unsolvable position has been explained yet; once is enough for a batch.
    pub explained: &'a AtomicBool,
}

impl Question<'_> {
    pub fn solver(&self) -> &Solver {
        &self.prepared.solver
    }

    pub fn position_text(&self) -> String {
        self.solver().goal().puzzle().format_position(&self.start)
    }

    /// The JSON fields that every answer starts with.
    pub fn object(&self, verdict: Verdict) -> Object {
        let object = Object::default().with("position", self.position_text());
        let unsolved = |status: &str| object.clone().with("status", status).with("cost", ());
        match verdict {
            Verdict::Solved(cost) => object.with("status", "solved").with("cost", cost),
            Verdict::Unsolvable => unsolved("unsolvable").with("reason", self.reason()),
            Verdict::GaveUp(bound) => unsolved("gave-up").with("lower_bound", bound),
        }
    }

    /// Sets the exit code and explains, as `verdict` calls for.
    pub fn remark(&self, verdict: Verdict) {
        match verdict {
            Verdict::Unsolvable if !self.explained.swap(true, Relaxed) => {
                self.session.note(format_args!(
                    "{} is unsolvable: {}",
                    self.position_text(),
                    self.reason()
                ));
            }
            Verdict::GaveUp(_) => self.session.gave_up(),
            _ => {}
        }
    }

    fn reason(&self) -> &str {
        self.prepared
            .explainer
            .reason(self.solver().goal(), &self.start)
    }
}

/// An [`Outcome`] without its route.
#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Solved(u64),
    Unsolvable,
    GaveUp(u64),
}

impl From<&Outcome> for Verdict {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solved(route) => Self::Solved(route.cost().get()),
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::GaveUp(bound) => Self::GaveUp(bound.get()),
        }
    }
}
