//! When a line with no cells may not be passed over.

use itertools::Itertools;

use crate::error::{Choice, Error};
use crate::puzzle::Puzzle;
use crate::text::labels::Label;
use crate::wording::quoted;

/// Whether the numbers among some cells count from 0 or 1, as a data frame's columns do.
pub(super) fn counts_columns<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers = Vec::from_iter(cells.filter_map(|cell| cell.parse::<u16>().ok()));
    let follows = |pair: &[u16]| pair[1].checked_sub(1) == Some(pair[0]);
    matches!(numbers[..], [0 | 1, _, ..]) && numbers.windows(2).all(follows)
}

pub(super) fn may_be_header(line: &str) -> Error {
    let doubt = format!("{} may be column names, or a position", quoted(line));
    Error::input(doubt).settled_by(Choice::Header)
}

pub(super) fn may_be_goal(line: &str) -> Error {
    let doubt = format!("{} may give a goal, or not", quoted(line));
    let remedy =
        "write \"Start:\" before a start, \"Goal:\" before the goal below it, and # before a note";
    Error::input(doubt).advise(remedy)
}

pub(super) fn names_goal(puzzle: &Puzzle, title: &str) -> bool {
    let spaced = |text| format!(" {} ", Label(text).words().join(" ").to_lowercase());
    let title = spaced(title);
    puzzle.goal_names().any(|it| title.contains(&spaced(it)))
}
