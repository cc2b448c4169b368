//! Reading a colouring in a search's node loop. Every move changes it, so a board is ranked afresh.

use super::pattern::PatternDatabase;
use crate::error::Result;
use crate::format::Codes;
use crate::index::{Frame, Orders, Rank};
use crate::puzzle::{Cell, CellSet, MAX_CELLS, Piece, Position};

/// Ranks the order of a board's pieces with no step that waits for a load.
pub(crate) struct OrderRanker<'a> {
    cells: &'a [Cell],
    /// For each piece, what it adds to the number of a multiset, and where its digits start.
    pieces: [[u32; 2]; 256],
    digits: &'a [u64],
}

impl<'a> OrderRanker<'a> {
    pub fn new(orders: &'a Orders, frame: &'a Frame) -> Self {
        let (digits, strides) = orders.suffix_digits();
        let of_piece = |code: usize| {
            let kind = frame
                .kind_of(Piece::from_code(code as u8))
                .kind()
                .min(strides.len() - 1);
            [strides[kind], (digits.len() / strides.len() * kind) as u32]
        };
        Self {
            cells: frame.cells(),
            pieces: std::array::from_fn(of_piece),
            digits,
        }
    }

    #[inline(always)]
    pub fn rank(&self, board: &Position) -> u64 {
        let (mut multiset, mut rank) = (0, 0);
        for &cell in self.cells.iter().rev() {
            let [stride, first] = self.pieces[usize::from(board.at(cell).code())];
            multiset += stride;
            rank += self.digits[(first + multiset) as usize];
        }
        rank
    }
}

/// A colouring of a board with one blank.
pub(crate) struct ColouringReader<'a> {
    ranker: OrderRanker<'a>,
    /// By the blank's cell, its shape's first entry.
    firsts: [u64; MAX_CELLS],
    halving: u32,
    codes: Codes<'a>,
}

impl<'a> ColouringReader<'a> {
    pub fn new(PatternDatabase { section, frame }: &'a PatternDatabase) -> Self {
        let layout = &*section.layout;
        let first = |blank: Cell| {
            let occupied = layout.graph().cells() - CellSet::of(blank);
            layout.entry(layout.shape_id(occupied, blank), 0).0
        };
        Self {
            ranker: OrderRanker::new(layout.orders(), frame),
            firsts: frame.table_cells().map(first),
            halving: layout.is_halved().into(),
            codes: section.codes(),
        }
    }

    /// Finds a board's entry, and starts it on its way into the cache.
    #[inline(always)]
    pub fn locate(&self, board: &Position, blank: Cell) -> Rank {
        let rank = Rank(self.firsts[blank.index()] + (self.ranker.rank(board) >> self.halving));
        self.codes.prefetch(rank);
        rank
    }

    /// The depth of an entry that is one move from another at depth `near`.
    #[inline(always)]
    pub fn depth(&self, rank: Rank, near: u8) -> Result<u8> {
        Ok(self
            .codes
            .encoding
            .beside(near.into(), self.codes.code(rank)?) as u8)
    }
}
