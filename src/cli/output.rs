//! Standard output, which carries results and nothing else.

use std::fmt::Display;
use std::io::{self, Write};

use crate::error::{Error, ErrorKind, Result};

const BUFFER: usize = 1 << 16;

/// Buffered results. What is left is written when it is dropped, but only
/// [`Output::flush`] can report a failure.
pub(super) struct Output {
    buffer: Vec<u8>,
    /// Whether it only collects, for another thread to print in its turn.
    is_held: bool,
}

impl Output {
    pub fn stdout() -> Self {
        Self {
            buffer: Vec::new(),
            is_held: false,
        }
    }

    pub fn held() -> Self {
        Self {
            buffer: Vec::new(),
            is_held: true,
        }
    }

    pub fn append(&mut self, held: &Self) -> Result<()> {
        self.buffer.extend(&held.buffer);
        self.flush_if_full()
    }

    pub fn line(&mut self, text: impl Display) -> Result<()> {
        self.text(format_args!("{text}\n"))
    }

    pub fn text(&mut self, text: impl Display) -> Result<()> {
        write!(self.buffer, "{text}").map_err(failed)?;
        self.flush_if_full()
    }

    /// Text with colours, which are left out where they are not wanted.
    pub fn styled(&mut self, text: impl Display) -> Result<()> {
        self.text(fit_for_stdout(text.to_string()))
    }

    /// A line with a number or `inf`: all that the inner loop of a batch prints.
    #[inline(always)]
    pub fn distance(&mut self, distance: Option<u64>) -> Result<()> {
        // Words and lengths are picked from a table, since neither can be predicted.
        static SHORT: [([u8; 4], u8); 1001] = {
            let mut table = [(*b"inf\n", 4); 1001];
            let mut n = 0;
            while n < 1000 {
                let digits = [
                    b'0' + (n / 100) as u8,
                    b'0' + (n / 10 % 10) as u8,
                    b'0' + (n % 10) as u8,
                    b'\n',
                ];
                let zeros = (n < 100) as u32 + (n < 10) as u32;
                table[n] = (
                    (u32::from_le_bytes(digits) >> (8 * zeros)).to_le_bytes(),
                    4 - zeros as u8,
                );
                n += 1;
            }
            table
        };
        if let Some(long @ 1000..) = distance {
            return self.line(long);
        }
        let (text, len) = SHORT[distance.unwrap_or(1000) as usize];
        let end = self.buffer.len() + usize::from(len);
        self.buffer.extend_from_slice(&text);
        self.buffer.truncate(end);
        self.flush_if_full()
    }

    #[inline(always)]
    fn flush_if_full(&mut self) -> Result<()> {
        if self.buffer.len() < BUFFER {
            Ok(())
        } else {
            self.flush()
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        if self.is_held || self.buffer.is_empty() {
            return Ok(());
        }
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&self.buffer).and_then(|()| stdout.flush());
        self.buffer.clear();
        written.map_err(failed)
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.flush().ok();
    }
}

/// `text` without its colours under `NO_COLOR` or in a pipe.
pub(super) fn fit_for_stdout(text: String) -> String {
    match anstream::stdout().current_choice() {
        anstream::ColorChoice::Never => anstream::adapter::strip_str(&text).to_string(),
        _ => text,
    }
}

pub(super) fn failed(cause: io::Error) -> Error {
    // Whoever was reading has all they want, as with `| head`.
    if cause.kind() == io::ErrorKind::BrokenPipe {
        std::process::exit(0);
    }
    Error::new(
        ErrorKind::Io,
        format!("cannot write to standard output: {cause}"),
    )
}

/// One JSON object, with its fields in the order given.
#[derive(Clone, Default)]
pub(super) struct Object(String);

impl Object {
    pub fn with(self, name: &str, value: impl Into<serde_json::Value>) -> Self {
        self.with_raw(name, value.into())
    }

    /// A field whose value is JSON already, such as a number too large for any integer type.
    pub fn with_raw(mut self, name: &str, json: impl Display) -> Self {
        use std::fmt::Write;
        let comma = if self.0.is_empty() { "" } else { "," };
        write!(self.0, "{comma}\"{name}\":{json}").ok();
        self
    }
}

impl Display for Object {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{{{}}}", self.0)
    }
}
