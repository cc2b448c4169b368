//! IDA* over colourings, on a board with one blank and equal costs.
//!
//! A batch of children meets the colourings in rounds, and loses those that are pruned. Each child meets first
//! the one in which its parent lay deepest.

use itertools::Itertools;

use std::cmp::Reverse;

use super::best_first::{BestFirst, Expander, Open};
use super::bounds::Bounds;
use super::deepening::{LEVEL_MARGIN, Thresholds};
use super::iteration::Task;
use super::transpositions::Transpositions;
use crate::error::{Error, Result};
use crate::index::{Orders, Rank, fold};
use crate::puzzle::{Cost, MAX_CELLS, Move, Position, Route};
use crate::runtime::{Cpu, run_on};
use crate::search::heuristic::Additive;
use crate::search::meter::Meter;
use crate::search::space::Space;
use crate::tables::{ColouringReader, OrderRanker};

const MOST_COLOURINGS: usize = 16;
/// The most kinds whose orders can be ranked.
const MOST_KINDS: usize = 14;
/// Depths are bytes.
const MOST_MOVES: u32 = 250;
/// About how many times as large each iteration is as the one before.
const GROWTH: u64 = 3;
/// A larger table of transpositions costs more in page faults than it saves.
const MOST_SLOTS: u64 = 1 << 26;

#[derive(Clone, Copy)]
struct ColouredNode {
    board: Position,
    depths: [u8; MOST_COLOURINGS],
    /// The numbers of the colourings, four bits each, in the order that they are still to be read.
    unread: u64,
    /// How many moves led to it.
    moves: u8,
    last: Move,
    link: u32,
}

/// What the threads of one search read.
struct Colourings<'a> {
    space: &'a Space,
    readers: Vec<ColouringReader<'a>>,
    root: ColouredNode,
    /// Where some pieces are alike: the ranker of their orders, and the positions that were met.
    repeats: Option<(OrderRanker<'a>, Transpositions)>,
}

struct ColouredBatch<'a> {
    shared: &'a Colourings<'a>,
    children: Vec<ColouredNode>,
    /// The children that are not yet pruned, each with its entry in the table that is being read.
    alive: Vec<(u32, Rank)>,
}

/// The cheapest route from a start that has one, unless it is too long for this search.
pub(crate) fn route_by_colourings(
    space: &Space,
    additive: &Additive,
    start: &Position,
    thresholds: Thresholds,
    meter: &mut Meter,
) -> Result<Option<Route>> {
    let (goal, unit) = (space.goal(), space.goal().least_cost().get() as u32);
    let Some((sums, indices)) = additive.start(start, usize::MAX)? else {
        return Ok(None);
    };
    meter.prove(Cost::new(sums.into_iter().fold(0, u64::max)));
    // The colouring that knows most of the start is likely to prune most.
    let by_depth = indices
        .iter()
        .zip(&additive.patterns)
        .sorted_by_key(|it| Reverse(it.0.depth));
    let chosen = Vec::from_iter(by_depth.take(MOST_COLOURINGS));
    let (spec, frame) = fold(goal, goal.kinds());
    let has_repeats = spec.kinds.len() < spec.piece_count().min(MOST_KINDS)
        && spec.shapes() * spec.orders() < Transpositions::MAX_RANKS / MAX_CELLS as f64;
    let orders = has_repeats.then(|| Orders::new(spec.counts()));
    let mut shared = Colourings {
        space,
        readers: Vec::from_iter(chosen.iter().map(|it| ColouringReader::new(&it.1.database))),
        root: ColouredNode {
            board: *start,
            depths: std::array::from_fn(|it| chosen.get(it).map_or(0, |it| it.0.depth as u8)),
            unread: 0,
            moves: 0,
            last: Move::default(),
            link: 0,
        },
        repeats: orders
            .as_ref()
            .map(|it| OrderRanker::new(it, &frame))
            .zip(Transpositions::new(0).ok()),
    };
    let mut expected = 0;
    while let bound @ ..=MOST_MOVES = meter
        .proven()
        .get()
        .div_ceil(unit.into())
        .min(u32::MAX.into()) as u32
    {
        if let Some((_, seen)) = &mut shared.repeats
            && expected > seen.len() as u64
        {
            let slots = (GROWTH * expected).min(MOST_SLOTS).min(meter.memory() / 32) as usize;
            if slots > seen.len() {
                *seen = Transpositions::new(slots)?;
            }
        }
        let (cost, bounds) = (bound * unit, Bounds::new(bound, bound, 0));
        meter.prove(Cost::new(cost.into()));
        let most = || meter.memory() / (LEVEL_MARGIN * size_of::<ColouredNode>() as u64);
        let task = Task {
            bounds,
            ceiling: u32::MAX,
            subtrees: thresholds.subtrees(expected, most, meter),
        };
        let batch = || ColouredBatch {
            shared: &shared,
            children: Vec::new(),
            alive: Vec::new(),
        };
        meter.begin_iteration(Cost::new(cost.into()), expected);
        let harvest = task.run(&|| BestFirst::new(batch(), bounds), meter)?;
        meter.end_iteration();
        match (harvest.best, harvest.failure) {
            (Some(route), _) => return Ok(Some(route)),
            (_, Some(failure)) => return Err(failure),
            _ => meter.prove(Cost::new((cost + unit).into())),
        }
        expected = GROWTH * harvest.findings.generated;
    }
    Ok(None)
}

