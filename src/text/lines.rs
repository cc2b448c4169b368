//! Streaming the lines that say something, whatever their ends, in constant memory.

use std::io::{self, BufRead, BufReader, Read};
use std::mem::take;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use memchr::memchr2;

use super::plain::{MAX_LINE_BYTES, comment_start, content_lines, plain};
use crate::error::{Error, Result};

pub(crate) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// Cut just past the limit.
    line: Vec<u8>,
    is_whole: bool,
    /// Of the last whole line, from 1.
    pub number: u64,
    /// Whether that ended with a CR, so that an LF would belong to it.
    after_return: bool,
    has_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            input: BufReader::with_capacity(1 << 17, Box::new(DecodeReaderBytes::new(input))),
            line: Vec::new(),
            is_whole: false,
            number: 0,
            after_return: false,
            has_ended: false,
        }
    }

    /// Goes on to the next line that says something, and says whether there is one. Unless it
    /// `may_wait`, only the lines that have arrived count.
    #[inline]
    pub fn advance(&mut self, may_wait: bool) -> Result<bool> {
        while !self.has_ended && (may_wait || !self.input.buffer().is_empty()) {
            let buffer = match self.input.fill_buf() {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer.map_err(|cause| Error::io("read", Path::new(""), cause))?,
            };
            if take(&mut self.after_return) && buffer.first() == Some(&b'\n') {
                self.input.consume(1);
                continue;
            }
            if take(&mut self.is_whole) {
                self.line.clear();
            }
            let end = memchr2(b'\n', b'\r', buffer);
            let len = end.unwrap_or(buffer.len());
            self.line
                .extend(&buffer[..len.min(MAX_LINE_BYTES + 1 - self.line.len())]);
            self.after_return = buffer.get(len) == Some(&b'\r');
            self.has_ended = buffer.is_empty();
            self.is_whole = end.is_some() || self.has_ended;
            self.input.consume(len + usize::from(end.is_some()));
            self.number += u64::from(self.is_whole);
            if self.is_whole && (self.line.len() > MAX_LINE_BYTES || says_something(&self.line)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The line without its comment and outer spaces, unless it is too long. Its first tabs stay,
    /// since each may end an empty column.
    #[inline]
    pub fn text(&self) -> &[u8] {
        if self.line.len() > MAX_LINE_BYTES {
            return &self.line;
        }
        let spaces = self.line.iter().take_while(|&&byte| byte == b' ').count();
        self.line[spaces..comment_start(&self.line)].trim_ascii_end()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }
}

#[inline]
fn says_something(line: &[u8]) -> bool {
    match line.trim_ascii_start().first() {
        None => false,
        // No comment or packaging starts like this.
        Some(b'0'..=b'9' | b'A'..=b'Z' | b'_' | b'a'..=b'r' | b't'..=b'z' | b'[') => true,
        Some(_) => content_lines(&plain(&String::from_utf8_lossy(line)))
            .next()
            .is_some(),
    }
}
