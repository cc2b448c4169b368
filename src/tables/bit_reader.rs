//! Reading patterns in the optimal search's node loop, where every instruction counts.

use super::pattern::{PatternDatabase, PatternIndex, PatternReader, Probe};
use crate::error::Result;
use crate::format::Codes;
use crate::index::{Halves, Rank, ZoneFinder};
use crate::puzzle::{Cell, MAX_CELLS, Move, Position};

/// A lookup in three parts, each of which prefetches what the next reads.
pub(crate) trait Reader: Sync {
    type Index: Copy + Default + Sync;
    type Request: Copy + Default + Sync;

    fn carried(index: PatternIndex) -> Self::Index;

    /// For a legal `step` of one of the pattern's pieces from `board`.
    fn request(&self, before: Self::Index, step: Move, board: &Position) -> Self::Request;

    fn locate(&self, request: &mut Self::Request);

    /// The index after the move, and what that adds to the pattern's cost.
    fn answer(&self, request: &Self::Request) -> Result<(Self::Index, i32)>;
}

impl Reader for PatternReader<'_> {
    type Index = PatternIndex;
    type Request = Probe;

    fn carried(index: PatternIndex) -> PatternIndex {
        index
    }

    #[inline(always)]
    fn request(&self, before: PatternIndex, step: Move, board: &Position) -> Probe {
        self.shift(before, step, |cell| board.at(cell))
    }

    #[inline(always)]
    fn locate(&self, probe: &mut Probe) {
        PatternReader::locate(self, probe);
    }

    #[inline(always)]
    fn answer(&self, &(mut probe): &Probe) -> Result<(PatternIndex, i32)> {
        let rise = self.read(&mut probe)?;
        Ok((probe.index, rise as i32))
    }
}

const MAX_PLACES: usize = 8;

/// [`PatternReader`] for the commonest kind of pattern, in a third of the instructions: zero-aware, a
/// bit an entry, at most 8 pieces and at most 28 cells.
#[repr(align(256))]
pub(crate) struct BitReader<'a> {
    cells: [Cell; MAX_CELLS],
    codes: Codes<'a>,
    zones: ZoneFinder<'a>,
    ranks: &'a Halves,
    steps: &'a [u16],
    /// By the places that a piece leaves and takes, where their table starts in `steps`.
    firsts: [u32; MAX_PLACES * MAX_PLACES],
    orders: u64,
    scale: i32,
}

#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(crate) struct BitIndex {
    occupied: u32,
    order: u16,
    /// Only its two lowest bits matter.
    depth: u16,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct BitRequest {
    index: BitIndex,
    /// The rank of the occupied cells above a byte for the blank's, and once it is located the entry's.
    rank: u64,
}

impl<'a> BitReader<'a> {
    pub fn new(pattern: &'a PatternDatabase) -> Option<Self> {
        let (layout, codes) = (&*pattern.section.layout, pattern.section.codes());
        let (ranks, steps) = layout.move_tables();
        let steps = steps.as_ref()?;
        (codes.are_bits() && !layout.is_halved() && layout.orders().len() <= MAX_PLACES).then_some(
            Self {
                cells: *pattern.frame.table_cells(),
                codes,
                zones: layout.zones()?.finder(),
                ranks: ranks.halves()?,
                steps: &steps.tables,
                firsts: std::array::from_fn(|it| {
                    steps.first(it / MAX_PLACES, it % MAX_PLACES) as u32
                }),
                orders: layout.orders_per_shape(),
                scale: pattern.frame.scale as i32,
            },
        )
    }
}

impl Reader for BitReader<'_> {
    type Index = BitIndex;
    type Request = BitRequest;

    fn carried(index: PatternIndex) -> BitIndex {
        BitIndex {
            occupied: index.occupied.0 as u32,
            order: index.order as u16,
            depth: index.depth as u16,
        }
    }

    #[inline(always)]
    fn request(&self, before: BitIndex, step: Move, _: &Position) -> BitRequest {
        let from = self.cells[step.from().index()];
        let to = self.cells[step.to().index()];
        let [from_bit, to_bit] = [from, to].map(|cell| 1_u32.wrapping_shl(cell.index() as u32));
        let others = before.occupied ^ from_bit;
        let left = (others & (from_bit - 1)).count_ones();
        let taken = (others & (to_bit - 1)).count_ones();
        let first = self.firsts[(left as usize * MAX_PLACES + taken as usize) % self.firsts.len()];
        let occupied = others | to_bit;
        let order = self.steps[first as usize + usize::from(before.order)];
        let set_rank = self.ranks.rank(occupied);
        self.zones.prefetch(set_rank);
        BitRequest {
            index: BitIndex {
                occupied,
                order,
                ..before
            },
            rank: u64::from(set_rank) << 8 | from.index() as u64,
        }
    }

    #[inline(always)]
    fn locate(&self, request: &mut BitRequest) {
        let shape = self
            .zones
            .shape((request.rank >> 8) as u32, Cell::new(request.rank as usize));
        request.rank = u64::from(shape.0) * self.orders + u64::from(request.index.order);
        self.codes.prefetch_bit(Rank(request.rank));
    }

    #[inline(always)]
    fn answer(&self, &BitRequest { index, rank }: &BitRequest) -> Result<(BitIndex, i32)> {
        // The depth rises or falls by 1, and the two differ in the bit that is stored.
        let rise = 1
            - ((u32::from(index.depth.wrapping_add(1)) ^ self.codes.bit(Rank(rank))? << 1) & 2)
                as i32;
        Ok((
            BitIndex {
                depth: index.depth.wrapping_add(rise as u16),
                ..index
            },
            rise * self.scale,
        ))
    }
}
