//! Shapes of zero-aware patterns: one for each region of free cells that the blank can be in.

use super::rank::ShapeId;
use super::shapes;
use crate::error::Result;
use crate::puzzle::{Cell, Graph, MAX_CELLS, binomial};
use crate::runtime::{Zeroed, prefetch};

/// For each set of occupied cells by rank, its first shape and each free cell's region.
pub(crate) struct Zones {
    /// Both in one record, so that a search pays for one cache miss.
    records: Zeroed<u8>,
    stride: usize,
    count: u64,
}

const FIRST_SHAPE_BYTES: usize = 4;

impl Zones {
    pub fn new(graph: &Graph, pieces: usize) -> Result<Self> {
        let stride = Self::record_bytes(graph);
        let mut records = Zeroed::<u8>::new(binomial(graph.len(), pieces) as usize * stride)?;
        let mut count = 0_u64;
        let sets = shapes::subsets(graph.len(), pieces);
        for (record, occupied) in records.chunks_exact_mut(stride).zip(sets) {
            let (first, regions) = record.split_at_mut(FIRST_SHAPE_BYTES);
            first.copy_from_slice(&(count as u32).to_le_bytes());
            for (number, region) in graph.regions(graph.cells() - occupied).enumerate() {
                if number > 0 {
                    for cell in region {
                        regions[cell.index()] = number as u8;
                    }
                }
                count += 1;
            }
        }
        Ok(Self {
            records,
            stride,
            count,
        })
    }

    pub fn record_bytes(graph: &Graph) -> usize {
        // A power of two never straddles a cache line that it could fit in.
        (FIRST_SHAPE_BYTES + graph.len())
            .next_power_of_two()
            .min(FIRST_SHAPE_BYTES + MAX_CELLS)
    }

    /// The mean number of regions, from an evenly spread sample of the sets.
    pub fn average(graph: &Graph, pieces: usize) -> f64 {
        let sets = binomial(graph.len(), pieces);
        let samples = sets.min(1009);
        let regions = |sample: u64| {
            let rank = u128::from(sample) * u128::from(sets) / u128::from(samples);
            let occupied = shapes::unrank(rank as u64, graph.len(), pieces);
            graph.regions(graph.cells() - occupied).count()
        };
        (0..samples).map(regions).sum::<usize>() as f64 / samples as f64
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The record of the set with this rank, which starts on its way into the cache.
    #[inline(always)]
    pub fn record(&self, set_rank: u32) -> Record<'_> {
        let record = &self.records[set_rank as usize * self.stride..];
        prefetch(record, 0);
        Record(record)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Record<'a>(&'a [u8]);

impl Record<'_> {
    #[inline(always)]
    pub fn shape(self, blank: Cell) -> ShapeId {
        let region = self.0[FIRST_SHAPE_BYTES + blank.index()];
        let first: u32 = bytemuck::pod_read_unaligned(&self.0[..FIRST_SHAPE_BYTES]);
        ShapeId(u32::from_le(first) + u32::from(region))
    }
}
