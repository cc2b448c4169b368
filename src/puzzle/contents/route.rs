//! Moves and sequences of them.

use itertools::Itertools;

use super::pieces::Piece;
use crate::puzzle::Direction;
use crate::puzzle::amounts::cost::Cost;
use crate::puzzle::geometry::cell::{Cell, MAX_CELLS};

/// One move in a puzzle's [metric](crate::Metric): most often one piece sliding along a link into a blank cell.
/// Where several tiles go together, its cells and its piece are those of the farthest from the blank. A block's
/// cells are the first of its own, in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("Move {{ from: {:?}, to: {:?}, cost: {:?} }}", self.from(), self.to(), self.cost())]
// One word, so that searches keep it in a register.
pub struct Move(u64);

/// Where each field of a move starts. The cell that is left comes first.
const TO: u32 = 6;
const PIECE: u32 = 12;
/// How many more tiles are pushed, and the bits in which the last of them differs from the first.
const PUSHED: u32 = 20;
const LAST_PUSHED: u32 = 26;
/// For a block, a flag and its path stand in their place.
const BLOCK: u32 = 19;
const PATH: u32 = 20;
const COST: u32 = 48;

/// The way that a block goes.
pub(crate) enum BlockPath {
    Straight,
    Rail,
    Along(Vec<Direction>),
    /// A move has no room for so many steps.
    Long,
}

impl Move {
    #[inline(always)]
    pub(crate) fn new(from: Cell, to: Cell, piece: Piece, cost: Cost) -> Self {
        let cells = from.index() as u64 | (to.index() as u64) << TO;
        Self(cells | u64::from(piece.code()) << PIECE | cost.get() << COST)
    }

    /// The same step, which pushes `count` more tiles before it. The `last` of those enters the blank.
    #[inline(always)]
    pub(crate) fn pushing(self, count: usize, last: Piece) -> Self {
        let difference = (last.kind() ^ self.piece().kind()) as u64;
        Self(self.0 | (count as u64) << PUSHED | difference << LAST_PUSHED)
    }

    /// The cell that the piece leaves.
    #[inline]
    pub fn from(self) -> Cell {
        Cell::new(self.0 as usize % MAX_CELLS)
    }

    /// The cell that the piece enters.
    #[inline]
    pub fn to(self) -> Cell {
        Cell::new((self.0 >> TO) as usize % MAX_CELLS)
    }

    /// What moving this piece costs.
    #[inline]
    pub fn cost(self) -> Cost {
        Cost::new(self.0 >> COST)
    }

    /// The piece that moves.
    #[inline]
    pub fn piece(self) -> Piece {
        Piece::from_code((self.0 >> PIECE) as u8 % 128)
    }

    /// How many more tiles the piece pushes before it.
    #[inline(always)]
    pub fn pushed(self) -> usize {
        if self.is_of_block() {
            0
        } else {
            (self.0 >> PUSHED) as usize % MAX_CELLS
        }
    }

    #[inline(always)]
    pub(crate) fn is_of_block(self) -> bool {
        self.0 >> BLOCK & 1 == 1
    }

    /// The same move, made by a block. Its steps take two bits each, below a 1.
    pub(crate) fn of_block(self, path: BlockPath) -> Self {
        let code = match path {
            BlockPath::Along(ways) if ways.iter().all_equal() => 0,
            BlockPath::Along(ways) if 2 * ways.len() < (COST - PATH) as usize => {
                ways.iter().rfold(1, |code, &way| code << 2 | way as u64)
            }
            BlockPath::Straight => 0,
            BlockPath::Rail => 1,
            _ => 2,
        };
        Self(self.0 | 1 << BLOCK | code << PATH)
    }

    pub(crate) fn path(self) -> BlockPath {
        match (self.0 % (1 << COST)) >> PATH {
            0 => BlockPath::Straight,
            1 => BlockPath::Rail,
            2 => BlockPath::Long,
            code => BlockPath::Along(
                (0..code.ilog2() / 2)
                    .map(|it| Direction::ALL[(code >> (2 * it)) as usize % 4])
                    .collect(),
            ),
        }
    }

    /// Whether it takes the same pieces to the same cells, by whatever path.
    pub(crate) fn does_as(self, other: Self) -> bool {
        self == other || self.is_of_block() && (self.0 ^ other.0).trailing_zeros() >= PATH
    }

    /// Whether it only exchanges a piece with a blank.
    #[inline(always)]
    pub(crate) fn is_swap(self) -> bool {
        self.0 as u32 >> BLOCK == 0
    }

    /// The cell that lies so many of its steps on from the one that it leaves.
    #[inline(always)]
    fn cell_after(self, steps: usize) -> Cell {
        let stride = self.to().index().wrapping_sub(self.from().index());
        Cell::new(self.from().index().wrapping_add(stride.wrapping_mul(steps)))
    }

    /// The blank cell that it fills.
    #[inline(always)]
    pub(crate) fn filled(self) -> Cell {
        self.cell_after(self.pushed() + 1)
    }

    /// The cell that each tile leaves and the one that it enters, from the blank outwards.
    #[inline(always)]
    pub(crate) fn swaps(self) -> impl Iterator<Item = (Cell, Cell)> {
        (0..self.pushed() + 1)
            .rev()
            .map(move |it| (self.cell_after(it), self.cell_after(it + 1)))
    }

    #[inline(always)]
    pub(crate) fn slide(self) -> Slide {
        Slide(self.0 as u32)
    }

    /// The move that undoes this one.
    #[must_use]
    pub fn reversed(self) -> Self {
        let back = Self::new(self.to(), self.from(), self.piece(), self.cost());
        if self.is_swap() {
            return back;
        } else if self.is_of_block() {
            return back.of_block(match self.path() {
                BlockPath::Along(ways) => {
                    BlockPath::Along(ways.iter().rev().map(|way| way.opposite()).collect())
                }
                path => path,
            });
        }
        let last =
            Piece::of_kind(self.piece().kind() ^ ((self.0 >> LAST_PUSHED) as usize % MAX_CELLS));
        Self::new(
            self.filled(),
            self.cell_after(self.pushed()),
            last,
            self.cost(),
        )
        .pushing(self.pushed(), self.piece())
    }
}

/// A move without its cost, in half the room.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slide(u32);

impl Slide {
    #[inline(always)]
    pub fn piece(self) -> Piece {
        self.costing(Cost::ZERO).piece()
    }

    #[inline(always)]
    pub fn costing(self, cost: Cost) -> Move {
        Move(u64::from(self.0) | cost.get() << COST)
    }
}

/// Moves, one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Route(pub(crate) Vec<Move>);

impl Route {
    /// The route from node 0 to node `end`, given each node's parent and the move from there.
    pub(crate) fn traced(mut end: usize, mut link: impl FnMut(usize) -> (usize, Move)) -> Self {
        let mut moves = Vec::new();
        while end != 0 {
            let (parent, step) = link(end);
            moves.push(step);
            end = parent;
        }
        moves.reverse();
        Self(moves)
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> Cost {
        self.0.iter().map(|step| step.cost()).sum()
    }
}
