//! One shard of a beam: the nodes whose hashes fall to it, chosen and expanded by one thread.

use super::lineage::Link;
use super::ranking::{Ranking, VIEWS};
use crate::error::{Error, Result};
use crate::puzzle::{Cost, Move, Piece, PieceMap, Position, Rules, Slide};
use crate::runtime::prefetch;
use crate::search::heuristic::{Additive, Manhattan};
use crate::search::space::Space;
use crate::tables::{PatternIndex, PatternReader, Probe};

/// How many nodes are expanded together, so that their cache misses overlap.
const PARENTS_AT_ONCE: usize = 32;
/// How far ahead a chosen child's parent is fetched.
const LOOKAHEAD: usize = 8;
/// A key for sorting has a score above a number of this many bits.
const NUMBER_BITS: u32 = 26;

/// What every shard of a beam reads.
pub(crate) struct BeamInputs<'a> {
    pub space: &'a Space,
    pub ranking: &'a Ranking,
    /// The last is repeated, if the heuristic has too few.
    views: [View<'a>; VIEWS],
    readers: Vec<PatternReader<'a>>,
    /// Only cheaper routes are wanted.
    pub ceiling: Cost,
    /// Whether a move may push several tiles. Then the views have no patterns, and count steps.
    has_pushes: bool,
}

/// One partition.
struct View<'a> {
    /// The number of each piece's pattern; past them all, if it is in none.
    owners: PieceMap<usize>,
    rest: &'a Manhattan,
}

impl<'a> BeamInputs<'a> {
    pub fn new(
        space: &'a Space,
        ranking: &'a Ranking,
        additive: &'a Additive,
        ceiling: Cost,
    ) -> Self {
        let view = |view: usize| {
            let partition = &additive.partitions[view.min(additive.partitions.len() - 1)];
            let owner = |piece| {
                let mut numbers = partition.patterns.iter().copied();
                numbers.find(|&it| additive.patterns[it].pieces.contains(piece))
            };
            View {
                owners: PieceMap::from_fn(|piece| owner(piece).unwrap_or(usize::MAX)),
                rest: &partition.rest,
            }
        };
        let patterns = additive.patterns[..additive.patterns_of_first(VIEWS)].iter();
        let readers = patterns.map(|it| it.database.reader()).collect();
        Self {
            space,
            ranking,
            views: std::array::from_fn(view),
            readers,
            ceiling,
            has_pushes: space.goal().rules() == Rules::Lines,
        }
    }

    /// The Manhattan distance, the hash and the score of a node's child, found tile by tile.
    #[inline(never)]
    fn after_push(&self, node: &BeamNode, push: Move) -> (u32, u64, i64) {
        let BeamNode {
            mut board,
            sums: [mut sum, ..],
            mut hash,
            mut score,
            ..
        } = *node;
        for (from, to) in push.swaps() {
            // The nodes of a level have all cost the same.
            let step = Move::new(from, to, board.at(from), Cost::ZERO);
            let rise = self.views[0].rest.rise(step);
            sum = sum.wrapping_add(rise as u32);
            hash = self.ranking.hash_after(hash, step);
            score += self.ranking.change(&board, step, VIEWS as i64 * rise);
            board.make(step);
        }
        (sum, hash, score)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct BeamNode {
    pub board: Position,
    pub sums: [u32; VIEWS],
    pub cost: Cost,
    pub hash: u64,
    pub score: i64,
    pub last: Slide,
}

/// A child that may become a node, with the orders and depths that its move leaves in its piece's patterns.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    hash: u64,
    score: i64,
    entries: [(u32, u32); VIEWS],
    link: Link,
}

/// A shard's part of one level.
#[derive(Default)]
pub(crate) struct Tier {
    pub nodes: Vec<BeamNode>,
    /// A row for each node.
    pub indices: Vec<PatternIndex>,
    /// The nodes' children, by the shard that they fall to. Their parents are numbered within `nodes`.
    pub children: Vec<Vec<Candidate>>,
    /// The cheapest child that is a goal.
    pub arrival: Option<(Cost, Link)>,
    pub generated: u64,
    /// The least estimate among the other children, and the first that has it.
    pub nearest: Option<(u32, Link)>,
}

pub(crate) struct Shard {
    /// The hashes of its latest nodes, of any level. A newer one takes an older one's slot.
    recent: Vec<u64>,
    candidates: Vec<(u32, Candidate)>,
    keys: Vec<u64>,
    /// For each node of its latest tier, with the parent numbered through the whole level.
    pub links: Vec<Link>,
}

impl Shard {
    pub fn new(width: usize) -> Self {
        Self {
            recent: vec![0; (8 * width).next_power_of_two().max(1 << 14)],
            candidates: Vec::new(),
            keys: Vec::new(),
            links: Vec::new(),
        }
    }

