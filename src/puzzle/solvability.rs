//! What parity says about a position, without any search.

use super::contents::arrangements::fillings;
use super::contents::pieces::{Inventory, Piece};
use super::contents::position::Position;
use super::geometry::cell::{Cell, CellSet};
use super::geometry::graph::Graph;
use itertools::Itertools;

/// What is known without a search of whether a position can reach a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solvability {
    /// It can.
    Solvable,
    /// It cannot.
    Unsolvable,
    /// Theory does not say, as on a ring or a board with a bottleneck.
    Unknown,
}

/// What the blank's cell adds to a position's parity class.
///
/// A move past `n` other pieces changes the order's parity `n` times, moves the blank `n + 1`
/// cells on in reading order and changes its colour, so the sum of the three never changes.
pub(crate) fn shape_parity(blank: Cell, dark: CellSet) -> bool {
    (blank.index() % 2 == 1) ^ dark.contains(blank)
}

fn parity_class(position: &Position, dark: CellSet) -> bool {
    let pieces = position.pieces().iter().filter(|piece| piece.is_piece());
    let inversions = pieces.array_combinations().filter(|[a, b]| a > b).count();
    let blank = position.cells_of(Piece::BLANK).lowest();
    (inversions % 2 == 1) ^ blank.is_some_and(|blank| shape_parity(blank, dark))
}

/// The parity classes that hold a goal, on a two-coloured board with one blank and no alike pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parities {
    Only(bool),
    Both,
}

impl Parities {
    pub fn of(templates: &[Position], pieces: &[Piece], dark: CellSet) -> Self {
        let mut seen = [false; 2];
        for template in templates {
            // Three open cells hold at least two pieces, which can be swapped.
            if template.cells_of(Piece::ANY).len() >= 3 || seen == [true; 2] {
                return Self::Both;
            }
            for goal in fillings(template, pieces.iter().copied()) {
                seen[usize::from(parity_class(&goal, dark))] = true;
            }
        }
        match seen {
            [true, true] => Self::Both,
            [_, odd] => Self::Only(odd),
        }
    }
}

/// Decides solvability for one goal, where theory can.
pub(crate) struct ParityTest {
    open: Vec<Cell>,
    /// The dark cells, and the one class that can reach the goal.
    parity: Option<(CellSet, bool)>,
    mixes_freely: bool,
    /// Whether both parity classes hold a goal.
    is_split: bool,
}

impl ParityTest {
    pub fn new(
        board: &Graph,
        open: CellSet,
        inventory: &Inventory,
        templates: &[Position],
    ) -> Self {
        let open = Vec::from_iter(open);
        let graph = board.restricted_to(&open);
        let dark = graph.dark_cells().filter(|_| inventory.is_permutation());
        let parity = dark.and_then(|dark| {
            let templates = Vec::from_iter(templates.iter().map(|goal| goal.restricted_to(&open)));
            match Parities::of(&templates, &Vec::from_iter(inventory.pieces()), dark) {
                Parities::Only(class) => Some((dark, class)),
                Parities::Both => None,
            }
        });
        let mixes_freely = inventory.blanks() > 0 && graph.mixes_freely();
        Self {
            open,
            is_split: dark.is_some() && parity.is_none(),
            parity,
            mixes_freely,
        }
    }

    /// Whether [`Self::verdict`] is never `Unknown`.
    pub fn always_decides(&self) -> bool {
        self.mixes_freely
    }

    /// Whether the positions that reach the goal are known to reach each other.
    pub fn has_one_component(&self) -> bool {
        self.mixes_freely && !self.is_split
    }

    /// Whether only half of the arrangements can reach the goal.
    pub fn halves(&self) -> bool {
        self.parity.is_some()
    }

    pub fn verdict(&self, start: &Position) -> Solvability {
        let differs = |(dark, class)| parity_class(&start.restricted_to(&self.open), dark) != class;
        match (self.parity.is_some_and(differs), self.mixes_freely) {
            (true, _) => Solvability::Unsolvable,
            (_, true) => Solvability::Solvable,
            _ => Solvability::Unknown,
        }
    }
}
