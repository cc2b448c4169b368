//! Streaming the lines that say something through one fixed buffer.

use std::io::{self, Read};
use std::ops::Range;

use memchr::{memchr, memchr2, memrchr2};

use super::text::{MAX_LINE_BYTES, content_lines, decode, read_some};

pub(super) struct Lines {
    input: Box<dyn Read>,
    buffer: Box<[u8]>,
    /// The part of the buffer that is still to be handed out.
    unread: Range<usize>,
    /// Where the buffer's last whole line that says something ends.
    content_end: usize,
    /// How many lines have been passed.
    number: u64,
    /// Whether the last line ended with a CR, so that an LF would belong to it.
    after_return: bool,
    /// Whether the rest of an overlong line is still to be skipped.
    in_overlong_line: bool,
    ended: bool,
}

impl Lines {
    pub fn new(input: Box<dyn Read>) -> Self {
        Self {
            input,
            buffer: vec![0; 2 * MAX_LINE_BYTES].into(),
            unread: 0..0,
            content_end: 0,
            number: 0,
            after_return: false,
            in_overlong_line: false,
            ended: false,
        }
    }

    /// The next line that says something, and its number. It has lost its comment and outer
    /// spaces, unless it is longer than the limit: then it is cut somewhere past the limit.
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<(u64, &[u8])>> {
        while let Some(line) = self.advance()? {
            if line.len() > MAX_LINE_BYTES {
                return Ok(Some((self.number, &self.buffer[line])));
            }
            if says_something(&self.buffer[line.clone()]) {
                let line = &self.buffer[line];
                let comment = memchr(b'#', line).unwrap_or(line.len());
                return Ok(Some((self.number, line[..comment].trim_ascii())));
            }
        }
        Ok(None)
    }

    /// The buffered text from the start of the next line, for a caller that finds line ends itself.
    #[inline]
    pub fn upcoming(&mut self) -> &[u8] {
        self.finish_line_end();
        if self.in_overlong_line {
            &[]
        } else {
            &self.buffer[self.unread.clone()]
        }
    }

    /// Passes over the first `bytes` of [`Self::upcoming`], which are this many lines that end in LF.
    #[inline]
    pub fn pass(&mut self, lines: u64, bytes: usize) {
        self.number += lines;
        self.unread.start += bytes;
    }

    /// Whether [`Self::next`] can answer without waiting for input.
    #[inline]
    pub fn is_ready(&self) -> bool {
        self.ended || self.unread.start < self.content_end
    }

    /// Reads ahead once, unless the input has ended or a line's limit is already buffered.
    pub fn read_ahead(&mut self) -> io::Result<bool> {
        let has_room = !self.ended && self.unread.len() <= MAX_LINE_BYTES;
        if has_room {
            self.refill()?;
        }
        Ok(has_room)
    }

    /// Waits until [`Self::next`] would not have to, or the buffer is as full as it gets.
    pub fn wait(&mut self) -> io::Result<()> {
        while !self.is_ready() && self.read_ahead()? {}
        Ok(())
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// The whole lines that are buffered.
    pub fn peek(&self) -> &[u8] {
        let unread = &self.buffer[self.unread.clone()];
        if self.ended {
            return unread;
        }
        &unread[..memrchr2(b'\n', b'\r', unread).map_or(0, |end| end + 1)]
    }

    /// Passes over what [`Self::peek`] gives.
    pub fn skip_peeked(&mut self) -> io::Result<()> {
        let end = self.unread.start + self.peek().len();
        while self.unread.start < end {
            self.advance()?;
            self.finish_line_end();
        }
        Ok(())
    }

    #[inline]
    fn advance(&mut self) -> io::Result<Option<Range<usize>>> {
        loop {
            self.finish_line_end();
            let Range { start, end } = self.unread;
            let length = memchr2(b'\n', b'\r', &self.buffer[start..end]);
            let was_overlong = self.in_overlong_line;
            let line = match length {
                Some(length) => {
                    self.after_return = self.buffer[start + length] == b'\r';
                    self.in_overlong_line = false;
                    self.unread.start += length + 1;
                    start..start + length
                }
                None if self.ended && start == end => return Ok(None),
                None if self.ended || end - start > MAX_LINE_BYTES => {
                    self.in_overlong_line = !self.ended;
                    self.unread.start = end;
                    start..end
                }
                None => {
                    self.refill()?;
                    continue;
                }
            };
            if !was_overlong {
                self.number += 1;
                return Ok(Some(line));
            }
        }
    }

    #[inline]
    fn finish_line_end(&mut self) {
        if self.after_return && !self.unread.is_empty() {
            self.unread.start += usize::from(self.buffer[self.unread.start] == b'\n');
            self.after_return = false;
        }
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        let count = read_some(&mut self.input, &mut self.buffer[self.unread.end..])?;
        self.unread.end += count;
        self.ended = count == 0;

        let whole = self.peek();
        let mut end = whole.len();
        for line in whole.rsplit(|&byte| byte == b'\n' || byte == b'\r') {
            if says_something(line) {
                break;
            }
            end = end.saturating_sub(line.len() + 1);
        }
        self.content_end = end;
        Ok(())
    }
}

#[inline]
fn says_something(line: &[u8]) -> bool {
    match line.trim_ascii_start().first() {
        None => false,
        // No comment or packaging starts like this.
        Some(b'0'..=b'9' | b'A'..=b'Z' | b'_' | b'a'..=b'r' | b't'..=b'z' | b'[') => true,
        Some(_) => content_lines(&decode(line)).next().is_some(),
    }
}
