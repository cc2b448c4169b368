//! Removing what surrounds the moves of an answer: markup and comments.

use serde_json::{Map, Value};

use crate::error::{Result, reject};
use crate::text::labels::{Label, is_among};
use crate::text::plain::json_fields;

const TEX: [&str; 5] = ["\\boxed{", "\\text{", "\\texttt{", "\\textbf{", "\\mathrm{"];

/// The text inside `<answer>` tags and that around them, or else all of it and nothing. A JSON
/// object gives a labelled line for its moves, their cost, its position and its goal.
pub(super) fn inside_and_outside(text: &str) -> Result<(String, String)> {
    let bare = text.trim().trim_start_matches("```json").trim_matches('`');
    if bare.trim_start().starts_with('{')
        && let Ok(object) = serde_json::from_str::<Map<String, Value>>(bare)
    {
        let is_used = |it: &(String, String)| {
            Label(&it.0).is_route() || is_among(&it.0, "cost position goal") && !it.1.is_empty()
        };
        let lines = json_fields(&object).filter(is_used);
        let lines =
            lines.map(|(key, value)| format!("{}: {value}\n", key.replace("position", "start")));
        return Ok((
            format!("JSON:\n{}", String::from_iter(lines)),
            String::new(),
        ));
    }
    if !text.contains("</") {
        return Ok((text.into(), String::new()));
    }
    let (_, text) = cut(text, "<think>", "</think>");
    let text = text
        .replace("solution>", "answer>")
        .replace("moves>", "answer>");
    match cut(&text, "<answer>", "</answer>") {
        (answers, _) if answers.len() > 1 => reject!("the text has two <answer> tags; keep one"),
        (answers, outside) if answers.len() == 1 => Ok((answers.concat(), outside)),
        _ => Ok((text, String::new())),
    }
}

/// What stands between each pair of marks, in any letter case, and the rest.
fn cut(text: &str, open: &str, close: &str) -> (Vec<String>, String) {
    let (lowercase, mut inside, mut outside, mut at) =
        (text.to_ascii_lowercase(), Vec::new(), String::new(), 0);
    while let Some(start) = lowercase[at..].find(open).map(|it| at + it)
        && let Some(end) = lowercase[start..].find(close).map(|it| start + it)
    {
        outside += &text[at..start];
        // Each line keeps its number.
        let part = &text[start + open.len()..end];
        let above = inside.is_empty().then(|| outside.matches('\n').count());
        inside.push("\n".repeat(above.unwrap_or(0)) + part);
        outside += &"\n".repeat(part.matches('\n').count());
        at = end + close.len();
    }
    (inside, outside + &text[at..])
}

/// A line without its `//` comment, emphasis, TeX and bullet. `is_name` tells a mark that is part
/// of a piece's name, and `is_prose` a remark in brackets.
pub(super) fn bare(
    line: &str,
    is_name: impl Fn(&str) -> bool,
    is_prose: impl Fn(&str) -> bool,
) -> String {
    let mut line = line.split("//").next().unwrap_or(line).to_owned();
    if let Some((before, _)) = line.split_once("\\boxed{").filter(|it| is_prose(it.0)) {
        line = format!("Answer: {}", &line[before.len()..]);
    }
    if line.contains("\\rightarrow") {
        line = line.replace("\\rightarrow", "->");
    }
    for mark in TEX {
        if line.contains(mark) {
            line = line.replace(mark, "{");
        }
    }
    for mark in ["**", "`", "$", "\\(", "\\)", "\\[", "\\]", "\u{FE0F}"] {
        if line.contains(mark) && !is_name(mark) {
            line = line.replace(mark, "");
        }
    }
    let mut parts = line.split('(');
    let mut kept = String::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.split_once(')') {
            Some((remark, rest))
                if is_prose(remark)
                    && !kept.trim().is_empty()
                    && !kept.ends_with(char::is_alphabetic) =>
            {
                kept.extend([" ", rest])
            }
            _ => kept.extend(["(", part]),
        }
    }
    let bullet = ["- ", "* ", "• "]
        .into_iter()
        .find(|it| kept.starts_with(it) && !is_name(it.trim()));
    // A spreadsheet pads and quotes each line.
    kept[bullet.map_or(0, str::len)..]
        .trim_matches([',', ';', '"', ' ', '\t'])
        .into()
}
