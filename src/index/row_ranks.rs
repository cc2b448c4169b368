//! Ranking many rows of numbers side by side, for tables of one blank and pieces that all differ.

use super::fold::Frame;
use super::layout::Layout;
use super::rank::Rank;
use crate::puzzle::{Cell, CellSet, Goal};
use crate::runtime::{Cpu, run_on};

/// How many rows are ranked together. Each step is a loop over them, which the compiler vectorises.
pub(crate) const LANES: usize = 64;
/// Their orders are ranked in 32 bits.
const MAX_PIECES: usize = 12;
const BLANK: u8 = 0xFE;
const NO_PIECE: u8 = 0xFF;

/// A byte for each row.
type Lanes = [u8; LANES];

/// [`Layout::rank`] for rows of [numbers](crate::Puzzle::numbers), with no position made of them.
pub(crate) struct RowRanker<'a> {
    table_cells: &'a [Cell],
    /// The table's kind for each number.
    kinds: [u8; 256],
    /// By the blank's cell, its shape's first entry, and whether its orders are the odd ones.
    shapes: Vec<(Rank, Option<bool>)>,
    is_halved: bool,
}

impl<'a> RowRanker<'a> {
    /// None unless the complete table is of that kind, with no blocked cell.
    pub fn new(goal: &Goal, layout: &Layout, frame: &'a Frame) -> Option<Self> {
        let (puzzle, pieces) = (goal.puzzle(), layout.orders().len());
        let all_differ = layout.orders().counts().len() == pieces;
        if !all_differ || pieces > MAX_PIECES || puzzle.board().len() != pieces + 1 {
            return None;
        }
        let mut kinds = [NO_PIECE; 256];
        kinds[0] = (goal.inventory().blanks() == 1).then_some(BLANK)?;
        for piece in goal.inventory().pieces() {
            kinds[usize::from(puzzle.roster().number(piece))] = frame.kind_of(piece).kind() as u8;
        }
        let cells = layout.graph().cells();
        let shape = |blank| {
            let occupied = cells - CellSet::of(blank);
            let holds_odd = layout.holds_odd_orders(occupied);
            (layout.entry(layout.shape_id(occupied, blank), 0), holds_odd)
        };
        Some(Self {
            is_halved: layout.is_halved(),
            table_cells: &frame.table_cells()[..=pieces],
            kinds,
            shapes: cells.into_iter().map(shape).collect(),
        })
    }

    /// Tells `visit` of each row's entry, or that parity leaves it out, and says whether it did.
    /// It does not if there are fewer than [`LANES`] rows, or one lacks the goal's pieces.
    pub fn rank(&self, rows: &[u8], visit: impl FnMut(usize, Option<Rank>)) -> bool {
        run_on!(Cpu::detect(), self.rank_in_lanes(rows, visit),)
    }

    #[inline(always)]
    fn rank_in_lanes(&self, rows: &[u8], mut visit: impl FnMut(usize, Option<Rank>)) -> bool {
        let width = self.table_cells.len();
        if rows.len() != LANES * width {
            return false;
        }
        let columns = &mut [[0; LANES]; MAX_PIECES + 1][..width];
        for (cell, table_cell) in self.table_cells.iter().enumerate() {
            let column = &mut columns[table_cell.index()];
            for (lane, kind) in column.iter_mut().enumerate() {
                *kind = self.kinds[usize::from(rows[lane * width + cell])];
            }
        }
        let blanks = close_up(columns);
        let Some((orders, inversions)) = rank_orders(&columns[..width - 1]) else {
            return false;
        };
        if blanks.iter().any(|&blank| usize::from(blank) == width) {
            return false;
        }
        for lane in 0..LANES {
            let (Rank(first), holds_odd) = self.shapes[usize::from(blanks[lane])];
            let is_stored = holds_odd != Some(inversions[lane].is_multiple_of(2));
            let entry = Rank(first + u64::from(orders[lane] >> u32::from(self.is_halved)));
            visit(lane, is_stored.then_some(entry));
        }
        true
    }
}

/// Moves what follows each row's first blank one column down, and counts the cells before it.
#[inline(always)]
fn close_up(columns: &mut [Lanes]) -> Lanes {
    let (mut before, mut is_past) = ([0; LANES], [0_u8; LANES]);
    for place in 0..columns.len() {
        let next = columns[(place + 1) % columns.len()];
        for (lane, kind) in columns[place].iter_mut().enumerate() {
            is_past[lane] |= u8::from(*kind == BLANK).wrapping_neg();
            before[lane] += !is_past[lane] & 1;
            *kind = *kind & !is_past[lane] | next[lane] & is_past[lane];
        }
    }
    before
}

/// The lexicographic rank and the inversions of each row, unless one is no permutation.
#[inline(always)]
fn rank_orders(columns: &[Lanes]) -> Option<([u32; LANES], Lanes)> {
    let (mut ranks, mut inversions, mut faults) = ([0_u32; LANES], [0; LANES], [0; LANES]);
    for (place, kinds) in columns.iter().enumerate() {
        let mut smaller = [0_u8; LANES];
        for later in &columns[place + 1..] {
            for lane in 0..LANES {
                smaller[lane] += u8::from(later[lane] < kinds[lane]);
                faults[lane] |= u8::from(later[lane] == kinds[lane]);
            }
        }
        let radix = (columns.len() - place) as u32;
        for lane in 0..LANES {
            ranks[lane] = ranks[lane] * radix + u32::from(smaller[lane]);
            inversions[lane] += smaller[lane];
            faults[lane] |= u8::from(kinds[lane] >= BLANK);
        }
    }
    (faults == [0; LANES]).then_some((ranks, inversions))
}
