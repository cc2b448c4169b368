//! The sweep that moves whole bitmaps of orders, and never ranks or unranks a position.
//!
//! A level takes each block, ORs in the frontiers of the blocks that feed it, and drops what
//! was seen. A task owns the blocks that it writes, so nothing is atomic and the result is the
//! same on any number of threads.

use std::ops::Range;

use rayon::prelude::*;

use super::Summary;
use super::blocks::{Blocks, MAX_WORDS};
use super::order_maps::{Numbering, OrderMaps, Reinsertion};
use super::planes::{Planes, Seat, Side};
use super::shape_graph::{Rows, edges_of};
use crate::error::Result;
use crate::index::{Encoding, Layout, Rank, Shape, Spec};
use crate::kernels::{Cpu, prefetch};
use crate::monitor::{Event, Monitor};
use crate::zeroed::Zeroed;

/// About how many words a task writes.
const TASK_WORDS: usize = 1 << 14;

/// A move into a shape, from the shape in this seat of the other side.
#[derive(Clone, Copy)]
struct Inlet {
    seat: u32,
    reinsertion: u32,
}

/// The entries found at one level. Blocks are numbered through all the shapes of a side.
struct Frontier {
    /// Stale in blocks whose count is 0.
    words: Zeroed<u64>,
    counts: Vec<u16>,
}

struct Sweep {
    table: Planes,
    /// For each side, the inlets of each seat.
    inlets: Vec<Rows<Inlet>>,
    maps: OrderMaps,
    /// For each side, how many entries of each block are still to be found.
    unseen: Vec<Vec<u16>>,
    /// The frontier of each pending distance: `ring[c]` lies `c` levels back.
    ring: Vec<Frontier>,
}

pub(super) fn sweep(
    spec: &Spec,
    layout: &Layout,
    compact: Option<Encoding>,
    cpu: Cpu,
    monitor: &Monitor,
) -> Result<(Planes, Summary)> {
    let mut sweep = Sweep::new(spec, layout, compact.is_none(), cpu)?;
    let mut done = 0;
    layout.each_goal(spec, |goal| done += u64::from(sweep.seed(goal)));
    let (mut depth, mut last) = (0, 0);
    let mut histogram = vec![(0, done)];
    while depth - last < spec.max_cost() && done < layout.entries() {
        depth += 1;
        let found = sweep.advance(
            depth,
            compact.map_or(depth, |encoding| encoding.code(depth)),
            monitor,
        )?;
        if found > 0 {
            histogram.push((depth, found));
            (done, last) = (done + found, depth);
            monitor.report(Event::Level {
                depth: depth.into(),
                done,
                total: layout.entries(),
            });
        }
    }
    let hardest = sweep.first_entries(&sweep.ring[(depth - last) as usize], last);
    Ok((sweep.table, Summary { histogram, hardest }))
}

