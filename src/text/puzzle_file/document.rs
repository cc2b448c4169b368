//! TOML as people write it: with a title, and with keys and booleans in any letter case.

use std::fmt::Display;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use crate::error::{Error, Result};
use crate::spelling::{folded, same_word, suggestion, unknown};
use crate::text::encoding::check_encoding;
use crate::text::labels::{Label, is_among};
use crate::text::plain::plain;
use crate::wording::{excerpt, quoted};

/// The most brackets that may be open at once.
const MAX_NESTING: usize = 32;

/// Mended text, whose lines keep their numbers.
pub(crate) struct Document {
    text: String,
    /// The numbers and texts of the lines that were no TOML: a title, and Markdown fences.
    pub skipped: Vec<(u64, String)>,
}

impl Document {
    /// A title must resemble none of the `keys`.
    pub fn new(text: &str, keys: &[&str]) -> Result<Self> {
        let (mut mended, mut skipped, mut in_title) = (String::new(), Vec::new(), true);
        for (number, line) in (1..).zip(plain(text).lines()) {
            let content = line.split('#').next().unwrap_or(line).trim();
            in_title &= is_title(content, keys);
            if in_title || line.starts_with("```") {
                skipped.extend((!content.is_empty()).then(|| (number, quoted(content))));
            } else {
                check_encoding(content).map_err(|error| error.on_line(number))?;
                mended += &match content.split_once('=') {
                    Some((key, value)) if value.trim().to_lowercase().parse::<bool>().is_ok() => {
                        format!("{key}={}", value.to_lowercase())
                    }
                    _ => line.into(),
                };
            }
            mended.push('\n');
        }
        Ok(Self {
            text: without_repeated_lists(&mended)?,
            skipped,
        })
    }