/// The numbers of `depths`, four bits each, sorted with no branch.
#[inline(always)]
fn deepest_first(depths: &[u8]) -> u64 {
    let mut keys = [0_u16; MOST_COLOURINGS];
    for (number, (key, &depth)) in keys.iter_mut().zip(depths).enumerate() {
        *key = (u16::from(depth) + 1) << 4 | (15 - number as u16);
    }
    let place = |key: u16| {
        keys.iter()
            .map(|&other| u16::from(other > key))
            .sum::<u16>()
    };
    (0..)
        .zip(&keys[..depths.len()])
        .fold(0, |all, (number, &key)| all | number << (4 * place(key)))
}

impl ColouredBatch<'_> {
    #[inline(always)]
    fn generate(&mut self, parents: &[ColouredNode]) -> Result<()> {
        self.children.clear();
        for parent in parents {
            let unread = deepest_first(&parent.depths[..self.shared.readers.len()]);
            self.shared.space.each_move::<Error>(
                &parent.board,
                parent.last,
                #[inline(always)]
                |step| {
                    let child = self.children.push_mut(*parent);
                    child.board.make(step);
                    (child.last, child.moves, child.unread) = (step, parent.moves + 1, unread);
                    Ok(())
                },
            )?;
        }
        self.alive.clear();
        self.alive
            .extend((0..self.children.len() as u32).map(|it| (it, Rank(0))));
        Ok(())
    }

    /// Keeps the children that pass `test` with the entry that `locate` gives them.
    #[inline(always)]
    fn sift(
        &mut self,
        locate: impl Fn(&ColouredNode) -> Rank,
        test: impl Fn(&mut ColouredNode, Rank) -> Result<bool>,
    ) -> Result<()> {
        for (child, rank) in &mut self.alive {
            *rank = locate(&self.children[*child as usize]);
        }
        let mut kept = 0;
        for place in 0..self.alive.len() {
            let (child, rank) = self.alive[place];
            self.alive[kept].0 = child;
            kept += usize::from(test(&mut self.children[child as usize], rank)?);
        }
        self.alive.truncate(kept);
        Ok(())
    }

    #[inline(always)]
    fn prune(&mut self, bound: u32) -> Result<()> {
        let shared = self.shared;
        for _ in &shared.readers {
            self.sift(
                #[inline(always)]
                |child| {
                    shared.readers[child.unread as usize % MOST_COLOURINGS]
                        .locate(&child.board, child.last.from())
                },
                #[inline(always)]
                |child, rank| {
                    let number = child.unread as usize % MOST_COLOURINGS;
                    child.unread >>= 4;
                    child.depths[number] =
                        shared.readers[number].depth(rank, child.depths[number])?;
                    Ok(u32::from(child.moves) + u32::from(child.depths[number]) <= bound)
                },
            )?;
        }
        let Some((ranker, seen)) = &shared.repeats else {
            return Ok(());
        };
        let locate = |child: &ColouredNode| {
            let rank =
                ranker.rank(&child.board) * MAX_CELLS as u64 + child.last.from().index() as u64;
            seen.prefetch(rank);
            Rank(rank)
        };
        self.sift(locate, |child, Rank(rank)| {
            Ok(seen.is_news(rank, bound as u8 - child.moves))
        })
    }
}

impl Expander for ColouredBatch<'_> {
    type Node = ColouredNode;

    fn root(&self) -> ColouredNode {
        self.shared.root
    }

    fn link(node: &mut ColouredNode) -> &mut u32 {
        &mut node.link
    }

    fn expand(
        &mut self,
        parents: &[ColouredNode],
        bound: u32,
        open: &mut Open<ColouredNode>,
    ) -> Result<()> {
        let (shared, cpu) = (self.shared, Cpu::detect());
        run_on!(cpu, self.generate(parents))?;
        run_on!(cpu, self.prune(bound))?;
        open.findings.expanded += parents.len() as u64;
        open.findings.generated += self.children.len() as u64;
        // Twice the mean depth, with no division.
        let twice_mean = (2 << 8) / shared.readers.len();
        for &(number, _) in &self.alive {
            let child = &self.children[number as usize];
            let depths: usize = child.depths.iter().map(|&it| usize::from(it)).sum();
            let link = open.trail.extend(child.link, child.last);
            open.push(
                ((depths * twice_mean) >> 8) + usize::from(child.moves),
                child,
            )
            .link = link;
            if depths == 0 && shared.space.is_goal(&child.board) {
                open.findings.note_if_goal(
                    shared.space.goal(),
                    &shared.root.board,
                    open.trail.route_to(link),
                );
            }
        }
        Ok(())
    }
}
