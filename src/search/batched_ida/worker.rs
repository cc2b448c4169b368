//! One thread's share of an IDA* iteration over pattern databases, on a board with one blank.
//!
//! Many entries that it reads miss the cache, so nodes are expanded a batch at a time, in stages
//! that each prefetch what the next will read.

use std::hint::select_unpredictable;

use super::bounds::Bounds;
use super::findings::Findings;
use super::iteration::{LAG, NodeLoop, PARENTS_AT_ONCE};
use super::move_pruning::{Automaton, PruningState};
use super::nodes::{Node, Nodes, Slot};
use super::trail::Trail;
use super::views::{Root, Views};
use crate::error::Result;
use crate::puzzle::{Cost, Move, Piece};
use crate::runtime::run_on;
use crate::search::heuristic::Numbers;
use crate::tables::Reader;

/// About the most nodes that a stack holds.
const USUALLY_WAITING: usize = 1 << 12;

/// A move being tried.
#[derive(Clone, Copy, Default)]
struct Child<Q> {
    /// To the pattern that is most likely to prune it, if its piece is in any.
    first: Q,
    pruning: PruningState,
    step: Move,
    /// The other patterns that hold its piece.
    others: Numbers,
    parent: Slot,
    pattern: u32,
    cost: u32,
    /// Its parent's estimate, if the pattern is part of that; else 0.
    estimate: u32,
}

pub(crate) struct Worker<'a, R: Reader> {
    views: &'a Views<'a>,
    readers: &'a [R],
    automaton: &'a Automaton,
    nodes: Nodes<R::Index>,
    stack: Vec<Slot>,
    trail: Trail,
    children: Vec<Child<R::Request>>,
    /// The numbers of the children that their first patterns let through.
    survivors: Vec<u32>,
    /// Theirs to their other patterns, in turn.
    requests: Vec<(usize, R::Request)>,
    findings: Findings,
}

impl<'a, R: Reader> Worker<'a, R> {
    pub fn new(
        views: &'a Views<'a>,
        readers: &'a [R],
        automaton: &'a Automaton,
        root: &Root,
        bounds: Bounds,
    ) -> Self {
        let puzzle = views.goal().puzzle();
        let most_moves = puzzle.board().graph().max_degree().max(1);
        let room = PARENTS_AT_ONCE * most_moves.next_multiple_of(4);
        let each = puzzle
            .pieces()
            .map(|it| views.pieces[it].patterns.iter().count());
        let lookups = each.fold(0, usize::max);
        let blank = root.board.first_blank();
        let (estimate, telling) = views.greatest(&root.sums);
        let node = Node {
            sums: root.sums,
            board: root.board,
            estimate,
            telling,
            cost: 0,
            pruning: automaton.start(blank),
            link: 0,
        };
        let nodes = Nodes::new(
            node,
            &Vec::from_iter(root.indices.iter().copied().map(R::carried)),
        );
        Self {
            views,
            readers,
            automaton,
            stack: Vec::new(),
            nodes,
            trail: Trail::new(USUALLY_WAITING),
            children: vec![Child::default(); room],
            survivors: vec![0; room],
            requests: vec![Default::default(); room * lookups],
            findings: Findings::new(bounds),
        }
    }

    fn expand(&mut self, parents: &[Slot], bounds: Bounds) -> Result<()> {
        let cpu = self.views.cpu;
        let generated = run_on!(cpu, self.generate(parents, bounds.full),);
        run_on!(cpu, self.ask_first(generated),);
        let survivors = run_on!(cpu, self.prune(generated, bounds),)?;
        run_on!(cpu, self.ask_others(survivors),);
        run_on!(cpu, self.keep(survivors, bounds),)?;
        self.findings.expanded += parents.len() as u64;
        self.findings.generated += generated as u64;
        self.nodes.free.extend(parents);
        Ok(())
    }

