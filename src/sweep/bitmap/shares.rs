//! Which rank owns which blocks.
//!
//! A table is a grid of shapes by heads, and is cut across its longer side. With few shapes each
//! rank takes a range of heads, and only the moves of an order's first pieces leave the rank. With
//! many it takes a range of shapes, and only the moves of the pieces in the last cells do.

use std::ops::Range;

use super::blocks::Blocks;
use super::swept::Swept;
use crate::index::Spec;
use crate::runtime::Cluster;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cut {
    Shapes,
    Heads,
}

/// Where a shape's bitmaps lie.
#[derive(Clone, Copy, derive_more::Constructor)]
pub(crate) struct Slot {
    pub side: u8,
    pub number: u32,
}

/// What one rank owns: these blocks of each of these shapes.
pub(crate) struct Share {
    pub shapes: Range<usize>,
    /// The same shapes, as slots of each side.
    pub slots: Vec<Range<usize>>,
    pub blocks: Range<usize>,
    /// The same blocks, as words of a whole shape.
    pub words: Range<usize>,
}

pub(crate) struct Shares {
    all: Vec<Share>,
    rank: usize,
    /// Of a whole shape.
    pub blocks_per_shape: usize,
    pub words_per_shape: usize,
}

impl Cut {
    /// A push passes through blocks of other heads, whose maps a rank with only some of them would lack.
    pub fn across(spec: &Spec, shapes: f64, heads: f64) -> Self {
        match heads > shapes && spec.graph.lines().is_empty() {
            true => Self::Heads,
            false => Self::Shapes,
        }
    }
}

impl Shares {
    /// With a filler, `markings` shapes make one of the file's, which is written in another order
    /// and so must lie whole on one rank. A rank may get nothing.
    pub(super) fn new(
        slots: &[Slot],
        sides: usize,
        &Swept { spec, markings, .. }: &Swept,
        blocks: &Blocks,
        cluster: &Cluster,
    ) -> Self {
        let (grain, ranks) = (markings.unwrap_or(1), cluster.ranks());
        let (groups, heads) = (slots.len() / grain, blocks.list.len());
        let cut = markings.map_or(Cut::across(spec, groups as f64, heads as f64), |_| {
            Cut::Shapes
        });
        let part = |whole: usize, rank: usize| (whole as u64 * rank as u64 / ranks as u64) as usize;
        let first_shape = |rank| part(groups, rank) * grain;
        let first_block = |rank| {
            let word = part(blocks.words_per_shape, rank);
            blocks.list.partition_point(|block| block.word < word)
        };
        let mut first_slots = vec![0; sides];
        let share = |rank: usize| {
            let (shapes, own) = match cut {
                Cut::Shapes => (first_shape(rank)..first_shape(rank + 1), 0..heads),
                Cut::Heads => (0..slots.len(), first_block(rank)..first_block(rank + 1)),
            };
            let mut ranges = Vec::from_iter(first_slots.iter().map(|&first| first..first));
            for slot in &slots[shapes.clone()] {
                ranges[usize::from(slot.side)].end += 1;
            }
            if cut == Cut::Shapes {
                first_slots = ranges.iter().map(|range| range.end).collect();
            }
            Share {
                shapes,
                slots: ranges,
                words: blocks.word_of(own.start)..blocks.word_of(own.end),
                blocks: own,
            }
        };
        Self {
            all: (0..ranks).map(share).collect(),
            rank: cluster.rank(),
            blocks_per_shape: heads,
            words_per_shape: blocks.words_per_shape,
        }
    }

    pub fn own(&self) -> &Share {
        &self.all[self.rank]
    }

    pub fn ranks(&self) -> usize {
        self.all.len()
    }

    pub fn owner(&self, side: usize, slot: usize, block: usize) -> usize {
        let is_before = |it: &Share| it.slots[side].end <= slot || it.blocks.end <= block;
        self.all.partition_point(is_before)
    }

    /// The most words that any rank has of this side's bitmaps.
    pub fn most_words(&self, side: usize) -> usize {
        let each = self.all.iter().map(|share| share.len(side));
        each.max().unwrap_or(0)
    }
}

impl Share {
    /// How many words it has of each of this side's bitmaps.
    pub fn len(&self, side: usize) -> usize {
        self.slots[side].len() * self.words.len()
    }
}
