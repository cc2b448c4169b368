//! The bitmap sweep for tables that are mostly one kind of piece.
//!
//! In the order, such a kind leaves thin blocks. In the shape, it leaves a full bitmap of the few
//! other pieces' orders, which its own moves carry whole. The file keeps its usual numbering.

use std::ops::Range;

use super::frontiers::Sweep;
use super::order_maps::Reinsertion;
use super::setup::Step;
use super::swept::Swept;
use crate::error::Result;
use crate::index::{Encoding, FillerIndex, Layout, Layouts, Spec};
use crate::runtime::{Zeroed, map_together};
use crate::sweep::environment::Environment;
use crate::sweep::shape_graph::{Edge, Jagged, edges_of};
use crate::sweep::summary::Summary;

const WORDS_A_TASK: usize = 1 << 16;

/// Encoded entries, numbered with the filler in the shape.
pub(crate) struct FillerCodes {
    index: FillerIndex,
    /// The entries that this rank holds. Both numberings agree on them as a whole.
    pub span: Range<u64>,
    words: Zeroed<u64>,
}

/// `filler` and `rest` are as [`Spec::without_filler`] gives them.
pub(crate) fn sweep_with_filler(
    spec: &Spec,
    layout: &Layout,
    (filler, rest): (usize, Spec),
    compact: Option<Encoding>,
    environment: Environment<'_>,
) -> Result<(FillerCodes, Summary)> {
    let index = FillerIndex::new(spec, filler, &rest, environment.context)?;
    let (shapes, markings) = (layout.shapes(), Vec::from_iter(index.markings()));
    let edges: Jagged<Edge> = shapes.iter().map(|&it| edges_of(layout, it)).collect();
    let count = markings.len();
    let inlets = |number: usize| {
        let (markings, first) = (&markings, number % count);
        let step = move |last: &mut usize, edge: &Edge| {
            let marks = markings[if edge.goes_on { *last } else { first }];
            let (marking, places) = FillerIndex::reinsert(marks, edge.from, edge.to);
            *last = marking as usize;
            Some(Step {
                source: edge.next.index() * count + *last,
                reinsertion: places.map(|(from, to)| Reinsertion::new(to, from, None)),
                goes_on: edge.goes_on,
            })
        };
        edges.row(number / count).iter().scan(first, step)
    };
    let occupied = (shapes.iter()).flat_map(|shape| std::iter::repeat_n(shape.occupied, count));
    let swept = Swept {
        spec,
        ordered: &rest,
        layout: &*Layouts::default().of(&rest)?,
        filler_cost: spec.kinds[filler].cost,
        markings: Some(count),
        compact,
    };
    let sweep = Sweep::new(&swept, occupied, inlets, environment)?;
    let (to_swept, to_stored) = (|it| index.entry(it), |it| index.stored_entry(it));
    let (planes, summary) = sweep.run(spec, layout, to_swept, to_stored, environment)?;

    let span = planes.spans().pop().unwrap_or_default();
    let encoding = compact.unwrap_or(Encoding::direct(summary.max().into()));
    let per_word = u64::from(64 / encoding.bits());
    let mut words = Zeroed::new((span.end - span.start).div_ceil(per_word) as usize)?;
    let parts = words.chunks_mut(WORDS_A_TASK).enumerate();
    map_together(environment.context, parts, |(number, part)| {
        let first = span.start + (number * WORDS_A_TASK) as u64 * per_word;
        let end = span.end.min(first + part.len() as u64 * per_word);
        planes.encode(first, first..end, encoding, part);
        Ok(())
    })?;
    Ok((FillerCodes { index, span, words }, summary))
}

impl FillerCodes {
    /// Writes a file's entries in `range` to `out`, which is zeroed and starts at entry `first`.
    pub fn encode(&self, first: u64, range: Range<u64>, encoding: Encoding, out: &mut [u64]) {
        let codes: &[u8] = bytemuck::cast_slice(&self.words);
        let out: &mut [u8] = bytemuck::cast_slice_mut(out);
        let (bits, mut written) = (encoding.bits() as usize, (range.start - first) as usize);
        for (start, offsets) in self.index.runs(range) {
            let start = (start - self.span.start) as usize;
            let entries = offsets.iter().map(|&it| start + it as usize);
            match encoding {
                Encoding::Bit | Encoding::Mod3 => {
                    for (to, from) in (written..).zip(entries) {
                        let (to, from) = (to as u64 * bits as u64, from as u64 * bits as u64);
                        let code = codes[(from / 8) as usize] >> (from % 8);
                        out[(to / 8) as usize] |= (code & encoding.all_ones() as u8) << (to % 8);
                    }
                }
                Encoding::U8 => gather::<1>(codes, entries, &mut out[written..]),
                Encoding::U16 => gather::<2>(codes, entries, &mut out[2 * written..]),
                Encoding::U32 => gather::<4>(codes, entries, &mut out[4 * written..]),
            }
            written += offsets.len();
        }
    }
}

fn gather<const WIDTH: usize>(codes: &[u8], entries: impl Iterator<Item = usize>, out: &mut [u8]) {
    let (codes, out) = (codes.as_chunks::<WIDTH>().0, out.as_chunks_mut().0);
    for (out, entry) in out.iter_mut().zip(entries) {
        *out = codes[entry];
    }
}
