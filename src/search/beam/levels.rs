//! Beam search: breadth first, keeping only the best nodes of each level.
//!
//! Nodes fall to shards by their hashes, and each shard keeps its own best. So a level is one
//! parallel step, and its result does not depend on the number of threads.

use super::lineage::{LEVELS_A_PRUNING, Lineage, Link};
use super::ranking::{Ranking, VIEWS};
use super::shard::{BeamInputs, BeamNode, Candidate, Shard, Tier};
use crate::error::Result;
use crate::puzzle::{Cost, Goal, Position, Route, Slide};
use crate::runtime::{Cpu, Random, map_together, run_on};
use crate::search::heuristic::Additive;
use crate::search::meter::Meter;
use crate::search::space::Space;
use crate::tables::PatternIndex;

/// About how many nodes a shard keeps: its sorting and its repeats then stay in the cache.
const SHARD_WIDTH: usize = 4096;
const MAX_SHARDS: usize = 256;
/// A beam that has come no nearer the goal for this many levels for each cell has stalled.
const PATIENCE: usize = 2;

pub(crate) struct Beam<'a> {
    inputs: BeamInputs<'a>,
    shards: Vec<Shard>,
    level: Vec<Tier>,
    /// The level before, kept for its memory.
    spare: Vec<Tier>,
    lineage: Lineage,
    /// The least estimate so far, and the depth at which it was met.
    nearest: (u32, usize),
    /// The way to a node with that estimate, for whoever can finish what the beam cannot.
    pub approach: Route,
    pub depth: usize,
    pub best: Option<Route>,
    /// Whether it has left any node out.
    pub is_narrow: bool,
}

impl<'a> Beam<'a> {
    /// The greatest width that the search's memory holds.
    pub fn widest(goal: &Goal, additive: &Additive, meter: &Meter<'_>) -> usize {
        let (graph, inventory) = (goal.graph(), goal.inventory());
        let moves = graph.max_degree()
            * graph.longest_push().div_ceil(2)
            * inventory.blanks().min(inventory.pieces().count());
        let node =
            size_of::<BeamNode>() + additive.patterns_of_first(VIEWS) * size_of::<PatternIndex>();
        // Two levels, their children, and the lineage.
        let bytes = 3 * (node + moves * size_of::<Candidate>())
            + 128
            + 3 * LEVELS_A_PRUNING * size_of::<Link>();
        (meter.memory() / bytes as u64).clamp(1, 1 << 24) as usize
    }

    /// A beam of about `width` for routes below `ceiling`, unless the heuristic rules out all.
    pub fn new(
        space: &'a Space,
        additive: &'a Additive,
        ranking: &'a Ranking,
        start: &Position,
        ceiling: Cost,
        (width, seed): (usize, u64),
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>> {
        let Some((sums, indices)) = additive.start(start, VIEWS)? else {
            return Ok(None);
        };
        let inputs = BeamInputs::new(space, ranking, additive, ceiling);
        let sums = std::array::from_fn(|view| sums[view.min(sums.len() - 1)] as u32);
        let root = BeamNode {
            board: *start,
            sums,
            cost: Cost::ZERO,
            hash: Random(seed).word(),
            score: 0,
            last: Slide::default(),
        };
        let count = match width {
            ..512 => 1,
            _ => width.div_ceil(2 * SHARD_WIDTH).min(MAX_SHARDS / 2) * 2,
        };
        let mut first = Tier {
            nodes: vec![root],
            indices,
            ..Tier::default()
        };
        first.expand(&inputs, count)?;
        let mut beam = Self {
            inputs,
            shards: (0..count).map(|_| Shard::new(width / count)).collect(),
            level: vec![first],
            spare: Vec::new(),
            lineage: Lineage::default(),
            nearest: (u32::MAX, 0),
            approach: Route::default(),
            depth: 0,
            best: None,
            is_narrow: false,
        };
        beam.take_stock(meter);
        Ok(Some(beam))
    }

    /// The least estimate among the children of the last level, or none if the beam has ended.
    pub fn estimate(&self) -> Option<Cost> {
        let cells = self.inputs.space.goal().open_cells().len();
        let nearest = self.level.iter().filter_map(|tier| tier.nearest);
        let least = nearest.map(|it| it.0).min()?;
        (self.depth - self.nearest.1 <= PATIENCE * cells).then(|| Cost::new(least.into()))
    }

    /// Goes one level on.
    pub fn advance(&mut self, width: usize, meter: &mut Meter<'_>) -> Result<()> {
        let (inputs, before, count, cpu) =
            (&self.inputs, &self.level, self.shards.len(), Cpu::detect());
        self.spare.resize_with(count, Tier::default);
        let jobs = self.shards.iter_mut().zip(&mut self.spare).enumerate();
        let narrow = map_together(meter.context(), jobs, |(own, (shard, tier))| {
            let is_narrow = run_on!(
                cpu,
                shard.choose(inputs, before, own, width.div_ceil(count), tier),
            );
            run_on!(cpu, tier.expand(inputs, count),)?;
            Ok(is_narrow)
        })?;
        self.is_narrow |= narrow.contains(&true);
        std::mem::swap(&mut self.level, &mut self.spare);
        self.lineage
            .push(Vec::from_iter(self.shards.iter().map(|shard| &shard.links[..])).concat());
        self.depth += 1;
        self.take_stock(meter);
        Ok(())
    }

    /// Counts the last level's nodes, and notes the best of their children.
    fn take_stock(&mut self, meter: &mut Meter<'_>) {
        let mut first = 0;
        for tier in &self.level {
            meter.generated += tier.generated;
            meter.expanded += tier.nodes.len() as u64;
            let route_to = |link: Link| {
                let slides = self
                    .lineage
                    .slides_to(Link::new(first + link.parent, link.slide));
                Route(
                    slides
                        .into_iter()
                        .map(|it| self.inputs.space.priced(it))
                        .collect(),
                )
            };
            if let Some((estimate, link)) = tier.nearest.filter(|it| it.0 < self.nearest.0) {
                (self.nearest, self.approach) = ((estimate, self.depth), route_to(link));
            }
            if let Some((cost, link)) = tier.arrival.filter(|it| it.0 < self.inputs.ceiling) {
                (self.best, self.inputs.ceiling) = (Some(route_to(link)), cost);
            }
            first += tier.nodes.len() as u32;
        }
    }
}
