//! The frontiers of the bitmap sweep, advanced level by level.

use itertools::Itertools;

use super::blocks::Blocks;
use super::level::{Inlet, Level, Task};
use super::order_maps::{Numbering, OrderMaps, Reinsertion};
use super::planes::{Planes, Side, Slot};
use crate::error::Result;
use crate::index::{Encoding, Layout, Rank, Spec};
use crate::puzzle::CellSet;
use crate::runtime::{Context, Cpu, Zeroed, map_together};
use crate::sweep::shape_graph::{Jagged, edges_of};
use crate::sweep::summary::Summary;

/// The entries found at one level. Blocks are numbered through all the shapes of a side.
struct Frontier {
    /// Stale in blocks whose count is 0.
    words: Zeroed<u64>,
    counts: Vec<u16>,
}

/// What a sweep fills, and which pieces its bitmaps order.
pub(super) struct Swept<'a> {
    pub spec: &'a Spec,
    /// The same, or without its filler.
    pub ordered: &'a Spec,
    /// Of `ordered`.
    pub layout: &'a Layout,
    /// Of a move that has no reinsertion.
    pub filler_cost: u16,
    pub compact: Option<Encoding>,
}

pub(super) struct Sweep {
    compact: Option<Encoding>,
    goals: u64,
    table: Planes,
    /// For each side, the inlets of each slot.
    inlets: Vec<Jagged<Inlet>>,
    maps: OrderMaps,
    /// For each side, how many entries of each block are still to be found.
    unseen: Vec<Vec<u16>>,
    /// The frontier of each pending distance: `ring[c]` lies `c` levels back.
    ring: Vec<Frontier>,
}

pub(crate) fn sweep_bitmaps(
    spec: &Spec,
    layout: &Layout,
    compact: Option<Encoding>,
    context: &Context,
) -> Result<(Planes, Summary)> {
    let shapes = layout.shapes();
    let inlets = |number: usize| {
        let odd = layout.holds_odd_orders(shapes[number].occupied);
        edges_of(layout, shapes[number]).map(move |edge| {
            (
                edge.next.index(),
                Some(Reinsertion::new(edge.to, edge.from, odd)),
            )
        })
    };
    let swept = Swept {
        spec,
        ordered: spec,
        layout,
        filler_cost: 0,
        compact,
    };
    let mut sweep = Sweep::new(&swept, shapes.iter().map(|it| it.occupied), inlets, context)?;
    layout.each_goal(spec, context, |Rank(goal)| sweep.seed(goal))?;
    sweep.finish(layout.entries(), |entry| entry, context)
}

impl Sweep {
    /// `occupied` has an item for each shape. `inlets` gives the moves into a shape, each as the
    /// shape that it leaves and what it does to the order.
    pub fn new<I: Iterator<Item = (usize, Option<Reinsertion>)>>(
        swept: &Swept<'_>,
        occupied: impl Iterator<Item = CellSet>,
        inlets: impl Fn(usize) -> I,
        context: &Context,
    ) -> Result<Self> {
        let (spec, layout, direct) = (swept.spec, swept.layout, swept.compact.is_none());
        let cpu = Cpu::detect();
        // Where each move changes the depth by 1, a level reads one side and writes the other,
        // so each frontier needs room for only half the shapes.
        let layering = spec.layering();
        let mut sizes = vec![0; 1 + usize::from(layering.is_some())];
        let slot = |occupied| {
            let side = layering.map_or(0, |layering| layering.side(occupied));
            sizes[side] += 1;
            Slot::new(side as u8, (sizes[side] - 1) as u32)
        };
        let slots: Vec<Slot> = occupied.map(slot).collect();

        let mut moves = Numbering::new();
        let mut by_side = Vec::from_iter(sizes.iter().map(|_| Jagged::default()));
        for (number, slot) in slots.iter().enumerate() {
            if number % 4096 == 0 {
                context.check()?;
            }
            by_side[usize::from(slot.side)].push(inlets(number).map(|(source, step)| Inlet {
                slot: slots[source].number,
                reinsertion: moves.number(step),
            }));
        }
        let blocks = Blocks::new(layout);
        let maps = OrderMaps::new(swept, &blocks, &moves.values, context)?;

        let bitmap = |side: usize| Zeroed::new(sizes[side] * blocks.words_per_shape);
        let side = |side: usize| {
            Ok(Side {
                seen: bitmap(side)?,
                planes: Vec::new(),
                common: u32::from(direct && side == 1),
            })
        };
        let frontier = |age: usize| {
            let side = age % sizes.len();
            Ok(Frontier {
                words: bitmap(side)?,
                counts: vec![0; sizes[side] * blocks.list.len()],
            })
        };
        let sides = (0..sizes.len()).map(side).collect::<Result<_>>()?;
        let ages = 0..=spec.max_cost() as usize;
        let ring = ages.map(frontier).collect::<Result<_>>()?;
        let lengths: Vec<u16> = blocks.list.iter().map(|block| block.len).collect();
        let unseen = sizes.iter().map(|&shapes| lengths.repeat(shapes)).collect();
        let table = Planes {
            blocks,
            orders: layout.orders_per_shape(),
            slots,
            sides,
            cpu,
        };
        Ok(Self {
            compact: swept.compact,
            goals: 0,
            table,
            inlets: by_side,
            maps,
            unseen,
            ring,
        })
    }

