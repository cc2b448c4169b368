//! Goals: sets of positions, written as templates in which `?` matches anything.

use std::fmt;
use std::sync::Arc;

use super::{CellSet, Cost, Inventory, Piece, Position, Puzzle, Sums, Tally};
use crate::error::{Error, Result, counted, reject};

/// The most templates that a list or a sum may stand for.
pub(crate) const MAX_GOALS: usize = 100_000;

/// A named goal as its puzzle defines it.
pub(crate) enum GoalRule {
    AnyOf(Vec<Position>),
    Sums(Sums),
}

/// Where the pieces of one puzzle should end up: one position or any of several. Cheap to clone.
#[derive(Clone)]
pub struct Goal(Arc<Inner>);

struct Inner {
    puzzle: Puzzle,
    name: String,
    /// Sorted, with every blocked cell marked.
    templates: Vec<Position>,
    /// The different sets of `?` cells among the templates.
    wildcards: Vec<CellSet>,
    inventory: Inventory,
    tally: Tally,
    blocked: CellSet,
}

impl Goal {
    pub(crate) fn from_rule(puzzle: &Puzzle, name: &str, rule: &GoalRule) -> Result<Self> {
        let templates = match rule {
            GoalRule::AnyOf(templates) => templates.clone(),
            GoalRule::Sums(sums) => sums.templates(&puzzle.home(), puzzle.pieces())?,
        };
        Self::new(puzzle, name, templates)
    }

    pub(crate) fn new(puzzle: &Puzzle, name: &str, mut templates: Vec<Position>) -> Result<Self> {
        let Some(first) = templates.first() else {
            reject!("no position meets this goal");
        };
        let exact = templates
            .iter()
            .find(|template| template.cells_of(Piece::ANY).is_empty());
        let (inventory, blocked) = match exact {
            Some(position) => (position.inventory(), position.cells_of(Piece::BLOCKED)),
            None => home_blocked_as(&puzzle.home(), first)?,
        };
        for template in &mut templates {
            (blocked & template.cells_of(Piece::ANY))
                .into_iter()
                .for_each(|cell| template.put(cell, Piece::BLOCKED));
            if template.cells_of(Piece::BLOCKED) != blocked {
                reject!(
                    "the goal must block the same cells everywhere; write X or ? in each blocked cell"
                );
            }
            let placed = template.inventory();
            let too_many = |&piece: &Piece| piece != Piece::ANY && placed[piece] > inventory[piece];
            if let Some(piece) = template.pieces().iter().copied().find(too_many) {
                let (name, wanted, owned) =
                    (puzzle.pieces().name(piece), placed[piece], inventory[piece]);
                reject!("the goal places {wanted} of {name}, but there are only {owned}");
            }
        }
        templates.sort_unstable();
        templates.dedup();
        let mut wildcards: Vec<_> = templates
            .iter()
            .map(|template| template.cells_of(Piece::ANY))
            .collect();
        wildcards.sort_unstable();
        wildcards.dedup();
        let (puzzle, name) = (puzzle.clone(), name.to_owned());
        Ok(Self(Arc::new(Inner {
            puzzle,
            name,
            templates,
            wildcards,
            tally: Tally::new(&inventory),
            inventory,
            blocked,
        })))
    }

    /// The puzzle that this goal belongs to.
    pub fn puzzle(&self) -> &Puzzle {
        &self.0.puzzle
    }

    /// Whether `position` meets this goal.
    pub fn contains(&self, position: &Position) -> bool {
        let matches = |&open: &CellSet| {
            let mut masked = *position;
            open.into_iter()
                .for_each(|cell| masked.put(cell, Piece::ANY));
            self.0.templates.binary_search(&masked).is_ok()
        };
        self.0.wildcards.iter().any(matches) && self.admits(position)
    }

    /// Its name in the puzzle, or the position as text.
    pub(crate) fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn templates(&self) -> &[Position] {
        &self.0.templates
    }

    pub(crate) fn inventory(&self) -> &Inventory {
        &self.0.inventory
    }

    pub(crate) fn blocked(&self) -> CellSet {
        self.0.blocked
    }

