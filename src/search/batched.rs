//! One thread's share of an IDA* iteration over pattern databases, on a board with one blank.
//!
//! Nearly every entry read misses the cache, so nodes are expanded a batch at a time. Each stage
//! prefetches what a later one will read, and the misses overlap.

use std::hint::select_unpredictable;

use super::automaton::{Automaton, Context};
use super::bounds::{Bounds, Profile};
use super::guide::{Cursor, Guide, Root, Stepper};
use super::pattern_sums::Sums;
use super::trail::Trail;
use crate::error::Result;
use crate::index::{Rank, Record};
use crate::kernels::{Cpu, prefetch};
use crate::puzzle::{Cell, Cost, Move, Piece, Position, Route};

/// How many nodes are expanded together.
pub(super) const BATCH: usize = 48;
/// How many children later an entry is looked for than its cursor was moved.
const LAG: usize = 12;

#[derive(Clone, Copy)]
struct Node {
    board: Position,
    sums: Sums,
    estimate: u32,
    cost: u32,
    context: Context,
    link: u32,
}

/// A move being tried.
#[derive(Clone, Copy, Default)]
struct Child {
    parent: u32,
    cost: u32,
    bound: u32,
    context: Context,
    to: Cell,
    piece: Piece,
}

/// What a child's move does to one view.
#[derive(Clone, Copy, Default)]
struct Change {
    cursor: Cursor,
    sum: u32,
    stepper: u16,
}

/// An entry on its way: first what its rank depends on, then the rank.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    stepper: Option<&'a Stepper<'a>>,
    order: &'a u16,
    record: Record<'a>,
    blank: Cell,
    rank: Rank,
}

#[derive(Clone)]
pub(super) struct Worker<'a> {
    guide: &'a Guide<'a>,
    automaton: &'a Automaton,
    cpu: Cpu,
    /// Nodes and their cursors live in numbered slots, so the stack moves only numbers.
    nodes: Vec<Node>,
    cursors: Vec<Cursor>,
    free: Vec<u32>,
    pub stack: Vec<u32>,
    trail: Trail,
    children: Vec<Child>,
    /// The children that no view has pruned yet, and a lookup for each.
    alive: Vec<u32>,
    lookups: Vec<Lookup<'a>>,
    /// For each view, a row with one for each child.
    changes: Vec<Change>,
    pub tally: Tally,
}

/// What a worker has found since it was last asked.
#[derive(Clone)]
pub(super) struct Tally {
    pub generated: u64,
    pub expanded: u64,
    /// The least total that was beyond the full bound.
    pub beyond: u32,
    pub route: Option<Route>,
    pub profile: Profile,
}

impl<'a> Worker<'a> {
    pub fn new(
        guide: &'a Guide<'a>,
        automaton: &'a Automaton,
        root: &Root,
        bounds: Bounds,
    ) -> Self {
        let blank = root
            .board
            .cells_of(Piece::BLANK)
            .lowest()
            .unwrap_or_default();
        let graph = guide.goal.puzzle().board().graph();
        let room = BATCH
            * graph
                .cells()
                .into_iter()
                .map(|cell| graph.around(cell).len())
                .fold(1, usize::max)
                .next_multiple_of(4);
        let root_node = Node {
            board: root.board,
            sums: root.sums,
            estimate: root.estimate(),
            cost: 0,
            context: automaton.start(blank),
            link: 0,
        };
        Self {
            guide,
            automaton,
            cpu: Cpu::detect(),
            nodes: vec![root_node],
            cursors: root.cursors.clone(),
            free: Vec::new(),
            stack: vec![0],
            trail: Trail::new(),
            children: vec![Child::default(); room],
            alive: vec![0; room],
            lookups: vec![
                Lookup {
                    stepper: None,
                    order: &0,
                    record: Record::default(),
                    blank,
                    rank: Rank(0)
                };
                room
            ],
            changes: vec![Change::default(); room * guide.views.len()],
            tally: Tally {
                generated: 0,
                expanded: 0,
                beyond: u32::MAX,
                route: None,
                profile: Profile::new(bounds.full),
            },
        }
    }

    /// Expands level by level until `count` subtrees can be shared out, and takes them off the stack.
    pub fn split(&mut self, count: usize, bounds: Bounds) -> Result<Vec<u32>> {
        while (1..count).contains(&self.stack.len()) && self.tally.route.is_none() {
            for parents in std::mem::take(&mut self.stack).chunks(BATCH) {
                self.expand(parents, bounds)?;
            }
        }
        self.trail.pin();
        Ok(std::mem::take(&mut self.stack))
    }

