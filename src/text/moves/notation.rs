//! The ways to write moves.

use crate::error::{Result, reject};
use crate::puzzle::{Move, PieceMap, Position, Puzzle};
use crate::spelling::{spelled, unknown};
use itertools::Itertools;

/// A way to write moves.
///
/// ```
/// use slidebase::{Notation, Puzzle};
///
/// let puzzle = Puzzle::built_in("3x3")?;
/// let start = puzzle.position("123/456/_78")?;
/// let attempt = puzzle.default_goal()?.attempt(&start, "7 8", None);
/// assert!(attempt.reaches_goal);
/// assert_eq!(puzzle.format_moves(attempt.legal.moves(), Notation::BlankDirection), "R2");
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// The pieces that move: `5 1 4`. Of a push, the farthest from the blank.
    Piece,
    /// Each piece between the cell that it leaves and the cell that it enters: `(1,1):R:(1,3)`.
    Cell,
    /// The way that each tile moves, with repeats counted: `R2DLU`, and `F` or `B` between layers.
    TileDirection,
    /// The way that the blank moves, with repeats counted: `L2URD`.
    BlankDirection,
}

spelled!(Notation, "notation" {
    Piece => "piece",
    Cell => "cell",
    TileDirection => "tile-direction",
    BlankDirection => "blank-direction",
});

impl Notation {
    /// For directions, those of the other convention.
    pub fn opposite(self) -> Option<Self> {
        match self {
            Self::TileDirection => Some(Self::BlankDirection),
            Self::BlankDirection => Some(Self::TileDirection),
            Self::Piece | Self::Cell => None,
        }
    }

    /// Refuses a notation that cannot describe the moves from `position`.
    pub fn check(self, puzzle: &Puzzle, position: &Position) -> Result<()> {
        let has_directions = puzzle.grid().is_some() && position.inventory().blanks() == 1;
        match self {
            Self::Piece if puzzle.notation_for(position) != Self::Piece => {
                reject!(
                    "the piece notation needs one blank and no alike pieces; use the cell notation"
                )
            }
            Self::TileDirection | Self::BlankDirection if !has_directions => {
                reject!("directions need a grid with one blank; use the cell notation")
            }
            _ => Ok(()),
        }
    }
}

impl Puzzle {
    /// The usual notation for the moves from `position`: pieces where a piece's name tells the whole move, else cells.
    pub fn notation_for(&self, position: &Position) -> Notation {
        match position.inventory().is_permutation() {
            true => Notation::Piece,
            false => Notation::Cell,
        }
    }

    pub(crate) fn direction_text(&self, moves: impl Iterator<Item = Move>) -> String {
        let letter = |step: Move| {
            let way = self.board().grid()?.direction(step.from(), step.to())?;
            Some(&way.name()[..1])
        };
        let run = |(count, letter): (usize, &str)| match count {
            1 => letter.to_uppercase(),
            _ => format!("{}{count}", letter.to_uppercase()),
        };
        let letters = moves
            .flat_map(|step| std::iter::repeat_n(letter(step).unwrap_or("?"), 1 + step.pushed()));
        letters.dedup_with_count().map(run).collect()
    }
}

/// Whether the moves themselves betray a second blank or two alike pieces, as they can when a
/// goal has other pieces than home.
pub(crate) fn needs_cells(moves: &[Move]) -> bool {
    let mut last_seen = PieceMap::filled(None);
    let jumps = |step: &Move| {
        last_seen[step.piece()]
            .replace(step.to())
            .unwrap_or(step.from())
            != step.from()
    };
    moves
        .windows(2)
        .any(|pair| pair[1].filled() != pair[0].from())
        || moves.iter().all(|it| it.is_swap()) && moves.iter().any(jumps)
}
