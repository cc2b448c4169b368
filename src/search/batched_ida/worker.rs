//! One thread's share of an IDA* iteration over pattern databases, on a board with one blank.
//!
//! Nearly every entry read misses the cache, so nodes are expanded a batch at a time. Each stage
//! prefetches what a later one will read, and the misses overlap.

use std::hint::select_unpredictable;

use super::bounds::Bounds;
use super::findings::{Findings, GoalReached};
use super::move_pruning::{Automaton, PruningState};
use super::pattern_steps::{PatternMoves, PatternSteps, Root, ShortIndex};
use super::trail::Trail;
use crate::error::Result;
use crate::index::{Rank, Record};
use crate::puzzle::{Cell, Cost, Move, Piece, Position, Route};
use crate::runtime::{Cpu, prefetch};
use crate::search::heuristic::{Sums, greatest};

/// How many nodes are expanded together.
pub(crate) const BATCH: usize = 48;
/// How many children later an entry is looked for than its index was moved.
const LAG: usize = 12;

#[derive(Clone, Copy)]
struct Node {
    board: Position,
    sums: Sums,
    estimate: u32,
    cost: u32,
    pruning: PruningState,
    link: u32,
    /// The slot, in the worker that split the tree, of the subtree that it is in.
    subtree: u32,
}

/// A move being tried.
#[derive(Clone, Copy, Default)]
struct Child {
    parent: u32,
    cost: u32,
    bound: u32,
    pruning: PruningState,
    to: Cell,
    piece: Piece,
}

/// What a child's move does to one partition.
#[derive(Clone, Copy, Default)]
struct Change {
    index: ShortIndex,
    sum: u32,
    pattern: u16,
}

/// An entry on its way: first what its rank depends on, then the rank.
#[derive(Clone, Copy, derive_more::Constructor)]
struct Lookup<'a> {
    moves: Option<&'a PatternMoves<'a>>,
    order: &'a u16,
    record: Record<'a>,
    blank: Cell,
    rank: Rank,
}

pub(crate) struct Worker<'a> {
    steps: &'a PatternSteps<'a>,
    automaton: &'a Automaton,
    cpu: Cpu,
    /// Nodes and their indices live in numbered slots, so the stack moves only numbers.
    nodes: Vec<Node>,
    indices: Vec<ShortIndex>,
    free: Vec<u32>,
    pub stack: Vec<u32>,
    trail: Trail,
    children: Vec<Child>,
    /// The children that no partition has pruned yet, and a lookup for each.
    alive: Vec<u32>,
    lookups: Vec<Lookup<'a>>,
    /// For each partition, a row with one for each child.
    changes: Vec<Change>,
    pub findings: Findings,
}

impl<'a> Worker<'a> {
    pub fn new(
        steps: &'a PatternSteps<'a>,
        automaton: &'a Automaton,
        root: &Root,
        bounds: Bounds,
    ) -> Self {
        let blanks = root.board.cells_of(Piece::BLANK);
        let blank = blanks.lowest().unwrap_or_default();
        let graph = steps.goal.puzzle().board().graph();
        let links = graph.cells().into_iter().map(|it| graph.around(it).len());
        let room = BATCH * links.fold(1, usize::max).next_multiple_of(4);
        let root_node = Node {
            board: root.board,
            sums: root.sums,
            estimate: greatest(root.sums),
            cost: 0,
            pruning: automaton.start(blank),
            link: 0,
            subtree: 0,
        };
        Self {
            steps,
            automaton,
            cpu: Cpu::detect(),
            nodes: vec![root_node],
            indices: root.indices.clone(),
            free: Vec::new(),
            stack: vec![0],
            trail: Trail::new(),
            children: vec![Child::default(); room],
            alive: vec![0; room],
            lookups: vec![Lookup::new(None, &0, Record::default(), blank, Rank(0)); room],
            changes: vec![Change::default(); room * steps.additive.partitions.len()],
            findings: Findings::new(bounds),
        }
    }

    /// Expands level by level until `count` subtrees can be shared out, and takes them off the stack.
    pub fn split(&mut self, count: usize, bounds: Bounds) -> Result<Vec<u32>> {
        while (1..count).contains(&self.stack.len()) && self.findings.arrival.is_none() {
            for parents in std::mem::take(&mut self.stack).chunks(BATCH) {
                self.expand(parents, bounds)?;
            }
        }

        Ok(std::mem::take(&mut self.stack))
    }

