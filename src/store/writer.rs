//! Encoding a finished sweep as a file.

use std::io::{self, Seek, SeekFrom, Write};
use std::sync::Mutex;

use rayon::prelude::*;

use super::format::{BLOCK, Details, Extents, Header, block_checksum};
use super::lock;
use crate::build::Filled;
use crate::monitor::Monitor;

/// Writes of one aligned huge page let the kernel cache the file, and later map it, in huge pages.
const CHUNK: usize = 2 << 20;

pub(super) struct Writer<'a> {
    header: Header,
    filled: &'a Filled,
    details: Vec<u8>,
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

    /// Encodes on the current thread pool, a chunk at a time, so the file is never whole in memory.
    pub fn write(&self, out: impl Write + Seek + Send, monitor: &Monitor) -> io::Result<()> {
        let Extents {
            checksums, body, ..
        } = self.extents;
        let mut start = self.start.clone();
        start.resize(body, 0);
        let (out, start) = (Mutex::new(out), Mutex::new(start));
        let write_at = |offset: usize, bytes: &[u8]| {
            let mut out = lock(&out);
            out.seek(SeekFrom::Start(offset as u64))?;
            out.write_all(bytes)
        };
        let chunks = (body / CHUNK..self.file_len().div_ceil(CHUNK)).par_bridge();
        chunks.try_for_each_init(Vec::new, |buffer, chunk| {
            if monitor.is_cancelled() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let (from, to) = (
                (chunk * CHUNK).max(body),
                ((chunk + 1) * CHUNK).min(self.file_len()),
            );
            let bytes = self.body_part(from - body, to - from, buffer);
            let first = (from - body) / BLOCK;
            let sums = (first..)
                .zip(bytes.chunks(BLOCK))
                .map(|(n, block)| block_checksum(self.header.fingerprint, n, block));
            let sums = sums.collect::<Vec<_>>().concat();
            lock(&start)[checksums + 8 * first..][..sums.len()].copy_from_slice(&sums);
            write_at(from, bytes)
        })?;
        write_at(0, &lock(&start))
    }

    fn body_part<'b>(&self, offset: usize, len: usize, buffer: &'b mut Vec<u64>) -> &'b [u8] {
        buffer.resize(len.div_ceil(8), 0);
        self.filled.encode(offset as u64, buffer);
        let bytes = &mut bytemuck::cast_slice_mut(buffer)[..len];
        let details = self.header.details_offset();
        if let Some(room) = bytes.get_mut(details.saturating_sub(offset)..) {
            room.copy_from_slice(&self.details[offset.saturating_sub(details)..][..room.len()]);
        }
        bytes
    }
}