    /// A node's moves are copied four at a time, whatever their number, since that cannot be predicted.
    #[inline(always)]
    fn generate(&mut self, parents: &[Slot], full_bound: u32) -> usize {
        let (children, mut count) = (&mut self.children[..], 0);
        for &parent in parents {
            let node = &self.nodes[parent];
            self.findings.profile.count(
                node.cost,
                node.cost.saturating_add(node.estimate) <= full_bound,
            );
            let (fours, moves) = self.automaton.moves_in_fours(node.pruning);
            let (room, _) = children[count..].as_chunks_mut::<4>();
            for (children, four) in room.iter_mut().zip(fours) {
                for (child, pruning) in children.iter_mut().zip(four) {
                    (child.parent, child.pruning) = (parent, *pruning);
                }
            }
            count += moves;
        }
        count
    }

    /// Asks a pattern of a partition that gave the parent's estimate. That prunes most of the children
    /// that any will.
    #[inline(always)]
    fn ask_first(&mut self, generated: usize) {
        let (readers, children) = (self.readers, &mut self.children[..generated]);
        let locate = |child: &mut Child<R::Request>| {
            if let Some(reader) = readers.get(child.pattern as usize) {
                reader.locate(&mut child.first);
            }
        };
        for number in 0..generated {
            if let Some(earlier) = children.get_mut(number.wrapping_sub(LAG)) {
                locate(earlier);
            }
            let child = &mut children[number];
            let (node, from) = (&self.nodes[child.parent], child.pruning.blank);
            let piece = node.board.at(from);
            let facts = &self.views.pieces[piece];
            let telling = node.telling & facts.patterns;
            let asked = select_unpredictable(telling.is_empty(), facts.patterns, telling).lowest();
            let step = Move::new(
                from,
                node.pruning.blank,
                piece,
                Cost::new(facts.cost.into()),
            );
            (child.step, child.cost) = (step, node.cost + facts.cost);
            child.estimate = select_unpredictable(telling.is_empty(), 0, node.estimate);
            (child.pattern, child.others) =
                (asked.0.trailing_zeros(), facts.patterns.without(asked));
            if let Some(reader) = self.readers.get(child.pattern as usize) {
                child.first = reader.request(
                    self.nodes.indices(child.parent)[child.pattern as usize],
                    step,
                    &node.board,
                );
            }
        }
        children[generated.saturating_sub(LAG)..]
            .iter_mut()
            .for_each(locate);
    }

    #[inline(always)]
    fn prune(&mut self, generated: usize, bounds: Bounds) -> Result<usize> {
        let (survivors, mut kept, mut beyond) = (&mut self.survivors[..], 0, self.findings.beyond);
        for (number, child) in (0..).zip(&self.children[..generated]) {
            let rise = match self.readers.get(child.pattern as usize) {
                Some(reader) => reader.answer(&child.first)?.1,
                None => 0,
            };
            let total = (child.cost + child.estimate).wrapping_add_signed(rise);
            beyond = beyond.min(bounds.beyond(total));
            survivors[kept] = number;
            kept += usize::from(total <= bounds.at(child.cost));
        }
        self.findings.beyond = beyond;
        Ok(kept)
    }

    #[inline(always)]
    fn ask_others(&mut self, survivors: usize) {
        let (readers, requests, mut used) = (self.readers, &mut self.requests[..], 0_usize);
        for &number in &self.survivors[..survivors] {
            let child = &self.children[number as usize];
            let indices = self.nodes.indices(child.parent);
            let board = &self.nodes[child.parent].board;
            self.automaton.prefetch(child.pruning);
            for pattern in child.others.iter() {
                if let Some((earlier, request)) = requests.get_mut(used.wrapping_sub(LAG)) {
                    readers[*earlier].locate(request);
                }
                requests[used] = (
                    pattern,
                    readers[pattern].request(indices[pattern], child.step, board),
                );
                used += 1;
            }
        }
        for (pattern, request) in &mut requests[used.saturating_sub(LAG)..used] {
            readers[*pattern].locate(request);
        }
    }