    /// Fills `tier` with the best `width` new children that the level `before` has for shard `own`.
    /// Says whether it had to leave any out.
    #[inline(always)]
    pub fn choose(
        &mut self,
        inputs: &BeamInputs<'_>,
        before: &[Tier],
        own: usize,
        width: usize,
        tier: &mut Tier,
    ) -> bool {
        self.candidates.clear();
        for (shard, parents) in (0..).zip(before) {
            self.candidates
                .extend(parents.children[own].iter().map(|&child| (shard, child)));
        }
        let is_narrow = self.select(width);
        let firsts = Vec::from_iter(before.iter().scan(0, |next, tier| {
            Some(std::mem::replace(next, *next + tier.nodes.len() as u32))
        }));
        let row = inputs.readers.len();
        tier.nodes.clear();
        tier.indices.clear();
        self.links.clear();
        for (place, &number) in self.keys.iter().enumerate() {
            if let Some(&later) = self.keys.get(place + LOOKAHEAD) {
                let (shard, child) = &self.candidates[later as usize];
                before[*shard as usize].prefetch(child.link.parent as usize, row);
            }
            let (shard, child) = &self.candidates[number as usize];
            tier.adopt(inputs, &before[*shard as usize], child);
            self.links.push(Link::new(
                firsts[*shard as usize] + child.link.parent,
                child.link.slide,
            ));
        }
        is_narrow
    }

    /// Leaves in `keys` the numbers of the best candidates that are new.
    #[inline(always)]
    fn select(&mut self, width: usize) -> bool {
        let scores = self.candidates.iter().map(|it| it.1.score);
        let least = scores.min().unwrap_or(0);
        let key = |(number, (_, child)): (u64, &(u32, Candidate))| {
            ((child.score - least) as u64).min(u64::MAX >> NUMBER_BITS) << NUMBER_BITS | number
        };
        self.keys.clear();
        self.keys.extend((0..).zip(&self.candidates).map(key));
        let (mut kept, mut tried, mask) = (0, 0, self.recent.len() - 1);
        while kept < width - width / 16 && tried < self.keys.len() {
            let end = self.keys.len().min(tried + width - kept);
            if end < self.keys.len() {
                self.keys[tried..].select_nth_unstable(end - tried);
            }
            // In the order of their parents, which are then read from memory in order.
            self.keys[tried..end]
                .iter_mut()
                .for_each(|key| *key &= (1 << NUMBER_BITS) - 1);
            self.keys[tried..end].sort_unstable();
            for place in tried..end {
                if let Some(&later) = self.keys[..end].get(place + 2 * LOOKAHEAD) {
                    prefetch(
                        &self.recent,
                        self.candidates[later as usize].1.hash as usize & mask,
                    );
                }
                let number = self.keys[place];
                let hash = self.candidates[number as usize].1.hash;
                self.keys[kept] = number;
                kept += usize::from(
                    std::mem::replace(&mut self.recent[hash as usize & mask], hash) != hash,
                );
            }
            tried = end;
        }
        let is_narrow = tried < self.keys.len();
        self.keys.truncate(kept);
        is_narrow
    }
}

impl Tier {
    #[inline(always)]
    fn prefetch(&self, node: usize, row: usize) {
        prefetch(&self.nodes, node);
        prefetch(&self.nodes, node + 1);
        (0..=row)
            .step_by(4)
            .for_each(|it| prefetch(&self.indices, node * row + it));
    }

    #[inline(always)]
    fn adopt(&mut self, inputs: &BeamInputs<'_>, parents: &Self, child: &Candidate) {
        let parent = child.link.parent as usize;
        let row = inputs.readers.len();
        let first = self.indices.len();
        let step = inputs.space.priced(child.link.slide);
        let before = &parents.indices[parent * row..][..row];
        self.indices.extend_from_slice(before);
        self.nodes.push(parents.nodes[parent]);
        let last = self.nodes.len() - 1;
        let node = &mut self.nodes[last];
        (node.cost, node.last) = (node.cost + step.cost(), step.slide());
        (node.hash, node.score) = (child.hash, child.score);
        if inputs.has_pushes {
            node.sums = child.entries.map(|(_, sum)| sum);
            return node.board.make(step);
        }
        for ((view, sum), (order, depth)) in
            inputs.views.iter().zip(&mut node.sums).zip(child.entries)
        {
            let number = view.owners[step.piece()];
            let Some(reader) = inputs.readers.get(number) else {
                *sum = sum.wrapping_add(view.rest.rise(step) as u32);
                continue;
            };
            let occupied = reader.occupied_after(before[number], step);
            *sum = sum.wrapping_add(
                depth
                    .wrapping_sub(before[number].depth)
                    .wrapping_mul(reader.scale),
            );
            self.indices[first + number] = PatternIndex {
                occupied,
                order,
                depth,
            };
        }
        node.board.put(step.to(), step.piece());
        node.board.put(step.from(), Piece::BLANK);
    }

