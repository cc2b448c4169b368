//! Nodes of 64 bytes, for a board that fits a word and two views of 1-bit patterns.
//!
//! Each stage runs over the whole batch, and prefetches what the next will read.

use super::best_first::{Expander, Open};
use super::iteration::{LAG, PARENTS_AT_ONCE};
use super::move_pruning::{Automaton, PruningState};
use super::views::{Root, Views};
use crate::error::Result;
use crate::puzzle::{Cost, Move, Piece};
use crate::runtime::run_on;
use crate::search::state::{Nibbles, State};
use crate::tables::{SmallIndex, SmallReader, SmallRequest};

const VIEWS: usize = 2;
const MOST_PATTERNS: usize = 8;
const MOST_MOVES: usize = 4;
/// Costs and sums are bytes.
const MOST_BOUND: u32 = 250;

#[derive(Clone, Copy)]
pub(crate) struct SmallNode {
    indices: [SmallIndex; MOST_PATTERNS],
    depths: [u8; MOST_PATTERNS],
    board: Nibbles<1>,
    pruning: PruningState,
    link: u32,
    sums: [u8; VIEWS],
    cost: u8,
}

/// A move being tried in one view.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Trial {
    request: SmallRequest,
    pruning: PruningState,
    parent: u8,
    piece: u8,
    view: u8,
    pattern: u8,
    /// The pattern's depth and the view's total: the parent's, until it is answered.
    depth: u8,
    total: u8,
    /// In the second view, its number in the first.
    earlier: u8,
}

/// What the threads of one search read.
pub(crate) struct SmallViews<'a> {
    views: &'a Views<'a>,
    root: &'a Root,
    readers: [SmallReader<'a>; MOST_PATTERNS],
    /// For each view and piece, its pattern.
    owners: [[u8; 16]; VIEWS],
}

pub(crate) struct SmallBatch<'a> {
    shared: &'a SmallViews<'a>,
    automaton: &'a Automaton,
    /// In the view that is more likely to prune them, and for those that it does not in the other.
    first: [Trial; 256],
    second: [Trial; 256],
}

impl<'a> SmallViews<'a> {
    /// None unless every move costs 1 and changes one pattern of each view, on a small enough board.
    pub fn new(views: &'a Views<'a>, root: &'a Root) -> Option<Self> {
        let (goal, facts) = (views.goal(), &views.pieces);
        let is_plain = |piece| facts[piece].cost == 1 && facts[piece].loose.is_empty();
        let is_small =
            Nibbles::<1>::can_hold(&root.board) && goal.graph().max_degree() <= MOST_MOVES;
        let are_few = views.count <= VIEWS && (1..=MOST_PATTERNS).contains(&views.patterns.len());
        (is_small && are_few && goal.kinds().iter().all(is_plain)).then_some(())?;
        let readers = views
            .patterns
            .iter()
            .map(|it| SmallReader::new(&it.database));
        let readers: Vec<_> = readers.collect::<Option<_>>()?;
        let mut owners = [[0; 16]; VIEWS];
        for (view, owners) in owners.iter_mut().enumerate() {
            for &number in &views.additive.partitions[view % views.count].patterns {
                let pieces = views.patterns[number].pieces.iter();
                pieces.for_each(|it| owners[usize::from(it.code())] = number as u8);
            }
        }
        let readers = std::array::from_fn(|it| readers[it % readers.len()]);
        Some(Self {
            views,
            root,
            readers,
            owners,
        })
    }

    pub fn can_search(&self, bound: u32) -> bool {
        bound <= MOST_BOUND
    }

    pub fn batch(&'a self, automaton: &'a Automaton) -> SmallBatch<'a> {
        let trials = [Trial::default(); 256];
        SmallBatch {
            shared: self,
            automaton,
            first: trials,
            second: trials,
        }
    }

    #[inline(always)]
    fn reader(&self, trial: &Trial) -> &SmallReader<'a> {
        &self.readers[usize::from(trial.pattern) % MOST_PATTERNS]
    }

    /// Starts the lookups of a view whose trials know their moves, and locates them.
    #[inline(always)]
    fn ask(
        &self,
        trials: &mut [Trial],
        parents: &[SmallNode],
        choose: impl Fn(&mut Trial, &SmallNode),
    ) {
        let locate = |trial: &mut Trial| self.reader(trial).locate(&mut trial.request);
        for number in 0..trials.len() {
            if let Some(earlier) = trials.get_mut(number.wrapping_sub(LAG)) {
                locate(earlier);
            }
            let trial = &mut trials[number];
            let parent = &parents[usize::from(trial.parent)];
            choose(trial, parent);
            let view = usize::from(trial.view) % VIEWS;
            trial.pattern = self.owners[view][usize::from(trial.piece) % 16];
            let pattern = usize::from(trial.pattern) % MOST_PATTERNS;
            trial.depth = parent.depths[pattern];
            trial.total = parent.cost.wrapping_add(parent.sums[view]);
            trial.request = self.readers[pattern].request(
                parent.indices[pattern],
                trial.pruning.blank,
                parent.pruning.blank,
            );
        }
        let unlocated = trials.len().saturating_sub(LAG);
        trials[unlocated..].iter_mut().for_each(locate);
    }

    /// Says whether the child's total in this view is within `bound`.
    #[inline(always)]
    fn answer(&self, trial: &mut Trial, bound: u8) -> Result<bool> {
        let fall = self.reader(trial).fall(&trial.request, trial.depth)?;
        trial.depth = trial.depth.wrapping_add(1).wrapping_sub(fall);
        trial.total = trial.total.wrapping_add(2 - fall);
        Ok(trial.total <= bound)
    }
}

