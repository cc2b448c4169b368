//! Pattern databases laid out for a search that carries their indices from node to node.

use super::manhattan::Manhattan;
use super::pattern_sums::{PatternSums, Sums};
use crate::error::Result;
use crate::index::{Layout, SubsetRanks, Zones};
use crate::puzzle::{Cell, CellSet, Goal, MAX_CELLS, Piece, PieceMap, Position};
use crate::store::{Entries, Member};

/// The most pieces in a pattern that a [`Stepper`] can move.
const MAX_PLACES: usize = 16;

/// A pattern's index and value, so that nothing is ranked afresh.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub occupied: CellSet,
    pub order: u32,
    pub depth: u32,
}

/// A pattern, with all that moving its cursor needs one load away.
pub(super) struct Stepper<'a> {
    pub entries: Entries<'a>,
    pub zones: &'a Zones,
    pub ranks: &'a SubsetRanks,
    pub orders: u64,
    pub member: &'a Member,
    /// The table's cell for each of the board's.
    pub cells: [Cell; MAX_CELLS],
    /// By the places that a piece leaves and takes, the order that follows each order.
    steps: [[&'a [u16]; MAX_PLACES]; MAX_PLACES],
}

impl<'a> Stepper<'a> {
    fn new(member: &'a Member) -> Option<Self> {
        let layout: &Layout = &member.section.layout;
        let (zones, tables, places) = (layout.zones()?, layout.steps()?, layout.orders().len());
        let graph = layout.graph();
        let spans = graph.cells().into_iter().filter_map(|cell| {
            cell.index()
                .checked_sub(graph.around(cell).lowest()?.index())
        });
        let longest_link = spans.max().unwrap_or(0);
        let table = |from: usize, to: usize| {
            if from.max(to) < places && from.abs_diff(to) < longest_link {
                tables.table(from, to)
            } else {
                &[]
            }
        };
        (places <= MAX_PLACES).then(|| Self {
            entries: member.section.entries(),
            zones,
            ranks: layout.subset_ranks(),
            orders: layout.orders_per_shape(),
            member,
            cells: std::array::from_fn(|cell| member.frame.table_cell(Cell::new(cell))),
            steps: std::array::from_fn(|from| std::array::from_fn(|to| table(from, to))),
        })
    }

    /// Where to read the order that follows `order`.
    #[inline(always)]
    pub fn next_order(&self, order: u32, from: usize, to: usize) -> &'a u16 {
        &self.steps[from % MAX_PLACES][to % MAX_PLACES][order as usize]
    }
}

/// The patterns of all views side by side, as a node holds their cursors.
pub(super) struct Guide<'a> {
    pub goal: &'a Goal,
    patterns: &'a PatternSums,
    pub steppers: Vec<Stepper<'a>>,
    /// For each view, each piece's stepper, and what counts the pieces that have none.
    pub views: Vec<(PieceMap<u16>, &'a Manhattan)>,
    pub costs: PieceMap<u32>,
}

impl<'a> Guide<'a> {
    /// None unless every pattern is zero-aware and small enough for move tables.
    pub fn new(goal: &'a Goal, patterns: &'a PatternSums) -> Option<Self> {
        let (mut steppers, mut views) = (Vec::new(), Vec::new());
        for view in &patterns.views {
            let owner = |piece: Piece| {
                view.owner(piece)
                    .map_or(u16::MAX, |owner| (steppers.len() + owner) as u16)
            };
            views.push((PieceMap::from_fn(owner), &view.rest));
            for member in &view.members {
                steppers.push(Stepper::new(member)?);
            }
        }
        let cost = |piece: Piece| {
            goal.puzzle()
                .pieces()
                .costs()
                .get(piece.kind())
                .map_or(0, |cost| cost.get() as u32)
        };
        (goal.inventory().blanks() == 1).then(|| Self {
            goal,
            patterns,
            steppers,
            views,
            costs: PieceMap::from_fn(cost),
        })
    }

    /// The first node of a search, unless the patterns show that there is no route.
    pub fn root(&self, board: &Position) -> Result<Option<Root>> {
        let mut cursors = Vec::new();
        let sums = self.patterns.start(board, |member, depth| {
            let placement = member.frame.place(|cell| board.at(cell));
            let order = member.section.layout.orders().rank(&placement.order).0 as u32;
            cursors.push(Cursor {
                occupied: placement.occupied,
                order,
                depth,
            });
        })?;
        Ok(sums.map(|sums| Root {
            board: *board,
            sums,
            cursors,
        }))
    }
}

pub(super) struct Root {
    pub board: Position,
    pub sums: Sums,
    pub cursors: Vec<Cursor>,
}

impl Root {
    pub fn estimate(&self) -> u32 {
        self.sums.into_iter().fold(0, u32::max)
    }
}
