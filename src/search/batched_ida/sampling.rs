//! Sampling an iteration's tree, to learn its size and which partitions prune it best.
//!
//! The tree is walked level by level, and a level that is too wide is thinned at random, the nodes
//! that stay standing in for those that go (Chen's stratified sampling, after Knuth). Nodes with large
//! subtrees stay most often. A node is followed past the partitions that prune it, so one sample serves for any choice of them.

use rustc_hash::FxHashMap;

use super::ends::End;
use super::move_pruning::{Automaton, PruningState};
use super::views::{MAX_PATTERNS, MAX_VIEWS};
use crate::error::Result;
use crate::puzzle::{Move, Position};
use crate::runtime::Random;
use crate::search::heuristic::{Additive, Estimator, Numbers, Rows};

/// How many lookups take as long as the rest of the work on a node.
const LOOKUPS_A_NODE: f64 = 5.0;
/// How many moves are judged together.
const MOVES_AT_ONCE: usize = 16;
/// Levels below this share of the tree so far are not worth following.
const NEGLIGIBLE: f64 = 1e-3;
/// How many times as large a subtree is taken to be for each two moves that its root has to spare. The true
/// growth is about twice that, but the last nodes of a branch tell the partitions apart.
const GROWTH: f64 = 3.5;
const MOST_SPARE: usize = 15;

#[derive(Clone, Copy)]
struct SampledNode {
    board: Position,
    cost: u64,
    pruning: PruningState,
    /// The partitions that prune it or one of its ancestors.
    pruned_by: Numbers,
    /// How many nodes it stands for.
    weight: f64,
    /// In proportion to the likely size of its subtree.
    fertility: f64,
}

impl SampledNode {
    /// Nodes that many partitions prune matter to few choices.
    fn interest(&self) -> f64 {
        self.weight / f64::from(1 + self.pruned_by.0.count_ones()).powi(2)
    }
}

/// How many nodes there are that just these partitions prune.
pub(crate) struct Sample(Vec<(Numbers, f64)>);

/// Some partitions, the most telling first.
pub(crate) struct Choice {
    pub partitions: Vec<usize>,
    /// How many nodes they leave to expand.
    pub nodes: f64,
    /// How long that takes, in lookups.
    pub time: f64,
}

