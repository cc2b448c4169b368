//! All of a goal's methods that read or write. The others are in puzzle/goal.rs.

use itertools::Itertools;

use super::moves::{Attempt, Notation};
use crate::puzzle::{Cell, Goal, GoalRule, Piece, Position, Solvability};
use crate::wording::{escaped, grouped};

impl Goal {
    /// What a position must be like to meet it, safe to print.
    ///
    /// ```
    /// let goal = slidebase::Puzzle::built_in("2x2")?.goal("first-row")?;
    /// assert_eq!(goal.rule(), "1 2/? ?, where ? is any piece or a blank");
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn rule(&self) -> String {
        const LISTED: usize = 4;
        let (puzzle, templates) = (self.puzzle(), self.templates());
        if let Some((_, GoalRule::Sum(sum))) = puzzle.goal_rule(self.name()) {
            let group =
                |cells: &Vec<Cell>| cells.iter().map(|&it| puzzle.format_cell(it)).join("+");
            let groups = sum.groups.iter().map(group).join(", ");
            let total = sum.total;
            let blank = sum.blank;
            return format!("these cells add up to {total}, a blank counting {blank}: {groups}");
        }
        let listed = templates.iter().take(LISTED);
        let mut rule = escaped(&listed.map(|it| puzzle.format_position(it)).join(" or "));
        if templates.len() > LISTED {
            rule += &format!(
                " or any of {} more",
                grouped((templates.len() - LISTED) as f64)
            );
        }
        if templates.iter().any(|it| it.pieces().contains(&Piece::ANY)) {
            rule += ", where ? is any piece or a blank";
        }
        rule
    }

    /// Why `start`, which is known to have no route, has none; safe to print. If it can reach
    /// another named goal, `choosing` words that goal as the user would ask for it.
    ///
    /// ```
    /// let puzzle = slidebase::Puzzle::built_in("3x3")?;
    /// let (goal, start) = (puzzle.default_goal()?, puzzle.position("123/8_4/765")?);
    /// let reason = goal.why_unsolvable(&start, |other| format!("the goal {}", other.name()));
    /// assert!(reason.ends_with("no move changes parity; it is solvable with the goal snail"));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn why_unsolvable(
        &self,
        start: &Position,
        choosing: impl FnOnce(&Self) -> String,
    ) -> String {
        if let Err(difference) = self.check(start) {
            return difference.to_string();
        } else if self.puzzle().has_blocks() && start.cells_of(Piece::BLANK).is_empty() {
            return "it has no empty cell, so nothing can move; write . for one".into();
        } else if self.solvability(start) != Solvability::Unsolvable {
            return "no sequence of moves on this board connects it with the goal".into();
        }
        let remedy = match self.puzzle().goal_within_reach(start) {
            Some(other) => format!("it is solvable with {}", choosing(&other)),
            None => "with any two pieces swapped it would match".into(),
        };
        let name = escaped(self.name());
        format!("its parity differs from that of goal {name}, and no move changes parity; {remedy}")
    }

    /// Plays the moves in `text`, which may be a whole course output, from `start`. With no `notation`
    /// it takes the one that fits best. A word that is no move ends the attempt, as its
    /// [`misread`](Attempt::misread).
    pub fn attempt(&self, start: &Position, text: &str, notation: Option<Notation>) -> Attempt {
        self.read_answer(start, text, notation)
    }
}