impl Sweep {
    fn new(spec: &Spec, layout: &Layout, direct: bool, cpu: Cpu) -> Result<Self> {
        // Where each move changes the depth by 1, a level reads one side and writes the other,
        // so each frontier needs room for only half the shapes.
        let layering = spec.layering();
        let mut members: Vec<Vec<Shape>> = vec![Vec::new(); 1 + usize::from(layering.is_some())];
        let seat = |shape: Shape| {
            let side = layering.map_or(0, |layering| layering.side(shape.occupied));
            members[side].push(shape);
            Seat {
                side: side as u8,
                number: members[side].len() as u32 - 1,
            }
        };
        let seats: Vec<Seat> = layout.shapes().into_iter().map(seat).collect();

        let mut moves = Numbering::new();
        let mut inlets_of = |&shape: &Shape| {
            let odd = layout.holds_odd_orders(shape.occupied);
            let reversed = edges_of(layout, shape).map(|edge| Inlet {
                seat: seats[edge.next.index()].number,
                reinsertion: moves.number(Reinsertion {
                    from: edge.to,
                    to: edge.from,
                    odd,
                }),
            });
            reversed.collect::<Vec<_>>()
        };
        let inlets = members
            .iter()
            .map(|shapes| shapes.iter().map(&mut inlets_of).collect())
            .collect();
        let blocks = Blocks::new(layout);
        let maps = OrderMaps::new(spec, layout, &blocks, &moves.values, cpu);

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
        let ring = (0..=spec.max_cost() as usize)
            .map(frontier)
            .collect::<Result<_>>()?;
        let lengths: Vec<u16> = blocks.list.iter().map(|block| block.len).collect();
        let unseen = sizes.iter().map(|&shapes| lengths.repeat(shapes)).collect();
        let table = Planes {
            blocks,
            orders: layout.orders_per_shape(),
            seats,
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
        let Planes {
            blocks,
            orders,
            seats,
            sides,
            ..
        } = &mut self.table;
        let (seat, order) = (
            seats[(goal / *orders) as usize].number as usize,
            goal % *orders,
        );
        let block = blocks.holding(order);
        let bit = (order - blocks.list[block].first) as usize;
        let word = seat * blocks.words_per_shape + blocks.list[block].word + bit / 64;
        let is_new = sides[0].seen[word] >> (bit % 64) & 1 == 0;
        sides[0].seen[word] |= 1 << (bit % 64);
        self.ring[0].words[word] |= 1 << (bit % 64);
        self.ring[0].counts[seat * blocks.list.len() + block] += u16::from(is_new);
        self.unseen[0][seat * blocks.list.len() + block] -= u16::from(is_new);
        is_new
    }

    /// Finds the entries at `depth`, gives them `code`, and counts them.
    fn advance(&mut self, depth: u32, code: u32, monitor: &Monitor) -> Result<u64> {
        let Planes {
            blocks, sides, cpu, ..
        } = &mut self.table;
        let number = depth as usize % sides.len();
        let Side {
            seen,
            planes,
            common,
        } = &mut sides[number];
        let bits = code & !*common;
        planes.resize_with(
            planes
                .len()
                .max((u32::BITS - bits.leading_zeros()) as usize),
            || None,
        );
        let mut marked = Vec::new();
        for (_, plane) in planes
            .iter_mut()
            .enumerate()
            .filter(|(bit, _)| bits >> bit & 1 == 1)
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
        let past = past
            .iter()
            .map(|frontier| (&frontier.words[..], &frontier.counts[..]))
            .collect();
        let level = Level {
            blocks,
            inlets: &self.inlets[number],
            maps: &self.maps,
            past,
            cpu: *cpu,
        };
        let run = |task: Task<'_>| {
            monitor.check()?;
            Ok(level.cpu.run(
                #[inline(always)]
                || level.fill(task),
            ))
        };
        everything
            .split(level.blocks)
            .into_par_iter()
            .with_max_len(1)
            .map(run)
            .sum()
    }

    fn first_entries(&self, frontier: &Frontier, depth: u32) -> Vec<u64> {
        let Planes {
            blocks,
            orders,
            seats,
            sides,
            ..
        } = &self.table;
        let mut entries = Vec::new();
        for (shape, seat) in (0..)
            .zip(seats)
            .filter(|(_, seat)| usize::from(seat.side) == depth as usize % sides.len())
        {
            let words = &frontier.words[seat.number as usize * blocks.words_per_shape..];
            let counts = &frontier.counts[seat.number as usize * blocks.list.len()..];
            for (block, _) in blocks
                .list
                .iter()
                .zip(counts)
                .filter(|(_, count)| **count > 0)
            {
                let set = (0..usize::from(block.len))
                    .filter(|bit| words[block.word + bit / 64] >> (bit % 64) & 1 == 1);
                let room = Summary::MAX_HARDEST - entries.len();
                entries.extend(
                    set.map(|bit| shape * orders + block.first + bit as u64)
                        .take(room),
                );
            }
        }
        entries
    }
}

/// Consecutive blocks, and the parts of every array that a level writes for them.
struct Task<'a> {
    first_block: usize,
    counts: &'a mut [u16],
    unseen: &'a mut [u16],
    fresh: &'a mut [u64],
    seen: &'a mut [u64],
    marked: Vec<&'a mut [u64]>,
}

