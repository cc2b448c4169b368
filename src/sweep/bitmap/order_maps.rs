//! What each move does to a whole bitmap of orders, block by block.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::block_map::BlockMap;
use super::blocks::{Blocks, TailCounts};
use super::swept::Swept;
use crate::error::Result;
use crate::index::{Layout, Orders, Selections, Spec, reinsert};
use crate::puzzle::{MAX_CELLS, Piece};
use crate::runtime::{Context, Cpu, Numbering, map_together};
use crate::sweep::shape_graph::Jagged;

const BLOCKS_A_TASK: usize = 128;

/// A move into a shape, which takes the piece in place `from` of the order to place `to`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Constructor)]
pub(crate) struct Reinsertion {
    pub from: u8,
    pub to: u8,
    /// In a halved table, whether the shape entered holds the odd orders.
    pub odd: Option<bool>,
}

/// A block of the source shape from which a target block receives orders.
#[derive(Clone, Copy, derive_more::Constructor)]
pub(crate) struct Feed {
    pub block: u32,
    /// The number of its [`BlockMap`], or none if the bits keep their places.
    pub map: Option<u32>,
    pub cost: u16,
}

pub(crate) struct OrderMaps {
    /// For each reinsertion, the feeds of each of this rank's blocks.
    pub feeds: Vec<Jagged<Feed>>,
    pub block_maps: Vec<BlockMap>,
}

/// All that tells two blocks' inner layouts apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tail {
    counts: TailCounts,
    odd: Option<bool>,
}

/// The orders of one sort of tail that have a kind in a place; with no kind, each kind in turn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TailPart {
    tail: Tail,
    place: u8,
    kind: Option<u8>,
}

/// A feed whose map has no number yet, and the bits that the map takes and puts.
type Draft = (Feed, Option<[TailPart; 2]>);

#[derive(derive_more::Constructor)]
struct FeedFinder<'a> {
    spec: &'a Spec,
    layout: &'a Layout,
    blocks: &'a Blocks,
}

impl OrderMaps {
    /// A move with no reinsertion is the filler's, and leaves every order as it is.
    pub(super) fn new(
        swept: &Swept<'_>,
        blocks: &Blocks,
        own: Range<usize>,
        moves: &[Option<Reinsertion>],
        context: &Context,
    ) -> Result<Self> {
        let finder = FeedFinder::new(swept.ordered, swept.layout, blocks);
        let (mut maps, mut feeds) = (Numbering::new(), Vec::new());

        for &step in moves {
            let Some(step) = step else {
                let whole = |block| [Feed::new(block as u32, None, swept.filler_cost)];
                feeds.push(own.clone().map(whole).collect());
                continue;
            };
            let drafts = map_together(context, own.clone().step_by(BLOCKS_A_TASK), |first| {
                let some = first..own.end.min(first + BLOCKS_A_TASK);
                Ok(Vec::from_iter(some.map(|block| finder.feeds(step, block))))
            })?;
            let mut number = |(feed, map): Draft| {
                Feed::new(feed.block, map.map(|map| maps.number(map)), feed.cost)
            };
            let rows = drafts.into_iter().flatten();
            let rows = rows.map(|row| Vec::from_iter(row.into_iter().map(&mut number)));
            feeds.push(rows.collect());
        }

        let tails: FxHashSet<Tail> = maps.values.iter().flatten().map(|part| part.tail).collect();
        let select = |tail: Tail| Selections::new(&Orders::new(tail.counts.iter()), tail.odd);
        let tails = FxHashMap::from_iter(map_together(context, tails, |it| Ok((it, select(it))))?);
        let members = |TailPart { tail, place, kind }: TailPart| {
            let tail = &tails[&tail];
            let kinds = kind.map_or(tail.kinds(), |it| it.into()..usize::from(it) + 1);
            kinds.flat_map(move |kind| tail.with(place.into(), kind).iter().copied())
        };
        let block_maps = map_together(context, &maps.values, |&[source, target]| {
            let pairs = members(source).zip(members(target));
            Ok(BlockMap::new(pairs, Cpu::detect()))
        })?;
        Ok(Self { feeds, block_maps })
    }
}

impl FeedFinder<'_> {
    fn feeds(&self, step: Reinsertion, block: usize) -> Vec<Draft> {
        let (orders, head) = (self.layout.orders(), self.blocks.head);
        let halving = u32::from(step.odd.is_some());
        let (from, to) = (usize::from(step.from), usize::from(step.to));
        let first = orders.unrank(self.blocks.list[block].first << halving);
        let one_cost = self.spec.max_cost() == 1;
        let whole = from.max(to) < head || (from == to && one_cost);
        let by_kind = !(whole || one_cost && from.min(to) >= head);

        // One sample order for each kind that can stand in the first tail place that the move
        // changes. All the orders with that kind there come from one block, in the same sequence.
        let starts_a_kind =
            |&place: &usize| place == head || (by_kind && first[place] != first[place - 1]);
        let feed = |place: usize| {
            let mut target = first;
            if by_kind {
                reinsert(&mut target, place, to.max(head));
            }
            let mut source = target;
            reinsert(&mut source, to, from);
            let map = (!whole).then(|| {
                let source_odd = step.odd.map(|odd| odd ^ (from.abs_diff(to) % 2 == 1));
                let source = self.selection(&source, from.max(head), source_odd, by_kind);
                let target = self.selection(&target, to.max(head), step.odd, by_kind);
                [source, target]
            });
            let block = self.blocks.holding(orders.rank(&source).0 >> halving) as u32;
            let cost = self.spec.kinds[target[to].kind()].cost;
            (Feed::new(block, None, cost), map)
        };
        let places = (head..orders.len()).filter(starts_a_kind);
        places.map(feed).collect()
    }

    /// The orders of `sample`'s block that agree with it in `place`.
    fn selection(
        &self,
        sample: &[Piece; MAX_CELLS],
        place: usize,
        odd: Option<bool>,
        by_kind: bool,
    ) -> TailPart {
        let (orders, head) = (self.layout.orders(), self.blocks.head);
        let first = &mut { *sample }[..orders.len()];
        first[head..].sort_unstable();
        let tail_odd = odd.map(|odd| odd ^ orders.rank(first).1);
        let tail = Tail {
            counts: TailCounts::new(orders, sample, head),
            odd: tail_odd,
        };
        let kind = first[head..]
            .chunk_by(Piece::eq)
            .position(|run| run[0] == sample[place]);
        TailPart {
            tail,
            place: (place - head) as u8,
            kind: kind.filter(|_| by_kind).map(|kind| kind as u8),
        }
    }
}
