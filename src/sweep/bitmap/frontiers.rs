//! The frontiers of the bitmap sweep, advanced level by level.

use super::blocks::Blocks;
use super::level::{Inlet, Level, Task};
use super::order_maps::{Numbering, OrderMaps, Reinsertion};
use super::planes::{Planes, Side, Slot};
use crate::error::Result;
use crate::index::{Encoding, Layout, Rank, Shape, Spec};
use crate::runtime::{Context, Cpu, Zeroed, map_together};
use crate::sweep::shape_graph::{Jagged, edges_of};
use crate::sweep::summary::Summary;

/// The entries found at one level. Blocks are numbered through all the shapes of a side.
struct Frontier {
    /// Stale in blocks whose count is 0.
    words: Zeroed<u64>,
    counts: Vec<u16>,
}

struct Sweep {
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
    let mut sweep = Sweep::new(spec, layout, compact.is_none(), context)?;
    let mut done = 0;
    layout.each_goal(spec, context, |goal| done += u64::from(sweep.seed(goal)))?;
    let (mut depth, mut last) = (0, 0);
    let mut histogram = vec![(0, done)];
    while depth - last < spec.max_cost() && done < layout.entries() {
        depth += 1;
        let code = compact.map_or(depth, |encoding| encoding.code(depth));
        let found = sweep.advance(depth, code, context)?;
        if found > 0 {
            histogram.push((depth, found));
            (done, last) = (done + found, depth);
            context.report_sweep(depth, done, layout.entries());
        }
    }
    let hardest = sweep.first_entries(&sweep.ring[(depth - last) as usize], last);
    Ok((sweep.table, Summary { histogram, hardest }))
}

impl Sweep {
    fn new(spec: &Spec, layout: &Layout, direct: bool, context: &Context) -> Result<Self> {
        let cpu = Cpu::detect();
        // Where each move changes the depth by 1, a level reads one side and writes the other,
        // so each frontier needs room for only half the shapes.
        let layering = spec.layering();
        let mut members: Vec<Vec<Shape>> = vec![Vec::new(); 1 + usize::from(layering.is_some())];
        let slot = |shape: Shape| {
            let side = layering.map_or(0, |layering| layering.side(shape.occupied));
            members[side].push(shape);
            Slot::new(side as u8, members[side].len() as u32 - 1)
        };
        let slots: Vec<Slot> = layout.shapes().into_iter().map(slot).collect();

        let mut moves = Numbering::new();
        let mut inlets_of = |&shape: &Shape| {
            let odd = layout.holds_odd_orders(shape.occupied);
            let reversed = edges_of(layout, shape).map(|edge| Inlet {
                slot: slots[edge.next.index()].number,
                reinsertion: moves.number(Reinsertion::new(edge.to, edge.from, odd)),
            });
            reversed.collect::<Vec<_>>()
        };
        let inlets = |shapes: &Vec<Shape>| shapes.iter().map(&mut inlets_of).collect();
        let inlets = members.iter().map(inlets).collect();
        context.check()?;
        let blocks = Blocks::new(layout);
        let maps = OrderMaps::new(spec, layout, &blocks, &moves.values, context)?;

        let sizes: Vec<usize> = members.iter().map(Vec::len).collect();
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
            table,
            inlets,
            maps,
            unseen,
            ring,
        })
    }

    /// Puts a goal at depth 0, and says whether it is new.
    fn seed(&mut self, Rank(goal): Rank) -> bool {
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

    fn first_entries(&self, frontier: &Frontier, depth: u32) -> Vec<u64> {
        let (Planes { blocks, slots, .. }, orders) = (&self.table, self.table.orders);
        let (side, mut entries) = (depth as usize % self.table.sides.len(), Vec::new());
        for (shape, slot) in (0..).zip(slots).filter(|it| it.1.side == side as u8) {
            let words = &frontier.words[slot.number as usize * blocks.words_per_shape..];
            let counts = &frontier.counts[slot.number as usize * blocks.list.len()..];
            for (block, _) in blocks.list.iter().zip(counts).filter(|it| *it.1 > 0) {
                let set = (0..usize::from(block.len))
                    .filter(|bit| words[block.word + bit / 64] >> (bit % 64) & 1 == 1);
                let room = Summary::MAX_HARDEST - entries.len();
                let first = shape * orders + block.first;
                entries.extend(set.map(|bit| first + bit as u64).take(room));
            }
        }
        entries
    }
}
