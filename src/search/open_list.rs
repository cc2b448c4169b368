//! A*'s open list: by total, then by estimate, then by age, with no heap.
//!
//! A move raises the total by little, so the totals ahead fit a ring of buckets, and a bucket is
//! sorted only when its turn comes. A child with its parent's total has a smaller estimate than
//! anything else waiting, so the lowest total is a stack.

use std::cmp::Reverse;
use std::hint::select_unpredictable;
use std::iter::successors;
use std::ops::Index;

use crate::kernels::prefetch;
use crate::puzzle::{Cost, Slide};

/// A child that is not yet a node. Most never become one.
#[derive(Clone, Copy, Default)]
pub(super) struct Waiting {
    pub slide: Slide,
    pub parent: u32,
    pub estimate: u32,
}

/// A child's number, in order of age. The default stands for none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Ticket(u32);

/// An estimate above a ticket, so that the least is the first to take.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u64);

impl Key {
    #[inline(always)]
    fn estimate(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    fn ticket(self) -> Ticket {
        Ticket(self.0 as u32)
    }
}

pub(super) struct OpenList {
    total: u64,
    /// Every child so far, and the next older one in its bucket.
    children: Vec<(Waiting, Ticket)>,
    /// The youngest child of each total, modulo the ring's length.
    ring: Vec<Ticket>,
    /// How many children have left the ring.
    stacked: usize,
    /// The next to take is last.
    lowest: Vec<Key>,
}

impl OpenList {
    /// Starts at `total`. No move may raise a total by more than `greatest_rise`.
    pub fn new(total: Cost, greatest_rise: u64) -> Self {
        let mut children = Vec::with_capacity(1024);
        children.push(Default::default());
        Self {
            total: total.get(),
            children,
            ring: vec![Ticket::default(); (greatest_rise as usize + 1).next_power_of_two()],
            stacked: 0,
            lowest: Vec::with_capacity(128),
        }
    }

    pub fn total(&self) -> Cost {
        Cost::new(self.total)
    }

    /// How many children were ever pushed.
    pub fn pushed(&self) -> usize {
        self.children.len() - 1
    }

    /// The memory in use, with room for a bucket to be sorted.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.children[..])
            + 2 * size_of::<Key>() * (self.pushed() - self.stacked + self.lowest.len())
    }

    /// Has no branch on the total, which cannot be predicted.
    #[inline(always)]
    pub fn push(&mut self, total: Cost, child: Waiting) {
        let (bucket, ticket) = (
            self.bucket(select_unpredictable(
                total.get() > self.total,
                total.get(),
                self.total,
            )),
            Ticket(self.children.len() as u32),
        );
        let older = std::mem::replace(&mut self.ring[bucket], ticket);
        self.children.push((child, older));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Ticket> {
        let mut ticket = self.empty_lowest_bucket();
        while ticket != Ticket::default() {
            let (key, mut place) = (self.key(ticket), self.lowest.len());
            self.lowest.push(key);
            while place > 0 && self.lowest[place - 1] < key {
                self.lowest.swap(place - 1, place);
                place -= 1;
            }
            (ticket, self.stacked) = (self.older(ticket), self.stacked + 1);
        }
        if self.lowest.is_empty() && self.stacked < self.pushed() {
            self.advance();
        }
        self.lowest.pop().map(Key::ticket)
    }

    /// The one that is so many places behind the next, if its total is the same.
    #[inline(always)]
    pub fn upcoming(&self, places: usize) -> Option<Ticket> {
        self.lowest.iter().nth_back(places).map(|key| key.ticket())
    }

    #[inline(always)]
    pub fn prefetch(&self, ticket: Ticket) {
        prefetch(&self.children, ticket.0 as usize);
    }

    /// What is waiting, just after a `pop`.
    pub fn in_order(&self) -> impl Iterator<Item = Ticket> {
        let sorted = |rise: usize| {
            let mut keys: Vec<Key> = self
                .keys_from(self.ring[self.bucket(self.total + rise as u64)])
                .collect();
            keys.sort_unstable();
            keys
        };
        self.lowest
            .iter()
            .rev()
            .copied()
            .chain((1..self.ring.len()).flat_map(sorted))
            .map(Key::ticket)
    }

    /// Makes the next total that has any children the lowest.
    fn advance(&mut self) {
        let mut youngest = Ticket::default();
        while youngest == Ticket::default() {
            self.total += 1;
            youngest = self.empty_lowest_bucket();
        }
        let mut keys = std::mem::take(&mut self.lowest);
        keys.extend(self.keys_from(youngest));
        self.stacked += keys.len();
        self.lowest = sorted(keys);
    }

    #[inline(always)]
    fn bucket(&self, total: u64) -> usize {
        total as usize & (self.ring.len() - 1)
    }

    #[inline(always)]
    fn empty_lowest_bucket(&mut self) -> Ticket {
        let bucket = self.bucket(self.total);
        std::mem::take(&mut self.ring[bucket])
    }

    #[inline(always)]
    fn older(&self, ticket: Ticket) -> Ticket {
        self.children[ticket.0 as usize].1
    }

    #[inline(always)]
    fn key(&self, ticket: Ticket) -> Key {
        Key(u64::from(self[ticket].estimate) << 32 | u64::from(ticket.0))
    }

    fn keys_from(&self, youngest: Ticket) -> impl Iterator<Item = Key> {
        successors(Some(youngest), |&ticket| Some(self.older(ticket)))
            .take_while(|&ticket| ticket != Ticket::default())
            .map(|ticket| self.key(ticket))
    }
}

impl Index<Ticket> for OpenList {
    type Output = Waiting;

