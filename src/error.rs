//! The crate's one error type, and safe quoting of bad input.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A puzzle, position, goal or option is wrong.
    Input,
    /// A file could not be read or written.
    Io,
    /// A database file is damaged. Building it again replaces it.
    Damaged,
    /// A database file comes from a later version of this crate.
    NewerFormat,
    /// The work does not fit in memory or on the disk.
    TooLarge,
    /// The work was cancelled.
    Interrupted,
}

/// A failure, whose message names the place, the cause and the remedy.
#[derive(Clone, Debug)]
pub struct Error(Box<(ErrorKind, String)>);

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self(Box::new((kind, message.to_string())))
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn too_large(message: impl Display) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    pub(crate) fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    pub(crate) fn no_threads(cause: &impl Display) -> Self {
        Self::too_large(format!(
            "cannot start threads ({cause}); set --threads lower"
        ))
    }

    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let path = shown(path);
        Self::new(ErrorKind::Io, format!("cannot {action} {path}: {cause}"))
    }

    /// Puts a place, such as a file and line, before the message.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self::new(self.kind(), format!("{place}: {self}"))
    }

    /// Puts a remedy after the message.
    pub(crate) fn advise(self, remedy: impl Display) -> Self {
        Self::new(self.kind(), format!("{self}; {remedy}"))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for Error {}

/// Returns early with an [`ErrorKind::Input`] error.
macro_rules! reject {
    ($($message:tt)*) => {
        return Err($crate::error::Error::input(format_args!($($message)*)))
    };
}
pub(crate) use reject;

/// Text with whatever could steer a terminal written as an escape.
pub(crate) fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '"' | '\'' | '\\' => safe.push(c),
            _ => safe.extend(c.escape_debug()),
        }
    }
    safe
}

/// The start of `text`, escaped.
pub(crate) fn excerpt(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => escaped(&text[..end]) + "...",
        None => escaped(text),
    }
}

/// A short, escaped piece of bad input in quotes.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text, 48))
}

pub(crate) fn shown(path: &Path) -> String {
    excerpt(&path.to_string_lossy(), 300)
}

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_are_short_and_cannot_steer_a_terminal() {
        assert_eq!(quoted("a\x1b[2J\u{202e}b"), r#""a\u{1b}[2J\u{202e}b""#);
        assert_eq!(quoted(&"é".repeat(1000)).chars().count(), 53);
    }
}
