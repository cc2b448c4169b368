//! What a move does to the rank of an order, tabulated without ranking anything.
//!
//! Taking a piece out of two orders and putting it back elsewhere cannot change which of them
//! sorts first, if it is the same kind in both. So the `n`th order with that kind in the old
//! place becomes the `n`th order with that kind in the new one.

use std::hint::select_unpredictable;

use itertools::Itertools;

use super::orders::Orders;
use crate::puzzle::next_arrangement;
use crate::runtime::Zeroed;

/// For each place and kind, the ascending ranks of the orders that have that kind there.
pub(crate) struct Selections {
    kinds: usize,
    lists: Vec<Vec<u16>>,
}

impl Selections {
    pub const MAX_ORDERS: u64 = 1 << 16;

    /// With `odd` given, counts only the permutations of that parity.
    pub fn new(orders: &Orders, odd: Option<bool>) -> Self {
        let kinds = orders.counts().len();
        let mut lists = vec![Vec::new(); orders.len() * kinds];
        let mut order = orders.unrank(0);
        for rank in 0..orders.total() {
            if odd.is_none_or(|odd| orders.rank(&order).1 == odd) {
                for (place, piece) in order[..orders.len()].iter().enumerate() {
                    lists[place * kinds + piece.kind()]
                        .push((rank >> u32::from(odd.is_some())) as u16);
                }
            }
            next_arrangement(&mut order[..orders.len()]);
        }
        Self { kinds, lists }
    }

    pub fn with(&self, place: usize, kind: usize) -> &[u16] {
        &self.lists[place * self.kinds + kind]
    }

    /// Each order's rank before and after the piece in place `from` goes to place `to`, and its kind.
    pub fn steps(&self, from: usize, to: usize) -> impl Iterator<Item = (usize, u16, usize)> {
        self.kinds().flat_map(move |kind| {
            let pairs = self.with(from, kind).iter().zip(self.with(to, kind));
            pairs.map(move |(&before, &after)| (before.into(), after, kind))
        })
    }

    pub fn kinds(&self) -> std::ops::Range<usize> {
        0..self.kinds
    }
}

/// The order that follows each order, for each pair of places that a board's moves can need.
pub(crate) struct OrderSteps {
    pub tables: Zeroed<u16>,
    total: usize,
    /// The most pieces that a move can pass in reading order.
    reach: usize,
}

impl OrderSteps {
    pub fn new(orders: &Orders, reach: usize) -> Self {
        let (places, total) = (orders.len(), orders.total() as usize);
        let reach = reach.min(places.saturating_sub(1));
        let len = places * (2 * reach + 1) * total;
        let mut steps = Self {
            // In huge pages, since a search reads them all over.
            tables: Zeroed::new(len).unwrap_or_else(|_| Zeroed::Heap(vec![0; len])),
            total,
            reach,
        };
        let selections = Selections::new(orders, None);
        for (from, to) in (0..places).cartesian_product(0..places) {
            if from.abs_diff(to) <= reach && (from != to || from == 0) {
                let first = steps.first(from, to);
                let moves = selections.steps(from, to);
                moves.for_each(|(before, after, _)| steps.tables[first + before] = after);
            }
        }
        steps
    }

    /// Where the table for a move between these places starts.
    #[inline(always)]
    pub fn first(&self, from: usize, to: usize) -> usize {
        // The moves that keep the order share one table, which then stays in the cache.
        (self.reach + select_unpredictable(from == to, 0, 2 * self.reach * from + to)) * self.total
    }

    #[inline(always)]
    pub fn after(&self, order: u32, from: usize, to: usize) -> u32 {
        self.tables[self.first(from, to) + order as usize].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::index::orders::reinsert;

    #[test]
    fn tables_agree_with_moving_and_ranking() {
        for counts in [[1, 1, 1, 1], [2, 1, 3, 1]] {
            let orders = Orders::new(counts.into_iter());
            let (steps, places) = (OrderSteps::new(&orders, orders.len()), orders.len());
            let flat = OrderSteps::new(&orders, 2);
            for (from, to) in (0..places * places).map(|i| (i / places, i % places)) {
                for rank in 0..orders.total() {
                    let mut order = orders.unrank(rank);
                    reinsert(&mut order, from, to);
                    let after = orders.rank(&order).0;
                    assert_eq!(u64::from(steps.after(rank as u32, from, to)), after);
                    assert!(
                        from.abs_diff(to) > 2
                            || u64::from(flat.after(rank as u32, from, to)) == after
                    );
                }
            }
        }
    }
}
