//! A second numbering of a table, with its most numerous kind in the shape instead of the order.
//!
//! That kind is the filler: most often the pieces that a `?` goal never places. The marks are the
//! places of an order that hold any other piece, and the short order is those pieces alone. Then
//! `entry = (shape * markings + marking) * short orders + short order`.

use std::ops::Range;

use itertools::Itertools;

use super::orders::Orders;
use super::shapes;
use super::spec::Spec;
use crate::error::Result;
use crate::puzzle::{Cell, CellSet, MAX_CELLS, Piece, binomial};
use crate::runtime::{Context, Zeroed};

impl Spec {
    /// The most numerous kind, and a spec with the other kinds and no goals.
    pub fn without_filler(&self) -> Option<(usize, Self)> {
        let filler = self.counts().position_max()?;
        let mut kinds = self.kinds.clone();
        kinds.remove(filler);
        let rest = Self {
            rules: self.rules,
            graph: self.graph.clone(),
            kinds,
            zoned: false,
            goals: Vec::new(),
        };
        Some((filler, rest))
    }
}

/// Converts between a file's entry numbers and those with the filler in the shape.
pub(crate) struct FillerIndex {
    filler: usize,
    orders: Orders,
    short_orders: Orders,
    /// For each order, `marking * short orders + short order`.
    offsets: Zeroed<u32>,
}

/// The first places of an order.
#[derive(Clone, Copy, Default)]
struct Prefix {
    places: usize,
    marks: usize,
    /// What they add to the offset.
    offset: u32,
    /// How many short orders begin this way.
    short_orders: u32,
}

impl FillerIndex {
    pub const MAX_ORDERS: f64 = u32::MAX as f64;

    /// The table must be neither zoned nor halved, and have at most [`Self::MAX_ORDERS`].
    pub fn new(spec: &Spec, filler: usize, rest: &Spec, context: &Context) -> Result<Self> {
        let mut index = Self {
            filler,
            orders: Orders::new(spec.counts()),
            short_orders: Orders::new(rest.counts()),
            offsets: Zeroed::new(0)?,
        };
        let mut offsets = Zeroed::new(index.orders.total() as usize)?;
        let start = Prefix {
            short_orders: index.short_orders.total() as u32,
            ..Prefix::default()
        };
        let mut left = index.orders.counts().to_vec();
        index.list_offsets(start, &mut left, &mut offsets.iter_mut(), context)?;
        index.offsets = offsets;
        Ok(index)
    }

    /// Lists the offsets of the orders that follow `prefix` with the pieces `left`, by rank.
    fn list_offsets(
        &self,
        prefix: Prefix,
        left: &mut [u8],
        out: &mut std::slice::IterMut<'_, u32>,
        context: &Context,
    ) -> Result<()> {
        let unmarked = (self.short_orders.len() - prefix.marks) as u64;
        if unmarked == 0 {
            if let Some(offset) = out.next() {
                *offset = prefix.offset;
            }
            return match out.len() % (1 << 16) {
                0 => context.check(),
                _ => Ok(()),
            };
        }
        let marking = binomial(prefix.places, prefix.marks + 1);
        let mut offset = prefix.offset + (marking * self.short_orders.total()) as u32;
        for kind in 0..left.len() {
            if left[kind] == 0 {
                continue;
            }
            let mut next = prefix;
            next.places += 1;
            if kind != self.filler {
                let share = u64::from(prefix.short_orders) * u64::from(left[kind]) / unmarked;
                (next.marks, next.offset) = (prefix.marks + 1, offset);
                next.short_orders = share as u32;
                offset += next.short_orders;
            }
            left[kind] -= 1;
            self.list_offsets(next, left, out, context)?;
            left[kind] += 1;
        }
        Ok(())
    }

    /// Every set of marks, by number.
    pub fn markings(&self) -> impl Iterator<Item = CellSet> + use<> {
        shapes::subsets(self.orders.len(), self.short_orders.len())
    }

    /// Takes the piece in place `from` to place `to`. Gives the number of the new marking and,
    /// unless the piece is filler, the places that it leaves and takes in the short order.
    pub fn reinsert(marks: CellSet, from: u8, to: u8) -> (u64, Option<(u8, u8)>) {
        let below = |place: u8| (1_u64 << place) - 1;
        let mark = marks.0 >> from & 1;
        let without = marks.0 & below(from) | marks.0 >> 1 & !below(from);
        let after = CellSet(without & below(to) | mark << to | (without & !below(to)) << 1);
        let short = |marks: CellSet, place: u8| marks.place_of(Cell::new(place.into())) as u8;
        let places = (mark == 1).then(|| (short(marks, from), short(after, to)));
        (shapes::rank(after), places)
    }

    /// The numbers here of a file's entries: for each shape, its first entry and offsets from that.
    pub fn runs(&self, stored: Range<u64>) -> impl Iterator<Item = (u64, &[u32])> {
        let orders = self.orders.total();
        (stored.start / orders..stored.end.div_ceil(orders)).map(move |shape| {
            let first = shape * orders;
            let start = stored.start.saturating_sub(first);
            let end = orders.min(stored.end - first);
            (first, &self.offsets[start as usize..end as usize])
        })
    }

    /// The number here of a file's entry.
    pub fn entry(&self, stored: u64) -> u64 {
        let order = stored % self.orders.total();
        stored - order + u64::from(self.offsets[order as usize])
    }

    /// The reverse of [`Self::entry`].
    pub fn stored_entry(&self, entry: u64) -> u64 {
        let (offset, short) = (entry % self.orders.total(), &self.short_orders);
        let marks = shapes::unrank(offset / short.total(), self.orders.len(), short.len());
        let mut order = [Piece::of_kind(self.filler); MAX_CELLS];
        for (place, piece) in marks.into_iter().zip(short.unrank(offset % short.total())) {
            let kind = piece.kind() + usize::from(piece.kind() >= self.filler);
            order[place.index()] = Piece::of_kind(kind);
        }
        entry - offset + self.orders.rank(&order).0
    }
}
