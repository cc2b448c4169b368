//! Shapes of zero-aware patterns: one for each region of free cells that the blank can be in.

use super::{ShapeId, shapes};
use crate::kernels::prefetch;
use crate::puzzle::{Cell, Graph, binomial};

/// For each set of occupied cells by rank, its first shape and each free cell's region.
pub(crate) struct Zones {
    /// Both in one record, so that a search pays for one cache miss.
    records: Vec<u8>,
    stride: usize,
    count: u64,
}

const FIRST_SHAPE_BYTES: usize = 4;

impl Zones {
    pub fn new(graph: &Graph, pieces: usize) -> Self {
        let stride = Self::record_bytes(graph);
        let mut records = vec![0; binomial(graph.len(), pieces) as usize * stride];
        let mut count = 0_u64;
        for (record, occupied) in records
            .chunks_exact_mut(stride)
            .zip(shapes::subsets(graph.len(), pieces))
        {
            let (first, regions) = record.split_at_mut(FIRST_SHAPE_BYTES);
            first.copy_from_slice(&(count as u32).to_le_bytes());
            for (number, region) in graph.regions(graph.cells() - occupied).enumerate() {
                if number > 0 {
                    region
                        .into_iter()
                        .for_each(|cell| regions[cell.index()] = number as u8);
                }
                count += 1;
            }
        }
        Self {
            records,
            stride,
            count,
        }
    }

    pub fn record_bytes(graph: &Graph) -> usize {
        (FIRST_SHAPE_BYTES + graph.len()).next_multiple_of(4)
    }

    /// The mean number of regions, from an evenly spread sample of the sets.
    pub fn average(graph: &Graph, pieces: usize) -> f64 {
        let sets = binomial(graph.len(), pieces);
        let samples = sets.min(1009);
        let regions = |sample: u64| {
            let rank = u128::from(sample) * u128::from(sets) / u128::from(samples);
            graph
                .regions(graph.cells() - shapes::unrank(rank as u64, graph.len(), pieces))
                .count()
        };
        (0..samples).map(regions).sum::<usize>() as f64 / samples as f64
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    #[inline(always)]
    fn first_shape(&self, set_rank: u32) -> u32 {
        let at = set_rank as usize * self.stride;
        bytemuck::pod_read_unaligned::<u32>(&self.records[at..at + FIRST_SHAPE_BYTES]).to_le()
    }

    #[inline(always)]
    pub fn shape(&self, set_rank: u32, blank: Cell) -> ShapeId {
        let region =
            self.records[set_rank as usize * self.stride + FIRST_SHAPE_BYTES + blank.index()];
        ShapeId(self.first_shape(set_rank) + u32::from(region))
    }

    #[inline(always)]
    pub fn prefetch(&self, set_rank: u32, blank: Cell) {
        prefetch(&self.records, set_rank as usize * self.stride);
        prefetch(
            &self.records,
            set_rank as usize * self.stride + FIRST_SHAPE_BYTES + blank.index(),
        );
    }
}
