//! Shapes of zero-aware patterns: one for each region of free cells that the blank can be in.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::rank::ShapeId;
use super::shapes;
use crate::error::Result;
use crate::puzzle::{Cell, CellSet, Graph, MAX_CELLS, binomial};
use crate::runtime::{Zeroed, prefetch};

/// For each set of occupied cells by rank, its first shape and each free cell's region.
pub(crate) struct Zones {
    /// The first shape, and the number of a map.
    records: Zeroed<[u32; 2]>,
    /// Each cell's region. Most sets leave one region or cut off a corner, so a few maps serve nearly
    /// all, and stay in the cache.
    maps: Vec<[u8; MAX_CELLS]>,
    count: u64,
    small: OnceLock<Option<SmallZones>>,
}

impl Zones {
    /// What each set takes, with its share of the maps.
    pub const BYTES_A_SET: f64 = 10.0;

    pub fn new(graph: &Graph, pieces: usize) -> Result<Self> {
        let mut records = Zeroed::new(binomial(graph.len(), pieces) as usize)?;
        let (mut maps, mut numbers) = (vec![[0; MAX_CELLS]], FxHashMap::default());
        let (mut count, mut regions) = (0_u64, Vec::new());
        for (record, occupied) in records.iter_mut().zip(shapes::subsets(graph.len(), pieces)) {
            regions.clear();
            regions.extend(graph.regions(graph.cells() - occupied));
            let number = (regions.len() > 1).then(|| {
                *numbers.entry(map_of(&regions)).or_insert_with_key(|map| {
                    maps.push(*map);
                    maps.len() as u32 - 1
                })
            });
            *record = [count as u32, number.unwrap_or(0)];
            count += regions.len() as u64;
        }
        Ok(Self {
            records,
            maps,
            count,
            small: OnceLock::new(),
        })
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

    /// None unless the graph is small enough.
    pub fn small(&self, graph: &Graph, pieces: usize) -> Option<&SmallZones> {
        let make = || {
            let is_small = graph.len() <= 16 && self.count <= 1 << 16;
            (is_small && self.maps.as_flattened().iter().all(|&it| it < 8)).then_some(())?;
            let packed = |map: &[u8; MAX_CELLS]| {
                map[..16]
                    .iter()
                    .rfold(0, |all, &it| all << 3 | u64::from(it))
            };
            let maps = Vec::from_iter(self.maps.iter().map(packed));
            let mut records = bytemuck::zeroed_box::<[u64; 1 << 16]>();
            for (&[first, map], set) in self
                .records
                .iter()
                .zip(shapes::subsets(graph.len(), pieces))
            {
                records[set.0 as usize] = u64::from(first) << 48 | maps[map as usize];
            }
            Some(SmallZones(records))
        };
        self.small.get_or_init(make).as_ref()
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    #[inline(always)]
    pub fn finder(&self) -> ZoneFinder<'_> {
        ZoneFinder {
            records: &self.records,
            maps: &self.maps,
        }
    }
}

/// The occupied cells count as the largest region, so that sets which cut off the same cells agree.
fn map_of(regions: &[CellSet]) -> [u8; MAX_CELLS] {
    let largest = (0..regions.len())
        .max_by_key(|&it| regions[it].len())
        .unwrap_or(0);
    let mut map = [largest as u8; MAX_CELLS];
    for (number, &region) in regions.iter().enumerate().filter(|it| it.0 != largest) {
        region
            .into_iter()
            .for_each(|cell| map[cell.index()] = number as u8);
    }
    map
}

/// [`Zones`] as an inner loop reads them.
#[derive(Clone, Copy)]
pub(crate) struct ZoneFinder<'a> {
    records: &'a [[u32; 2]],
    maps: &'a [[u8; MAX_CELLS]],
}

impl ZoneFinder<'_> {
    #[inline(always)]
    pub fn prefetch(self, set_rank: u32) {
        prefetch(self.records, set_rank as usize);
    }

    #[inline(always)]
    pub fn shape(self, set_rank: u32, blank: Cell) -> ShapeId {
        let [first, map] = self.records[set_rank as usize];
        ShapeId(first + u32::from(self.maps[map as usize][blank.index()]))
    }
}

/// For each set of up to 16 cells, its first shape above 3 bits for each cell's region.
pub(crate) struct SmallZones(Box<[u64; 1 << 16]>);

impl SmallZones {
    #[inline(always)]
    pub fn prefetch(&self, occupied: u16) {
        prefetch(&self.0[..], occupied.into());
    }

    #[inline(always)]
    pub fn shape(&self, occupied: u16, blank: u8) -> ShapeId {
        let record = self.0[usize::from(occupied)];
        ShapeId(((record >> 48) + (record.wrapping_shr(3 * u32::from(blank)) & 7)) as u32)
    }
}
