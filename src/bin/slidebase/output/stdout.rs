//! Standard output, which carries results and nothing else.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::signals::with_abrupt_signals;

const BUFFER: usize = 1 << 16;

/// Buffered results. What is left is written when it is dropped, but only [`Output::flush`] can
/// report a failure.
///
/// Once its reader has gone it discards what it is given, so that a command still finishes its
/// files and reaches its verdict. A command that only prints asks [`Output::check_reader`].
#[derive(Default)]
pub(crate) struct Output {
    buffer: Vec<u8>,
    /// Whether it only collects, for another thread to print in its turn.
    is_held: bool,
    /// Whether it was flushed while held.
    is_urgent: bool,
    is_abandoned: bool,
}

impl Output {
    pub fn stdout() -> Self {
        Self::default()
    }

    pub fn held() -> Self {
        let mut held = Self::default();
        held.is_held = true;
        held
    }

    pub fn append(&mut self, held: &Self) -> Result<()> {
        self.buffer.extend(&held.buffer);
        match held.is_urgent {
            true => self.flush(),
            false => self.flush_if_full(),
        }
    }

    #[inline]
    pub fn line(&mut self, text: impl Display) -> Result<()> {
        writeln!(self.buffer, "{text}").ok();
        self.flush_if_full()
    }

    /// As [`Self::line`]. A batch of lookups would spend a tenth of its time on general formatting.
    #[inline]
    pub fn number(&mut self, number: u64) -> Result<()> {
        self.buffer
            .extend(itoa::Buffer::new().format(number).as_bytes());
        self.buffer.push(b'\n');
        self.flush_if_full()
    }

    /// One line, which is written out as it grows.
    pub fn json(&mut self, value: &impl Serialize) -> Result<()> {
        let mut stream = Stream(self, Ok(()));
        serde_json::to_writer(&mut stream, value).ok();
        stream.1.and_then(|()| self.line(""))
    }

    pub fn text(&mut self, text: impl Display) -> Result<()> {
        write!(self.buffer, "{text}").ok();
        self.flush_if_full()
    }

    /// Text with colours, which are left out where they are not wanted.
    pub fn styled(&mut self, text: impl Display) -> Result<()> {
        self.text(fit_for_stdout(text.to_string()))
    }

    #[inline]
    fn flush_if_full(&mut self) -> Result<()> {
        match self.buffer.len() {
            ..BUFFER => Ok(()),
            _ => self.flush(),
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.is_urgent = true;
        if self.is_held || self.buffer.is_empty() {
            return Ok(());
        }
        let mut stdout = io::stdout().lock();
        // A full pipe may keep the write waiting for ever.
        let written = with_abrupt_signals(true, || {
            stdout.write_all(&self.buffer).and_then(|()| stdout.flush())
        });
        self.buffer.clear();
        match written {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => self.is_abandoned = true,
            written => {
                written.map_err(|cause| Failure::cannot("write to standard output", &cause))?
            }
        }
        Ok(())
    }

    pub fn check_reader(&self) -> Result<()> {
        (!self.is_abandoned)
            .then_some(())
            .ok_or(Failure::ReaderGone)
    }
}

/// An output as a writer, and the failure that has ended it.
struct Stream<'a>(&'a mut Output, Result<()>);

impl Write for Stream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.buffer.extend(bytes);
        self.1 = self.0.flush_if_full();
        Ok(if self.1.is_ok() { bytes.len() } else { 0 })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.flush().ok();
    }
}

/// `text` without its colours under `NO_COLOR` or in a pipe.
pub(crate) fn fit_for_stdout(text: String) -> String {
    match anstream::stdout().current_choice() {
        anstream::ColorChoice::Never => anstream::adapter::strip_str(&text).to_string(),
        _ => text,
    }
}
