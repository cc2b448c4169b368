//! Searching the placements that a start of blocks can reach, by Dijkstra's algorithm.
//!
//! Blocks that are alike are not told apart, so a component is small: 25,955 placements for Klotski.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::meter::Meter;
use crate::error::Result;
use crate::index::{Anchors, BlockIndex, Component};
use crate::puzzle::{BlockSet, BlockSpec, Cell, CellSet, Cost, Goal, MAX_CELLS, Position, Route};
use crate::runtime::{Cpu, Numbering, run_on};

/// Most puzzles have so few that a key is two words.
const FEW_BLOCKS: usize = 16;

/// What a search looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Cheapest,
    FewestMoves,
    Everything,
}

#[derive(Clone, Copy, Default)]
struct Way {
    /// The least so far.
    cost: u64,
    /// The placement before.
    parent: u32,
    /// The anchors of the blocks whose moves from here an earlier placement has made already.
    resting: CellSet,
}

struct Explorer<'a, const N: usize> {
    spec: &'a BlockSpec,
    placements: Numbering<Anchors<N>>,
    /// For each placement.
    ways: Vec<Way>,
    /// Whether a block that has just moved could have gone at once to wherever it can go next.
    goes_all_the_way: bool,
}

/// A route from `start`, if there is one.
pub(crate) fn block_route(
    goal: &Goal,
    start: &Position,
    aim: Aim,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>> {
    let set = goal.block_set(start)?;
    let journeys = match set.placement.len() {
        ..=FEW_BLOCKS => Explorer::<{ FEW_BLOCKS / 8 }>::new(&set).journeys(aim, meter)?,
        _ => Explorer::<{ MAX_CELLS / 8 }>::new(&set).journeys(aim, meter)?,
    };
    Ok(journeys.map(|it| set.route(it, goal.puzzle().roster())))
}

/// All that `start` can reach.
pub(crate) fn component(
    goal: &Goal,
    start: &Position,
    meter: &mut Meter<'_>,
) -> Result<Arc<dyn BlockIndex>> {
    let set = goal.block_set(start)?;
    match set.placement.len() {
        ..=FEW_BLOCKS => Explorer::<{ FEW_BLOCKS / 8 }>::new(&set).component(meter),
        _ => Explorer::<{ MAX_CELLS / 8 }>::new(&set).component(meter),
    }
}

impl<'a, const N: usize> Explorer<'a, N> {
    /// With room for its lists to double.
    const BYTES_A_PLACEMENT: usize = 40 * N + 64;

    fn new(set: &'a BlockSet) -> Self {
        let mut placements = Numbering::new();
        placements.number(Anchors::new(&set.placement));
        Self {
            spec: &set.spec,
            placements,
            ways: vec![Way::default()],
            goes_all_the_way: set.spec.goes_all_the_way(),
        }
    }

    fn component(mut self, meter: &mut Meter<'_>) -> Result<Arc<dyn BlockIndex>> {
        self.explore(Aim::Everything, meter)?;
        Ok(Arc::new(Component {
            spec: self.spec.clone(),
            placements: self.placements,
        }))
    }

    /// For each move of the route, the anchor that a block leaves and the one that it takes.
    fn journeys(mut self, aim: Aim, meter: &mut Meter<'_>) -> Result<Option<Vec<(Cell, Cell)>>> {
        let Some(end) = self.explore(aim, meter)? else {
            return Ok(None);
        };
        let anchors = |node: u32| {
            CellSet::from_iter(
                self.placements.values[node as usize].placement()[..self.spec.blocks.len()]
                    .iter()
                    .copied(),
            )
        };
        let links = std::iter::successors(Some(end), |&node| Some(self.ways[node as usize].parent))
            .take_while(|&node| node != 0);
        let journey = |node: u32| {
            let (before, after) = (anchors(self.ways[node as usize].parent), anchors(node));
            (before - after).lowest().zip((after - before).lowest())
        };
        let mut journeys = Vec::from_iter(links.filter_map(journey));
        journeys.reverse();
        Ok(Some(journeys))
    }

    /// The number of the goal at which it stops.
    fn explore(&mut self, aim: Aim, meter: &mut Meter<'_>) -> Result<Option<u32>> {
        let costs = || self.spec.kinds.iter().map(|kind| u64::from(kind.cost));
        let least = costs().min().unwrap_or(1);
        let is_even = aim != Aim::Cheapest || costs().all(|cost| cost == least);
        let (mut open, mut reached) = (BTreeMap::from([(0, vec![0])]), Vec::new());
        while let Some((cost, nodes)) = open.pop_first() {
            let is_goal = |&&node: &&u32| {
                self.ways[node as usize].cost == cost
                    && self
                        .spec
                        .is_goal(&self.placements.values[node as usize].placement())
            };
            if aim != Aim::Everything {
                if let Some(&node) = nodes.iter().find(is_goal) {
                    return Ok(Some(node));
                }
                meter.prove(Cost::new(cost + u64::from(is_even) * least));
            }
            for node in nodes {
                if self.ways[node as usize].cost == cost {
                    meter.expand()?;
                    meter.afford(self.ways.len() * Self::BYTES_A_PLACEMENT)?;
                    meter.generated += run_on!(
                        Cpu::detect(),
                        self.expand(node, is_even.then_some(least), &mut reached)
                    );
                }
            }
            for (node, cost) in reached.drain(..) {
                open.entry(cost).or_default().push(node);
            }
        }
        Ok(None)
    }

    /// Lists the neighbours that it has found a cheaper way to, and counts the moves. Each costs `even`, if that is given.
    #[inline(always)]
    fn expand(&mut self, node: u32, even: Option<u64>, reached: &mut Vec<(u32, u64)>) -> u64 {
        let (spec, anchors) = (self.spec, self.placements.values[node as usize]);
        let (placement, way, mut moves) = (anchors.placement(), self.ways[node as usize], 0);
        spec.each_move_but(
            way.resting,
            &placement,
            #[inline(always)]
            |block, to| {
                let number = self
                    .placements
                    .number(anchors.after(spec, &placement, block, to));
                let cost = way.cost + even.unwrap_or(spec.kind_of(block).cost.into());
                if number as usize == self.ways.len() {
                    self.ways.push(Way {
                        cost: u64::MAX,
                        ..Way::default()
                    });
                }
                let next = &mut self.ways[number as usize];
                next.resting.0 |= u64::from(self.goes_all_the_way) << to.index();
                if cost < next.cost {
                    (next.cost, next.parent) = (cost, node);
                    reached.push((number, cost));
                }
                moves += 1;
            },
        );
        moves
    }
}