    #[inline(always)]
    fn index(&self, ticket: Ticket) -> &Waiting {
        &self.children[ticket.0 as usize].0
    }
}

/// Orders keys that come youngest first, so that the least is last.
fn sorted(mut keys: Vec<Key>) -> Vec<Key> {
    let greatest = keys.iter().map(|key| key.estimate()).fold(0, usize::max);
    if keys.len() <= 32 || greatest > 4 * keys.len() {
        keys.sort_unstable_by_key(|&key| Reverse(key));
        return keys;
    }
    // A counting sort, since the estimates are few.
    let mut ends = vec![0; greatest + 1];
    keys.iter().for_each(|key| ends[key.estimate()] += 1);
    (0..greatest)
        .rev()
        .for_each(|estimate| ends[estimate] += ends[estimate + 1]);
    let mut sorted = vec![Key::default(); keys.len()];
    for key in keys.into_iter().rev() {
        ends[key.estimate()] -= 1;
        sorted[ends[key.estimate()]] = key;
    }
    sorted
}

#[cfg(test)]
mod tests {
    use std::collections::BinaryHeap;

    use super::*;

    #[test]
    fn takes_children_in_the_order_of_a_heap() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (rise, estimates) in [(1, 9), (2, 60), (20, 100), (7, 1 << 30), (131_070, 50)] {
            let (mut open, mut heap) = (OpenList::new(Cost::new(5), rise), BinaryHeap::new());
            for round in 0.. {
                for _ in 0..if round < 2_000 { rng.u8(1..4) } else { 0 } {
                    let (total, estimate) =
                        (open.total().get() + rng.u64(..=rise), rng.u32(..estimates));
                    let age = open.pushed() as u32;
                    open.push(
                        Cost::new(total),
                        Waiting {
                            slide: Slide::default(),
                            parent: age,
                            estimate,
                        },
                    );
                    heap.push(Reverse((total, estimate, age)));
                }
                let taken = open.pop().map(|ticket| {
                    (
                        open.total().get(),
                        open[ticket].estimate,
                        open[ticket].parent,
                    )
                });
                assert_eq!(taken.map(Reverse), heap.pop());
                if round % 500 == 0 {
                    let expected = heap
                        .clone()
                        .into_sorted_vec()
                        .into_iter()
                        .rev()
                        .map(|Reverse(child)| child.2);
                    assert!(
                        open.in_order()
                            .map(|ticket| open[ticket].parent)
                            .eq(expected)
                    );
                }
                if taken.is_none() {
                    break;
                }
            }
        }
    }
}