    /// Expands the top of the stack.
    pub fn step(&mut self, bounds: Bounds) -> Result<()> {
        if self.trail.is_untidy() {
            let mut links: Vec<u32> = self
                .stack
                .iter()
                .map(|&slot| self.nodes[slot as usize].link)
                .collect();
            self.trail.tidy(&mut links);
            self.stack
                .iter()
                .zip(links)
                .for_each(|(&slot, link)| self.nodes[slot as usize].link = link);
        }
        let (mut parents, count) = ([0; BATCH], self.stack.len().min(BATCH));
        parents[..count].copy_from_slice(&self.stack[self.stack.len() - count..]);
        self.stack.truncate(self.stack.len() - count);
        self.expand(&parents[..count], bounds)
    }

    fn expand(&mut self, parents: &[u32], bounds: Bounds) -> Result<()> {
        let cpu = self.cpu;
        let mut alive = cpu.run(
            #[inline(always)]
            || self.generate(parents, bounds),
        );
        self.tally.expanded += parents.len() as u64;
        self.tally.generated += alive as u64;
        // A later view is looked up only for the children that the earlier ones let through.
        for view in 0..self.guide.views.len() {
            cpu.run(
                #[inline(always)]
                || self.request_entries(view, alive),
            );
            alive = cpu.run(
                #[inline(always)]
                || self.prune(view, alive, bounds.full),
            )?;
        }
        cpu.run(
            #[inline(always)]
            || self.keep(alive),
        );
        self.free.extend(parents);
        Ok(())
    }

    #[inline(always)]
    fn generate(&mut self, parents: &[u32], bounds: Bounds) -> usize {
        let (children, mut count) = (&mut self.children[..], 0);
        // First the moves alone: a node's are copied four at a time, whatever their number,
        // since that cannot be predicted.
        for &parent in parents {
            let node = &self.nodes[parent as usize];
            self.tally.profile.count(
                node.cost,
                node.cost.saturating_add(node.estimate) <= bounds.full,
            );
            let (fours, moves) = self.automaton.moves_in_fours(node.context);
            for (children, four) in children[count..]
                .as_chunks_mut::<4>()
                .0
                .iter_mut()
                .zip(fours)
            {
                for (child, context) in children.iter_mut().zip(four) {
                    (child.parent, child.context) = (parent, *context);
                }
            }
            count += moves;
        }
        for ((number, child), alive) in (0..).zip(&mut children[..count]).zip(&mut self.alive) {
            let node = &self.nodes[child.parent as usize];
            (child.piece, child.to) = (node.board.at(child.context.blank), node.context.blank);
            child.cost = node.cost + self.guide.costs[child.piece];
            child.bound =
                select_unpredictable(child.cost < bounds.deep_from, bounds.full, bounds.deep);
            *alive = number;
        }
        count
    }

    /// Moves each living child's cursor and, a little later, prefetches its entry.
    #[inline(always)]
    fn request_entries(&mut self, view: usize, alive: usize) {
        let (steppers, owners) = (&self.guide.steppers[..], &self.guide.views[view].0);
        let (children, cursors, lookups) = (
            &self.children[..],
            &self.cursors[..],
            &mut self.lookups[..alive],
        );
        let changes = &mut self.changes[view * children.len()..][..children.len()];
        for (place, &number) in self.alive[..alive].iter().enumerate() {
            let (child, change, lookup) = (
                &children[number as usize],
                &mut changes[number as usize],
                &mut lookups[place],
            );
            change.stepper = owners[child.piece];
            lookup.stepper = steppers.get(usize::from(change.stepper));
            if let Some(stepper) = lookup.stepper {
                let (from, to) = (
                    stepper.cells[child.context.blank.index()],
                    stepper.cells[child.to.index()],
                );
                let before =
                    cursors[child.parent as usize * steppers.len() + usize::from(change.stepper)];
                let occupied = before.occupied.moved(from, to);
                lookup.order = stepper.next_order(
                    before.order,
                    before.occupied.place_of(from),
                    occupied.place_of(to),
                );
                prefetch(std::slice::from_ref(lookup.order), 0);
                (lookup.record, lookup.blank) =
                    (stepper.zones.record(stepper.ranks.rank(occupied)), from);
                change.cursor = Cursor { occupied, ..before };
            }
            if let Some(earlier) = place.checked_sub(LAG) {
                lookups[earlier].request();
            }
        }
        for lookup in &mut lookups[alive.saturating_sub(LAG)..] {
            lookup.request();
        }
    }

