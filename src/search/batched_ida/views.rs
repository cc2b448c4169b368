//! A heuristic's partitions side by side, laid out for the node loop.

use crate::error::Result;
use crate::puzzle::{Goal, Move, PieceMap, Position};
use crate::runtime::Cpu;
use crate::search::heuristic::{Additive, Numbers, Pattern};
use crate::tables::PatternIndex;

/// The most partitions that a node has sums for: two vectors' worth.
pub(crate) const MAX_VIEWS: usize = 16;
/// The most patterns in those, so that a set of them is one word.
pub(crate) const MAX_PATTERNS: usize = 64;

pub(crate) type Sums = [u32; MAX_VIEWS];

/// The first partitions of a heuristic, as many as fit.
pub(crate) struct Views<'a> {
    pub additive: &'a Additive,
    pub patterns: &'a [Pattern],
    /// For each pattern, all ones in the lanes of the partitions that it is in.
    lanes: Vec<Sums>,
    pub pieces: PieceMap<PieceFacts>,
    /// For each byte of a set of partitions, the patterns in those.
    patterns_in: [[Numbers; 256]; MAX_VIEWS / 8],
    pub count: usize,
    pub cpu: Cpu,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct PieceFacts {
    pub cost: u32,
    pub patterns: Numbers,
    /// The partitions in which it is in no pattern.
    pub loose: Numbers,
}

pub(crate) struct Root {
    pub board: Position,
    pub sums: Sums,
    pub indices: Vec<PatternIndex>,
}

impl<'a> Views<'a> {
    pub fn new(additive: &'a Additive, most: usize) -> Self {
        let fits = |&count: &usize| additive.patterns_of_first(count) <= MAX_PATTERNS;
        let count = (1..=additive.partitions.len().min(most).min(MAX_VIEWS))
            .rfind(fits)
            .unwrap_or(1);
        let patterns = &additive.patterns[..additive.patterns_of_first(count)];
        let mut pieces = PieceMap::filled(PieceFacts::default());
        for piece in additive.goal.kinds().iter() {
            let affected = additive.affected_by(piece);
            pieces[piece] = PieceFacts {
                cost: additive.goal.puzzle().piece_cost(piece).get() as u32,
                patterns: affected
                    .patterns
                    .iter()
                    .copied()
                    .filter(|&it| it < patterns.len())
                    .collect(),
                loose: affected.loose & (0..count).collect(),
            };
        }
        let mut patterns_in = [[Numbers::default(); 256]; MAX_VIEWS / 8];
        for (view, partition) in additive.partitions[..count].iter().enumerate() {
            let own: Numbers = partition.patterns.iter().copied().collect();
            let sets = patterns_in[view / 8].iter_mut().enumerate();
            sets.filter(|(byte, _)| byte >> (view % 8) & 1 == 1)
                .for_each(|(_, set)| *set |= own);
        }
        let lanes =
            |views: Numbers| std::array::from_fn(|view| u32::MAX * u32::from(views.contains(view)));
        Self {
            additive,
            patterns,
            lanes: patterns
                .iter()
                .map(|it| lanes(it.partitions & (0..count).collect()))
                .collect(),
            pieces,
            patterns_in,
            count,
            cpu: Cpu::detect(),
        }
    }

    pub fn goal(&self) -> &'a Goal {
        &self.additive.goal
    }

    /// The first node of a search, unless the patterns show that there is no route.
    pub fn root(&self, board: &Position) -> Result<Option<Root>> {
        Ok(self
            .additive
            .start(board, self.count)?
            .map(|(sums, indices)| Root {
                board: *board,
                sums: std::array::from_fn(|view| sums.get(view).map_or(0, |&sum| sum as u32)),
                indices,
            }))
    }

    /// Takes in a pattern's new index, and what that adds to the partitions that it is in.
    #[inline(always)]
    pub fn apply<I>(
        &self,
        pattern: usize,
        (index, rise): (I, i32),
        indices: &mut [I],
        sums: &mut Sums,
    ) {
        indices[pattern] = index;
        let lanes = &self.lanes[pattern];
        for view in 0..MAX_VIEWS {
            sums[view] = sums[view].wrapping_add(lanes[view] & rise as u32);
        }
    }

    /// `sums` with what `step` adds where its piece is in no pattern.
    #[inline(never)]
    pub fn with_loose_move(&self, mut sums: Sums, step: Move) -> Sums {
        for view in self.pieces[step.piece()].loose.iter() {
            sums[view] =
                sums[view].wrapping_add(self.additive.partitions[view].rest.rise(step) as u32);
        }
        sums
    }

    /// The greatest of `sums`, and the patterns of the partitions that reach it.
    #[inline(always)]
    pub fn greatest(&self, sums: &Sums) -> (u32, Numbers) {
        let (estimate, views) = self.cpu.greatest(sums);
        let [low, high] = views.to_le_bytes().map(usize::from);
        (
            estimate,
            self.patterns_in[0][low] | self.patterns_in[1][high],
        )
    }
}
