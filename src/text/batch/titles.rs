//! When a line with no cells may not be passed over.

use itertools::Itertools;

use crate::error::{Choice, Error};
use crate::puzzle::Puzzle;
use crate::text::labels::Label;
use crate::text::plain::numbering;
use crate::wording::quoted;

/// What sets a title apart from a line that has gone wrong.
#[derive(Default, PartialEq)]
pub(super) struct Looks {
    pub is_capital: bool,
    pub has_number: bool,
    pub is_heading: bool,
}

impl Looks {
    pub fn of(text: &str) -> Self {
        let initial = text.chars().find(|c| c.is_alphanumeric());
        Self {
            is_capital: initial.is_some_and(|c| c.is_alphabetic() && !c.is_lowercase()),
            has_number: text.contains(char::is_numeric),
            is_heading: initial.is_some() && text.ends_with([':', '*', '-', '='])
                || numbering(text).is_some(),
        }
    }
}

/// What comes before the number of `Puzzle 2:` or `2.`.
pub(super) fn entry_name(text: &str) -> Option<&str> {
    let text = text.trim_end_matches([':', '.', ')']);
    Some(text.trim_end_matches(char::is_numeric)).filter(|name| *name != text)
}

pub(super) fn no_board_after(label: &str) -> Error {
    let remedy = "write its rows or its name, or put # before a note";
    Error::input(format!("no board follows {}", quoted(label))).advise(remedy)
}

pub(super) fn may_be_header(line: &str) -> Error {
    let doubt = format!("{} may be column names, or a position", quoted(line));
    Error::input(doubt).settled_by(Choice::Header)
}

pub(super) fn may_be_goal(line: &str) -> Error {
    let doubt = format!("{} may give a goal, or not", quoted(line));
    let remedy = "write \"Start:\" before a start, \"Goal:\" before its goal on a later line, and # before a note";
    match line.contains([',', ';', '\t']) && !line.contains(' ') {
        true => Error::input(doubt).settled_by(Choice::Columns(None)),
        false => Error::input(doubt).advise(remedy),
    }
}

/// The first goal is the default, so naming it changes nothing.
pub(super) fn names_goal(puzzle: &Puzzle, title: &str) -> bool {
    let spaced = |text| format!(" {} ", Label(text).words().join(" ").to_lowercase());
    let title = spaced(title);
    puzzle
        .goal_names()
        .skip(1)
        .any(|it| title.contains(&spaced(it)))
}
