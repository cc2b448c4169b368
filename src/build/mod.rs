//! Filling tables: the size plan, the choice of patterns, and the sweeps.

mod bitmap_sweep;
mod block_map;
mod blocks;
mod lane_sweep;
mod level;
mod order_maps;
mod partition;
mod plan;
mod planes;
mod queue_sweep;
mod shape_graph;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use partition::{Allowance, Partition, choose_partitions};
pub(crate) use plan::Estimate;

use crate::error::Result;
use crate::index::{Encoding, Layouts, Spec};
use crate::kernels::Cpu;
use crate::monitor::Monitor;
use crate::zeroed::Zeroed;
use lane_sweep::{Job, LANES};
use planes::Planes;

/// What a sweep learns about its table as a whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// Each distance that occurs, ascending, with its number of entries.
    pub histogram: Vec<(u32, u64)>,
    /// The first entries at the greatest distance. A compact table could not find them again.
    pub hardest: Vec<u64>,
}

impl Summary {
    pub const MAX_HARDEST: usize = 1000;

    /// Several tables are summed up by their histogram alone.
    pub fn merged(mut summaries: Vec<Self>) -> Self {
        if summaries.len() == 1 {
            return summaries.remove(0);
        }
        let mut counts = BTreeMap::new();
        for (distance, count) in summaries.into_iter().flat_map(|summary| summary.histogram) {
            *counts.entry(distance).or_insert(0) += count;
        }
        Self {
            histogram: counts.into_iter().collect(),
            hardest: Vec::new(),
        }
    }

    pub fn max(&self) -> u32 {
        self.histogram.last().map_or(0, |&(distance, _)| distance)
    }
}

/// The finished entries of one or more tables, not yet encoded.
pub(crate) struct Filled {
    pub encoding: Encoding,
    pub summary: Summary,
    /// How many entries each table has.
    pub sizes: Vec<u64>,
    entries: Entries,
}

enum Entries {
    Planes(Planes),
    Distances(Zeroed<u32>),
}

/// Fills the tables in parallel: side by side in lanes where they suit, else each by its queues.
fn sweep_each(mut jobs: Vec<Job<'_>>, cpu: Cpu, monitor: &Monitor) -> Result<Summary> {
    jobs.sort_by_cached_key(Job::key);
    let groups: Vec<_> = jobs
        .chunk_by_mut(|a, b| a.key() == b.key())
        .flat_map(|alike| alike.chunks_mut(LANES))
        .collect();
    let summaries = groups.into_par_iter().with_max_len(1).map(|group| {
        monitor.check()?;
        if let Some(summary) = lane_sweep::sweep(group, cpu) {
            return Ok(summary);
        }
        let each = group
            .par_iter_mut()
            .map(|job| queue_sweep::sweep(job.spec, job.layout, job.distances, monitor));
        each.collect::<Result<_>>().map(Summary::merged)
    });
    summaries.collect::<Result<_>>().map(Summary::merged)
}

impl Filled {
    /// Sweeps `specs` on the current thread pool. `compact` applies to a lone table with equal costs.
    pub fn sweep(
        specs: &[Spec],
        compact: bool,
        layouts: &Layouts,
        cpu: Cpu,
        monitor: &Monitor,
    ) -> Result<Self> {
        let tables: Vec<_> = specs
            .iter()
            .map(|spec| Ok((spec, layouts.of(spec)?)))
            .collect::<Result<_>>()?;
        let sizes: Vec<u64> = tables.iter().map(|(_, layout)| layout.entries()).collect();
        let compact = match specs {
            [spec] if compact => spec.compact_encoding(),
            _ => None,
        };
        let (entries, summary) = match &tables[..] {
            [(spec, layout)] if plan::suits_bitmaps(spec) => {
                let (planes, summary) = bitmap_sweep::sweep(spec, layout, compact, cpu, monitor)?;
                (Entries::Planes(planes), summary)
            }
            _ => {
                let mut distances = Zeroed::new(sizes.iter().sum::<u64>() as usize)?;
                let mut rest = &mut distances[..];
                let jobs = tables.iter().filter_map(|(spec, layout)| {
                    Some(Job {
                        spec,
                        layout,
                        distances: rest.split_off_mut(..layout.entries() as usize)?,
                    })
                });
                let summary = sweep_each(jobs.collect(), cpu, monitor)?;
                (Entries::Distances(distances), summary)
            }
        };
        let encoding = compact.unwrap_or(Encoding::direct(summary.max().into()));
        Ok(Self {
            encoding,
            summary,
            sizes,
            entries,
        })
    }

    pub fn len(&self) -> u64 {
        self.sizes.iter().sum()
    }

    /// Encodes the entries that start at byte `offset`, a multiple of 8, and zeros after the last.
    pub fn encode(&self, offset: u64, out: &mut [u64]) {
        let bits = u64::from(self.encoding.bits());
        let first = (offset * 8 / bits).min(self.len());
        let range = first..(first + out.len() as u64 * 64 / bits).min(self.len());
        out.fill(0);
        match &self.entries {
            Entries::Planes(planes) => planes.encode(range, self.encoding, out),
            Entries::Distances(all) => {
                let distances = &all[range.start as usize..range.end as usize];
                for (word, distances) in out.iter_mut().zip(distances.chunks(64 / bits as usize)) {
                    let code = |distance: u32| match distance {
                        queue_sweep::UNREACHED => self.encoding.all_ones(),
                        _ => self.encoding.code(distance),
                    };
                    *word = distances
                        .iter()
                        .rev()
                        .fold(0, |word, &distance| {
                            word << bits | u64::from(code(distance))
                        })
                        .to_le();
                }
            }
        }
    }
}