    /// Reads the entries, keeps the children still within their bounds, and counts them.
    #[inline(always)]
    fn prune(&mut self, view: usize, alive: usize, full_bound: u32) -> Result<usize> {
        let (children, nodes, alive) = (
            &self.children[..],
            &self.nodes[..],
            &mut self.alive[..alive],
        );
        let changes = &mut self.changes[view * children.len()..][..children.len()];
        let (mut kept, mut beyond) = (0, self.tally.beyond);
        for (place, lookup) in self.lookups[..alive.len()].iter().enumerate() {
            let number = alive[place];
            let (child, change) = (&children[number as usize], &mut changes[number as usize]);
            let sum = nodes[child.parent as usize].sums[view];
            change.sum = match lookup.stepper {
                Some(Stepper {
                    entries, member, ..
                }) => {
                    let before = change.cursor.depth;
                    change.cursor.order = (*lookup.order).into();
                    change.cursor.depth =
                        entries.encoding.beside(before, entries.code(lookup.rank)?);
                    member.exchange(sum, before, change.cursor.depth)
                }
                None => {
                    self.guide.views[view]
                        .1
                        .moved(sum, child.piece, child.context.blank, child.to)
                }
            };
            let total = child.cost.saturating_add(change.sum);
            alive[kept] = number;
            kept += usize::from(total <= child.bound);
            beyond = beyond.min(select_unpredictable(total <= full_bound, u32::MAX, total));
        }
        self.tally.beyond = beyond;
        Ok(kept)
    }

    /// Makes each living child a node on the stack.
    #[inline(always)]
    fn keep(&mut self, alive: usize) {
        let (width, views, room) = (
            self.guide.steppers.len(),
            self.guide.views.len(),
            self.children.len(),
        );
        while self.free.len() < alive {
            self.free.push(self.nodes.len() as u32);
            self.nodes.push(self.nodes[0]);
            self.cursors.extend_from_within(..width);
        }
        let first_slot = self.free.len() - alive;
        let (nodes, cursors, changes) = (
            &mut self.nodes[..],
            &mut self.cursors[..],
            &self.changes[..],
        );
        for (&number, &slot) in self.alive[..alive].iter().zip(&self.free[first_slot..]) {
            let child = &self.children[number as usize];
            let (parent, slot) = (child.parent as usize, slot as usize);
            self.automaton.prefetch(child.context);
            cursors.copy_within(parent * width..(parent + 1) * width, slot * width);
            let (cost_before, link_before) = (nodes[parent].cost, nodes[parent].link);
            nodes[slot].board = nodes[parent].board;
            let (node, cursors, mut estimate) =
                (&mut nodes[slot], &mut cursors[slot * width..][..width], 0);
            for (view, sum) in node.sums[..views].iter_mut().enumerate() {
                let change = &changes[view * room + number as usize];
                (*sum, estimate) = (change.sum, change.sum.max(estimate));
                if let Some(cursor) = cursors.get_mut(usize::from(change.stepper)) {
                    *cursor = change.cursor;
                }
            }
            let step = Move::new(
                child.context.blank,
                child.to,
                child.piece,
                Cost::new((child.cost - cost_before).into()),
            );
            node.board.put(step.to(), child.piece);
            node.board.put(step.from(), Piece::BLANK);
            (node.estimate, node.cost, node.context) = (estimate, child.cost, child.context);
            node.link = self.trail.extend(link_before, step);
            // With a goal set, or pieces in no pattern, an estimate of 0 is no goal test.
            if estimate == 0 && self.guide.goal.contains(&node.board) {
                let route = self.trail.route_to(node.link);
                self.tally.route = self
                    .tally
                    .route
                    .take()
                    .filter(|known| known.cost() <= route.cost())
                    .or(Some(route));
            }
        }
        self.stack.extend(self.free.drain(first_slot..));
    }
}

impl Lookup<'_> {
    #[inline(always)]
    fn request(&mut self) {
        if let Some(stepper) = self.stepper {
            self.rank = Rank(
                u64::from(self.record.shape(self.blank).0) * stepper.orders
                    + u64::from(*self.order),
            );
            stepper.entries.prefetch(self.rank);
        }
    }
}
