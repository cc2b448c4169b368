//! Pattern databases laid out for a search that carries their indices from node to node.

use crate::error::Result;
use crate::format::Codes;
use crate::index::{SubsetRanks, Zones};
use crate::puzzle::{Cell, CellSet, Goal, MAX_CELLS, PieceMap, Position};
use crate::search::heuristic::{Additive, Sums};
use crate::tables::{PatternDatabase, PatternIndex};

/// The most pieces in a pattern that a [`PatternMoves`] can move.
const MAX_PLACES: usize = 16;

/// A [`PatternIndex`] in less room.
#[derive(Clone, Copy, Default, derive_more::Constructor)]
pub(crate) struct ShortIndex {
    pub occupied: CellSet,
    pub order: u32,
    pub depth: u32,
}

/// A pattern, with all that moving its index needs one load away.
pub(crate) struct PatternMoves<'a> {
    pub codes: Codes<'a>,
    pub zones: &'a Zones,
    pub ranks: &'a SubsetRanks,
    pub orders: u64,
    pub pattern: &'a PatternDatabase,
    /// The table's cell for each of the board's.
    pub cells: [Cell; MAX_CELLS],
    /// By the places that a piece leaves and takes, the order that follows each order.
    steps: [[&'a [u16]; MAX_PLACES]; MAX_PLACES],
}

impl<'a> PatternMoves<'a> {
    fn new(pattern: &'a PatternDatabase) -> Option<Self> {
        let layout = &*pattern.section.layout;
        let (zones, tables, places) = (layout.zones()?, layout.steps()?, layout.orders().len());
        let graph = layout.graph();
        let span = |cell: Cell| {
            cell.index()
                .checked_sub(graph.around(cell).lowest()?.index())
        };
        let longest_link = graph.cells().into_iter().filter_map(span).max();
        let can_occur =
            |a: usize, b: usize| a.max(b) < places && Some(a.abs_diff(b)) < longest_link;
        let table = |from, to| match can_occur(from, to) {
            true => tables.table(from, to),
            false => &[],
        };
        (places <= MAX_PLACES).then(|| Self {
            codes: pattern.section.codes(),
            zones,
            ranks: layout.subset_ranks(),
            orders: layout.orders_per_shape(),
            pattern,
            cells: std::array::from_fn(|cell| pattern.frame.table_cell(Cell::new(cell))),
            steps: std::array::from_fn(|from| std::array::from_fn(|to| table(from, to))),
        })
    }

    /// Where to read the order that follows `order`.
    #[inline(always)]
    pub fn next_order(&self, order: u32, from: usize, to: usize) -> &'a u16 {
        &self.steps[from % MAX_PLACES][to % MAX_PLACES][order as usize]
    }
}

/// The patterns of all the partitions side by side, as a node holds their indices.
pub(crate) struct PatternSteps<'a> {
    pub goal: &'a Goal,
    pub additive: &'a Additive,
    pub patterns: Vec<PatternMoves<'a>>,
    pub costs: PieceMap<u32>,
}

impl<'a> PatternSteps<'a> {
    /// None unless every pattern is zero-aware and small enough for move tables.
    pub fn new(goal: &'a Goal, additive: &'a Additive) -> Option<Self> {
        let patterns = additive.patterns.iter().map(PatternMoves::new);
        let patterns = patterns.collect::<Option<_>>()?;
        let costs = PieceMap::from_fn(|piece| goal.puzzle().piece_cost(piece).get() as u32);
        (goal.inventory().blanks() == 1).then_some(Self {
            goal,
            additive,
            patterns,
            costs,
        })
    }

    /// The first node of a search, unless the patterns show that there is no route.
    pub fn root(&self, board: &Position) -> Result<Option<Root>> {
        let shorten = |it: PatternIndex| ShortIndex::new(it.occupied, it.order as u32, it.depth);
        Ok(self.additive.start(board)?.map(|(sums, indices)| Root {
            board: *board,
            sums,
            indices: indices.into_iter().map(shorten).collect(),
        }))
    }
}

pub(crate) struct Root {
    pub board: Position,
    pub sums: Sums,
    pub indices: Vec<ShortIndex>,
}
