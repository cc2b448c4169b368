//! Additive pattern databases: the greatest, over some partitions and their reflections, of the
//! sum of their patterns' costs.

use super::manhattan::Manhattan;
use crate::error::Result;
use crate::plan::MAX_PARTITIONS;
use crate::puzzle::{Goal, Move, PieceMap, Position};
use crate::search::state::State;
use crate::tables::{PatternDatabase, PatternIndex};
use itertools::Itertools;

/// One for each partition.
pub(crate) type Sums = [u32; MAX_PARTITIONS];

pub(crate) fn greatest(sums: Sums) -> u32 {
    sums.into_iter().fold(0, u32::max)
}

#[derive(Default)]
pub(crate) struct Additive {
    /// Those of all the partitions, side by side.
    pub patterns: Vec<PatternDatabase>,
    pub partitions: Vec<Summands>,
}

/// What one partition adds up.
#[derive(derive_more::Constructor)]
pub(crate) struct Summands {
    pub patterns: std::ops::Range<usize>,
    /// The number of each piece's pattern; past them all, if it is in none.
    pub owners: PieceMap<u16>,
    /// For the pieces that are in no pattern.
    pub rest: Manhattan,
}

impl Additive {
    pub fn new(goal: &Goal, partitions: Vec<Vec<PatternDatabase>>) -> Self {
        let mut all = Self::default();
        for partition in partitions {
            let patterns = all.patterns.len()..all.patterns.len() + partition.len();
            all.patterns.extend(partition);
            let mut owners = PieceMap::filled(u16::MAX);
            for (number, piece) in patterns
                .clone()
                .cartesian_product(goal.puzzle().pieces().collect_vec())
            {
                if all.patterns[number].frame.follows(piece) {
                    owners[piece] = number as u16;
                }
            }
            let kinds = goal.inventory().kinds().iter();
            let rest = Manhattan::new(goal, kinds.filter(|&it| owners[it] == u16::MAX).collect());
            all.partitions.push(Summands::new(patterns, owners, rest));
        }
        all
    }

    /// Each partition's sum and each pattern's index, unless one shows that there is no route.
    pub fn start(&self, position: &Position) -> Result<Option<(Sums, Vec<PatternIndex>)>> {
        let indices = self.patterns.iter().map(|pattern| pattern.index(position));
        let Some(indices) = indices.collect::<Result<Option<Vec<_>>>>()? else {
            return Ok(None);
        };
        let mut sums = Sums::default();
        for (sum, partition) in sums.iter_mut().zip(&self.partitions) {
            let Some(rest) = partition.rest.total(position) else {
                return Ok(None);
            };
            let add =
                |sum, number: usize| self.patterns[number].exchange(sum, 0, indices[number].depth);
            *sum = partition.patterns.clone().fold(rest, add);
        }
        Ok(Some((sums, indices)))
    }

    /// The sums once `step` is made from `state`, for a search that keeps no indices. Only one
    /// pattern of each partition can change.
    pub fn after<S: State>(&self, mut sums: Sums, state: &S, step: Move) -> Result<Sums> {
        for (sum, partition) in sums.iter_mut().zip(&self.partitions) {
            let number = usize::from(partition.owners[step.piece()]);
            let Some(pattern) = self.patterns.get(number) else {
                *sum = partition.rest.after_move(*sum, step);
                continue;
            };
            let PatternDatabase { section, frame } = pattern;
            let placement = frame.place(|cell| state.at(cell));
            let before = section.relative_depth(&placement)?;
            let before = before.ok_or_else(|| section.inconsistent())?;
            let moved = placement.after(frame.table_cell(step.from()), frame.table_cell(step.to()));
            *sum = pattern.exchange(*sum, before, section.beside(before, &moved)?);
        }
        Ok(sums)
    }
}