    /// Puts a goal at depth 0.
    pub fn seed(&mut self, goal: u64) {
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
        self.goals += u64::from(is_new);
    }

    /// Sweeps outwards from the goals. `stored` gives an entry's number in the file.
    pub fn finish(
        mut self,
        entries: u64,
        stored: impl Fn(u64) -> u64,
        context: &Context,
    ) -> Result<(Planes, Summary)> {
        let (mut depth, mut last, mut done) = (0, 0, self.goals);
        let mut histogram = vec![(0, done)];
        while ((depth - last) as usize) < self.ring.len() - 1 && done < entries {
            depth += 1;
            let code = self.compact.map_or(depth, |encoding| encoding.code(depth));
            let found = self.advance(depth, code, context)?;
            if found > 0 {
                histogram.push((depth, found));
                (done, last) = (done + found, depth);
                context.report_sweep(depth, done, entries);
            }
        }
        let deepest = self.entries_in(&self.ring[(depth - last) as usize], last);
        let hardest = deepest
            .map(stored)
            .k_smallest(Summary::MAX_HARDEST)
            .collect();
        Ok((self.table, Summary { histogram, hardest }))
    }

    /// Finds the entries at `depth`, gives them `code`, and counts them.
    fn advance(&mut self, depth: u32, code: u32, context: &Context) -> Result<u64> {
        let (blocks, sides) = (&self.table.blocks, &mut self.table.sides);
        let number = depth as usize % sides.len();
        let bits = code & !sides[number].common;
        let Side { seen, planes, .. } = &mut sides[number];
        let needed = (u32::BITS - bits.leading_zeros()) as usize;
        planes.resize_with(planes.len().max(needed), || None);
        let mut marked = Vec::new();
        for (plane, _) in planes
            .iter_mut()
            .zip(0..)
            .filter(|it| bits >> it.1 & 1 == 1)
        {
            marked.push(match plane {
                Some(plane) => &mut plane[..],
                None => &mut plane.insert(Zeroed::new(seen.len())?)[..],
            });
        }
        self.ring.rotate_right(1);
        let (fresh, past) = self.ring.split_at_mut(1);
        let Frontier { words, counts } = &mut fresh[0];
        let everything = Task {
            first_block: 0,
            counts,
            unseen: &mut self.unseen[number],
            fresh: words,
            seen,
            marked,
        };
        let past = past.iter().map(|it| (&it.words[..], &it.counts[..]));
        let level = Level::new(
            blocks,
            &self.inlets[number],
            &self.maps,
            past.collect(),
            self.table.cpu,
        );
        let run = |task: Task<'_>| {
            Ok(level.cpu.run(
                #[inline(always)]
                || level.fill(task),
            ))
        };
        let found = map_together(context, everything.split(level.blocks), run)?;
        Ok(found.into_iter().sum())
    }

    fn entries_in(&self, frontier: &Frontier, depth: u32) -> impl Iterator<Item = u64> {
        let (Planes { blocks, slots, .. }, orders) = (&self.table, self.table.orders);
        let side = (depth as usize % self.table.sides.len()) as u8;
        let shapes = (0..).zip(slots).filter(move |it| it.1.side == side);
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
