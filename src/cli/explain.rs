//! Why a position cannot be solved, and which goal the user may have meant.

use std::sync::OnceLock;

use crate::puzzle::{Goal, GoalRule, Judge, Position, Solvability};

#[derive(Default)]
pub(super) struct Explainer {
    judge: OnceLock<Judge>,
    /// Every position of the wrong parity has the same story.
    parity: OnceLock<String>,
}

impl Explainer {
    /// Always for the same `goal`.
    pub fn reason(&self, goal: &Goal, start: &Position) -> &str {
        if self.judge.get_or_init(|| Judge::new(goal)).verdict(start) != Solvability::Unsolvable {
            return "no sequence of moves on this board connects it with the goal";
        }
        self.parity.get_or_init(|| {
            let cause = format!(
                "its parity differs from that of goal {}, and no move changes parity",
                goal.name()
            );
            match solvable_goal(goal, start) {
                Some(name) => format!("{cause}; it is solvable with --goal {name}"),
                None => format!("{cause}; with any two pieces swapped it would match"),
            }
        })
    }
}

/// The first of the puzzle's named positions that `start` is sure to reach.
fn solvable_goal<'a>(goal: &'a Goal, start: &Position) -> Option<&'a str> {
    let puzzle = goal.puzzle();
    let suits = |(name, rule): &&(String, GoalRule)| {
        matches!(rule, GoalRule::AnyOf(positions) if positions.len() == 1)
            && Goal::from_rule(puzzle, name, rule).is_ok_and(|other| {
                other.admits(start) && Judge::new(&other).verdict(start) == Solvability::Solvable
            })
    };
    puzzle
        .definition()
        .goals
        .iter()
        .find(suits)
        .map(|(name, _)| name.as_str())
}