    /// Makes a node of each survivor, and stacks those that are within their bounds.
    #[inline(always)]
    fn keep(&mut self, survivors: usize, bounds: Bounds) -> Result<()> {
        let (views, mut requests, mut beyond) =
            (self.views, self.requests.iter(), self.findings.beyond);
        for &number in &self.survivors[..survivors] {
            let Child {
                ref first,
                pruning,
                step,
                others,
                parent,
                pattern,
                cost,
                ..
            } = self.children[number as usize];
            let slot = self.nodes.copy_indices(parent);
            let (mut sums, indices) = (self.nodes[parent].sums, self.nodes.indices_mut(slot));
            if let Some(reader) = self.readers.get(pattern as usize) {
                views.apply(pattern as usize, reader.answer(first)?, indices, &mut sums);
            }
            for (pattern, (_, request)) in others.iter().zip(&mut requests) {
                views.apply(
                    pattern,
                    self.readers[pattern].answer(request)?,
                    indices,
                    &mut sums,
                );
            }
            if !views.pieces[step.piece()].loose.is_empty() {
                sums = views.with_loose_move(sums, step);
            }
            let (estimate, telling) = views.greatest(&sums);
            // Only a forged table can overflow this.
            let total = cost.saturating_add(estimate);
            beyond = beyond.min(bounds.beyond(total));
            if total > bounds.at(cost) {
                self.nodes.free.push(slot);
                continue;
            }
            let Node { board, link, .. } = self.nodes[parent];
            let (node, link) = (&mut self.nodes[slot], self.trail.extend(link, step));
            *node = Node {
                sums,
                board,
                estimate,
                telling,
                cost,
                pruning,
                link,
            };
            node.board.put(step.to(), step.piece());
            node.board.put(step.from(), Piece::BLANK);
            self.stack.push(slot);
            // With a goal set, or pieces in no pattern, an estimate of 0 is no goal test.
            let arrival = &mut self.findings.arrival;
            if estimate == 0
                && views.goal().contains(&node.board)
                && arrival.as_ref().is_none_or(|it| cost < it.0)
            {
                *arrival = Some((cost, self.trail.route_to(link)));
            }
        }
        self.findings.beyond = beyond;
        Ok(())
    }
}

impl<R: Reader> NodeLoop for Worker<'_, R> {
    fn split(&mut self, count: usize, bounds: Bounds) -> Result<usize> {
        self.stack.push(self.nodes.copy_indices(Slot::ROOT));
        while (1..count).contains(&self.stack.len()) && self.findings.arrival.is_none() {
            for parents in std::mem::take(&mut self.stack).chunks(PARENTS_AT_ONCE) {
                self.expand(parents, bounds)?;
            }
        }
        let total = |&slot: &Slot| self.nodes[slot].sums.map(u64::from).iter().sum::<u64>();
        self.stack.sort_by_key(total);
        Ok(self.stack.len())
    }

    fn adopt(&mut self, splitter: &Self, subtree: usize) {
        let (source, slot) = (splitter.stack[subtree], self.nodes.copy_indices(Slot::ROOT));
        let node = splitter.nodes[source];
        let link = self.trail.copy(&splitter.trail, node.link);
        self.nodes[slot] = Node { link, ..node };
        let indices = splitter.nodes.indices(source);
        self.nodes.indices_mut(slot).copy_from_slice(indices);
        self.stack.push(slot);
    }

    fn waiting(&self) -> usize {
        self.stack.len()
    }

    fn step(&mut self, bounds: Bounds) -> Result<()> {
        self.trail.tidy(self.nodes.links_of(&self.stack));
        let mut parents = [Slot::ROOT; PARENTS_AT_ONCE];
        let count = self.stack.len().min(PARENTS_AT_ONCE);
        parents[..count].copy_from_slice(&self.stack[self.stack.len() - count..]);
        self.stack.truncate(self.stack.len() - count);
        self.expand(&parents[..count], bounds)
    }

    fn findings(&mut self) -> &mut Findings {
        &mut self.findings
    }
}