    pub(crate) fn open_cells(&self) -> CellSet {
        self.puzzle().board().graph().cells() - self.0.blocked
    }

    /// The goal's position, if it has just one.
    pub(crate) fn only_position(&self) -> Option<Position> {
        (self.0.templates.len() == 1 && self.0.wildcards[0].is_empty()).then(|| self.0.templates[0])
    }

    /// Some position that meets the goal.
    pub(crate) fn example(&self) -> Position {
        let mut position = self.0.templates[0];
        for cell in position.cells_of(Piece::ANY) {
            let placed = position.inventory();
            let missing = self
                .0
                .inventory
                .pieces()
                .find(|&piece| placed[piece] < self.0.inventory[piece]);
            position.put(cell, missing.unwrap_or(Piece::BLANK));
        }
        position
    }

    /// The cost of the cheapest piece.
    pub(crate) fn least_cost(&self) -> Cost {
        self.0
            .inventory
            .kinds()
            .iter()
            .map(|piece| self.puzzle().pieces().cost(piece))
            .min()
            .unwrap_or_default()
    }

    pub(crate) fn has_equal_costs(&self) -> bool {
        self.puzzle()
            .pieces()
            .cost_the_same(self.0.inventory.kinds())
    }

    /// Whether there is one blank and no two pieces are alike.
    pub(crate) fn is_permutation(&self) -> bool {
        self.0.inventory.blanks() == 1 && self.0.inventory.all_differ()
    }

    /// Whether `start` has the goal's pieces and blocked cells.
    #[inline]
    pub(crate) fn admits(&self, start: &Position) -> bool {
        self.0.tally.matches(start.pieces())
            && self
                .0
                .blocked
                .into_iter()
                .all(|cell| start.at(cell) == Piece::BLOCKED)
    }

    /// As [`Self::admits`], with the first difference as an error.
    #[inline]
    pub(crate) fn check(&self, start: &Position) -> Result<()> {
        if self.admits(start) {
            Ok(())
        } else {
            Err(self.difference(start))
        }
    }

    #[cold]
    fn difference(&self, start: &Position) -> Error {
        let (found, wanted) = (start.inventory(), self.inventory());
        let cells = self.puzzle().board().len();
        if start.len() != cells {
            return Error::input(format!(
                "expected {}, found {}",
                counted(cells, "cell"),
                start.len()
            ));
        }
        let kinds = super::PieceSet(found.kinds().0 | wanted.kinds().0);
        let differences: Vec<String> = (kinds
            .iter()
            .filter(|&piece| found[piece] != wanted[piece])
            .take(3))
        .map(|piece| {
            let name = self.puzzle().pieces().name(piece);
            format!(
                "{} of piece {name} where the goal has {}",
                found[piece], wanted[piece]
            )
        })
        .collect();
        if !differences.is_empty() {
            return Error::input(format!(
                "the start's pieces differ from the goal's: it has {}",
                differences.join(", and ")
            ));
        }
        let stray = CellSet(start.cells_of(Piece::BLOCKED).0 ^ self.0.blocked.0);
        let cell = stray.lowest().map_or(0, |cell| cell.index() + 1);
        Error::input(format!(
            "the start's blocked cells differ from the goal's: cell {cell} is X in only one of them"
        ))
    }
}

/// The pieces and blocked cells of a goal with `?`: those of home, and any more that it blocks.
fn home_blocked_as(home: &Position, template: &Position) -> Result<(Inventory, CellSet)> {
    let blocked = home.cells_of(Piece::BLOCKED) | template.cells_of(Piece::BLOCKED);
    let mut inventory = home.inventory();
    let spare = inventory[Piece::BLANK] + inventory[Piece::BLOCKED];
    let Some(blanks) = spare.checked_sub(blocked.len() as u8) else {
        reject!("the goal blocks so many cells that the pieces do not fit");
    };
    inventory[Piece::BLANK] = blanks;
    inventory[Piece::BLOCKED] = blocked.len() as u8;
    Ok((inventory, blocked))
}

impl fmt::Debug for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Goal")
            .field(self.puzzle())
            .field(&self.name())
            .finish()
    }
}
