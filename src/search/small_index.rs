//! Breadth-first search on the (shape, order) index, for puzzles small enough.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::explorer::{Explorer, Node};
use super::meter::Meter;
use crate::error::Result;
use crate::index::{Orders, Steps};
use crate::puzzle::{CellSet, Goal, Piece, Position, arrangements, binomial};

/// The (shape, order) index of a small puzzle in reading order. With it a move is two table
/// steps, and the closed list is an array that stays in the cache.
pub(super) struct SmallIndex {
    blank_board: Position,
    kinds: Vec<Piece>,
    orders: Orders,
    /// A state is a shape's number above this many bits of order.
    order_bits: u32,
    shapes: Vec<CellSet>,
    rows: Vec<Row>,
    edges: Vec<[Edge; 4]>,
    most_moves: usize,
    steps: Vec<u16>,
    goal: u32,
}

/// A shape's moves, padded to fours, since their number cannot be predicted.
struct Row {
    fours: Range<usize>,
    moves: usize,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    /// Where its next orders start in [`SmallIndex::steps`].
    steps: u32,
    shape_bits: u32,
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
        let (mut rows, mut edges, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(&occupied) = shapes.get(rows.len()) {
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
                Edge {
                    steps: offset,
                    shape_bits: shape << order_bits,
                }
            });
            let first = edges.len();
            edges.extend(row);
            let moves = edges.len() - first;
            edges.resize(edges.len().next_multiple_of(4), Edge::default());
            rows.push(Row {
                fours: first / 4..edges.len() / 4,
                moves,
            });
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
            most_moves: rows
                .iter()
                .map(|row| 4 * row.fours.len())
                .fold(0, usize::max),
            rows,
            edges: edges.as_chunks().0.to_vec(),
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
            seen: vec![false; self.shapes.len() << self.order_bits],
        };
        let start = self.pack(start)?;
        indexed.insert(start);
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
    seen: Vec<bool>,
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

    fn most_moves(&self) -> usize {
        self.index.most_moves
    }

    #[inline(always)]
    fn expand(&self, nodes: &[Node<u32>], parent: usize, room: &mut [Node<u32>]) -> usize {
        let (index, node) = (self.index, nodes[parent]);
        let ((shape, order), before) = (index.split(node.state), nodes[node.parent as usize].state);
        let (row, steps, mut count) = (&index.rows[shape], &index.steps[order as usize..], 0);
        // Telling the move back by its shape keeps each write from waiting for a table.
        let back = before - index.split(before).1;
        for four in &index.edges[row.fours.clone()] {
            let (room, mut kept) = (&mut room[count..count + 4], 0);
            for edge in four {
                let state = edge.shape_bits | u32::from(steps[edge.steps as usize]);
                room[kept] = Node {
                    state,
                    parent: parent as u32,
                };
                kept += usize::from(edge.shape_bits != back);
            }
            count += kept;
        }
        row.moves - usize::from(parent != 0)
    }

    fn make_room(&mut self, _: usize, _: usize, _: &Meter<'_>) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    fn insert(&mut self, state: u32) -> bool {
        !std::mem::replace(&mut self.seen[state as usize], true)
    }
}