    /// Stacks a copy of one of the subtrees that `splitter` made.
    pub fn adopt(&mut self, splitter: &Self, subtree: u32) {
        let width = self.steps.patterns.len();
        self.reserve(1);
        let slot = self.free.pop().unwrap_or_default();
        self.nodes[slot as usize] = Node {
            link: 0,
            subtree,
            ..splitter.nodes[subtree as usize]
        };
        self.indices[slot as usize * width..][..width]
            .copy_from_slice(&splitter.indices[subtree as usize * width..][..width]);
        self.stack.push(slot);
    }

    /// The moves that lead to one of the subtrees that this worker made.
    pub fn route_to(&self, subtree: u32) -> Route {
        self.trail.route_to(self.nodes[subtree as usize].link)
    }

    #[inline(always)]
    fn reserve(&mut self, slots: usize) {
        while self.free.len() < slots {
            self.free.push(self.nodes.len() as u32);
            self.nodes.push(self.nodes[0]);
            self.indices.extend_from_within(..self.steps.patterns.len());
        }
    }

    /// Expands the top of the stack.
    pub fn step(&mut self, bounds: Bounds) -> Result<()> {
        if self.trail.is_untidy() {
            let link = |&slot: &u32| self.nodes[slot as usize].link;
            let mut links: Vec<u32> = self.stack.iter().map(link).collect();
            self.trail.tidy(&mut links);
            for (&slot, link) in self.stack.iter().zip(links) {
                self.nodes[slot as usize].link = link;
            }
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
        self.findings.expanded += parents.len() as u64;
        self.findings.generated += alive as u64;
        // A later partition is looked up only for the children that the earlier ones let through.
        for partition in 0..self.steps.additive.partitions.len() {
            cpu.run(
                #[inline(always)]
                || self.request_entries(partition, alive),
            );
            alive = cpu.run(
                #[inline(always)]
                || self.prune(partition, alive, bounds.full),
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
            let is_within = node.cost.saturating_add(node.estimate) <= bounds.full;
            self.findings.profile.count(node.cost, is_within);
            let (fours, moves) = self.automaton.moves_in_fours(node.pruning);
            let (room, _) = children[count..].as_chunks_mut::<4>();
            for (children, four) in room.iter_mut().zip(fours) {
                for (child, pruning) in children.iter_mut().zip(four) {
                    (child.parent, child.pruning) = (parent, *pruning);
                }
            }
            count += moves;
        }
        for ((number, child), alive) in (0..).zip(&mut children[..count]).zip(&mut self.alive) {
            let node = &self.nodes[child.parent as usize];
            (child.piece, child.to) = (node.board.at(child.pruning.blank), node.pruning.blank);
            child.cost = node.cost + self.steps.costs[child.piece];
            child.bound =
                select_unpredictable(child.cost < bounds.deep_from, bounds.full, bounds.deep);
            *alive = number;
        }
        count
    }

    /// Moves each living child's index and, a little later, prefetches its entry.
    #[inline(always)]
    fn request_entries(&mut self, partition: usize, alive: usize) {
        let patterns = &self.steps.patterns[..];
        let owners = &self.steps.additive.partitions[partition].owners;
        let (children, indices) = (&self.children[..], &self.indices[..]);
        let lookups = &mut self.lookups[..alive];
        let changes = &mut self.changes[partition * children.len()..][..children.len()];
        for (place, &number) in self.alive[..alive].iter().enumerate() {
            let (child, lookup) = (&children[number as usize], &mut lookups[place]);
            let change = &mut changes[number as usize];
            change.pattern = owners[child.piece];
            lookup.moves = patterns.get(usize::from(change.pattern));
            if let Some(moves) = lookup.moves {
                let from = moves.cells[child.pruning.blank.index()];
                let to = moves.cells[child.to.index()];
                let before =
                    indices[child.parent as usize * patterns.len() + usize::from(change.pattern)];
                let occupied = before.occupied.moved(from, to);
                let (left, taken) = (before.occupied.place_of(from), occupied.place_of(to));
                lookup.order = moves.next_order(before.order, left, taken);
                prefetch(std::slice::from_ref(lookup.order), 0);
                (lookup.record, lookup.blank) =
                    (moves.zones.record(moves.ranks.rank(occupied)), from);
                change.index = ShortIndex { occupied, ..before };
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
    fn prune(&mut self, partition: usize, alive: usize, full_bound: u32) -> Result<usize> {
        let (children, nodes) = (&self.children[..], &self.nodes[..]);
        let (alive, rest) = (
            &mut self.alive[..alive],
            &self.steps.additive.partitions[partition].rest,
        );
        let changes = &mut self.changes[partition * children.len()..][..children.len()];
        let (mut kept, mut beyond) = (0, self.findings.beyond);
        for (place, lookup) in self.lookups[..alive.len()].iter().enumerate() {
            let number = alive[place];
            let (child, change) = (&children[number as usize], &mut changes[number as usize]);
            let sum = nodes[child.parent as usize].sums[partition];
            change.sum = match lookup.moves {
                Some(PatternMoves { codes, pattern, .. }) => {
                    let before = change.index.depth;
                    change.index.order = (*lookup.order).into();
                    change.index.depth = codes.encoding.beside(before, codes.code(lookup.rank)?);
                    pattern.exchange(sum, before, change.index.depth)
                }
                None => rest.moved(sum, child.piece, child.pruning.blank, child.to),
            };
            let total = child.cost.saturating_add(change.sum);
            alive[kept] = number;
            kept += usize::from(total <= child.bound);
            beyond = beyond.min(select_unpredictable(total <= full_bound, u32::MAX, total));
        }
        self.findings.beyond = beyond;
        Ok(kept)
    }

    /// Makes each living child a node on the stack.
    #[inline(always)]
    fn keep(&mut self, alive: usize) {
        let (width, room) = (self.steps.patterns.len(), self.children.len());
        let partitions = self.steps.additive.partitions.len();
        self.reserve(alive);
        let first_slot = self.free.len() - alive;
        let (nodes, indices) = (&mut self.nodes[..], &mut self.indices[..]);
        let changes = &self.changes[..];
        for (&number, &slot) in self.alive[..alive].iter().zip(&self.free[first_slot..]) {
            let child = &self.children[number as usize];
            let (parent, slot) = (child.parent as usize, slot as usize);
            self.automaton.prefetch(child.pruning);
            indices.copy_within(parent * width..(parent + 1) * width, slot * width);
            let (cost_before, link_before) = (nodes[parent].cost, nodes[parent].link);
            let subtree = nodes[parent].subtree;
            nodes[slot].board = nodes[parent].board;
            let (node, indices, mut estimate) =
                (&mut nodes[slot], &mut indices[slot * width..][..width], 0);
            for (partition, sum) in node.sums[..partitions].iter_mut().enumerate() {
                let change = &changes[partition * room + number as usize];
                (*sum, estimate) = (change.sum, change.sum.max(estimate));
                if let Some(index) = indices.get_mut(usize::from(change.pattern)) {
                    *index = change.index;
                }
            }
            let cost = Cost::new((child.cost - cost_before).into());
            let step = Move::new(child.pruning.blank, child.to, child.piece, cost);
            node.board.put(step.to(), child.piece);
            node.board.put(step.from(), Piece::BLANK);
            (node.estimate, node.cost, node.pruning) = (estimate, child.cost, child.pruning);
            node.link = self.trail.extend(link_before, step);
            node.subtree = subtree;
            // With a goal set, or pieces in no pattern, an estimate of 0 is no goal test.
            let is_best =
                |known: &Option<GoalReached>| known.as_ref().is_none_or(|it| child.cost < it.cost);
            if estimate == 0
                && self.steps.goal.contains(&node.board)
                && is_best(&self.findings.arrival)
            {
                let rest = self.trail.route_to(node.link);
                self.findings.arrival = Some(GoalReached::new(child.cost, subtree, rest));
            }
        }
        self.stack.extend(self.free.drain(first_slot..));
    }
}

impl Lookup<'_> {
    #[inline(always)]
    fn request(&mut self) {
        if let Some(moves) = self.moves {
            let shape = u64::from(self.record.shape(self.blank).0);
            self.rank = Rank(shape * moves.orders + u64::from(*self.order));
            moves.codes.prefetch(self.rank);
        }
    }
}
