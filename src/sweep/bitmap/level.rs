//! One level of the bitmap sweep.
//!
//! It takes each block, ORs in the frontiers of the blocks that feed it, and drops what was seen.
//! A task owns the blocks that it writes, so nothing is atomic and the result is the same on any
//! number of threads.

use std::ops::Range;

use super::blocks::{Blocks, MAX_WORDS};
use super::order_maps::{Feed, OrderMaps};
use crate::runtime::{Cpu, prefetch};
use crate::sweep::shape_graph::Jagged;

/// About how many words a task writes.
const TASK_WORDS: usize = 1 << 14;

/// A move into a shape, from the shape in this slot of the other side.
#[derive(Clone, Copy)]
pub(crate) struct Inlet {
    pub slot: u32,
    pub reinsertion: u32,
}

/// Consecutive blocks, and the parts of every array that a level writes for them.
pub(crate) struct Task<'a> {
    pub first_block: usize,
    pub counts: &'a mut [u16],
    pub unseen: &'a mut [u16],
    pub fresh: &'a mut [u64],
    pub seen: &'a mut [u64],
    pub marked: Vec<&'a mut [u64]>,
}

impl Task<'_> {
    pub fn split(mut self, blocks: &Blocks) -> Vec<Self> {
        fn front<'a, T>(rest: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            rest.split_off_mut(..len).unwrap_or_default()
        }
        let per_shape = blocks.list.len();
        let start = |block: usize| {
            block / per_shape * blocks.words_per_shape + blocks.list[block % per_shape].word
        };
        let total = self.counts.len();
        let step = (TASK_WORDS * per_shape).div_ceil(blocks.words_per_shape);
        let task = |first_block: usize| {
            let count = step.min(total - first_block);
            let words = start(first_block + count) - start(first_block);
            Self {
                first_block,
                counts: front(&mut self.counts, count),
                unseen: front(&mut self.unseen, count),
                fresh: front(&mut self.fresh, words),
                seen: front(&mut self.seen, words),
                marked: self.marked.iter_mut().map(|it| front(it, words)).collect(),
            }
        };
        (0..total).step_by(step).map(task).collect()
    }

    /// Records those of `reached` that are new, and counts them.
    #[inline(always)]
    fn settle(&mut self, words: Range<usize>, reached: &[u64]) -> u16 {
        let (fresh, mut found) = (&mut self.fresh[words.clone()], 0);
        let seen = &mut self.seen[words.clone()];
        for ((fresh, seen), reached) in fresh.iter_mut().zip(seen).zip(reached) {
            *fresh = reached & !*seen;
            *seen |= reached;
            found += u64::from(fresh.count_ones());
        }
        if found > 0 {
            self.marked
                .iter_mut()
                .for_each(|plane| or_into(&mut plane[words.clone()], fresh));
        }
        found as u16
    }

    /// The same for a shape of `WORDS` words, with no loop left to run.
    #[inline(always)]
    fn settle_narrow<const WORDS: usize>(&mut self, shape: usize, reached: [u64; WORDS]) -> u16 {
        let seen: &mut [u64; WORDS] = &mut self.seen.as_chunks_mut().0[shape];
        let (mut fresh, mut found) = (reached, 0);
        for word in 0..WORDS {
            fresh[word] &= !seen[word];
            found += fresh[word].count_ones();
        }
        *seen = union(*seen, fresh);
        self.fresh.as_chunks_mut().0[shape] = fresh;
        for plane in &mut self.marked {
            let words = &mut plane.as_chunks_mut().0[shape];
            *words = union(*words, fresh);
        }
        found as u16
    }
}

/// What every task of a level reads.
#[derive(derive_more::Constructor)]
pub(crate) struct Level<'a> {
    pub blocks: &'a Blocks,
    pub inlets: &'a Jagged<Inlet>,
    pub maps: &'a OrderMaps,
    /// The words and counts of the frontier that a move of cost `c` starts from, at `c - 1`.
    pub past: Vec<(&'a [u64], &'a [u16])>,
    pub cpu: Cpu,
}

/// A frontier's block that has something to give.
#[derive(derive_more::Constructor)]
struct Giver<'a> {
    words: &'a [u64],
    count: u16,
    map: Option<u32>,
}

impl<'a> Level<'a> {
    #[inline(always)]
    pub fn fill(&self, task: Task<'_>) -> u64 {
        match (self.blocks.list.len(), self.blocks.words_per_shape) {
            (1, 1) => self.fill_narrow::<1>(task),
            (1, 2) => self.fill_narrow::<2>(task),
            _ => self.fill_blocks(task),
        }
    }

