//! Reading 1-bit patterns on a board of up to 16 cells, in half the instructions of a larger one.

use super::pattern::PatternDatabase;
use crate::error::Result;
use crate::format::Codes;
use crate::index::{Rank, SmallZones};
use crate::puzzle::Cell;
use crate::runtime::prefetch;

const MAX_PLACES: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
pub(crate) struct SmallIndex {
    pub occupied: u16,
    pub order: u16,
}

/// A lookup in three parts, each of which prefetches what the next reads.
#[derive(Clone, Copy, Default)]
pub(crate) struct SmallRequest {
    /// Where the next order is in the table of steps, and once it is located the entry's rank.
    place: u32,
    pub index: SmallIndex,
    blank: u8,
}

#[derive(Clone, Copy)]
#[repr(align(512))]
pub(crate) struct SmallReader<'a> {
    cells: [u8; 16],
    codes: Codes<'a>,
    zones: &'a SmallZones,
    steps: &'a [u16],
    orders: u32,
    /// By the places that a piece leaves and takes, where their table starts in `steps`.
    firsts: [u32; MAX_PLACES * MAX_PLACES],
}

impl<'a> SmallReader<'a> {
    /// None unless the pattern is zero-aware, with a bit an entry and at most 8 pieces.
    pub fn new(PatternDatabase { section, frame }: &'a PatternDatabase) -> Option<Self> {
        let (layout, codes) = (&*section.layout, section.codes());
        let suits = codes.are_bits() && !layout.is_halved() && layout.orders().len() <= MAX_PLACES;
        let steps = layout.move_tables().1.as_ref().filter(|_| suits)?;
        Some(Self {
            cells: std::array::from_fn(|cell| frame.table_cells()[cell].index() as u8),
            codes,
            zones: layout
                .zones()?
                .small(layout.graph(), layout.orders().len())?,
            steps: &steps.tables,
            orders: layout.orders_per_shape() as u32,
            firsts: std::array::from_fn(|it| steps.first(it / MAX_PLACES, it % MAX_PLACES) as u32),
        })
    }

    /// For a legal move of one of the pattern's pieces.
    #[inline(always)]
    pub fn request(&self, before: SmallIndex, from: Cell, to: Cell) -> SmallRequest {
        let [from, to] = [from, to].map(|cell| self.cells[cell.index() % 16]);
        let [from_bit, to_bit] = [from, to].map(|cell| 1_u32.wrapping_shl(cell.into()));
        let others = u32::from(before.occupied) ^ from_bit;
        let [left, taken] =
            [from_bit, to_bit].map(|bit| (others & (bit - 1)).count_ones() as usize);
        let place =
            self.firsts[(left * MAX_PLACES + taken) % self.firsts.len()] + u32::from(before.order);
        let occupied = (others | to_bit) as u16;
        prefetch(self.steps, place as usize);
        self.zones.prefetch(occupied);
        SmallRequest {
            place,
            index: SmallIndex { occupied, order: 0 },
            blank: from,
        }
    }

    #[inline(always)]
    pub fn locate(&self, request: &mut SmallRequest) {
        let order = self.steps[request.place as usize];
        let shape = self.zones.shape(request.index.occupied, request.blank);
        (request.index.order, request.place) = (order, shape.0 * self.orders + u32::from(order));
        self.codes.prefetch_bit(Rank(request.place.into()));
    }

    /// The depth rises or falls by 1, and the two differ in the bit that is stored. Gives 2 if it falls, else 0.
    #[inline(always)]
    pub fn fall(&self, request: &SmallRequest, before: u8) -> Result<u8> {
        let bit = self.codes.bit(Rank(request.place.into()))? as u8;
        Ok((before.wrapping_add(1) ^ bit << 1) & 2)
    }
}
