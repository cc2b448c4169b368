//! The ways to write moves.

use crate::error::{Result, reject};
use crate::puzzle::{BlockPath, Direction, Move, PieceMap, Position, Puzzle};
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
    /// Each block with its path: `G:D2 H:RD`. On rails it is `A+2`, where `+` is right or down.
    Block,
}

spelled!(Notation, "notation" {
    Piece => "piece",
    Cell => "cell",
    TileDirection => "tile-direction",
    BlankDirection => "blank-direction",
    Block => "block",
});

impl Notation {
    /// For directions, those of the other convention.
    pub fn opposite(self) -> Option<Self> {
        match self {
            Self::TileDirection => Some(Self::BlankDirection),
            Self::BlankDirection => Some(Self::TileDirection),
            _ => None,
        }
    }

    /// Refuses a notation that cannot describe the moves from `position`.
    pub fn check(self, puzzle: &Puzzle, position: &Position) -> Result<()> {
        let has_directions = puzzle.grid().is_some() && position.inventory().blanks() == 1;
        match self {
            Self::Block if !puzzle.has_blocks() => reject!(
                "the block notation is for blocks, but this puzzle's pieces are single cells; use the cell notation"
            ),
            Self::Block | Self::Cell => Ok(()),
            _ if puzzle.has_blocks() => reject!(
                "the {} notation does not tell which block goes where; use the block notation",
                self.name()
            ),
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
    /// The usual notation for the moves from `position`: blocks, or pieces where a piece's name tells the whole
    /// move, or else cells.
    pub fn notation_for(&self, position: &Position) -> Notation {
        match position.inventory().is_permutation() {
            _ if self.has_blocks() => Notation::Block,
            true => Notation::Piece,
            false => Notation::Cell,
        }
    }

    pub(crate) fn direction_text(&self, moves: impl Iterator<Item = Move>) -> String {
        let letter = |step: Move| self.grid()?.direction(step.from(), step.to());
        lettered(moves.flat_map(|step| std::iter::repeat_n(letter(step), 1 + step.pushed())))
    }

    pub(crate) fn block_text(&self, step: Move) -> String {
        let (name, [from, to]) = (
            self.piece_name(step.piece()),
            [step.from(), step.to()].map(|it| {
                self.grid()
                    .map(|grid| grid.coordinates(it))
                    .unwrap_or_default()
            }),
        );
        let ways = [
            (Direction::Left, from[0], to[0]),
            (Direction::Right, to[0], from[0]),
            (Direction::Up, from[1], to[1]),
            (Direction::Down, to[1], from[1]),
        ];
        let straight = ways.into_iter().flat_map(|(way, more, less)| {
            std::iter::repeat_n(Some(way), more.saturating_sub(less))
        });
        match step.path() {
            BlockPath::Rail => format!(
                "{name}{}{}",
                if step.to() > step.from() { '+' } else { '-' },
                straight.count()
            ),
            BlockPath::Straight => format!("{name}:{}", lettered(straight)),
            BlockPath::Along(ways) => format!("{name}:{}", lettered(ways.into_iter().map(Some))),
            BlockPath::Long => format!("{name}:{}", self.format_cell(step.to())),
        }
    }
}

fn lettered(ways: impl Iterator<Item = Option<Direction>>) -> String {
    let run = |(count, way): (usize, Option<Direction>)| {
        let letter = way.map_or("?".into(), |it| it.name()[..1].to_uppercase());
        if count == 1 {
            letter
        } else {
            format!("{letter}{count}")
        }
    };
    ways.dedup_with_count().map(run).collect()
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
