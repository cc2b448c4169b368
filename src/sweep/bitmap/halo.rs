//! The blocks of other ranks' frontiers that feed this rank's.
//!
//! A level is filled in rounds, so that a rank never holds many of them. For each round it asks
//! for the blocks that feed those it has yet to finish, and gets the ones that are not empty.

use itertools::Itertools;

use super::level::{Halo, Level, Source};
use super::task::Task;
use crate::error::Result;
use crate::runtime::{both, map_together};
use crate::sweep::environment::Environment;

/// Neighbouring tasks have sources in common, so this many go to the same round.
const TASKS_IN_A_ROW: usize = 4;

/// About how many bytes of its own frontier a rank fills in a round. Smaller rounds need less
/// memory, but in each the ranks wait for the slowest.
pub(crate) fn round_bytes(frontier_bytes: f64) -> f64 {
    (frontier_bytes / 8.0).clamp(5e5, 2.5e8)
}

impl Level<'_> {
    /// Does the tasks, and counts the entries that they find.
    pub(super) fn run(&self, tasks: Vec<Task<'_>>, environment: Environment<'_>) -> Result<u64> {
        let mut rounds = self.deal(tasks).into_iter().peekable();
        let fetch = |tasks: Option<&Vec<Task<'_>>>| match tasks {
            Some(tasks) if self.shares.ranks() > 1 => self.fetch(tasks, environment),
            _ => Ok(Vec::new()),
        };
        let (mut messages, mut found) = (fetch(rounds.peek())?, 0);
        while let Some(tasks) = rounds.next() {
            let fill = || {
                let halo = unpack(&messages);
                map_together(
                    environment.context,
                    tasks,
                    |task| Ok(self.fill(task, &halo)),
                )
            };
            let (next, counts) = match rounds.peek() {
                None => (Ok(Vec::new()), fill()),
                next => both(environment.context, || fetch(next), fill),
            };
            (messages, found) = (next?, found + counts?.into_iter().sum::<u64>());
        }
        environment.cluster.sum(found)
    }

    /// Every rank has as many rounds. Each is drawn from all over its share, which keeps any one
    /// round from holding all the work, or from asking one rank for everything.
    fn deal<'t>(&self, tasks: Vec<Task<'t>>) -> Vec<Vec<Task<'t>>> {
        let bytes = 8.0 * self.shares.most_words(self.side) as f64;
        let count = match self.shares.ranks() {
            1 => 1,
            _ => (bytes / round_bytes(bytes)).ceil() as usize,
        };
        let mut rounds = Vec::from_iter((0..count).map(|_| Vec::new()));
        for (number, task) in tasks.into_iter().enumerate() {
            rounds[number / TASKS_IN_A_ROW % count].push(task);
        }
        rounds
    }

    fn fetch(&self, tasks: &[Task<'_>], environment: Environment<'_>) -> Result<Vec<Vec<u64>>> {
        let Environment {
            context, cluster, ..
        } = environment;
        let mut wanted = vec![Vec::new(); cluster.ranks()];
        let lists = map_together(context, tasks, |task| Ok(self.missing_for(task)))?;
        for (owner, number) in lists.into_iter().flatten() {
            wanted[owner].push(number);
        }
        let once_each = |numbers: Vec<u64>| numbers.into_iter().sorted_unstable().dedup();
        let requests = map_together(context, wanted, |it| Ok(once_each(it).collect()))?;
        let requests = cluster.exchange(requests)?;
        cluster.exchange(map_together(context, requests, |it| Ok(self.pack(&it)))?)
    }

    /// The owner and number of each block that `task` needs from another rank.
    fn missing_for(&self, task: &Task<'_>) -> Vec<(usize, u64)> {
        let mut missing = Vec::new();
        for (&unseen, (slot, block)) in task.unseen.iter().zip(task.places(self.blocks)) {
            let mut note = |source: Source| {
                if self.own_block(source).is_none() {
                    let owner = self.shares.owner(self.past_side, source.slot, source.block);
                    missing.push((owner, self.number_of(source)));
                }
            };
            for ray in self.rays(slot).filter(|_| unseen > 0) {
                self.each_source_along(ray, block, &mut note);
            }
        }
        missing
    }

    /// For each of these blocks that is not empty: its number, its length and count, its words.
    fn pack(&self, numbers: &[u64]) -> Vec<u64> {
        let filled = |&number: &u64| {
            let place = self.own_block(self.source_numbered(number))?;
            Some((number, self.own_bits(place)?))
        };
        let blocks = Vec::from_iter(numbers.iter().filter_map(filled));
        let len: usize = blocks.iter().map(|(_, (words, _))| 2 + words.len()).sum();
        // The cluster adds a word.
        let mut message = Vec::with_capacity(len + 1);
        for (number, (words, count)) in blocks {
            message.extend([number, (words.len() as u64) << 16 | u64::from(count)]);
            message.extend(words);
        }
        message
    }

    #[inline(always)]
    pub(super) fn number_of(&self, Source { age, slot, block }: Source) -> u64 {
        let frontier = slot as u64 * self.past.len() as u64 + age as u64;
        frontier * self.shares.blocks_per_shape as u64 + block as u64
    }

    fn source_numbered(&self, number: u64) -> Source {
        let (blocks, ages) = (self.shares.blocks_per_shape as u64, self.past.len() as u64);
        Source {
            age: (number / blocks % ages) as usize,
            slot: (number / blocks / ages) as usize,
            block: (number % blocks) as usize,
        }
    }
}

fn unpack(messages: &[Vec<u64>]) -> Halo<'_> {
    let mut halo = Halo::default();
    for mut rest in messages.iter().map(Vec::as_slice) {
        while let Some((&[number, size], more)) = rest.split_first_chunk() {
            let words;
            (words, rest) = more.split_at((size >> 16) as usize);
            halo.insert(number, (words, size as u16));
        }
    }
    halo
}
