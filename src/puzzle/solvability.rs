//! What parity says about a position, without any search.

use super::{Cell, CellSet, Goal, Graph, Piece, Position, each_filling};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solvability {
    Solvable,
    Unsolvable,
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
    let pieces = position.pieces();
    let inversions = |(i, piece): (usize, &Piece)| {
        pieces[i..]
            .iter()
            .filter(|later| later.is_piece() && *later < piece)
            .count()
    };
    let odd = pieces.iter().enumerate().map(inversions).sum::<usize>() % 2 == 1;
    odd ^ position
        .cells_of(Piece::BLANK)
        .lowest()
        .is_some_and(|blank| shape_parity(blank, dark))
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
            each_filling(template, pieces.iter().copied(), Piece::BLANK, |goal| {
                seen[usize::from(parity_class(goal, dark))] = true;
            });
        }
        if seen == [true; 2] {
            Self::Both
        } else {
            Self::Only(seen[1])
        }
    }
}

/// Decides solvability for one goal, where theory can.
pub(crate) struct Judge {
    open: Vec<Cell>,
    /// The dark cells, and the one class that can reach the goal.
    parity: Option<(CellSet, bool)>,
    mixes_freely: bool,
}

impl Judge {
    pub fn new(goal: &Goal) -> Self {
        let open: Vec<Cell> = goal.open_cells().into_iter().collect();
        let graph: Graph = goal.puzzle().board().graph().restricted_to(&open);
        let parity = graph
            .dark_cells()
            .filter(|_| goal.is_permutation())
            .and_then(|dark| {
                let templates: Vec<_> = goal
                    .templates()
                    .iter()
                    .map(|template| only(&open, template))
                    .collect();
                let pieces: Vec<_> = goal.inventory().pieces().collect();
                match Parities::of(&templates, &pieces, dark) {
                    Parities::Only(class) => Some((dark, class)),
                    Parities::Both => None,
                }
            });
        Self {
            open,
            parity,
            mixes_freely: goal.inventory().blanks() > 0 && graph.mixes_freely(),
        }
    }

    /// Whether [`Self::verdict`] is never `Unknown`.
    pub fn always_decides(&self) -> bool {
        self.mixes_freely
    }

    pub fn verdict(&self, start: &Position) -> Solvability {
        match self.parity {
            Some((dark, class)) if parity_class(&only(&self.open, start), dark) != class => {
                Solvability::Unsolvable
            }
            _ if self.mixes_freely => Solvability::Solvable,
            _ => Solvability::Unknown,
        }
    }
}

fn only(cells: &[Cell], position: &Position) -> Position {
    Position::of(cells.iter().map(|&cell| position.at(cell)))
}