    /// For shapes of one block of `WORDS` words, which are quicker to read than to skip. So these
    /// frontiers are never left stale.
    #[inline(always)]
    fn fill_narrow<const WORDS: usize>(&self, mut task: Task<'_>) -> u64 {
        let past = |feed: &Feed| {
            self.past[usize::from(feed.cost) - 1]
                .0
                .as_chunks::<WORDS>()
                .0
        };
        let whole = Vec::from_iter(self.maps.feeds.iter().map(|feeds| match feeds.row(0) {
            [feed] if feed.map.is_none() => Some(past(feed)),
            _ => None,
        }));
        let mut total = 0;
        for i in 0..task.counts.len() {
            if task.unseen[i] == 0 {
                if std::mem::take(&mut task.counts[i]) > 0 {
                    task.fresh[i * WORDS..][..WORDS].fill(0);
                }
                continue;
            }
            let mut reached = [0; WORDS];
            for inlet in self.inlets.row(task.first_block + i) {
                let (slot, step) = (inlet.slot as usize, inlet.reinsertion as usize);
                if let Some(frontier) = whole[step] {
                    reached = union(reached, frontier[slot]);
                    continue;
                }
                for feed in self.maps.feeds[step].row(0) {
                    let (words, counts) = self.past[usize::from(feed.cost) - 1];
                    if counts[slot] > 0 {
                        let words = &words[slot * WORDS..][..WORDS];
                        // Apart from `reached`, which can then stay in a register.
                        let mut image = [0; WORDS];
                        self.give(&Giver::new(words, counts[slot], feed.map), &mut image);
                        reached = union(reached, image);
                    }
                }
            }
            if reached != [0; WORDS] || task.counts[i] > 0 {
                task.counts[i] = task.settle_narrow(i, reached);
                task.unseen[i] -= task.counts[i];
                total += u64::from(task.counts[i]);
            }
        }
        total
    }

    #[inline(always)]
    fn fill_blocks(&self, mut task: Task<'_>) -> u64 {
        let per_shape = self.blocks.list.len();
        let (mut slot, mut block) = (task.first_block / per_shape, task.first_block % per_shape);
        let (mut sources, mut reached) = (Vec::new(), [0; MAX_WORDS]);
        let (mut word, mut total) = (0, 0);
        for i in 0..task.counts.len() {
            let len = self.blocks.list[block].words().len();
            sources.clear();
            if task.unseen[i] > 0 {
                self.find_sources(slot, block, &mut sources);
            }
            task.counts[i] = 0;
            if !sources.is_empty() {
                self.gather(&sources, &mut reached[..len]);
                task.counts[i] = task.settle(word..word + len, &reached[..len]);
                task.unseen[i] -= task.counts[i];
                total += u64::from(task.counts[i]);
            }
            word += len;
            (slot, block) = match block + 1 {
                next if next < per_shape => (slot, next),
                _ => (slot + 1, 0),
            };
        }
        total
    }

    #[inline(always)]
    fn find_sources(&self, slot: usize, block: usize, sources: &mut Vec<Giver<'a>>) {
        for inlet in self.inlets.row(slot) {
            for feed in self.maps.feeds[inlet.reinsertion as usize].row(block) {
                let (words, counts) = self.past[usize::from(feed.cost) - 1];
                let count =
                    counts[inlet.slot as usize * self.blocks.list.len() + feed.block as usize];
                if count > 0 {
                    let shape = &words[inlet.slot as usize * self.blocks.words_per_shape..];
                    let words = &shape[self.blocks.list[feed.block as usize].words()];
                    for word in (0..words.len().min(80)).step_by(8) {
                        prefetch(words, word);
                    }
                    sources.push(Giver::new(words, count, feed.map));
                }
            }
        }
    }

    #[inline(always)]
    fn gather(&self, sources: &[Giver<'_>], reached: &mut [u64]) {
        reached.fill(0);
        for source in sources {
            self.give(source, reached);
        }
    }

    #[inline(always)]
    fn give(&self, source: &Giver<'_>, reached: &mut [u64]) {
        match source.map.map(|map| &self.maps.block_maps[map as usize]) {
            Some(map) => map.or_into(source.words, source.count, reached, self.cpu),
            None => or_into(reached, source.words),
        }
    }
}

#[inline(always)]
fn union<const WORDS: usize>(mut one: [u64; WORDS], other: [u64; WORDS]) -> [u64; WORDS] {
    for word in 0..WORDS {
        one[word] |= other[word];
    }
    one
}

#[inline(always)]
fn or_into(target: &mut [u64], source: &[u64]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target |= source;
    }
}
