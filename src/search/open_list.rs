//! A*'s open list: by total, then by estimate, then by age, with no heap.
//!
//! A move raises the total by little, so the totals ahead fit a ring of buckets, and a bucket is
//! sorted only when its turn comes. A child with its parent's total has a smaller estimate than
//! anything else waiting, so the lowest total is a stack.

use crate::puzzle::Cost;

/// A node's estimate above its number, so that the least is the one to take among equal totals.
type Ticket = u64;

pub(super) struct OpenList {
    total: u64,
    /// The next to take is last.
    lowest: Vec<Ticket>,
    /// The greater totals, modulo the ring's length, each in order of age.
    ring: Vec<Vec<Ticket>>,
    waiting: usize,
}

impl OpenList {
    /// Holds node 0, whose total is `total`. No move raises a total by more than `greatest_rise`.
    pub fn new(total: Cost, greatest_rise: u64) -> Self {
        let ring = vec![Vec::new(); (greatest_rise as usize + 2).next_power_of_two()];
        Self {
            total: total.get(),
            lowest: vec![0],
            ring,
            waiting: 0,
        }
    }

    pub fn total(&self) -> Cost {
        Cost::new(self.total)
    }

    #[inline(always)]
    pub fn push(&mut self, total: Cost, estimate: Cost, node: usize) {
        let ticket = estimate.get().min(u32::MAX.into()) << 32 | node as u64;
        if total.get() > self.total {
            let bucket = total.get() as usize & (self.ring.len() - 1);
            self.waiting += 1;
            return self.ring[bucket].push(ticket);
        }
        let mut place = self.lowest.len();
        self.lowest.push(ticket);
        while place > 0 && self.lowest[place - 1] < ticket {
            self.lowest.swap(place - 1, place);
            place -= 1;
        }
    }

    /// The node to take next.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<usize> {
        while self.lowest.is_empty() && self.waiting > 0 {
            self.advance();
        }
        self.upcoming(0)
    }

    /// The node that is so many places behind the next, if its total is the same.
    #[inline(always)]
    pub fn upcoming(&self, places: usize) -> Option<usize> {
        self.lowest
            .iter()
            .nth_back(places)
            .map(|&ticket| ticket as u32 as usize)
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.lowest.pop();
    }

    /// Makes the next total the lowest.
    fn advance(&mut self) {
        self.total += 1;
        let bucket = self.total as usize & (self.ring.len() - 1);
        let bucket = &mut self.ring[bucket];
        let Some(greatest) = bucket.iter().map(|ticket| (ticket >> 32) as usize).max() else {
            return;
        };
        self.waiting -= bucket.len();
        self.lowest.extend(&*bucket);
        if greatest > 4 * bucket.len() {
            self.lowest.sort_unstable_by(|a, b| b.cmp(a));
        } else {
            // A counting sort, since the estimates are few and the ages already in order.
            let mut ends = vec![0_u32; greatest + 1];
            bucket
                .iter()
                .for_each(|ticket| ends[(ticket >> 32) as usize] += 1);
            (0..greatest)
                .rev()
                .for_each(|estimate| ends[estimate] += ends[estimate + 1]);
            for &ticket in &*bucket {
                let end = &mut ends[(ticket >> 32) as usize];
                *end -= 1;
                self.lowest[*end as usize] = ticket;
            }
        }
        *bucket = Vec::new();
    }

    pub fn in_order(&self) -> impl Iterator<Item = usize> {
        let sorted = |tickets: &Vec<Ticket>| {
            let mut tickets = tickets.clone();
            tickets.sort_unstable();
            tickets.into_iter().map(|ticket| ticket as u32 as usize)
        };
        let higher = self
            .ring
            .iter()
            .cycle()
            .skip((self.total as usize + 1) % self.ring.len())
            .take(self.ring.len());
        std::iter::once(&self.lowest).chain(higher).flat_map(sorted)
    }
}