impl Sample {
    /// Of the tree within `bound`, following about `width` nodes of each level.
    pub fn draw(
        end: &End,
        automaton: &Automaton,
        bound: u32,
        width: usize,
        budget: &mut dyn FnMut() -> Result<()>,
    ) -> Result<Self> {
        let (puzzle, partitions) = (end.additive.goal.puzzle(), end.additive.partitions.len());
        let costs = Vec::from_iter(end.additive.goal.costs().map(|it| it.get() as f32));
        let per_two_moves = costs.len() as f32 / (2.0 * costs.iter().sum::<f32>());
        // The partitions that leave a node least to spare decide the size of its subtree.
        let pressures: [f64; MOST_SPARE + 1] =
            std::array::from_fn(|spare| GROWTH.powi(-(spare as i32)));
        let mut rows = Rows::new(&end.additive);
        let (mut children, mut next_rows) = (rows.clone(), rows.clone());
        let pruning = automaton.start(end.start.first_blank());
        let root = SampledNode {
            board: end.start,
            cost: 0,
            pruning,
            pruned_by: Numbers::default(),
            weight: 1.0,
            fertility: 1.0,
        };
        let mut level = Vec::from_iter(rows.start(&end.start)?.map(|_| root));
        let (mut sizes, mut random, mut total) = (FxHashMap::default(), Random(bound.into()), 0.0);
        while let interest = level.iter().map(SampledNode::interest).sum::<f64>()
            && interest > NEGLIGIBLE * total
        {
            total += interest;
            let offspring: f64 = level.iter().map(|it| it.weight * it.fertility).sum();
            let (mut moves, mut states, mut next) = (Vec::new(), Vec::new(), Vec::new());
            let mut credit = random.below(1 << 20) as f64 / f64::from(1 << 20);
            for (parent, sampled) in level.iter_mut().enumerate() {
                *sizes.entry(sampled.pruned_by).or_default() += sampled.weight;
                let chance =
                    (width as f64 * sampled.weight * sampled.fertility / offspring).min(1.0);
                credit += chance;
                if credit < 1.0 {
                    continue;
                }
                (credit, sampled.weight) = (credit - 1.0, sampled.weight / chance);
                for &state in automaton.moves(sampled.pruning) {
                    let piece = sampled.board.at(state.blank);
                    moves.push((
                        parent,
                        Move::new(
                            state.blank,
                            sampled.pruning.blank,
                            piece,
                            puzzle.piece_cost(piece),
                        ),
                    ));
                    states.push(state);
                }
            }
            next_rows.clear();
            for (moves, states) in moves
                .chunks(MOVES_AT_ONCE)
                .zip(states.chunks(MOVES_AT_ONCE))
            {
                budget()?;
                children
                    .become_children(&rows, moves, |parent, cell| level[parent].board.at(cell))?;
                for (row, (&(parent, step), &pruning)) in moves.iter().zip(states).enumerate() {
                    let (parent, sums) = (&level[parent], children.sums(row));
                    let cost = parent.cost + step.cost().get();
                    let beyond = sums.iter().rev().fold(0, |all, sum| {
                        2 * all + u64::from(cost.saturating_add(*sum) > bound.into())
                    });
                    let pruned_by = parent.pruned_by | Numbers(beyond);
                    if 2 * pruned_by.0.count_ones() as usize <= partitions {
                        let spare = |sum: &u64| {
                            (u64::from(bound).saturating_sub(cost + sum) as f32 * per_two_moves)
                                as usize
                        };
                        let pressure: f64 = sums
                            .iter()
                            .map(|it| pressures[spare(it).min(MOST_SPARE)])
                            .sum();
                        next.push(SampledNode {
                            board: parent.board.after(step),
                            cost,
                            pruning,
                            pruned_by,
                            fertility: 1.0 / (pressure * f64::from(1 + pruned_by.0.count_ones())),
                            ..*parent
                        });
                        next_rows.push_copy(&children, row);
                    }
                }
            }
            level = next;
            std::mem::swap(&mut rows, &mut next_rows);
        }
        Ok(Self(sizes.into_iter().collect()))
    }

    /// Adds the partition that saves the most time, again and again, and stops where that is least.
    pub fn choose(mut self, additive: &Additive) -> Choice {
        let pieces = additive.goal.kinds().len().max(1) as f64;
        let (mut chosen, mut patterns, mut lookups) = (Vec::new(), Vec::new(), 0.0);
        let mut best = Choice {
            partitions: vec![0],
            nodes: 0.0,
            time: f64::INFINITY,
        };
        while chosen.len() < MAX_VIEWS {
            let mut spared = vec![0.0; additive.partitions.len()];
            for &(pruned_by, weight) in &self.0 {
                pruned_by.iter().for_each(|it| spared[it] += weight);
            }
            let all: f64 = self.0.iter().map(|it| it.1).sum();
            let candidate = |number: usize| {
                let mut new = additive.partitions[number].patterns.clone();
                new.retain(|pattern| !patterns.contains(pattern));
                let moved = new.iter().map(|&it| additive.patterns[it].pieces.len());
                let lookups = lookups + moved.sum::<usize>() as f64 / pieces;
                let nodes = all - spared[number];
                (
                    nodes * (LOOKUPS_A_NODE + lookups),
                    nodes,
                    lookups,
                    number,
                    new,
                )
            };
            let candidates = (0..spared.len())
                .filter(|it| !chosen.contains(it))
                .map(candidate);
            let candidates = candidates.filter(|it| patterns.len() + it.4.len() <= MAX_PATTERNS);
            let Some((time, nodes, more, number, new)) =
                candidates.min_by(|a, b| a.0.total_cmp(&b.0))
            else {
                break;
            };
            chosen.push(number);
            patterns.extend(new);
            lookups = more;
            self.0.retain(|it| !it.0.contains(number));
            if time <= best.time {
                best = Choice {
                    partitions: chosen.clone(),
                    nodes,
                    time,
                };
            }
        }
        best
    }
}
