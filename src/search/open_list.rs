//! A*'s open list: by total, then by estimate, then by age, with no heap.
//!
//! A move raises the total by little, so the totals ahead fit a ring of buckets, and a bucket is
//! sorted only when its turn comes. A child with its parent's total has a smaller estimate than
//! anything else waiting, so the lowest total is a stack.

use std::cmp::Reverse;

use crate::puzzle::{Cost, Move};

/// A child that is not yet a node. Most never become one.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub step: Move,
    pub parent: u32,
    pub estimate: u32,
}

pub(super) struct OpenList {
    total: u64,
    /// The next to take is last.
    lowest: Vec<Waiting>,
    /// The greater totals, modulo the ring's length, each in order of age.
    ring: Vec<Vec<Waiting>>,
    in_ring: usize,
}

impl OpenList {
    /// Starts at `total`. No move may raise a total by more than `greatest_rise`.
    pub fn new(total: Cost, greatest_rise: u64) -> Self {
        let ring = vec![Vec::new(); (greatest_rise as usize + 2).next_power_of_two()];
        Self {
            total: total.get(),
            lowest: Vec::with_capacity(64),
            ring,
            in_ring: 0,
        }
    }

    pub fn total(&self) -> Cost {
        Cost::new(self.total)
    }

    pub fn len(&self) -> usize {
        self.lowest.len() + self.in_ring
    }

    #[inline(always)]
    pub fn push(&mut self, total: Cost, child: Waiting) {
        if total.get() > self.total {
            let bucket = total.get() as usize & (self.ring.len() - 1);
            let bucket = &mut self.ring[bucket];
            if bucket.capacity() == 0 {
                bucket.reserve(64);
            }
            self.in_ring += 1;
            return bucket.push(child);
        }
        let mut place = self.lowest.len();
        self.lowest.push(child);
        while place > 0 && self.lowest[place - 1].estimate <= child.estimate {
            self.lowest[place] = self.lowest[place - 1];
            place -= 1;
        }
        self.lowest[place] = child;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Waiting> {
        while self.lowest.is_empty() && self.in_ring > 0 {
            self.advance();
        }
        self.lowest.pop()
    }

    /// The one that is so many places behind the next, if its total is the same.
    #[inline(always)]
    pub fn upcoming(&self, places: usize) -> Option<&Waiting> {
        self.lowest.iter().nth_back(places)
    }

    /// Makes the next total the lowest.
    fn advance(&mut self) {
        self.total += 1;
        let bucket = self.total as usize & (self.ring.len() - 1);
        let bucket = std::mem::take(&mut self.ring[bucket]);
        let Some(greatest) = bucket.iter().map(|child| child.estimate as usize).max() else {
            return;
        };
        self.in_ring -= bucket.len();
        self.lowest.extend(bucket.iter().rev());
        if greatest > 4 * bucket.len() {
            return self.lowest.sort_by_key(|child| Reverse(child.estimate));
        }
        // A counting sort, since the estimates are few.
        let mut ends = vec![0; greatest + 1];
        bucket
            .iter()
            .for_each(|child| ends[child.estimate as usize] += 1);
        (0..greatest)
            .rev()
            .for_each(|estimate| ends[estimate] += ends[estimate + 1]);
        for child in bucket {
            ends[child.estimate as usize] -= 1;
            self.lowest[ends[child.estimate as usize]] = child;
        }
    }

    pub fn in_order(&self) -> impl Iterator<Item = Waiting> {
        let sorted = |bucket: &Vec<Waiting>| {
            let mut bucket = bucket.clone();
            bucket.sort_by_key(|child| child.estimate);
            bucket
        };
        let higher = self
            .ring
            .iter()
            .cycle()
            .skip((self.total as usize + 1) % self.ring.len());
        self.lowest
            .iter()
            .rev()
            .copied()
            .chain(higher.take(self.ring.len()).flat_map(sorted))
    }
}