impl Task<'_> {
    fn split(mut self, blocks: &Blocks) -> Vec<Self> {
        fn front<'a, T>(rest: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            rest.split_off_mut(..len).unwrap_or_default()
        }
        let per_shape = blocks.list.len();
        let start = |block: usize| {
            block / per_shape * blocks.words_per_shape + blocks.list[block % per_shape].word
        };
        let (total, step) = (
            self.counts.len(),
            (TASK_WORDS * per_shape).div_ceil(blocks.words_per_shape),
        );
        let task = |first_block: usize| {
            let count = step.min(total - first_block);
            let words = start(first_block + count) - start(first_block);
            Self {
                first_block,
                counts: front(&mut self.counts, count),
                unseen: front(&mut self.unseen, count),
                fresh: front(&mut self.fresh, words),
                seen: front(&mut self.seen, words),
                marked: self
                    .marked
                    .iter_mut()
                    .map(|plane| front(plane, words))
                    .collect(),
            }
        };
        (0..total).step_by(step).map(task).collect()
    }

    /// Records those of `reached` that are new, and counts them.
    #[inline(always)]
    fn settle(&mut self, words: Range<usize>, reached: &[u64]) -> u16 {
        let (fresh, mut found) = (&mut self.fresh[words.clone()], 0);
        for ((fresh, seen), reached) in fresh
            .iter_mut()
            .zip(&mut self.seen[words.clone()])
            .zip(reached)
        {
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
}

/// What every task of a level reads.
struct Level<'a> {
    blocks: &'a Blocks,
    inlets: &'a Rows<Inlet>,
    maps: &'a OrderMaps,
    /// The words and counts of the frontier that a move of cost `c` starts from, at `c - 1`.
    past: Vec<(&'a [u64], &'a [u16])>,
    cpu: Cpu,
}

/// A frontier's block that has something to give.
struct Source<'a> {
    words: &'a [u64],
    count: u16,
    map: Option<u32>,
}

impl<'a> Level<'a> {
    #[inline(always)]
    fn fill(&self, mut task: Task<'_>) -> u64 {
        let per_shape = self.blocks.list.len();
        let (mut seat, mut block) = (task.first_block / per_shape, task.first_block % per_shape);
        let (mut sources, mut reached) = (Vec::new(), [0; MAX_WORDS]);
        let (mut word, mut total) = (0, 0);
        for i in 0..task.counts.len() {
            let len = self.blocks.list[block].words().len();
            sources.clear();
            if task.unseen[i] > 0 {
                self.find_sources(seat, block, &mut sources);
            }
            task.counts[i] = 0;
            if !sources.is_empty() {
                self.gather(&sources, &mut reached[..len]);
                task.counts[i] = task.settle(word..word + len, &reached[..len]);
                task.unseen[i] -= task.counts[i];
                total += u64::from(task.counts[i]);
            }
            word += len;
            (seat, block) = if block + 1 == per_shape {
                (seat + 1, 0)
            } else {
                (seat, block + 1)
            };
        }
        total
    }

    #[inline(always)]
    fn find_sources(&self, seat: usize, block: usize, sources: &mut Vec<Source<'a>>) {
        for inlet in self.inlets.row(seat) {
            for feed in self.maps.feeds[inlet.reinsertion as usize].row(block) {
                let (words, counts) = self.past[usize::from(feed.cost) - 1];
                let count =
                    counts[inlet.seat as usize * self.blocks.list.len() + feed.block as usize];
                if count > 0 {
                    let shape = &words[inlet.seat as usize * self.blocks.words_per_shape..];
                    let words = &shape[self.blocks.list[feed.block as usize].words()];
                    (0..words.len().min(80))
                        .step_by(8)
                        .for_each(|word| prefetch(words, word));
                    sources.push(Source {
                        words,
                        count,
                        map: feed.map,
                    });
                }
            }
        }
    }

    #[inline(always)]
    fn gather(&self, sources: &[Source<'_>], reached: &mut [u64]) {
        reached.fill(0);
        for source in sources {
            match source.map {
                Some(map) => self.maps.block_maps[map as usize].or_into(
                    source.words,
                    source.count,
                    reached,
                    self.cpu,
                ),
                None => or_into(reached, source.words),
            }
        }
    }
}

#[inline(always)]
fn or_into(target: &mut [u64], source: &[u64]) {
    target
        .iter_mut()
        .zip(source)
        .for_each(|(target, source)| *target |= source);
}
