//! Breadth-first search on the (shape, order) index, for puzzles small enough.

use rustc_hash::FxHashMap;

use super::explorer::Explorer;
use super::meter::Meter;
use crate::error::Result;
use crate::index::{Orders, Steps};
use crate::puzzle::{CellSet, Cost, Goal, Move, Piece, Position, arrangements, binomial};

/// The (shape, order) index of a small puzzle in reading order. With it a move is two table
/// steps, and the closed list is a bitmap that stays in the cache.
pub(super) struct SmallIndex {
    blank_board: Position,
    kinds: Vec<Piece>,
    orders: Orders,
    /// A state is a shape's number above this many bits of order.
    order_bits: u32,
    shapes: Vec<CellSet>,
    /// Each shape's moves: where its next orders start in `steps`, and the next shape's bits.
    edges: Vec<Vec<(Move, u32, u32)>>,
    steps: Vec<u16>,
    goal: u32,
}

impl SmallIndex {
    const MAX_SHAPES: u64 = 256;

    /// None if the puzzle is too large, or the goal is not one position.
    pub fn new(goal: &Goal) -> Option<Self> {
        let (home, open, inventory) = (goal.only_position()?, goal.open_cells(), goal.inventory());
        let kinds: Vec<Piece> = inventory.kinds().iter().collect();
        let counts = || kinds.iter().map(|&kind| inventory[kind]);
        if arrangements(counts()) > Steps::MAX_ORDERS as f64
            || binomial(open.len(), inventory.blanks()) > Self::MAX_SHAPES
        {
            return None;
        }
        let orders = Orders::new(counts());
        let (tables, order_bits) = (
            Steps::new(&orders),
            orders.total().next_power_of_two().trailing_zeros(),
        );
        let mut shapes = vec![home.cells_where(Piece::is_piece)];
        let (mut numbers, mut offsets) =
            (FxHashMap::from_iter([(shapes[0], 0)]), FxHashMap::default());
        let (mut edges, mut steps) = (Vec::new(), Vec::new());
        while let Some(&occupied) = shapes.get(edges.len()) {
            let slides =
                goal.puzzle().board().links().filter(|&(from, to)| {
                    occupied.contains(from) && (open - occupied).contains(to)
                });
            let row = slides.map(|(from, to)| {
                let after = occupied.moved(from, to);
                let shape = *numbers.entry(after).or_insert_with(|| {
                    shapes.push(after);
                    shapes.len() as u32 - 1
                });
                let table = tables.table(occupied.place_of(from), after.place_of(to));
                let offset = *offsets.entry(table.as_ptr()).or_insert_with(|| {
                    steps.extend_from_slice(table);
                    (steps.len() - table.len()) as u32
                });
                (
                    Move::new(from, to, Piece::BLANK, Cost::ZERO),
                    offset,
                    shape << order_bits,
                )
            });
            edges.push(row.collect());
        }
        let blank_board = home.map(|piece| {
            if piece.is_piece() {
                Piece::BLANK
            } else {
                piece
            }
        });
        let mut index = Self {
            blank_board,
            kinds,
            orders,
            order_bits,
            shapes,
            edges,
            steps,
            goal: 0,
        };
        index.goal = index.pack(&home)?;
        Some(index)
    }

    /// None if the pieces cannot even take the goal's cells.
    fn pack(&self, position: &Position) -> Option<u32> {
        let occupied = position.cells_where(Piece::is_piece);
        let shape = self.shapes.iter().position(|&shape| shape == occupied)? as u32;
        let kind = |piece: Piece| Piece::of_kind(self.kinds.partition_point(|&kind| kind < piece));
        let order = Position::of(occupied.into_iter().map(|cell| kind(position.at(cell))));
        Some(shape << self.order_bits | self.orders.rank(order.pieces()).0 as u32)
    }

    pub fn explore(&self, start: &Position) -> Option<(Indexed<'_>, u32)> {
        let mut indexed = Indexed {
            index: self,
            seen: vec![0; (self.shapes.len() << self.order_bits).div_ceil(64)],
        };
        let start = self.pack(start)?;
        indexed.seen[start as usize / 64] = 1 << (start % 64);
        Some((indexed, start))
    }

    #[inline(always)]
    fn split(&self, state: u32) -> (usize, u32) {
        (
            (state >> self.order_bits) as usize,
            state & ((1 << self.order_bits) - 1),
        )
    }
}

pub(super) struct Indexed<'a> {
    index: &'a SmallIndex,
    seen: Vec<u64>,
}

impl Explorer for Indexed<'_> {
    type State = u32;

    fn is_goal(&self, state: &u32) -> bool {
        *state == self.index.goal
    }

    fn unpack(&self, state: &u32) -> Position {
        let (index, (shape, order)) = (self.index, self.index.split(*state));
        let mut position = index.blank_board;
        let pieces = index.shapes[shape]
            .into_iter()
            .zip(index.orders.unrank(order.into()));
        pieces.for_each(|(cell, piece)| position.put(cell, index.kinds[piece.kind()]));
        position
    }

    #[inline(always)]
    fn make_room(&mut self, _: usize, _: &Meter<'_>) -> Result<usize> {
        Ok(SmallIndex::MAX_SHAPES as usize)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        state: &u32,
        last: Move,
        mut visit: impl FnMut(Move, u32, bool, bool),
    ) -> Option<Move> {
        let (index, (shape, order), undo) = (self.index, self.index.split(*state), last.reversed());
        for &(step, offset, shape) in &index.edges[shape] {
            let child = shape | u32::from(index.steps[(offset + order) as usize]);
            let (word, bit) = (&mut self.seen[child as usize / 64], 1 << (child % 64));
            visit(step, child, step != undo, *word & bit == 0);
            *word |= bit;
            if child == index.goal {
                return Some(step);
            }
        }
        None
    }
}