    /// Sorts the children of all its nodes among `shards`.
    #[inline(always)]
    pub fn expand(&mut self, inputs: &BeamInputs<'_>, shards: usize) -> Result<()> {
        self.children.resize(shards, Vec::new());
        self.children.iter_mut().for_each(Vec::clear);
        (self.arrival, self.nearest, self.generated) = (None, None, 0);
        let (mut moves, mut probes, row) = (Vec::new(), Vec::new(), inputs.readers.len());
        for first in (0..self.nodes.len()).step_by(PARENTS_AT_ONCE) {
            for (parent, node) in (first..).zip(&self.nodes[first..]).take(PARENTS_AT_ONCE) {
                inputs.space.each_move::<Error>(
                    &node.board,
                    inputs.space.priced(node.last),
                    #[inline(always)]
                    |step| {
                        for view in &inputs.views {
                            prefetch(
                                &self.indices,
                                parent * row + view.owners[step.piece()].min(row),
                            );
                        }
                        moves.push((parent, step));
                        Ok(())
                    },
                )?;
            }
            probes.clear();
            for &(parent, step) in &moves {
                for view in &inputs.views {
                    let (number, board) = (view.owners[step.piece()], &self.nodes[parent].board);
                    let probe = match inputs.readers.get(number) {
                        Some(reader) => {
                            reader.shift(self.indices[parent * row + number], step, |cell| {
                                board.at(cell)
                            })
                        }
                        None => Probe::default(),
                    };
                    probes.push((number, probe));
                }
            }
            for (number, probe) in &mut probes {
                if let Some(reader) = inputs.readers.get(*number) {
                    reader.locate(probe);
                }
            }
            self.generated += moves.len() as u64;
            for ((parent, step), probes) in moves.drain(..).zip(probes.as_chunks().0) {
                self.judge(inputs, parent, step, probes)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn judge(
        &mut self,
        inputs: &BeamInputs<'_>,
        parent: usize,
        step: Move,
        probes: &[(usize, Probe); VIEWS],
    ) -> Result<()> {
        let (node, mut entries, mut estimate, mut rise) =
            (&self.nodes[parent], [(0, 0); VIEWS], 0, 0);
        let mut pushed = None;
        if inputs.has_pushes {
            let (sum, hash, score) = inputs.after_push(node, step);
            (entries, estimate, pushed) = ([(0, sum); VIEWS], sum, Some((hash, score)));
        }
        for (view, &(number, mut probe)) in probes.iter().enumerate().filter(|_| pushed.is_none()) {
            let own = match inputs.readers.get(number) {
                Some(reader) => reader.read(&mut probe)?,
                None => inputs.views[view].rest.rise(step),
            };
            entries[view] = (probe.index.order, probe.index.depth);
            estimate = estimate.max(node.sums[view].wrapping_add(own as u32));
            rise += own;
        }
        let cost = node.cost + step.cost();
        let link = Link::new(parent as u32, step.slide());
        if cost + Cost::new(pushed.map_or(estimate, |_| 0).into()) >= inputs.ceiling {
            return Ok(());
        }
        if estimate == 0 && inputs.space.is_goal(&node.board.after(step)) {
            if self.arrival.is_none_or(|(known, _)| cost < known) {
                self.arrival = Some((cost, link));
            }
            return Ok(());
        }
        if self.nearest.is_none_or(|(least, _)| estimate < least) {
            self.nearest = Some((estimate, link));
        }
        let (hash, score) = pushed.unwrap_or_else(
            #[inline(always)]
            || {
                (
                    inputs.ranking.hash_after(node.hash, step),
                    node.score + inputs.ranking.change(&node.board, step, rise),
                )
            },
        );
        let shard = ((hash >> 32) * self.children.len() as u64) >> 32;
        self.children[shard as usize].push(Candidate {
            hash,
            score,
            entries,
            link,
        });
        Ok(())
    }
}
