//! Every single goal that has the same pieces.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use super::frame::fold;
use super::naming::Naming;
use crate::error::Result;
use crate::index::spec::Spec;
use crate::puzzle::{CellSet, Goal, Piece, Position, arrangements, next_arrangement};

/// Every single goal with the pieces of one goal: on the same open cells or, in an every-goal
/// puzzle, with any blanks blocked instead.
pub(crate) struct AllGoals<'a>(pub &'a Goal);

impl AllGoals<'_> {
    /// The cells to fill, and the sorted contents of those cells for each number of blocked ones.
    fn contents(&self) -> (CellSet, Vec<Vec<Piece>>) {
        let (puzzle, pieces) = (self.0.puzzle(), self.0.inventory().pieces().count());
        let every_goal = puzzle.definition().has_every_goal();
        let cells = match every_goal {
            true => puzzle.board().graph().cells(),
            false => self.0.open_cells(),
        };
        let with_blocked = |blocked: usize| {
            let blanks = repeat_n(Piece::BLANK, cells.len() - pieces - blocked);
            let open = blanks.chain(self.0.inventory().pieces());
            open.chain(repeat_n(Piece::BLOCKED, blocked)).collect()
        };
        let most_blocked = if every_goal { cells.len() - pieces } else { 0 };
        (cells, (0..=most_blocked).map(with_blocked).collect())
    }

    pub fn count(&self) -> f64 {
        let ways = |content: &Vec<Piece>| {
            arrangements(content.chunk_by(Piece::eq).map(|run| run.len() as u8))
        };
        self.contents().1.iter().map(ways).sum()
    }

    pub fn each(&self, mut visit: impl FnMut(&Position)) {
        let (cells, contents) = self.contents();
        let mut position = self.0.example();
        for mut content in contents {
            loop {
                position.deal(cells, &content);
                visit(&position);
                if !next_arrangement(&mut content) {
                    break;
                }
            }
        }
    }

    /// A table for each class, by fingerprint.
    pub fn specs(&self) -> Result<Vec<Spec>> {
        let (puzzle, inventory) = (self.0.puzzle(), self.0.inventory());
        let (naming, mut least) = (Naming::new(inventory, puzzle.roster()), Vec::new());
        let is_least = |goal: &Position| naming.is_least_form(goal, puzzle.board().symmetries());
        self.each(|goal| least.extend(is_least(goal).then_some(*goal)));
        let mut specs = BTreeMap::new();
        for position in least {
            let spec = fold(&Goal::new(puzzle, "", vec![position])?, inventory.kinds()).0;
            specs.insert(spec.fingerprint(), spec);
        }
        Ok(specs.into_values().collect())
    }
}
