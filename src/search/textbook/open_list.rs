//! A*'s open list: a bucket for each total and estimate, taken in order of age.

use std::collections::{BTreeMap, VecDeque};

use crate::puzzle::{Cost, Slide};

/// A child that is not yet a node. Most never become one.
#[derive(Clone, Copy, derive_more::Constructor)]
pub(crate) struct Waiting {
    pub parent: u32,
    pub slide: Slide,
}

#[derive(Default)]
pub(crate) struct OpenList {
    buckets: BTreeMap<(Cost, Cost), VecDeque<Waiting>>,
    /// What the buckets have reserved.
    bytes: usize,
}

impl OpenList {
    /// What a bucket takes besides its children.
    const BUCKET_BYTES: usize = 128;

    pub fn bytes(&self) -> usize {
        self.bytes + Self::BUCKET_BYTES * self.buckets.len()
    }

    #[inline]
    pub fn push(&mut self, total: Cost, estimate: Cost, child: Waiting) {
        let bucket = self.buckets.entry((total, estimate)).or_default();
        let before = bucket.capacity();
        bucket.push_back(child);
        self.bytes += (bucket.capacity() - before) * size_of::<Waiting>();
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Waiting> {
        let mut bucket = self.buckets.first_entry()?;
        let child = bucket.get_mut().pop_front();
        if bucket.get().is_empty() {
            self.bytes -= bucket.remove().capacity() * size_of::<Waiting>();
        }
        child
    }

    /// The one that is so many places behind the next, if it is in the same bucket.
    #[inline]
    pub fn upcoming(&self, places: usize) -> Option<Waiting> {
        self.buckets.first_key_value()?.1.get(places).copied()
    }

    pub fn in_order(&self) -> impl Iterator<Item = Waiting> {
        self.buckets.values().flatten().copied()
    }
}
