//! Tables that have been swept, and their entries as a file holds them.

use super::bitmap::{FillerCodes, Planes, sweep_bitmaps, sweep_with_filler};
use super::forecast::{filler_to_set_apart, suits_bitmaps};
use super::queue::{UNREACHED, sweep_queues};
use super::summary::Summary;
use crate::error::Result;
use crate::index::{Encoding, Layouts, Spec};
use crate::runtime::{Context, Zeroed, map_together};

/// The finished entries of one or more tables, not yet encoded.
pub(crate) struct Filled {
    pub encoding: Encoding,
    pub summary: Summary,
    /// How many entries each table has.
    pub sizes: Vec<u64>,
    entries: Depths,
}

enum Depths {
    Planes(Planes),
    Codes(FillerCodes),
    Distances(Zeroed<u32>),
}

impl Filled {
    /// `compact` applies to a lone table with equal costs.
    pub fn sweep(
        specs: &[Spec],
        compact: bool,
        layouts: &Layouts,
        context: &Context,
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
                let (codes, summary) = sweep_with_filler(spec, layout, filler, compact, context)?;
                (Depths::Codes(codes), summary)
            }
            ([(spec, layout)], None) if suits_bitmaps(spec) => {
                let (planes, summary) = sweep_bitmaps(spec, layout, compact, context)?;
                (Depths::Planes(planes), summary)
            }
            _ => {
                let mut distances = Zeroed::new(sizes.iter().sum::<u64>() as usize)?;
                let mut rest = &mut distances[..];
                let parts = sizes
                    .iter()
                    .filter_map(|&size| rest.split_off_mut(..size as usize));
                let summaries = map_together(context, tables.iter().zip(parts), |(table, part)| {
                    sweep_queues(table.0, &table.1, part, context)
                });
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
            Depths::Planes(planes) => planes.encode(range, self.encoding, out),
            Depths::Codes(codes) => codes.encode(range, self.encoding, out),
            Depths::Distances(all) => {
                let distances = &all[range.start as usize..range.end as usize];
                for (word, distances) in out.iter_mut().zip(distances.chunks(64 / bits as usize)) {
                    let code = |distance: u32| match distance {
                        UNREACHED => self.encoding.all_ones(),
                        _ => self.encoding.code(distance),
                    };
                    let append =
                        |word: u64, &distance: &u32| word << bits | u64::from(code(distance));
                    *word = distances.iter().rfold(0, append).to_le();
                }
            }
        }
    }
}
