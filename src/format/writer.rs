//! Encoding a finished sweep as a file.

use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;

use super::header::{BLOCK, Details, Extents, Header, block_checksum};
use crate::error::{Error, Result};
use crate::runtime::{Context, lock, map_together};
use crate::sweep::Filled;

/// Writes of one aligned huge page let the kernel cache the file, and later map it, in huge pages.
const CHUNK: usize = 2 << 20;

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

    /// Encodes a chunk at a time, so the file is never whole in memory. `path` is for errors.
    pub fn write(
        &self,
        out: impl Write + Seek + Send,
        path: &Path,
        context: &Context,
    ) -> Result<()> {
        let (out, body) = (Mutex::new(out), self.extents.body);
        let write_at = |offset: usize, bytes: &[u8]| {
            let mut out = lock(&out);
            let start = SeekFrom::Start(offset as u64);
            let written = out.seek(start).and_then(|_| out.write_all(bytes));
            written.map_err(|cause| Error::io("write", path, cause))
        };
        // Fresh buffers would cost a page fault for every page of the file.
        let spare_buffers = Mutex::new(Vec::new());
        let first_chunk = Mutex::new(Vec::new());
        let chunks = body / CHUNK..self.file_len().div_ceil(CHUNK);
        let checksums = map_together(context, chunks, |chunk| {
            let mut buffer = lock(&spare_buffers).pop().unwrap_or_default();
            let from = (chunk * CHUNK).max(body);
            let to = ((chunk + 1) * CHUNK).min(self.file_len());
            let bytes = self.body_part(from - body, to - from, &mut buffer);
            let blocks = ((from - body) / BLOCK..).zip(bytes.chunks(BLOCK));
            let sums = blocks
                .map(|(number, block)| block_checksum(self.header.fingerprint, number, block));
            let sums = Vec::from_iter(sums);
            match from == body {
                // It shares its huge page with the checksums, and so waits for them.
                true => lock(&first_chunk).extend_from_slice(bytes),
                false => write_at(from, bytes)?,
            }
            lock(&spare_buffers).push(buffer);
            Ok(sums)
        })?;
        let mut start = self.start.clone();
        start.extend(checksums.into_iter().flatten().flatten());
        start.resize(body, 0);
        start.append(&mut lock(&first_chunk));
        write_at(0, &start)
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
