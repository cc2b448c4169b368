//! How a block moves on a flat grid.

use serde::{Deserialize, Serialize};

use crate::error::{Result, reject};
use crate::puzzle::Spelling;
use crate::puzzle::contents::route::BlockPath;
use crate::puzzle::{
    Cell, CellSet, Cost, Direction, Metric, Move, Piece, PieceMap, Position, Roster,
};

const WAYS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Right,
    Direction::Left,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BlockRules {
    pub width: usize,
    pub height: usize,
    pub metric: Metric,
    /// Whether a straight block keeps to its axis.
    pub has_rails: bool,
    first_column: u64,
}

/// A block's shape, and where it can lie. On rails that is only in its own lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Outline {
    /// With its anchor in cell 0.
    pub cells: u64,
    pub anchors: u64,
}

impl Outline {
    #[inline(always)]
    pub fn at(self, anchor: Cell) -> CellSet {
        CellSet(self.cells << anchor.index())
    }
}

/// Each block of a position or a template, by its anchor in reading order.
pub(crate) fn blocks_of(position: &Position) -> impl Iterator<Item = (Piece, CellSet)> {
    let mut cells = PieceMap::filled(CellSet::EMPTY);
    position
        .iter()
        .for_each(|(cell, piece)| cells[piece] |= CellSet::of(cell));
    let anchored = position
        .iter()
        .filter(move |&(cell, piece)| piece.is_piece() && cells[piece].lowest() == Some(cell));
    anchored.map(move |(_, piece)| (piece, cells[piece]))
}

impl BlockRules {
    pub fn new(width: usize, height: usize, metric: Metric, has_rails: bool) -> Self {
        let first_column = (0..height).map(|row| 1 << (row * width)).sum();
        Self {
            width,
            height,
            metric,
            has_rails,
            first_column,
        }
    }

    #[inline(always)]
    fn shifted(&self, cells: u64, way: Direction) -> u64 {
        match way {
            Direction::Up => cells.unbounded_shr(self.width as u32),
            Direction::Down => cells.unbounded_shl(self.width as u32),
            Direction::Right => cells << 1 & !self.first_column,
            _ => (cells & !self.first_column) >> 1,
        }
    }

    #[inline(always)]
    pub fn around(&self, cells: u64) -> u64 {
        WAYS.into_iter()
            .fold(0, |all, way| all | self.shifted(cells, way))
    }

    /// The cells of `within` that can be reached from `cells`.
    #[inline(always)]
    fn flood(&self, mut cells: u64, within: u64) -> u64 {
        while let new @ 1.. = self.around(cells) & within & !cells {
            cells |= new;
        }
        cells
    }

    /// The row or the column of a straight block of two or more cells.
    pub fn lane(&self, block: CellSet) -> Option<u64> {
        let anchor = block.lowest().filter(|_| block.len() > 1)?.index();
        let row = CellSet::first(self.width).0 << (anchor - anchor % self.width);
        [row, self.first_column << (anchor % self.width)]
            .into_iter()
            .find(|lane| block.0 & !lane == 0)
    }

    /// The outline that a block would have with no rails, which is the same for all of one shape.
    pub fn shape(&self, block: CellSet) -> Outline {
        let anchor = block.lowest().unwrap_or_default().index();
        let last = block.0.checked_ilog2().unwrap_or(0) as usize;
        let rows = last / self.width - anchor / self.width;
        let columns = (anchor / self.width..=last / self.width)
            .fold(0, |all, row| all | block.0 >> (row * self.width));
        let columns = columns & CellSet::first(self.width).0;
        let span = (columns >> columns.trailing_zeros()).ilog2() as usize;
        let in_a_row = CellSet::first(self.width - span).0
            << (anchor % self.width - columns.trailing_zeros() as usize);
        let anchors =
            in_a_row * (self.first_column & CellSet::first((self.height - rows) * self.width).0);
        Outline {
            cells: block.0 >> anchor,
            anchors,
        }
    }

    pub fn outline(&self, block: CellSet) -> Outline {
        let Outline { cells, anchors } = self.shape(block);
        let lane = self.lane(block).filter(|_| self.has_rails);
        Outline {
            cells,
            anchors: anchors & lane.unwrap_or(u64::MAX),
        }
    }

    /// Where a block's anchor could be, with the other blocks as they are.
    #[inline(always)]
    fn room(outline: Outline, anchor: Cell, blanks: CellSet) -> u64 {
        let free = blanks | outline.at(anchor);
        CellSet(outline.cells)
            .into_iter()
            .fold(outline.anchors, |room, cell| room & free.0 >> cell.index())
    }

    #[inline(always)]
    pub fn can_move(&self, outline: Outline, anchor: Cell, blanks: CellSet) -> bool {
        self.around(CellSet::of(anchor).0) & Self::room(outline, anchor, blanks) != 0
    }

