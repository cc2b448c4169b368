//! What every command says about a position's distance.

use slidebase::wording::escaped;
use slidebase::{Cost, Goal, Outcome, Position, Problem, Solvability};

use super::json::Object;
use crate::advice::option;

/// A distance, as far as it is known.
#[derive(Clone, Copy, PartialEq, Eq, derive_more::Display)]
pub(crate) enum Distance {
    Exactly(Cost),
    #[display("at least {_0}")]
    AtLeast(u64),
    #[display("inf")]
    Infinite,
}

impl Distance {
    /// Giving up is an answer too; any other error stays one.
    pub fn of(result: slidebase::Result<Option<Cost>>) -> slidebase::Result<Self> {
        match result {
            Ok(distance) => Ok(distance.map_or(Self::Infinite, Self::Exactly)),
            Err(error) => match *error.problem() {
                Problem::Stopped { lower_bound, .. } => Ok(Self::AtLeast(lower_bound)),
                _ => Err(error),
            },
        }
    }

    pub fn exactly(self) -> Option<Cost> {
        match self {
            Self::Exactly(cost) => Some(cost),
            _ => None,
        }
    }

    /// The JSON fields that every answer starts with.
    pub fn object(self, goal: &Goal, start: &Position) -> Object {
        let object = Object::default().with("position", goal.puzzle().format_position(start));
        let object = object.with("goal", goal.name());
        let unsolved = |status: &str| object.clone().with("status", status).with("cost", ());
        match self {
            Self::Exactly(cost) => object.with("status", "solved").with("cost", cost.get()),
            Self::Infinite => unsolved("unsolvable").with("reason", why_unsolvable(goal, start)),
            Self::AtLeast(bound) => unsolved("gave-up").with("lower_bound", bound),
        }
    }
}

impl From<&Outcome> for Distance {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solved(route) => Self::Exactly(route.cost()),
            Outcome::GaveUp(bound) => Self::AtLeast(bound.get()),
            _ => Self::Infinite,
        }
    }
}

/// The reason, and which goal the user may have meant.
pub(crate) fn why_unsolvable(goal: &Goal, start: &Position) -> String {
    if goal.solvability(start) != Solvability::Unsolvable {
        return "no sequence of moves on this board connects it with the goal".into();
    }
    let remedy = match goal.puzzle().goal_within_reach(start) {
        Some(other) => format!("it is solvable with {}", option("--goal", other.name())),
        None => "with any two pieces swapped it would match".into(),
    };
    let name = escaped(goal.name());
    format!("its parity differs from that of goal {name}, and no move changes parity; {remedy}")
}
