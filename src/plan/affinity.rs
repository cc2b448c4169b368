//! Finding partitions that keep together the pieces that get in each other's way.

use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::puzzle::{Cell, CellSet, Goal, Graph, MAX_CELLS, Partition, Piece, PieceMap, PieceSet};
use crate::runtime::Random;

/// How many random partitions are improved.
const CLIMBS: usize = 500;
/// How many good partitions are listed.
const LISTED: usize = 1500;
/// The closeness of two cells that are linked, two steps apart in a line, and across a square.
const LINKED: i64 = 100;
const IN_LINE: i64 = 30;
const DIAGONAL: i64 = 20;

/// How much is gained by having two pieces in one pattern.
pub(crate) struct Affinity {
    /// In the folded order of their cells, so that symmetric goals get the same partitions.
    pieces: Vec<Piece>,
    /// By kind.
    pairs: Vec<[i64; MAX_CELLS]>,
    /// For each kind, those that end beside it.
    neighbours: Graph,
}

impl Affinity {
    /// Of the `among` pieces that the goal places; `cells` are in their folded order.
    pub fn new(goal: &Goal, cells: &[Cell], among: PieceSet) -> Self {
        let (puzzle, open, template) = (goal.puzzle(), goal.open_cells(), goal.templates()[0]);
        let graph = puzzle.board().graph();
        let around = |cell| graph.around(cell) & open;
        let blanks = template.cells_of(Piece::BLANK);
        let closeness = |a: Cell, b: Cell| match around(a) & around(b) {
            _ if around(a).contains(b) => LINKED,
            // The last move is by one of these.
            between if !(between & blanks).is_empty() => LINKED,
            // In one line, they may have to pass each other.
            between if between.len() == 1 => IN_LINE,
            between if between.len() > 1 => DIAGONAL,
            _ => 0,
        };
        let placed = cells.iter().map(|&cell| template.at(cell));
        let met = placed.chain(among.iter());
        let pieces = met.filter(|&it| among.contains(it)).unique().collect_vec();
        let mut pairs = vec![[0; MAX_CELLS]; MAX_CELLS];
        let mut neighbours = vec![CellSet::EMPTY; MAX_CELLS];
        for (&a, &b) in pieces
            .iter()
            .cartesian_product(&pieces)
            .filter(|(a, b)| a != b)
        {
            let cost = puzzle.piece_cost(a).min(puzzle.piece_cost(b)).get() as i64;
            let [homes, others] = [a, b].map(|it| Vec::from_iter(template.cells_of(it)));
            for (&one, &other) in homes.iter().cartesian_product(&others) {
                // There is less room to pass at an edge, and least in a corner.
                let room = around(one).len() + around(other).len() + 1;
                pairs[a.kind()][b.kind()] += 100 * cost * closeness(one, other) / room as i64;
                if closeness(one, other) == LINKED {
                    neighbours[a.kind()] |= CellSet(PieceSet::default().with(b).0);
                }
            }
        }
        Self {
            pieces,
            pairs,
            neighbours: Graph::new(neighbours),
        }
    }

    /// The sum over the pairs that are together, each times `factor`.
    pub fn within(&self, partition: &[PieceSet], factor: impl Fn(Piece, Piece) -> i64) -> i64 {
        let pairs = partition
            .iter()
            .flat_map(|it| it.iter().flat_map(move |a| it.iter().map(move |b| (a, b))));
        pairs
            .map(|(a, b)| self.pairs[a.kind()][b.kind()] * factor(a, b))
            .sum()
    }

    /// The best partitions into connected patterns of these `sizes`, best first.
    pub fn best_partitions(&self, sizes: &[usize]) -> Vec<Partition> {
        let is_connected = |it: &PieceSet| self.neighbours.regions(CellSet(it.0)).nth(1).is_none();
        let numbers = PieceMap::from_fn(|piece| self.pieces.iter().position(|&it| it == piece));
        let folded = |pattern: &PieceSet| {
            pattern
                .iter()
                .filter_map(|it| numbers[it])
                .map(|it| 1_u64 << it)
                .sum::<u64>()
        };
        let (mut seen, mut open, mut best) = (FxHashSet::default(), BinaryHeap::new(), Vec::new());
        let mut found = self.local_bests(sizes);
        found.retain(|it| it.iter().all(is_connected));
        loop {
            for mut partition in found.drain(..) {
                partition.sort_by_key(folded);
                if seen.insert(partition.clone()) {
                    open.push((self.within(&partition, |_, _| 1), seen.len(), partition));
                }
            }
            // Large boards have far more partitions, and room for few.
            let Some((_, _, next)) = open
                .pop()
                .filter(|_| best.len() * sizes.len().pow(2) < 16 * LISTED)
            else {
                return best;
            };
            for [a, b] in self.pieces.iter().copied().array_combinations() {
                let both = PieceSet::from_iter([a, b]).0;
                let is_split = |it: &PieceSet| (it.0 & both).count_ones() == 1;
                let exchanged =
                    |it: &PieceSet| PieceSet(it.0 ^ if is_split(it) { both } else { 0 });
                if next
                    .iter()
                    .filter(|it| is_split(it))
                    .all(|it| is_connected(&exchanged(it)))
                {
                    found.push(next.iter().map(exchanged).collect());
                }
            }
            best.push(next);
        }
    }

    /// Partitions that no exchange of two pieces improves.
    fn local_bests(&self, sizes: &[usize]) -> Vec<Partition> {
        let mut random = Random(0);
        let mut groups = Vec::from_iter(
            sizes
                .iter()
                .enumerate()
                .flat_map(|(group, &size)| std::iter::repeat_n(group, size)),
        );
        let climb = |_| {
            random.shuffle(&mut groups);
            self.improve(&mut groups, sizes.len(), &mut random);
            let members = |group| {
                self.pieces
                    .iter()
                    .zip(&groups)
                    .filter(move |it| *it.1 == group)
                    .map(|it| *it.0)
            };
            groups
                .iter()
                .unique()
                .map(|&group| members(group).collect())
                .collect()
        };
        (0..CLIMBS).map(climb).collect()
    }

    /// Exchanges pieces between their `groups` while that raises the affinity within them.
    fn improve(&self, groups: &mut [usize], count: usize, random: &mut Random) {
        let pair = |a: usize, b: usize| self.pairs[self.pieces[a].kind()][self.pieces[b].kind()];
        let mut pulls = vec![[0; MAX_CELLS]; count];
        for (a, b) in (0..groups.len()).cartesian_product(0..groups.len()) {
            pulls[groups[b]][a] += pair(a, b);
        }
        let mut order = Vec::from_iter(0..groups.len());
        random.shuffle(&mut order);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (&a, &b) in order.iter().cartesian_product(&order) {
                let (own, other) = (groups[a], groups[b]);
                if pulls[other][a] + pulls[own][b] - 2 * pair(a, b)
                    > pulls[own][a] + pulls[other][b]
                {
                    for (group, lost, gained) in [(own, a, b), (other, b, a)] {
                        for (piece, pull) in pulls[group][..groups.len()].iter_mut().enumerate() {
                            *pull += pair(piece, gained) - pair(piece, lost);
                        }
                    }
                    groups.swap(a, b);
                    has_changed = true;
                }
            }
        }
    }
}
