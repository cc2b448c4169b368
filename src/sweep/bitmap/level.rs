//! One level of the bitmap sweep.
//!
//! It takes each block, ORs in the frontiers of the blocks that feed it, and drops what was seen.
//! A task owns the blocks that it writes, so nothing is atomic and the result is the same on any
//! number of threads or ranks. A block that feeds it is this rank's own, or else in the halo.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::blocks::{Blocks, MAX_WORDS};
use super::order_maps::{Feed, OrderMaps};
use super::shares::Shares;
use super::task::{Task, or_into, union};
use crate::runtime::{Cpu, prefetch, run_on};
use crate::sweep::shape_graph::Jagged;

/// A move into a shape, from the shape in this slot of the other side.
#[derive(Clone, Copy)]
pub(crate) struct Inlet {
    pub slot: u32,
    pub reinsertion: u16,
    /// Whether it leads instead into the shape that the inlet before it leaves, as part of one push.
    pub goes_on: bool,
}

/// A block of a past frontier, on any rank.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// 0 for the last level.
    pub age: usize,
    pub slot: usize,
    pub block: usize,
}

/// Other ranks' blocks by their numbers in messages: their words, and how many bits they have set.
pub(super) type Halo<'a> = FxHashMap<u64, (&'a [u64], u16)>;

/// What every task of a level reads.
pub(crate) struct Level<'a> {
    /// This rank's.
    pub blocks: &'a Blocks,
    pub shares: &'a Shares,
    /// The side that it writes, and the side that it reads.
    pub side: usize,
    pub past_side: usize,
    /// This rank's slots of the side that it reads, and the first of its blocks.
    pub past_slots: Range<usize>,
    pub first_block: usize,
    pub inlets: &'a Jagged<Inlet>,
    pub maps: &'a OrderMaps,
    pub has_pushes: bool,
    /// The words and counts of the frontier that a move of cost `c` starts from, at `c - 1`.
    pub past: Vec<(&'a [u64], &'a [u16])>,
    pub cpu: Cpu,
}

/// A frontier's block that has something to give.
#[derive(derive_more::Constructor)]
pub(super) struct Giver<'a> {
    words: &'a [u64],
    count: u16,
    map: Option<u32>,
}

impl<'a> Level<'a> {
    pub(super) fn fill(&self, task: Task<'_>, halo: &Halo<'a>) -> u64 {
        let (blocks, words) = (self.blocks.list.len(), self.blocks.words_per_shape);
        run_on!(
            self.cpu,
            match (self.shares.ranks(), blocks, words) {
                _ if self.has_pushes => self.fill_by_pushes(task, halo),
                (1, 1, 1) => self.fill_narrow::<1>(task),
                (1, 1, 2) => self.fill_narrow::<2>(task),
                _ => self.fill_blocks(task, halo),
            },
        )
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
    fn fill_blocks(&self, mut task: Task<'_>, halo: &Halo<'a>) -> u64 {
        let (mut givers, mut reached) = (Vec::new(), [0; MAX_WORDS]);
        let (mut word, mut total) = (0, 0);
        for (i, (slot, block)) in (0..task.counts.len()).zip(task.places(self.blocks)) {
            let len = self.blocks.list[block].words().len();
            givers.clear();
            if task.unseen[i] > 0 {
                self.each_source(
                    slot,
                    block,
                    #[inline(always)]
                    |source, map| {
                        if let Some((words, count)) = self.bits(source, halo) {
                            for word in (0..words.len().min(80)).step_by(8) {
                                prefetch(words, word);
                            }
                            givers.push(Giver::new(words, count, map));
                        }
                    },
                );
            }
            task.counts[i] = 0;
            if !givers.is_empty() {
                self.gather(&givers, &mut reached[..len]);
                task.counts[i] = task.settle(word..word + len, &reached[..len]);
                task.unseen[i] -= task.counts[i];
                total += u64::from(task.counts[i]);
            }
            word += len;
        }
        total
    }

    /// Visits the blocks that feed one of this rank's, each with the number of its map.
    #[inline(always)]
    fn each_source(&self, slot: usize, block: usize, mut visit: impl FnMut(Source, Option<u32>)) {
        for inlet in self.inlets.row(slot) {
            for feed in self.maps.feeds[inlet.reinsertion as usize].row(block) {
                let source = Source {
                    age: usize::from(feed.cost) - 1,
                    slot: inlet.slot as usize,
                    block: feed.block as usize,
                };
                visit(source, feed.map);
            }
        }
    }

    /// The words of a block and how many bits they have set, unless it is empty.
    #[inline(always)]
    pub(super) fn bits(&self, source: Source, halo: &Halo<'a>) -> Option<(&'a [u64], u16)> {
        match self.own_block(source) {
            Some(own) => self.own_bits(own),
            None => halo.get(&self.number_of(source)).copied(),
        }
    }

    /// The same block, numbered among this rank's, if it is one of them.
    #[inline(always)]
    pub(super) fn own_block(&self, Source { age, slot, block }: Source) -> Option<Source> {
        let slot = slot.wrapping_sub(self.past_slots.start);
        let block = block.wrapping_sub(self.first_block);
        (slot < self.past_slots.len() && block < self.blocks.list.len()).then_some(Source {
            age,
            slot,
            block,
        })
    }

    /// The words of one of this rank's blocks and how many bits they have set, unless it is empty.
    #[inline(always)]
    pub(super) fn own_bits(&self, Source { age, slot, block }: Source) -> Option<(&'a [u64], u16)> {
        let (words, counts) = self.past[age];
        let count = counts[slot * self.blocks.list.len() + block];
        (count > 0).then(|| {
            let shape = &words[slot * self.blocks.words_per_shape..];
            (&shape[self.blocks.list[block].words()], count)
        })
    }

    #[inline(always)]
    fn gather(&self, givers: &[Giver<'_>], reached: &mut [u64]) {
        reached.fill(0);
        for giver in givers {
            self.give(giver, reached);
        }
    }

    #[inline(always)]
    pub(super) fn give(&self, giver: &Giver<'_>, reached: &mut [u64]) {
        match giver.map.map(|map| &self.maps.block_maps[map as usize]) {
            Some(map) => map.or_into(giver.words, giver.count, reached, self.cpu),
            None => or_into(reached, giver.words),
        }
    }
}
