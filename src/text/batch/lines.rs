//! The lines of a stream as they arrive, whatever their ends, in constant memory.

use std::io::{self, Read};
use std::mem::take;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use memchr::memchr2;

use crate::error::{Error, Result};
use crate::text::plain::MAX_LINE_BYTES;

pub(super) struct Lines<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    unread: std::ops::Range<usize>,
    /// That of the line which comes next, from 1.
    pub number: u64,
    /// Whether the last line ended with a CR, so that an LF would belong to it.
    after_return: bool,
    /// Whether the line has been handed out already, cut short past the limit.
    is_cut: bool,
    pub has_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            input: Box::new(DecodeReaderBytes::new(input)),
            buffer: vec![0; 3 * MAX_LINE_BYTES],
            unread: 0..0,
            number: 1,
            after_return: false,
            is_cut: false,
            has_ended: false,
        }
    }

    /// Waits for more. At most a line's limit of what has arrived may be unread.
    pub fn wait(&mut self) -> Result<()> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        match self.input.read(&mut self.buffer[self.unread.end..]) {
            Ok(len) => (self.unread.end, self.has_ended) = (self.unread.end + len, len == 0),
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            Err(cause) => return Err(Error::io("read", Path::new(""), cause)),
        }
        Ok(())
    }

    pub fn arrived(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    pub fn skip(&mut self, len: usize) {
        self.number += memchr::memchr_iter(b'\n', &self.arrived()[..len]).count() as u64;
        self.unread.start += len;
    }

    /// The next line and its number, if it has arrived or is past the limit already.
    #[inline]
    pub fn next(&mut self) -> Option<(u64, &[u8])> {
        loop {
            let first = *self.arrived().first()?;
            if take(&mut self.after_return) && first == b'\n' {
                self.unread.start += 1;
                continue;
            }
            let (start, number, arrived) = (self.unread.start, self.number, self.arrived());
            let end = memchr2(b'\n', b'\r', arrived);
            let len = end.unwrap_or(arrived.len());
            if end.is_none() && len <= MAX_LINE_BYTES && !self.has_ended {
                return None;
            }
            self.after_return = arrived.get(len) == Some(&b'\r');
            self.unread.start += len + usize::from(end.is_some());
            self.number += u64::from(end.is_some());
            if !std::mem::replace(&mut self.is_cut, end.is_none()) {
                return Some((number, &self.buffer[start..start + len]));
            }
        }
    }
}
