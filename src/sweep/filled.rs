//! Tables that have been swept, and their entries as a file holds them.

use std::ops::Range;

use super::bitmap::{FillerCodes, Planes, sweep_bitmaps, sweep_with_filler};
use super::blocks::{Depth, sweep_blocks};
use super::environment::Environment;
use super::forecast::{filler_to_set_apart, suits_bitmaps};
use super::queue::sweep_queues;
use super::summary::Summary;
use crate::error::Result;
use crate::index::{BlockIndex, Encoding, Layouts, Spec};
use crate::runtime::{Zeroed, map_together};

/// The finished entries of one or more tables, or one rank's share of them, not yet encoded.
pub(crate) struct Filled {
    pub encoding: Encoding,
    pub summary: Summary,
    /// How many entries each table has.
    pub sizes: Vec<u64>,
    entries: Depths,
}

enum Depths {
    Planes(Planes),
    Codes(Box<FillerCodes>),
    Distances(Zeroed<u32>),
    Short(Zeroed<u16>),
}

impl Filled {
    /// `compact` applies to a lone table with equal costs, and checkpoints to any lone table.
    /// Several ranks may call it only for what [`can_be_shared`](super::can_be_shared).
    pub fn sweep(
        specs: &[Spec],
        compact: bool,
        layouts: &Layouts,
        environment: Environment<'_>,
    ) -> Result<Self> {
        let tables = specs.iter().map(|spec| Ok((spec, layouts.of(spec)?)));
        let tables: Vec<_> = tables.collect::<Result<_>>()?;
        let sizes: Vec<u64> = tables.iter().map(|(_, layout)| layout.entries()).collect();
        let compact = match specs {
            [spec] if compact => spec.compact_encoding(),
            _ => None,
        };
        let filler = specs.first().and_then(filler_to_set_apart);
        let (entries, summary) = match (&tables[..], filler) {
            ([(spec, layout)], Some(filler)) => {
                let (codes, summary) =
                    sweep_with_filler(spec, layout, filler, compact, environment)?;
                (Depths::Codes(codes.into()), summary)
            }
            ([(spec, layout)], None) if suits_bitmaps(spec) => {
                let (planes, summary) = sweep_bitmaps(spec, layout, compact, environment)?;
                (Depths::Planes(planes), summary)
            }
            _ => {
                let mut distances = Zeroed::new(sizes.iter().sum::<u64>() as usize)?;
                let mut rest = &mut distances[..];
                let parts = sizes
                    .iter()
                    .filter_map(|&size| rest.split_off_mut(..size as usize));
                let environment = Environment {
                    checkpoints: environment.checkpoints.filter(|_| specs.len() == 1),
                    ..environment
                };
                let summaries = map_together(
                    environment.context,
                    tables.iter().zip(parts),
                    |(table, part)| sweep_queues(table.0, &table.1, part, environment),
                );
                let summary = Summary::merged(summaries?);
                (Depths::Distances(distances), summary)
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

    pub fn sweep_blocks(index: &dyn BlockIndex, environment: Environment<'_>) -> Result<Self> {
        let len = usize::try_from(index.entries()).unwrap_or(usize::MAX);
        let (summary, entries) = if index.spec().max_cost() == 1 {
            let mut depths = Zeroed::new(len)?;
            (
                sweep_blocks(index, &mut depths, environment)?,
                Depths::Short(depths),
            )
        } else {
            let mut depths = Zeroed::new(len)?;
            (
                sweep_blocks(index, &mut depths, environment)?,
                Depths::Distances(depths),
            )
        };
        Ok(Self {
            encoding: Encoding::direct(summary.max().into()),
            summary,
            sizes: vec![index.entries()],
            entries,
        })
    }

    pub fn len(&self) -> u64 {
        self.sizes.iter().sum()
    }

    /// The entries that this rank holds.
    pub fn spans(&self) -> Vec<Range<u64>> {
        match &self.entries {
            Depths::Planes(planes) => planes.spans(),
            Depths::Codes(codes) => std::iter::once(codes.span.clone()).collect(),
            Depths::Distances(_) | Depths::Short(_) => std::iter::once(0..self.len()).collect(),
        }
    }

    /// Encodes the bytes from `offset`, a multiple of 8, with zeros for the entries outside `span`.
    pub fn encode(&self, span: &Range<u64>, offset: u64, out: &mut [u64]) {
        let bits = u64::from(self.encoding.bits());
        let first = offset * 8 / bits;
        let range = first.max(span.start)..(first + out.len() as u64 * 64 / bits).min(span.end);
        out.fill(0);
        match &self.entries {
            _ if range.is_empty() => {}
            Depths::Planes(planes) => planes.encode(first, range, self.encoding, out),
            Depths::Codes(codes) => codes.encode(first, range, self.encoding, out),
            Depths::Distances(all) => {
                self.pack(&all[range.start as usize..range.end as usize], out)
            }
            Depths::Short(all) => self.pack(&all[range.start as usize..range.end as usize], out),
        }
    }

    fn pack<D: Depth>(&self, depths: &[D], out: &mut [u64]) {
        let bits = self.encoding.bits();
        let code = |depth: D| match depth == !D::zeroed() {
            true => self.encoding.all_ones(),
            false => self.encoding.code(depth.into()),
        };
        for (word, depths) in out.iter_mut().zip(depths.chunks(64 / bits as usize)) {
            *word = depths
                .iter()
                .rfold(0_u64, |word, &depth| word << bits | u64::from(code(depth)))
                .to_le();
        }
    }
}
