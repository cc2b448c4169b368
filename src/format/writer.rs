//! Encoding a finished sweep as a file, each rank and thread its own parts of it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use super::header::{BLOCK, Details, Extents, Header, block_checksum};
use crate::error::Result;
use crate::runtime::{lock, map_together};
use crate::sweep::{Environment, Filled};

/// Writes of one aligned huge page let the kernel cache the file, and later map it, in huge pages.
const CHUNK: usize = 2 << 20;
/// A network file system writes whole pages, which may be this large, so no two ranks share one.
pub(crate) const PAGE: usize = 64 << 10;
const BLOCK_WORDS: usize = BLOCK / 8;

/// Writes bytes at an offset of the file.
pub(crate) type WriteAt<'a> = dyn Fn(u64, &[u8]) -> Result<()> + Sync + 'a;

/// Something about each of some consecutive blocks, after the number of the first.
type ByBlock<T> = (usize, Vec<T>);

pub(crate) struct Writer<'a> {
    header: Header,
    filled: &'a Filled,
    details: Vec<u8>,
    /// The prefix and the header.
    start: Vec<u8>,
    extents: Extents,
}

impl<'a> Writer<'a> {
    pub fn new(header: Header, details: &Details, filled: &'a Filled) -> Self {
        let details = details.to_bytes();
        let (start, extents) = header.to_bytes(details.len());
        Self {
            header,
            filled,
            details,
            start,
            extents,
        }
    }

    pub fn file_len(&self) -> usize {
        self.extents.file_len()
    }

    /// Encodes a chunk at a time, so the file is never whole in memory. A rank writes the pages
    /// that hold its entries alone. The others are seams, which the leader joins.
    pub fn write(&self, write_at: &WriteAt<'_>, environment: Environment<'_>) -> Result<()> {
        let per_block = 8 * BLOCK as u64 / u64::from(self.filled.encoding.bits());
        let page = if environment.cluster.ranks() > 1 {
            PAGE / BLOCK
        } else {
            1
        };
        let before = self.extents.body / BLOCK;
        let (mut chunks, mut seams) = (Vec::new(), Vec::new());
        for span in self.filled.spans().into_iter().filter(|it| !it.is_empty()) {
            let touched = (span.start / per_block) as usize..span.end.div_ceil(per_block) as usize;
            let start = (span.start.div_ceil(per_block) as usize).max(self.blocks_in_first_chunk());
            let own = whole_pages(start..(span.end / per_block) as usize, before, page);
            let start = own.start.min(touched.end);
            let end = own.end.max(start);
            for blocks in [touched.start..start, end..touched.end] {
                let mut words = Vec::new();
                self.encode(&span, blocks.clone(), &mut words);
                seams.push((blocks.start, words));
            }
            chunks.extend(self.in_chunks(start..end).map(|it| (span.clone(), it)));
        }
        // Fresh buffers would cost a page fault for every page of the file.
        let spare_buffers = Mutex::new(Vec::new());
        let checksums = map_together(environment.context, chunks, |(span, blocks)| {
            let mut buffer = lock(&spare_buffers).pop().unwrap_or_default();
            self.encode(&span, blocks.clone(), &mut buffer);
            let bytes: &[u8] = bytemuck::cast_slice(&buffer);
            let sums = blocks.clone().zip(bytes.chunks(BLOCK));
            let sums = Vec::from_iter(sums.map(|(number, block)| self.checksum(number, block)));
            write_at(self.offset_of(blocks.start), bytes)?;
            lock(&spare_buffers).push(buffer);
            Ok((blocks.start, sums))
        })?;
        let parts = environment.cluster.gather_on_leader((checksums, seams))?;
        if !environment.cluster.is_leader() {
            return Ok(());
        }
        let (checksums, seams): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        let seams = self.joined(seams.into_iter().flatten());
        self.write_rest(checksums.into_iter().flatten(), seams, write_at)
    }

    /// Each block that no rank has written, with all its entries and any details.
    fn joined(&self, seams: impl Iterator<Item = ByBlock<u64>>) -> BTreeMap<usize, Vec<u64>> {
        let offset = self.header.details_offset();
        let mut details = vec![0; offset % BLOCK / 8];
        details.extend(bytemuck::pod_collect_to_vec::<_, u64>(&self.details));
        let mut blocks = BTreeMap::new();
        for (first, words) in seams.chain([(offset / BLOCK, details)]) {
            for (number, part) in (first..).zip(words.chunks(BLOCK_WORDS)) {
                let block = blocks.entry(number).or_insert(vec![0; BLOCK_WORDS]);
                (block.iter_mut().zip(part)).for_each(|(word, bits)| *word |= bits);
            }
        }
        blocks
    }

    fn write_rest(
        &self,
        checksums: impl Iterator<Item = ByBlock<[u8; 8]>>,
        seams: BTreeMap<usize, Vec<u64>>,
        write_at: &WriteAt<'_>,
    ) -> Result<()> {
        let mut start = self.start.clone();
        start.resize(self.extents.body, 0);
        let place = |start: &mut [u8], first: usize, sums: &[u8]| {
            start[self.extents.checksums + 8 * first..][..sums.len()].copy_from_slice(sums);
        };
        checksums.for_each(|(first, sums)| place(&mut start, first, sums.as_flattened()));
        for (number, words) in seams {
            let len = BLOCK.min(self.extents.body_len - number * BLOCK);
            let bytes = &bytemuck::cast_slice(&words)[..len];
            place(&mut start, number, &self.checksum(number, bytes));
            match number < self.blocks_in_first_chunk() {
                true => start.extend(bytes),
                false => write_at(self.offset_of(number), bytes)?,
            }
        }
        write_at(0, &start)
    }

    /// They share a huge page with the checksums, and so wait for them.
    fn blocks_in_first_chunk(&self) -> usize {
        (self.extents.body.next_multiple_of(CHUNK) - self.extents.body) / BLOCK
    }

    fn in_chunks(&self, mut blocks: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let before = self.extents.body / BLOCK;
        std::iter::from_fn(move || {
            let end = (before + blocks.start + 1).next_multiple_of(CHUNK / BLOCK) - before;
            let chunk = blocks.start..end.min(blocks.end);
            blocks.start = chunk.end;
            Some(chunk).filter(|chunk| !chunk.is_empty())
        })
    }

    fn encode(&self, span: &Range<u64>, blocks: Range<usize>, words: &mut Vec<u64>) {
        words.resize(blocks.len() * BLOCK_WORDS, 0);
        (self.filled).encode(span, (blocks.start * BLOCK) as u64, words);
    }

    fn offset_of(&self, block: usize) -> u64 {
        (self.extents.body + block * BLOCK) as u64
    }

    fn checksum(&self, number: usize, block: &[u8]) -> [u8; 8] {
        block_checksum(self.header.fingerprint, number, block)
    }
}

/// Those of `blocks` that fill pages of so many blocks, in a file that has `before` others first.
fn whole_pages(blocks: Range<usize>, before: usize, page: usize) -> Range<usize> {
    let end = (before + blocks.end) / page * page;
    (before + blocks.start).next_multiple_of(page) - before..end.saturating_sub(before)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rank_keeps_to_the_pages_that_are_all_its_own() {
        assert_eq!(super::whole_pages(10..70, 3, 16), 13..61);
        assert!(super::whole_pages(1..12, 3, 16).is_empty());
    }
}
