//! The frontiers of the bitmap sweep, advanced level by level.

use itertools::Itertools;

use super::level::{Inlet, Level};
use super::order_maps::OrderMaps;
use super::planes::Planes;
use super::task::Task;
use crate::error::Result;
use crate::index::{Encoding, Layout, Rank, Spec};
use crate::runtime::Zeroed;
use crate::sweep::environment::{Environment, Progress};
use crate::sweep::shape_graph::Jagged;
use crate::sweep::summary::Summary;

/// The entries found at one level. Blocks are numbered through this rank's shapes of a side.
pub(super) struct Frontier {
    /// Stale in blocks whose count is 0.
    pub words: Zeroed<u64>,
    pub counts: Vec<u16>,
}

pub(super) struct Sweep {
    pub compact: Option<Encoding>,
    pub has_pushes: bool,
    pub table: Planes,
    /// For each side, the inlets of each slot.
    pub inlets: Vec<Jagged<Inlet>>,
    pub maps: OrderMaps,
    /// For each side, how many entries of each block are still to be found.
    pub unseen: Vec<Vec<u16>>,
    /// The frontier of each pending distance: `ring[c]` lies `c` levels back.
    pub ring: Vec<Frontier>,
}

impl Sweep {
    /// Sweeps outwards from the goals of `spec`, or on from a checkpoint. `swept` gives the number
    /// here of a file's entry, and `stored` is its reverse.
    pub fn run(
        mut self,
        spec: &Spec,
        layout: &Layout,
        swept: impl Fn(u64) -> u64,
        stored: impl Fn(u64) -> u64,
        environment: Environment<'_>,
    ) -> Result<(Planes, Summary)> {
        let mut progress = Progress::new(self.layout());
        if let Some((checkpoints, saved)) = environment.last_checkpoint(&progress.layout)? {
            self.restore(checkpoints, saved.depth)?;
            progress = saved;
        } else {
            let mut goals = 0;
            let seed = |Rank(goal)| goals += u64::from(self.seed(swept(goal)));
            layout.each_goal(spec, environment.context, seed)?;
            progress.reach(0, environment.cluster.sum(goals)?);
        }
        let idle_levels = |progress: &Progress| (progress.depth - progress.deepest()) as usize;
        while idle_levels(&progress) < self.ring.len() - 1 && progress.done < layout.entries() {
            let found = self.advance(progress.depth + 1, environment)?;
            progress.reach(progress.depth + 1, found);
            environment.report(&progress, layout.entries());
            if found > 0
                && let Some(checkpoints) = environment.checkpoint_due()?
            {
                checkpoints.save(&progress, self.stretches(progress.depth));
            }
        }
        let deepest = self.entries_in(&self.ring[idle_levels(&progress)], progress.deepest());
        let hardest = Vec::from_iter(deepest.map(stored).k_smallest(Summary::MAX_HARDEST));
        let hardest = environment.cluster.gather(hardest)?.into_iter().flatten();
        let summary = Summary {
            histogram: progress.histogram,
            hardest: hardest.k_smallest(Summary::MAX_HARDEST).collect(),
        };
        Ok((self.table, summary))
    }

    /// Puts a goal at depth 0, and says whether it is a new one of this rank's.
    fn seed(&mut self, goal: u64) -> bool {
        if !self.table.holds(goal) {
            return false;
        }
        let (slot, order) = self.table.locate(goal);
        let (Planes { blocks, sides, .. }, slot) = (&mut self.table, slot.number as usize);
        let block = blocks.holding(order);
        let bit = (order - blocks.list[block].first) as usize;
        let word = slot * blocks.words_per_shape + blocks.list[block].word + bit / 64;
        let is_new = sides[0].seen[word] >> (bit % 64) & 1 == 0;
        sides[0].seen[word] |= 1 << (bit % 64);
        self.ring[0].words[word] |= 1 << (bit % 64);
        self.ring[0].counts[slot * blocks.list.len() + block] += u16::from(is_new);
        self.unseen[0][slot * blocks.list.len() + block] -= u16::from(is_new);
        is_new
    }

    pub fn code(&self, depth: u32) -> u32 {
        self.compact.map_or(depth, |encoding| encoding.code(depth))
    }

    /// Finds the entries at `depth`, and counts those of all ranks.
    fn advance(&mut self, depth: u32, environment: Environment<'_>) -> Result<u64> {
        let code = self.code(depth);
        let Planes {
            shares,
            blocks,
            sides,
            cpu,
            ..
        } = &mut self.table;
        let [side, past_side] = [depth, depth - 1].map(|it| it as usize % sides.len());
        let (seen, marked) = sides[side].planes_of(code)?;
        self.ring.rotate_right(1);
        let (fresh, past) = self.ring.split_at_mut(1);
        let Frontier { words, counts } = &mut fresh[0];
        let everything = Task {
            first_block: 0,
            counts,
            unseen: &mut self.unseen[side],
            fresh: words,
            seen,
            marked,
        };
        let level = Level {
            blocks,
            shares,
            side,
            past_side,
            past_slots: shares.own().slots[past_side].clone(),
            first_block: shares.own().blocks.start,
            inlets: &self.inlets[side],
            maps: &self.maps,
            has_pushes: self.has_pushes,
            past: Vec::from_iter(past.iter().map(|it| (&it.words[..], &it.counts[..]))),
            cpu: *cpu,
        };
        level.run(everything.split(blocks), environment)
    }

    fn entries_in(&self, frontier: &Frontier, depth: u32) -> impl Iterator<Item = u64> {
        let (Planes { blocks, shares, .. }, orders) = (&self.table, self.table.orders);
        let side = (depth as usize % self.table.sides.len()) as u8;
        let shapes = shares.own().shapes.clone();
        let shapes = shapes.map(|shape| (shape as u64, self.table.own_slot(shape)));
        let shapes = shapes.filter(move |it| it.1.side == side);
        shapes.flat_map(move |(shape, slot)| {
            let words = &frontier.words[slot.number as usize * blocks.words_per_shape..];
            let counts = &frontier.counts[slot.number as usize * blocks.list.len()..];
            let filled = blocks.list.iter().zip(counts).filter(|it| *it.1 > 0);
            filled.flat_map(move |(block, _)| {
                (0..usize::from(block.len))
                    .filter(move |bit| words[block.word + bit / 64] >> (bit % 64) & 1 == 1)
                    .map(move |bit| shape * orders + block.first + bit as u64)
            })
        })
    }
}