    /// `keys` has, for each depth of table, the keys allowed there, unless the user chooses them.
    pub fn read<T: DeserializeOwned>(&self, keys: &[Option<&[&'static str]>]) -> Result<T> {
        let refuse = |cause: toml::de::Error| {
            let number = line_at(&self.text, cause.span().map_or(0, |span| span.start));
            let line = self.text.lines().nth(number as usize - 1).unwrap_or("");
            let message = cause.message().replace("i64", "a whole number");
            let message = excerpt(&message.replace("sequence", "list"), 120);
            Error::input(format!("{message} ({})", quoted(line.trim()))).on_line(number)
        };
        let remedy = "write key = value, with text in quotes and # before a note";
        let mut table = DeTable::parse(&self.text).map_err(|cause| refuse(cause).advise(remedy))?;
        self.respell(table.get_mut(), keys)?;
        self.check_headings(table.get_ref())?;
        T::deserialize(table.into_deserializer()).map_err(refuse)
    }

    fn respell(&self, table: &mut DeTable, keys: &[Option<&[&'static str]>]) -> Result<()> {
        let Some((allowed, deeper)) = keys.split_first() else {
            return Ok(());
        };
        let mut seen = FxHashSet::<String>::default();
        for (mut key, mut value) in std::mem::take(table) {
            let word = key.get_ref();
            if !seen.insert(folded(word).collect()) {
                let message = format!("the key {} appears twice", quoted(word));
                let remedy = "letter case does not matter, so keep one";
                return Err(self.error(&key, message).advise(remedy));
            }
            if let Some(allowed) = allowed {
                let known = allowed.iter().find(|known| same_word(known, word));
                let stray = || self.locate(&key, unknown("key", word, allowed.iter().copied()));
                *key.get_mut() = (*known.ok_or_else(stray)?).into();
            }
            if let DeValue::Table(inner) = value.get_mut() {
                self.respell(inner, deeper)?;
            }
            table.insert(key, value);
        }
        Ok(())
    }

    /// TOML files a key under the heading above it, which is easy to overlook.
    fn check_headings(&self, table: &DeTable) -> Result<()> {
        let has = |key: &str| table.contains_key(key);
        let needed = [if has("cells") { "cells" } else { "size" }, "home"];
        let is_lost = |word: &str| needed.iter().any(|key| same_word(key, word) && !has(key));
        let headed = table.values().filter_map(|it| it.get_ref().as_table());
        let Some(key) = headed
            .flat_map(DeTable::keys)
            .find(|key| is_lost(key.get_ref()))
        else {
            return Ok(());
        };
        let message = format!("{key} is under a [heading]; move it above them all");
        Err(self.error(key, message))
    }

    /// Gives an error the line of `item` or, if it has one within that string, the line of that.
    pub fn locate<T>(&self, item: &Spanned<T>, error: Error) -> Error {
        let source = self.text.get(item.span()).unwrap_or("");
        // A line break straight after the opening quotes is not part of the string.
        let skipped = u64::from(source.get(3..4) == Some("\n"));
        let below = error.line().map_or(0, |line| line - 1 + skipped);
        let below = below.min(source.matches('\n').count() as u64);
        error.on_line(line_at(&self.text, item.span().start) + below)
    }

    pub fn error<T>(&self, item: &Spanned<T>, message: impl Display) -> Error {
        self.locate(item, Error::input(message))
    }

    pub fn expected<T>(&self, item: &Spanned<T>, what: impl Display) -> Error {
        let found = excerpt(self.text.get(item.span()).unwrap_or(""), 48);
        self.error(item, format!("expected {what}, found {found}"))
    }

    pub fn number(&self, item: &Spanned<i64>, range: RangeInclusive<i64>) -> Result<i64> {
        let what = || format!("a whole number from {} to {}", range.start(), range.end());
        let number = Some(*item.get_ref()).filter(|number| range.contains(number));
        number.ok_or_else(|| self.expected(item, what()))
    }
}

fn line_at(text: &str, offset: usize) -> u64 {
    // An error at the very end belongs to the last line.
    let before = &text.as_bytes()[..offset.min(text.len().saturating_sub(1))];
    memchr::memchr_iter(b'\n', before).count() as u64 + 1
}

/// A title has no value in it, such as a list or a yes, and does not start like a key.
fn is_title(line: &str, keys: &[&str]) -> bool {
    let (label, count) = (Label(line), Label(line).words().count());
    let is_switch = count <= 3
        && label
            .words()
            .skip(1)
            .any(|it| is_among(it, "true false yes no on off"));
    let mut lists = line.split('[').skip(1);
    let has_list = lists.any(|it| it.contains(',') && !it.contains(char::is_alphabetic));
    label.words().next().is_none_or(|first| {
        let has_value = is_among(first, "walls wall") && line.contains(char::is_numeric)
            || is_among(first, "name description") && line.ends_with(['"', '\'']);
        !(line.contains('=') || line.starts_with('[') || is_switch || has_list || has_value)
            && suggestion(first, keys.iter().copied()).is_none()
    })
}

/// Drops each list that repeats another in the same outer list, such as a link given twice, and
/// refuses deep nesting. The TOML parser would first spend some 90 bytes on each byte of them.
fn without_repeated_lists(text: &str) -> Result<String> {
    use TokenKind::*;
    let (mut kept, mut depth) = (String::new(), 0_usize);
    let (mut member, mut member_start, mut seen) = (String::new(), 0, FxHashSet::default());
    for token in toml_parser::Source::new(text).lex() {
        let written = &text[token.span().start()..token.span().end()];
        kept += written;
        match token.kind() {
            _ if depth > MAX_NESTING => {
                let message =
                    format!("brackets nest deeper than {MAX_NESTING}, which is the limit");
                return Err(Error::input(message).on_line(line_at(text, token.span().start())));
            }
            Whitespace | Newline | Comment => continue,
            LeftSquareBracket | LeftCurlyBracket => depth += 1,
            RightSquareBracket | RightCurlyBracket => depth = depth.saturating_sub(1),
            _ => {}
        }
        match token.kind() {
            LeftSquareBracket | LeftCurlyBracket if depth == 1 => seen.clear(),
            Comma if depth == 1 => {
                if member.starts_with('[') && !seen.insert(member.clone()) {
                    let line_ends = kept.split_off(member_start).matches('\n').count();
                    kept += &"\n".repeat(line_ends);
                }
            }
            _ => {
                member += written;
                continue;
            }
        }
        member.clear();
        member_start = kept.len();
    }
    Ok(kept)
}
