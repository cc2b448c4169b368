//! The tolerant reader under every parser: any common encoding in, plain text out.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, ErrorKind, Result, reject, shown};

/// The most text that is read whole: a puzzle file, a course file or a list of moves.
pub(super) const MAX_FILE_BYTES: usize = 8 << 20;
/// The longest batch line, and the longest position.
pub(super) const MAX_LINE_BYTES: usize = 64 << 10;

/// A file's text, in plain form.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_text_from(open_input(path)?).map_err(|error| error.at(shown(path)))
}

/// A stream's text, in plain form.
pub(crate) fn read_text_from(input: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    without_utf16(input)
        .and_then(|input| {
            input
                .take(MAX_FILE_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
        })
        .map_err(unreadable)?;
    check_file_size(bytes.len())?;
    Ok(decode(&bytes).into_owned())
}

pub(super) fn check_file_size(bytes: usize) -> Result<()> {
    if bytes > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        reject!("the text is larger than {limit} MB, which is the limit");
    }
    Ok(())
}

#[inline]
pub(super) fn check_length(what: &str, bytes: usize) -> Result<()> {
    if bytes > MAX_LINE_BYTES {
        let limit = MAX_LINE_BYTES >> 10;
        reject!("the {what} is longer than {limit} KB, which is the limit");
    }
    Ok(())
}

/// Opens a file that the user named, so that failure is a mistake in the input.
pub(super) fn open_input(path: &Path) -> Result<File> {
    if path.is_dir() {
        reject!("{} is a folder; name a file in it", shown(path));
    }
    File::open(path).map_err(|cause| Error::input(Error::io("read", path, &cause)))
}

pub(super) fn unreadable(cause: io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot read: {cause}"))
}

/// The stream as it is, or turned into UTF-8 if it is UTF-16. Waits for two bytes at most.
pub(super) fn without_utf16<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let (mut head, mut filled) = (vec![0; 8 << 10], 0);
    let mut ended = false;
    while filled < 2 && !ended {
        let count = read_some(&mut input, &mut head[filled..])?;
        filled += count;
        ended = count == 0;
    }
    head.truncate(filled);
    let encoding = utf16_flavour(&head);
    // A terminal reports its end only once, and would wait if asked again.
    let whole = Cursor::new(head).chain(input.take(if ended { 0 } else { u64::MAX }));
    Ok(match encoding {
        Some(_) => Box::new(
            DecodeReaderBytesBuilder::new()
                .encoding(encoding)
                .build(whole),
        ),
        None => Box::new(whole),
    })
}

/// One read, tried again if a signal interrupts it.
pub(super) fn read_some(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(buffer) {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}

fn utf16_flavour(head: &[u8]) -> Option<&'static Encoding> {
    // Latin, Greek, Cyrillic, Hebrew and Arabic all have high bytes below a tab's code.
    let high_bytes_at = |side: usize| {
        head.chunks_exact(2)
            .filter(|unit| unit[side] < b'\t')
            .count()
    };
    let dominates = |side| high_bytes_at(side) > head.len() / 6 + 2 * high_bytes_at(1 - side);
    match head {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        _ if dominates(1) => Some(UTF_16LE),
        _ if dominates(0) => Some(UTF_16BE),
        _ => None,
    }
}

/// Bytes as plain text. What is not UTF-8 is read as Windows-1252, which keeps its no-break
/// spaces and quotes, and keeps different letters apart.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return plain(text);
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    Cow::Owned(plain(&text).into_owned())
}

/// Text with LF line ends, ordinary spaces and quotes, and nothing invisible.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let is_plain = |byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t');
    if text.bytes().all(is_plain) {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut previous = ' ';
    for c in text.chars() {
        match c {
            '\n' if previous == '\r' => {}
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\u{2018}'..='\u{201B}' => plain.push('\''),
            '\u{201C}'..='\u{201F}' => plain.push('"'),
            '→' => plain.push_str("->"),
            _ if is_invisible(c) => {}
            _ if c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
        previous = c;
    }
    Cow::Owned(plain)
}

/// Direction marks, zero-width characters, byte-order marks, soft hyphens and DOS's end of file.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{1A}' | '\u{AD}' | '\u{61C}' | '\u{FEFF}'
            | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}'
    )
}

/// A line that says something, without its comment and outer spaces.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextLine<'a> {
    /// From 1.
    pub number: u64,
    pub text: &'a str,
}

pub(super) fn content_lines(plain_text: &str) -> impl Iterator<Item = TextLine<'_>> {
    (1..).zip(plain_text.lines()).filter_map(|(number, line)| {
        let text = uncommented(line);
        (!text.is_empty()).then_some(TextLine { number, text })
    })
}

/// The line without its comment and outer spaces; nothing if it is only packaging.
pub(super) fn uncommented(line: &str) -> &str {
    const SPREADSHEET_ERRORS: [&str; 6] =
        ["#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!"];
    let line = line.trim();
    match line
        .split_once('#')
        .map_or(line, |(text, _)| text.trim_end())
    {
        // Taken for a comment, the row would vanish and shift every answer below it.
        "" if SPREADSHEET_ERRORS
            .iter()
            .any(|error| line.starts_with(error)) =>
        {
            line
        }
        text if is_packaging(text) => "",
        text => text,
    }
}

/// A Markdown fence, or a spreadsheet's empty row or `sep=,` line.
fn is_packaging(line: &str) -> bool {
    let cells = line.strip_prefix("sep=").unwrap_or(line);
    line.starts_with("```") || cells.bytes().all(|byte| b",; \t".contains(&byte))
}

/// Puts a file and a line before an error.
pub(super) fn at_line(error: Error, file: &str, line: u64) -> Error {
    error.at(format_args!("{file} line {line}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            b"a \"b\"\nc".to_vec(),
            b"a\xA0\x93b\x94\rc".to_vec(),
            "\u{FEFF}a\u{A0}“b”\u{200F}\r\n\u{202B}c".into(),
            utf16("\u{FEFF}a \"b\"\r\nc", u16::to_le_bytes),
            utf16("\u{FEFF}a \"b\"\r\nc", u16::to_be_bytes),
            utf16("a \"b\"\r\nc", u16::to_le_bytes),
            utf16("a \"b\"\r\nc", u16::to_be_bytes),
        ] {
            assert_eq!(read_text_from(&bytes[..]).unwrap(), "a \"b\"\nc");
        }
    }

    #[test]
    fn endless_missing_and_folder_inputs_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        for outcome in [
            read_text_from(io::repeat(b'a')),
            read_text(folder.path()),
            read_text(&folder.path().join("missing")),
        ] {
            assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Input);
        }
    }
}
