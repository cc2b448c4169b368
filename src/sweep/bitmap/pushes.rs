//! A level of the bitmap sweep where a move pushes several tiles.
//!
//! A push is a chain of steps along a ray of shapes. So the frontiers of a ray are gathered from its far
//! end inwards, and each step's map is applied once to all that lies beyond it.

use super::blocks::MAX_WORDS;
use super::level::{Giver, Halo, Inlet, Level, Source};
use super::task::{Task, or_into};
use crate::puzzle::MAX_CELLS;
use crate::runtime::run_on;

impl<'a> Level<'a> {
    #[inline(always)]
    pub(super) fn fill_by_pushes(&self, mut task: Task<'_>, halo: &Halo<'a>) -> u64 {
        let (mut room, mut word, mut total) = (vec![0; MAX_CELLS * MAX_WORDS], 0, 0);
        for (i, (slot, block)) in (0..task.counts.len()).zip(task.places(self.blocks)) {
            let len = self.blocks.list[block].words().len();
            let mut reached = Reached::new(&mut room, len);
            if task.unseen[i] > 0 {
                self.rays(slot)
                    .for_each(|ray| self.pull(ray, block, halo, &mut reached));
            }
            task.counts[i] = match reached.count {
                0 => 0,
                _ => task.settle(word..word + len, reached.words),
            };
            task.unseen[i] -= task.counts[i];
            total += u64::from(task.counts[i]);
            word += len;
        }
        total
    }

    pub(super) fn rays(&self, slot: usize) -> impl Iterator<Item = &[Inlet]> {
        self.inlets.row(slot).chunk_by(|_, next| next.goes_on)
    }

    /// Adds what the pushes along `ray` bring to a `block` of the shape at its near end.
    fn pull(&self, ray: &[Inlet], block: usize, halo: &Halo<'a>, reached: &mut Reached) {
        let Some((inlet, beyond)) = ray.split_first() else {
            return;
        };
        run_on!(
            self.cpu,
            for feed in self.maps.feeds[usize::from(inlet.reinsertion)].row(block) {
                let (slot, block) = (inlet.slot as usize, feed.block as usize);
                let own = self.bits(
                    Source {
                        age: 0,
                        slot,
                        block,
                    },
                    halo,
                );
                if feed.map.is_none() || beyond.is_empty() {
                    if let Some((words, count)) = own {
                        self.give(&Giver::new(words, count, feed.map), reached.take(count));
                    }
                    self.pull(beyond, block, halo, reached);
                    continue;
                }
                let room = std::mem::take(&mut reached.room);
                let mut farther = Reached::new(room, self.blocks.list[block].words().len());
                self.pull(beyond, block, halo, &mut farther);
                let (words, count) = match own {
                    Some(own) if farther.count == 0 => own,
                    _ => {
                        own.inspect(|&(words, count)| or_into(farther.take(count), words));
                        (&*farther.words, farther.count)
                    }
                };
                if count > 0 {
                    self.give(&Giver::new(words, count, feed.map), reached.take(count));
                }
                reached.room = room;
            }
        )
    }

    /// Visits the blocks that the pushes along `ray` bring anything from.
    pub(super) fn each_source_along(
        &self,
        ray: &[Inlet],
        block: usize,
        visit: &mut impl FnMut(Source),
    ) {
        let Some((inlet, beyond)) = ray.split_first() else {
            return;
        };
        for feed in self.maps.feeds[usize::from(inlet.reinsertion)].row(block) {
            let (age, slot, block) = (
                usize::from(feed.cost) - 1,
                inlet.slot as usize,
                feed.block as usize,
            );
            visit(Source { age, slot, block });
            self.each_source_along(beyond, block, visit);
        }
    }
}

/// A block's bits as they are gathered.
struct Reached<'r> {
    /// Stale while the count is 0.
    words: &'r mut [u64],
    /// About how many are set.
    count: u16,
    /// For the blocks beyond it.
    room: &'r mut [u64],
}

impl<'r> Reached<'r> {
    #[inline(always)]
    fn new(room: &'r mut [u64], len: usize) -> Self {
        let (words, room) = room.split_at_mut(len);
        Self {
            words,
            count: 0,
            room,
        }
    }

    /// The words, to be given `count` more bits.
    #[inline(always)]
    fn take(&mut self, count: u16) -> &mut [u64] {
        if self.count == 0 {
            self.words.fill(0);
        }
        self.count = self.count.saturating_add(count);
        self.words
    }
}