    /// Where one move can take a block's anchor.
    #[inline(always)]
    pub fn destinations(&self, outline: Outline, anchor: Cell, blanks: CellSet) -> CellSet {
        let (room, start) = (Self::room(outline, anchor, blanks), CellSet::of(anchor).0);
        let mut reached = self.around(start) & room;
        match self.metric {
            _ if reached == 0 => {}
            Metric::Piece => reached = self.flood(reached | start, room) ^ start,
            Metric::Line => {
                for [one, other] in [[WAYS[0], WAYS[1]], [WAYS[2], WAYS[3]]] {
                    let mut line = start;
                    while let new @ 1.. =
                        (self.shifted(line, one) | self.shifted(line, other)) & room & !line
                    {
                        line |= new;
                    }
                    reached |= line ^ start;
                }
            }
            _ => {}
        }
        CellSet(reached)
    }

    /// Each move, block by block, but for those that undo `last` or belong with it.
    pub fn moves(&self, position: &Position, last: Move, costs: &PieceMap<Cost>) -> Vec<Move> {
        let (blanks, mut moves) = (position.cells_of(Piece::BLANK), Vec::new());
        for (piece, block) in blocks_of(position).filter(|it| it.1.0 & self.around(blanks.0) != 0) {
            let anchor = block.lowest().unwrap_or_default();
            let is_in_line = |one: Cell, other: Cell| {
                self.lane(CellSet::from_iter([one, other, last.from()]))
                    .is_some()
            };
            let is_barred = |&to: &Cell| {
                last != Move::default()
                    && last.to() == anchor
                    && match self.metric {
                        Metric::Piece => true,
                        Metric::Line => is_in_line(anchor, to),
                        _ => to == last.from(),
                    }
            };
            let ends = self
                .destinations(self.outline(block), anchor, blanks)
                .into_iter();
            moves.extend(
                ends.filter(|to| !is_barred(to))
                    .map(|to| self.journey(piece, block, to, blanks, costs)),
            );
        }
        moves
    }

    /// The move of a block to one of its destinations, by a shortest path that turns as little as it readily can.
    pub fn journey(
        &self,
        piece: Piece,
        block: CellSet,
        to: Cell,
        blanks: CellSet,
        costs: &PieceMap<Cost>,
    ) -> Move {
        let from = block.lowest().unwrap_or_default();
        let step = Move::new(from, to, piece, costs[piece]);
        if self.has_rails && self.lane(block).is_some() {
            return step.of_block(BlockPath::Rail);
        } else if self.metric != Metric::Piece {
            return step.of_block(BlockPath::Straight);
        }
        let (room, mut at) = (
            Self::room(self.outline(block), from, blanks),
            CellSet::of(from).0,
        );
        let grown = |&near: &u64| {
            Some(near | self.around(near) & room).filter(|&it| it & at == 0 && it != near)
        };
        let nearer = Vec::from_iter(std::iter::successors(Some(CellSet::of(to).0), grown));
        let mut ways: Vec<Direction> = Vec::new();
        for near in nearer.into_iter().rev() {
            let way = ways
                .last()
                .copied()
                .into_iter()
                .chain(WAYS)
                .find(|&way| self.shifted(at, way) & near != 0);
            at = way.map_or(at, |way| self.shifted(at, way));
            ways.extend(way);
        }
        step.of_block(BlockPath::Along(ways))
    }

    /// Refuses a block in several parts, or one that is not straight where all those of `home` run on rails.
    pub fn check(
        &self,
        position: &Position,
        home: Option<&Position>,
        roster: &Roster,
    ) -> Result<()> {
        let are_cars =
            |home: &Position| self.has_rails && blocks_of(home).all(|it| self.lane(it.1).is_some());
        for (piece, block) in blocks_of(position) {
            let place = |cells: u64| {
                let cell = cells.trailing_zeros() as usize;
                format!("({},{})", cell / self.width + 1, cell % self.width + 1)
            };
            let (name, part) = (
                roster.name(piece),
                self.flood(block.0 & block.0.wrapping_neg(), block.0),
            );
            let remedy = match roster.spelling() {
                Spelling::RushHour if name == "O" => "an empty cell is a small o",
                Spelling::RushHour if name == "X" => "a wall is a small x",
                _ => "give each block a name of its own, and let none overlap another",
            };
            if part != block.0 {
                let [one, other] = [part, block.0 & !part].map(place);
                reject!(
                    "block {name} is broken: its cells {one} and {other} are not joined; {remedy}"
                );
            } else if self.lane(block).is_none() && home.is_some_and(are_cars) {
                let fault = if block.len() == 1 {
                    "has only one cell"
                } else {
                    "is bent"
                };
                reject!(
                    "block {name} at {} {fault}, but a car is a straight line of two or more; {remedy}",
                    place(part)
                );
            }
        }
        Ok(())
    }
}
