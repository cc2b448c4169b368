//! A node loop that takes an iteration's most promising nodes first.
//!
//! The order changes nothing in an iteration that finds no route. In the last it finds the route after
//! a small part of the tree.

use super::bounds::Bounds;
use super::findings::Findings;
use super::iteration::{NodeLoop, PARENTS_AT_ONCE};
use super::trail::Trail;
use crate::error::Result;
use crate::runtime::prefetch;

/// Past this many waiting nodes, new ones are taken depth first. So they stay in the cache.
const MOST_WAITING: usize = 1 << 15;
/// A dive to the goal takes a batch for each move, which would be most of a small iteration. So
/// batches start narrow.
const FIRST_WIDTH: usize = 30;
const STEPS_A_WIDENING: usize = 16;
/// Room for this many is made at once.
const FIRST_ROOM: usize = 128;

/// How a kind of node is expanded.
pub(crate) trait Expander: Sync {
    type Node: Copy + Sync;

    fn root(&self) -> Self::Node;

    /// Its place in the trail.
    fn link(node: &mut Self::Node) -> &mut u32;

    /// Gives `open` the children of `parents` whose totals are within `bound`.
    fn expand(
        &mut self,
        parents: &[Self::Node],
        bound: u32,
        open: &mut Open<Self::Node>,
    ) -> Result<()>;
}

/// The waiting nodes, the moves that led to them, and what has been found.
pub(crate) struct Open<N> {
    /// By promise, the best first. The first is a stack for those that found no room.
    buckets: Vec<Vec<N>>,
    lowest: usize,
    len: usize,
    /// All ones, or 0 while there is no room.
    mask: usize,
    pub trail: Trail,
    pub findings: Findings,
}

impl<N: Copy> Open<N> {
    /// Gives the node in its place, to be finished there.
    #[inline(always)]
    pub fn push(&mut self, promise: usize, node: &N) -> &mut N {
        let bucket = (promise + 1).min(self.buckets.len() - 1) & self.mask;
        (self.lowest, self.len) = (self.lowest.min(bucket), self.len + 1);
        let bucket = &mut self.buckets[bucket];
        if bucket.len() == bucket.capacity() {
            std::hint::cold_path();
            bucket.reserve(FIRST_ROOM);
        }
        bucket.push_mut(*node)
    }

    fn take(&mut self, count: usize, taken: &mut Vec<N>) {
        taken.clear();
        while taken.len() < count && self.len > 0 {
            let bucket = &mut self.buckets[self.lowest];
            let left = bucket.len().saturating_sub(count - taken.len());
            self.len -= bucket.len() - left;
            taken.extend_from_slice(&bucket[left..]);
            bucket.truncate(left);
            self.lowest += usize::from(left == 0);
        }
        // The next batch has often waited long enough to leave the cache.
        if let Some(bucket) = self.buckets.get(self.lowest) {
            let next = bucket.len().saturating_sub(count)..bucket.len();
            next.for_each(|it| prefetch(bucket, it));
        }
    }
}

pub(crate) struct BestFirst<E: Expander> {
    expander: E,
    open: Open<E::Node>,
    /// The subtrees, in one that has split the tree.
    parents: Vec<E::Node>,
    steps: usize,
}

impl<E: Expander> BestFirst<E> {
    /// A node's promise is at most twice the bound.
    pub fn new(expander: E, bounds: Bounds) -> Self {
        let open = Open {
            buckets: vec![Vec::new(); 2 * bounds.full as usize + 2],
            lowest: usize::MAX,
            len: 0,
            mask: usize::MAX,
            trail: Trail::new(MOST_WAITING),
            findings: Findings::new(bounds),
        };
        Self {
            expander,
            open,
            parents: Vec::new(),
            steps: 0,
        }
    }
}

impl<E: Expander> NodeLoop for BestFirst<E> {
    fn split(&mut self, count: usize, bounds: Bounds) -> Result<usize> {
        self.parents.push(self.expander.root());
        while (1..count).contains(&self.parents.len()) && self.open.findings.arrival.is_none() {
            for parents in self.parents.chunks(PARENTS_AT_ONCE) {
                self.expander.expand(parents, bounds.full, &mut self.open)?;
            }
            self.open.take(usize::MAX, &mut self.parents);
        }
        Ok(self.parents.len())
    }

    fn adopt(&mut self, splitter: &Self, subtree: usize) {
        let mut node = splitter.parents[subtree];
        let link = E::link(&mut node);
        *link = self.open.trail.copy(&splitter.open.trail, *link);
        self.open.push(0, &node);
    }

    fn waiting(&self) -> usize {
        self.open.len
    }

    fn step(&mut self, bounds: Bounds) -> Result<()> {
        let open = &mut self.open;
        open.trail
            .tidy(open.buckets.iter_mut().flatten().map(E::link));
        self.steps += 1;
        open.take(
            PARENTS_AT_ONCE.min(FIRST_WIDTH + self.steps / STEPS_A_WIDENING),
            &mut self.parents,
        );
        open.mask = if open.len < MOST_WAITING {
            usize::MAX
        } else {
            0
        };
        self.expander.expand(&self.parents, bounds.full, open)
    }

    fn findings(&mut self) -> &mut Findings {
        &mut self.open.findings
    }
}
