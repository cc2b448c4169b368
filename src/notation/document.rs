//! Forgiving TOML whose values know their line.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::spelling::{folded, same_word, suggestion, unknown};
use super::text::{at_line, plain, uncommented};
use crate::error::{Error, Result, excerpt, quoted};

/// The most brackets that may be open at once.
const MAX_NESTING: usize = 32;

/// A TOML text, and what to call it in errors.
pub(super) struct Document<'a> {
    file: &'a str,
    text: String,
}

impl<'a> Document<'a> {
    /// Mends, line for line, what TOML would refuse though its meaning is clear: a title, which
    /// must resemble none of the `keys`, Markdown fences, and `True` or `FALSE`.
    pub fn new(text: &str, file: &'a str, keys: &[&str]) -> Self {
        let mut mended = String::with_capacity(text.len() + 1);
        let mut in_title = true;
        for line in plain(text).lines() {
            in_title &= is_title(uncommented(line), keys);
            if !in_title && !line.starts_with("```") {
                mended += &with_lowercase_boolean(line);
            }
            mended.push('\n');
        }
        Self { file, text: mended }
    }

    pub fn parse(&self) -> Result<Spanned<DeValue<'_>>> {
        if let Some(offset) = too_deep(&self.text) {
            let message = format!("brackets nest deeper than {MAX_NESTING}, which is the limit");
            return Err(self.at(offset, Error::input(message)));
        }
        let table = DeTable::parse(&self.text).map_err(|cause| {
            let offset = cause.span().map_or(0, |span| span.start);
            let line = self
                .text
                .lines()
                .nth(self.line_of(offset) as usize - 1)
                .unwrap_or("");
            let message = format!(
                "{} ({})",
                excerpt(cause.message(), 120),
                quoted(line.trim())
            );
            let remedy = "write key = value, with text in quotes and # before a note";
            self.at(offset, Error::input(message).advise(remedy))
        })?;
        Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
    }

    fn line_of(&self, offset: usize) -> u64 {
        // An error at the very end belongs to the last line.
        let before = &self.text.as_bytes()[..offset.min(self.text.len().saturating_sub(1))];
        memchr::memchr_iter(b'\n', before).count() as u64 + 1
    }

    fn at(&self, offset: usize, error: Error) -> Error {
        at_line(error, self.file, self.line_of(offset))
    }
}

fn is_title(line: &str, keys: &[&str]) -> bool {
    let mut words = line
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.next().is_none_or(|first| {
        !line.contains('=')
            && !line.starts_with('[')
            && suggestion(first, keys.iter().copied()).is_none()
    })
}

fn with_lowercase_boolean(line: &str) -> Cow<'_, str> {
    match uncommented(line).split_once('=') {
        Some((key, value))
            if ["true", "false"]
                .iter()
                .any(|word| value.trim().eq_ignore_ascii_case(word)) =>
        {
            format!("{key}={}", value.to_ascii_lowercase()).into()
        }
        _ => line.into(),
    }
}

/// Where brackets first nest too deeply. The TOML parser would notice only after storing every token.
fn too_deep(text: &str) -> Option<usize> {
    let (mut depth, mut skip_until) = (0_usize, None);
    text.bytes().position(|byte| {
        match (skip_until, byte) {
            (Some(end), _) if byte == end || byte == b'\n' => skip_until = None,
            (None, b'"' | b'\'') => skip_until = Some(byte),
            (None, b'#') => skip_until = Some(b'\n'),
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_NESTING
    })
}

/// A value in a document, with the key that it stands under.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    document: &'a Document<'a>,
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Item<'a> {
    pub fn root(document: &'a Document<'a>, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self {
            document,
            key: "",
            value,
        }
    }

    /// Puts this item's file and line before an error.
    pub fn locate(self, error: Error) -> Error {
        self.document.at(self.value.span().start, error)
    }

    /// As [`Self::locate`], for an error on some line, from 1, of this item's string.
    pub fn locate_within(self, line: u64, error: Error) -> Error {
        let source = self.source();
        // A line break straight after the opening quotes is not part of the string.
        let skipped = u64::from(source.get(3..4) == Some("\n"));
        let below = (line - 1 + skipped).min(source.matches('\n').count() as u64);
        at_line(
            error,
            self.document.file,
            self.document.line_of(self.value.span().start) + below,
        )
    }

    pub fn error(self, message: impl Display) -> Error {
        self.locate(Error::input(message))
    }

    pub fn expected(self, what: impl Display) -> Error {
        let (key, found) = (excerpt(self.key, 32), excerpt(self.source(), 48));
        self.error(format!("{key}: expected {what}, found {found}"))
    }

    fn source(self) -> &'a str {
        self.document.text.get(self.value.span()).unwrap_or("")
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn is_list(self) -> bool {
        self.value.get_ref().is_array()
    }

    pub fn string(self, what: &str) -> Result<&'a str> {
        self.value
            .get_ref()
            .as_str()
            .ok_or_else(|| self.expected(what))
    }

    pub fn boolean(self) -> Result<bool> {
        self.value
            .get_ref()
            .as_bool()
            .ok_or_else(|| self.expected("true or false"))
    }

    pub fn integer(self, range: RangeInclusive<i64>) -> Result<i64> {
        let written = self.value.get_ref().as_integer();
        written
            .and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok())
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                self.expected(format!(
                    "a whole number from {} to {}",
                    range.start(),
                    range.end()
                ))
            })
    }

    /// The members of a list. Anything else counts as a list of one.
    pub fn members(self) -> impl ExactSizeIterator<Item = Self> {
        let values = match self.value.get_ref() {
            DeValue::Array(values) => &values[..],
            _ => std::slice::from_ref(self.value),
        };
        values.iter().map(move |value| Self { value, ..self })
    }

    /// A table's items in the order written. No two keys may differ only in letter case.
    pub fn entries(self) -> Result<Vec<Self>> {
        let Some(table) = self.value.get_ref().as_table() else {
            return Err(self.expected("a table of key = value lines"));
        };
        let mut entries: Vec<Self> = (table.iter())
            .map(|(key, value)| Self {
                key: key.get_ref(),
                value,
                ..self
            })
            .collect();
        entries.sort_by_key(|entry| entry.value.span().start);
        let mut seen = FxHashSet::<String>::default();
        match entries
            .iter()
            .find(|entry| !seen.insert(folded(entry.key).collect()))
        {
            Some(entry) => Err(entry.error(format!(
                "the key {} appears twice (letter case does not matter); keep one",
                quoted(entry.key)
            ))),
            None => Ok(entries),
        }
    }

    /// The item under each of `keys`, in a table that may have no others.
    pub fn fields<const N: usize>(self, keys: [&str; N]) -> Result<[Option<Self>; N]> {
        let mut fields = [None; N];
        for entry in self.entries()? {
            match keys.iter().position(|key| same_word(key, entry.key)) {
                Some(index) => fields[index] = Some(entry),
                None => return Err(entry.locate(unknown("key", entry.key, keys.into_iter()))),
            }
        }
        Ok(fields)
    }
}
