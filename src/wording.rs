//! Numbers as people read them, and users' text made safe to print.
//!
//! The library's own messages are written with these, so a front end can match them.
//!
//! ```
//! use slidebase::wording::{counted, grouped, quoted, size};
//!
//! assert_eq!(grouped(239_500_800.0), "239,500,800");
//! assert_eq!(size(1_942_200.0), "1.9 MB");
//! assert_eq!(counted(2, "move"), "2 moves");
//! assert_eq!(quoted("a\x1b[2J"), r#""a\u{1b}[2J""#);
//! ```

use std::path::Path;

/// `239,500,800`, or `1.05e15` once the digits stop being exact or useful.
pub fn grouped(number: f64) -> String {
    if number >= 1e15 {
        return format!("{number:.2e}");
    }
    let digits = format!("{number:.0}");
    let mut text = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `240 MB`, in powers of 1,000.
pub fn size(bytes: f64) -> String {
    let mut amount = bytes;
    for unit in ["bytes", "kB", "MB", "GB", "TB", "PB"] {
        if amount < 999.5 {
            let decimals = usize::from(amount < 99.95 && unit != "bytes");
            return format!("{amount:.decimals$} {unit}");
        }
        amount /= 1000.0;
    }
    format!("{bytes:.1e} bytes")
}

/// `1 cell`, `2 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text with whatever could steer a terminal written as an escape.
pub fn escaped(text: &str) -> String {
    const HARMLESS: [char; 3] = ['"', '\'', '\\'];
    let mut safe = String::with_capacity(text.len());
    // A string's escapes, unlike a character's, leave a combining mark on its letter.
    for part in text.split_inclusive(HARMLESS) {
        let bare = part.trim_end_matches(HARMLESS);
        safe.extend(bare.escape_debug());
        safe += &part[bare.len()..];
    }
    safe
}

/// The first `length` characters of `text`, escaped.
pub fn excerpt(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => escaped(&text[..end]) + "...",
        None => escaped(text),
    }
}

/// A short excerpt in quotes.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text, 48))
}

/// A path, escaped.
pub fn shown(path: &Path) -> String {
    excerpt(&path.to_string_lossy(), 300)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_are_short_and_cannot_steer_a_terminal() {
        assert_eq!(quoted("a\x1b[2J\u{202e}b"), r#""a\u{1b}[2J\u{202e}b""#);
        assert_eq!(quoted(&"é".repeat(1000)).chars().count(), 53);
        assert_eq!(escaped("गुलाब 'e\u{301}' \\"), "गुलाब 'e\u{301}' \\");
    }
}
