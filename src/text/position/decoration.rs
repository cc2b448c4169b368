//! Removing what programs and people draw round a board's cells.

use crate::puzzle::{Roster, Spelling};

/// The cells of `line` alone: without the code that printed them, frames, or unusual separators.
/// A character in a piece's name is never decoration. `cells` is how many the board has.
pub(crate) fn undecorated(line: &str, pieces: &Roster, cells: usize) -> String {
    if let Some(digits) = line.strip_prefix("0x").filter(|_| line.len() > cells) {
        // A number loses its leading zero.
        return format!("{:0>cells$}", digits.replace('_', ""));
    }
    if line
        .bytes()
        .all(|it| it.is_ascii_alphanumeric() || b" ,_/[]".contains(&it))
    {
        return line.into();
    }
    let is_mark = |c: char| {
        let is_named = || {
            pieces.names().iter().any(|name| name.contains(c))
                || pieces.spelling() != Spelling::Plain && ".@".contains(c)
        };
        !(c.is_alphanumeric() || "_?#/[](){},;'\"".contains(c) || is_named())
    };
    let is_frame = |c: char| matches!(c, '|' | '\u{2500}'..='\u{257F}') && is_mark(c);
    let is_cell = |c: Option<&char>| c.is_some_and(|c| c.is_alphanumeric() || "_?".contains(*c));
    // Between two bars, spaces alone are a blank.
    let mut cells = Vec::from_iter(line.split(is_frame));
    let inner = 1..cells.len().max(2) - 1;
    let has_pieces = cells.iter().any(|it| it.contains(char::is_alphanumeric));
    let is_empty = |cell: &&mut &str| has_pieces && !cell.is_empty() && cell.trim().is_empty();
    cells[inner]
        .iter_mut()
        .filter(is_empty)
        .for_each(|cell| *cell = "_");
    let line = Vec::from_iter(with_whole_numbers(&without_code(&cells.join(" "))).chars());
    if line.len() > 2 && line.iter().all(|&c| is_mark(c)) {
        return String::new();
    }
    // Beside other separators, a dot is a decimal point.
    let has_fractions = line.contains(&' ') || line.contains(&',');
    let is_joint = |at: usize| {
        let joins = is_mark(line[at]) && !(line[at] == '.' && has_fractions);
        joins && is_cell(line[..at].last()) && is_cell(line.get(at + 1))
    };
    let kept = |(at, &c): (usize, &char)| if is_joint(at) { ' ' } else { c };
    line.iter().enumerate().map(kept).collect()
}

/// `11` for `11.` or `1.100e+01`, as NumPy writes it.
fn with_whole_numbers(line: &str) -> String {
    let is_gap = |c: char| !c.is_ascii_alphanumeric() && !".+".contains(c);
    let whole = |part: &str| {
        let word = part.trim_end_matches(is_gap);
        match word.parse::<f64>() {
            Ok(number) if (word.contains('+') || word.ends_with('.')) && number < 1e9 => {
                number.to_string() + &part[word.len()..]
            }
            _ => part.into(),
        }
    };
    line.split_inclusive(is_gap).map(whole).collect()
}

/// `[1, 2]` for `board = array([np.int64(1), 2], dtype=uint8)`.
fn without_code(line: &str) -> String {
    let is_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
    let assigned = line.split_once('=').filter(|(name, _)| {
        name.starts_with(char::is_alphabetic) && name.trim_end().chars().all(is_name)
    });
    let mut line = assigned.map_or(line, |(_, value)| value);
    for keyword in ["device=", "dtype="] {
        line = line.split(keyword).next().unwrap_or(line);
    }
    let (mut kept, mut are_calls) = (String::new(), Vec::new());
    for c in line.chars() {
        if c == '(' {
            let start = kept.trim_end_matches(is_name).len();
            let is_call = kept[start..].starts_with(char::is_alphabetic);
            are_calls.push(is_call);
            kept.truncate(if is_call { start } else { kept.len() });
            kept.push(if is_call { ' ' } else { c });
        } else {
            let ends_call = c == ')' && are_calls.pop() == Some(true);
            kept.push(if ends_call { ' ' } else { c });
        }
    }
    kept
}