impl SmallBatch<'_> {
    /// A node's moves are copied four at a time, whatever their number, since that cannot be predicted.
    #[inline(always)]
    fn generate(&mut self, parents: &[SmallNode]) -> usize {
        const _: () = assert!(MOST_MOVES * PARENTS_AT_ONCE < 256);
        let mut count = 0;
        for (parent, node) in (0..).zip(parents) {
            let (fours, moves) = self.automaton.moves_in_fours(node.pruning);
            for (trial, pruning) in self.first[count..][..MOST_MOVES].iter_mut().zip(fours[0]) {
                (trial.parent, trial.pruning) = (parent, pruning);
            }
            count += moves;
        }
        count
    }

    /// Says how many children it lets through.
    #[inline(always)]
    fn try_first_view(&mut self, parents: &[SmallNode], count: usize, bound: u8) -> Result<usize> {
        self.shared
            .ask(&mut self.first[..count], parents, |trial, parent| {
                trial.piece = parent.board.at(trial.pruning.blank).code();
                trial.view = u8::from(parent.sums[1] > parent.sums[0]);
            });
        let mut kept = 0;
        for (number, trial) in self.first[..count].iter_mut().enumerate() {
            let next = &mut self.second[kept % 256];
            (*next, next.earlier) = (*trial, number as u8);
            kept += usize::from(self.shared.answer(trial, bound)?);
        }
        Ok(kept)
    }

    /// Leaves the numbers of those that it lets through in `kept`, and says how many they are.
    #[inline(always)]
    fn try_second_view(
        &mut self,
        parents: &[SmallNode],
        count: usize,
        bound: u8,
        kept: &mut [u8; 256],
    ) -> Result<usize> {
        self.shared
            .ask(&mut self.second[..count], parents, |trial, _| {
                self.automaton.prefetch(trial.pruning);
                trial.view ^= 1;
            });
        let mut len = 0;
        for (number, trial) in self.second[..count].iter_mut().enumerate() {
            kept[len % 256] = number as u8;
            len += usize::from(self.shared.answer(trial, bound)?);
        }
        Ok(len)
    }

    #[inline(always)]
    fn keep(&self, parents: &[SmallNode], kept: &[u8], open: &mut Open<SmallNode>) {
        for &number in kept {
            let second = &self.second[usize::from(number)];
            let (first, parent) = (
                &self.first[usize::from(second.earlier)],
                &parents[usize::from(second.parent)],
            );
            let (from, piece) = (first.pruning.blank, Piece::from_code(first.piece % 16));
            let step = Move::new(from, parent.pruning.blank, piece, Cost::new(1));
            let (link, cost) = (open.trail.extend(parent.link, step), parent.cost + 1);
            let [a, b] = [first, second].map(|it| usize::from(it.total.wrapping_sub(cost)));
            // The weight of the cost was fitted on random 4x4 positions.
            let node = open.push(a + b + 5 * usize::from(cost) / 4, parent);
            (node.board, node.pruning) = (parent.board.after(step), first.pruning);
            (node.link, node.cost) = (link, cost);
            for trial in [first, second] {
                let pattern = usize::from(trial.pattern) % MOST_PATTERNS;
                (node.indices[pattern], node.depths[pattern]) = (trial.request.index, trial.depth);
                node.sums[usize::from(trial.view) % VIEWS] = trial.total.wrapping_sub(cost);
            }
            if a == 0 {
                let SmallViews { views, root, .. } = self.shared;
                open.findings
                    .note_if_goal(views.goal(), &root.board, open.trail.route_to(link));
            }
        }
    }
}

impl Expander for SmallBatch<'_> {
    type Node = SmallNode;

    fn root(&self) -> SmallNode {
        let SmallViews { views, root, .. } = self.shared;
        let index = |it: usize| root.indices.get(it).copied().unwrap_or_default();
        SmallNode {
            indices: std::array::from_fn(|it| SmallIndex {
                occupied: index(it).occupied.0 as u16,
                order: index(it).order as u16,
            }),
            depths: std::array::from_fn(|it| index(it).depth as u8),
            board: State::pack(&root.board),
            pruning: self.automaton.start(root.board.first_blank()),
            link: 0,
            sums: std::array::from_fn(|view| root.sums[view % views.count] as u8),
            cost: 0,
        }
    }

    fn link(node: &mut SmallNode) -> &mut u32 {
        &mut node.link
    }

    fn expand(
        &mut self,
        parents: &[SmallNode],
        bound: u32,
        open: &mut Open<SmallNode>,
    ) -> Result<()> {
        let (cpu, mut kept) = (self.shared.views.cpu, [0; 256]);
        let generated = run_on!(cpu, self.generate(parents));
        let count = run_on!(cpu, self.try_first_view(parents, generated, bound as u8))?;
        let count = run_on!(
            cpu,
            self.try_second_view(parents, count, bound as u8, &mut kept)
        )?;
        run_on!(cpu, self.keep(parents, &kept[..count], open));
        open.findings.expanded += parents.len() as u64;
        open.findings.generated += generated as u64;
        // A move changes a total by 0 or 2.
        open.findings.beyond = bound + 2 - (bound ^ self.shared.root.sums[0]) % 2;
        Ok(())
    }
}
