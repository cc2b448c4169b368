//! The pattern heuristic, carried from node to node: a row of indices and sums for each.

use std::sync::Arc;

use super::additive::{Additive, Start};
use super::estimator::{Estimator, Known};
use super::numbers::Numbers;
use crate::error::Result;
use crate::puzzle::{Cell, Cost, Move, Piece, Position};
use crate::runtime::{Cpu, run_on};
use crate::search::state::State;
use crate::tables::{PatternIndex, Probe};

#[derive(Clone)]
pub(crate) struct Rows {
    additive: Arc<Additive>,
    indices: Vec<PatternIndex>,
    sums: Vec<u64>,
    /// Each with its row and its pattern.
    probes: Vec<(usize, usize, Probe)>,
    cpu: Cpu,
}

impl Rows {
    pub fn new(additive: &Arc<Additive>) -> Self {
        Self {
            additive: additive.clone(),
            indices: Vec::new(),
            sums: Vec::new(),
            probes: Vec::new(),
            cpu: Cpu::detect(),
        }
    }

    #[inline(always)]
    fn indices(&self, row: usize) -> &[PatternIndex] {
        let width = self.additive.patterns.len();
        &self.indices[row * width..][..width]
    }

    /// One for each partition.
    #[inline(always)]
    pub fn sums(&self, row: usize) -> &[u64] {
        let width = self.additive.partitions.len();
        &self.sums[row * width..][..width]
    }

    #[inline(always)]
    pub fn estimate(&self, row: usize) -> Cost {
        Cost::new(self.sums(row).iter().copied().fold(0, u64::max))
    }

    pub fn bytes_a_row(&self) -> usize {
        self.additive.patterns.len() * size_of::<PatternIndex>()
            + self.additive.partitions.len() * size_of::<u64>()
    }

    pub fn clear(&mut self) {
        self.indices.clear();
        self.sums.clear();
    }

    #[inline(always)]
    pub fn push_copy(&mut self, source: &Self, row: usize) {
        self.indices.extend_from_slice(source.indices(row));
        self.sums.extend_from_slice(source.sums(row));
    }

    pub fn push(&mut self, (sums, indices): Start) {
        self.indices.extend(indices);
        self.sums.extend(sums);
    }

    /// Becomes a row for each of `moves`, made from a row of `parents` whose board `piece_at` shows.
    /// Their lookups overlap, so some dozens at once are several times faster than one.
    pub fn become_children(
        &mut self,
        parents: &Self,
        moves: &[(usize, Move)],
        piece_at: impl Fn(usize, Cell) -> Piece,
    ) -> Result<()> {
        let additive = &*parents.additive;
        let (patterns, partitions) = (additive.patterns.len(), additive.partitions.len());
        let readers = Vec::from_iter(additive.patterns.iter().map(|it| it.database.reader()));
        self.clear();
        self.probes.clear();
        if let Some(whole) = &additive.whole {
            let distance = |&(parent, step): &(usize, Move)| {
                whole.after(parents.sums[parent], step, |cell| piece_at(parent, cell))
            };
            self.sums = moves.iter().map(distance).collect::<Result<_>>()?;
            return Ok(());
        }
        run_on!(self.cpu, {
            for (row, &(parent, step)) in moves.iter().enumerate() {
                for &number in &additive.affected_by(step.piece()).patterns {
                    let probe =
                        readers[number].shift(parents.indices(parent)[number], step, |cell| {
                            piece_at(parent, cell)
                        });
                    self.probes.push((row, number, probe));
                }
            }
            for (_, number, probe) in &mut self.probes {
                readers[*number].locate(probe);
            }
            for (row, &(parent, step)) in moves.iter().enumerate() {
                self.push_copy(parents, parent);
                add_loose(additive, step, &mut self.sums[row * partitions..]);
            }
            for (row, number, probe) in &mut self.probes {
                let rise = readers[*number].read(probe)?;
                self.indices[*row * patterns + *number] = probe.index;
                add(
                    rise,
                    additive.patterns[*number].partitions,
                    &mut self.sums[*row * partitions..],
                );
            }
            Ok(())
        },)
    }
}

#[inline(always)]
fn add(rise: i64, partitions: Numbers, sums: &mut [u64]) {
    partitions
        .iter()
        .for_each(|it| sums[it] = sums[it].wrapping_add_signed(rise));
}

#[inline(always)]
fn add_loose(additive: &Additive, step: Move, sums: &mut [u64]) {
    for number in additive.affected_by(step.piece()).loose.iter() {
        add(
            additive.partitions[number].rest.rise(step),
            Numbers::of(number),
            sums,
        );
    }
}

impl Estimator for Rows {
    fn start(&mut self, position: &Position) -> Result<Option<Cost>> {
        let Some(first) = self.additive.start(position, usize::MAX)? else {
            return Ok(None);
        };
        (self.sums, self.indices) = first;
        Ok(Some(self.estimate(0)))
    }

    #[inline]
    fn peek<S: State>(&self, parent: Known<'_, S>, step: Move) -> Result<Cost> {
        let (indices, sums) = (self.indices(parent.number), self.sums(parent.number));
        let (additive, mut estimate) = (&*self.additive, 0);
        if let Some(whole) = &additive.whole {
            return whole
                .after(sums[0], step, |cell| parent.state.at(cell))
                .map(Cost::new);
        }
        let affected = additive.affected_by(step.piece());
        run_on!(self.cpu, {
            for &number in &affected.patterns {
                let pattern = &additive.patterns[number];
                let (_, rise) = pattern.after(indices[number], step, parent.state)?;
                let own = pattern.partitions.iter().map(|it| sums[it]);
                let greatest = own.fold(0, u64::max);
                estimate = greatest.wrapping_add_signed(rise).max(estimate);
            }
            for number in affected.loose.iter() {
                let rise = additive.partitions[number].rest.rise(step);
                estimate = sums[number].wrapping_add_signed(rise).max(estimate);
            }
            Ok(Cost::new(estimate))
        },)
    }

    /// Forgets the nodes numbered above `child`.
    #[inline]
    fn enter<S: State>(&mut self, parent: Known<'_, S>, step: Move, child: usize) -> Result<Cost> {
        let additive = &*self.additive;
        let (patterns, partitions) = (additive.patterns.len(), additive.partitions.len());
        self.indices.truncate(child * patterns);
        self.sums.truncate(child * partitions);
        self.indices
            .extend_from_within(parent.number * patterns..(parent.number + 1) * patterns);
        self.sums
            .extend_from_within(parent.number * partitions..(parent.number + 1) * partitions);
        let indices = &mut self.indices[child * patterns..];
        let sums = &mut self.sums[child * partitions..];
        if let Some(whole) = &additive.whole {
            sums[0] = whole.after(sums[0], step, |cell| parent.state.at(cell))?;
        }
        run_on!(self.cpu, {
            for &number in &additive.affected_by(step.piece()).patterns {
                let pattern = &additive.patterns[number];
                let (index, rise) = pattern.after(indices[number], step, parent.state)?;
                indices[number] = index;
                add(rise, pattern.partitions, sums);
            }
            add_loose(additive, step, sums);
            Ok(Cost::new(sums.iter().copied().fold(0, u64::max)))
        },)
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.indices[..]) + size_of_val(&self.sums[..])
    }
}
