//! Goals and boards, in words.

use itertools::Itertools;

use crate::puzzle::{Cell, Goal, GoalRule, Piece, Puzzle};
use crate::wording::{counted, escaped, grouped};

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
            let (groups, total, blank) = (
                sum.groups.iter().map(group).join(", "),
                sum.total,
                sum.blank,
            );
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
}

impl Puzzle {
    /// What follows the word "board": `4 wide and 3 high`, or `of 7 linked cells`.
    pub fn shape(&self) -> String {
        match self.grid().map(|grid| grid.size()) {
            Some([width, height, 1]) => format!("{width} wide and {height} high"),
            Some([width, height, depth]) => format!("{width} wide, {height} high and {depth} deep"),
            None => format!("of {}", counted(self.board().len(), "linked cell")),
        }
    }
}
