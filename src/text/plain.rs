//! Text as people type it, reduced to the lines that say something.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::labels::{Label, Role};
use crate::error::{Result, reject};

/// The longest batch line, and the longest position.
pub(crate) const MAX_LINE_BYTES: usize = 64 << 10;

#[inline]
pub(crate) fn check_length(what: &str, bytes: usize) -> Result<()> {
    if bytes > MAX_LINE_BYTES {
        let limit = MAX_LINE_BYTES >> 10;
        reject!("the {what} is longer than {limit} KB, which is the limit");
    }
    Ok(())
}

/// Text with LF line ends, ordinary spaces and quotes, and nothing invisible.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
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
            _ if c.is_whitespace() && c != '\t' => plain.push(' '),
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
#[derive(Clone, Copy, Debug, derive_more::Constructor)]
pub(crate) struct TextLine<'a> {
    /// From 1.
    pub number: u64,
    pub text: &'a str,
}

pub(crate) fn content_lines(plain_text: &str) -> impl Iterator<Item = TextLine<'_>> {
    (1..).zip(plain_text.lines()).filter_map(|(number, line)| {
        let text = uncommented(line);
        (!text.is_empty()).then_some(TextLine::new(number, text))
    })
}

/// The line without its comment and outer spaces; nothing if it is only packaging.
pub(crate) fn uncommented(line: &str) -> &str {
    let text = line[..comment_start(line.as_bytes())].trim();
    if is_packaging(text) { "" } else { text }
}

/// Where the comment starts, or the line's length. Taken for a comment, a spreadsheet's `#REF!`
/// would hide its row and shift every answer below it.
#[inline]
pub(crate) fn comment_start(line: &[u8]) -> usize {
    let mut marks = memchr::memchr_iter(b'#', line);
    let start = marks.find(|&start| !is_spreadsheet_error(&line[start + 1..]));
    start.unwrap_or(line.len())
}

/// Whether the text after a `#` starts with an error: an English one, or any that fills a cell.
fn is_spreadsheet_error(text: &[u8]) -> bool {
    const ENGLISH: [&str; 7] = ["N/A", "VALUE!", "REF!", "NAME?", "NUM!", "DIV/0!", "NULL!"];
    let fills_cell = |end: usize| {
        let is_word = |byte: &u8| *byte != b' ' && !byte.is_ascii_lowercase();
        let word = &text[..end];
        word == b"NV" || matches!(word, [_, .., b'!' | b'?']) && word.iter().all(is_word)
    };
    ENGLISH.iter().any(|it| text.starts_with(it.as_bytes()))
        || memchr::memchr3(b',', b';', b'\t', text).is_some_and(fills_cell)
}

/// A Markdown fence, or a spreadsheet's empty row or `sep=,` line.
fn is_packaging(line: &str) -> bool {
    let cells = line.strip_prefix("sep=").unwrap_or(line);
    line.starts_with("```") || cells.bytes().all(|byte| b",; \t".contains(&byte))
}

/// Whether `line` is only brackets, or a frame or a rule.
pub(crate) fn is_rule(line: &str) -> bool {
    let is_drawn = |c| " \t,;:+-=|*~\"[](){}".contains(c) || ('\u{2500}'..='\u{257F}').contains(&c);
    line.chars().all(is_drawn) && (line.contains(['[', ']', '(', ')', '{', '}']) || line.len() > 2)
}

/// The `12` of a line that starts with `12.` or `12)`, and the rest. NumPy ends each number with a dot.
pub(crate) fn numbering(line: &str) -> Option<(&str, &str)> {
    let (number, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest
        .strip_prefix(['.', ')'])
        .filter(|_| !number.is_empty())?;
    let next = rest.split_whitespace().next();
    let is_float = next.is_some_and(|it| it.ends_with('.'));
    (rest.is_empty() || rest.starts_with([' ', '\t']) && !is_float).then_some((number, rest.trim()))
}

/// Each key and its value as text. What `solve` prints for no route reads as "no path".
pub(crate) fn json_fields(object: &Map<String, Value>) -> impl Iterator<Item = (String, String)> {
    let status = object.get("status").and_then(Value::as_str);
    object.iter().map(move |(key, value)| {
        let text = match (value, status) {
            (Value::String(text), _) => text.clone(),
            (Value::Null, Some("unsolvable")) if key == "moves" => "no path".into(),
            (Value::Null, _) if key != "moves" => String::new(),
            _ => value.to_string(),
        };
        (key.clone(), text)
    })
}

/// As [`uncommented`], but a `#` that numbers, as in `Case #2:`, starts no comment. Nor does a
/// Markdown heading that is a label.
pub(crate) fn without_comment(line: &str) -> Cow<'_, str> {
    let Some((before, rest)) = line.split_once('#') else {
        return uncommented(line).into();
    };
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbers =
        after.len() < rest.len() && after.starts_with(':') && !before.contains(char::is_numeric);
    let title = rest.trim_start_matches('#');
    let is_goal = Label(title).role() == Some(Role::Goal) && !title.contains(char::is_numeric);
    match before.is_empty()
        && title.starts_with(' ')
        && (is_goal || title != rest && title.contains(':'))
    {
        true => uncommented(title).into(),
        false if numbers => uncommented(&[before, rest].concat()).to_owned().into(),
        false => uncommented(line).into(),
    }
}

/// Whether the numbers among some cells count from 0 or 1, as a data frame's columns do.
pub(crate) fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers = Vec::from_iter(cells.filter_map(|cell| cell.parse::<u32>().ok()));
    let follows = |pair: &[u32]| pair[1].checked_sub(1) == Some(pair[0]);
    matches!(numbers[..], [0 | 1, _, ..]) && numbers.windows(2).all(follows)
}
