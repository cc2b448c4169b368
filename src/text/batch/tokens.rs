//! What a line of a document is, whatever its neighbours are.

use itertools::Itertools;

use crate::puzzle::Puzzle;
use crate::text::labels::{Label, Role, is_among, is_figure};
use crate::text::plain::numbering;
use crate::text::position::{PositionReader, QueryParser, is_number, sides, sides_of, words};

/// What programs write where they have no position.
const MISSING: &str = "nan na n/a null none error inf";
const ARROWS: &str = "↓ ⬇ ⇒ ⇓ => ==> --> v";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Says that the next board is a start, or a goal, or may be either.
    Label(Role),
    /// Any other label.
    Name,
    Title,
    /// A size, a count or an answer.
    Number,
    /// As many cells as a row or a layer has.
    Row,
    /// Another part of a board.
    Fragment,
    /// A whole query, or a line that was meant as one.
    Position,
}

pub(super) type Token<'t> = (Kind, &'t str);

/// Cuts a line into any labels and what follows them. A statistic gives nothing.
pub(super) fn tokens<'t>(text: &'t str, parser: &mut QueryParser, depth: usize) -> Vec<Token<'t>> {
    /// As in `1. Test A: Start: 123 -> Goal: 456`.
    const MAX_LABELS: usize = 6;
    let puzzle = &parser.puzzle.clone();
    let (reader, role) = (PositionReader::of(puzzle), Label(text).role());
    if is_among(text, ARROWS) {
        return vec![(Kind::Label(Role::Doubtful), text)];
    }
    let middle = text.trim_matches(['=', '-', '*', ' ']);
    if is_number(middle) && middle.len() < 3 && text.len() > middle.len() + 4 {
        return vec![(Kind::Title, text)];
    } else if depth > MAX_LABELS || is_query(text, parser) {
        // A goal may be called "goal".
        let doubt = role.filter(|&it| it == Role::Goal && depth == 0);
        let doubt = doubt.map(|_| (Kind::Label(Role::Doubtful), text));
        return [(Kind::Position, text)].into_iter().chain(doubt).collect();
    } else if let Some((marker, item)) = list_item(text).filter(|it| is_query(it.1, parser)) {
        return [vec![(Kind::Name, marker)], tokens(item, parser, depth + 1)].concat();
    }
    let mut inner = |text| tokens(text, parser, depth + 1);
    let is_label = |Label(it)| {
        !it.contains("->") && !reader.hides_cells(it) && !reader.has_name_with("=", text)
    };
    let numbered = numbering(text).map(|(number, rest)| (Label(number), rest));
    let named = || Label::split(text).filter(|it| is_label(it.0));
    let arrow = text.split_once("->").map(|it| (it.0.trim(), it.1.trim()));
    let (label, value) = match (numbered.or_else(named), arrow) {
        (Some(labelled), _) => labelled,
        (_, Some(("", goal))) => (Label("goal"), goal),
        (_, Some((label, goal))) if Label(label).role().is_some() => (Label(label), goal),
        (_, Some((row, _))) if kind(row, reader) == Kind::Row => {
            return [vec![(Kind::Row, row)], inner(text[row.len()..].trim())].concat();
        }
        (_, Some(_)) => return vec![(Kind::Position, text)],
        _ => return unlabelled(text, role, reader),
    };
    let rest = words(value).next().map_or(Vec::new(), |_| inner(value));
    let is_other_size = |it: Vec<usize>| it.len() > 1 && it != sides_of(puzzle.board());
    let head = match (label.role(), &rest[..]) {
        (Some(role @ (Role::Start | Role::Goal)), [(Kind::Title | Kind::Number, _)]) => {
            return vec![(Kind::Label(role), text), (Kind::Position, value)];
        }
        (Some(role @ (Role::Start | Role::Goal)), _) => (Kind::Label(role), text),
        (_, [] | [(Kind::Title, _)]) => return vec![(Kind::Title, text)],
        // The minutes of a time.
        (_, [_]) if value.len() == 2 && text.ends_with(&format!(":{value}")) => return Vec::new(),
        (_, &[(kind, _)]) if is_statistic(label, (kind, value), puzzle) => return Vec::new(),
        // Simon Tatham's Fifteen puts the size first.
        _ if sides(label.0).is_some_and(is_other_size) => return vec![(Kind::Position, text)],
        _ => (Kind::Name, label.0),
    };
    [vec![head], rest].concat()
}

/// What may be a list's marker, such as `-`, `(1)`, `a)` or `Q1.`, and the rest. Before less than
/// a query, it may be a cell.
fn list_item(text: &str) -> Option<(&str, &str)> {
    let (marker, item) = text.split_once([' ', '\t'])?;
    let is_marker =
        is_among(marker, "- * + •") || marker.len() <= 4 && marker.ends_with([')', '.']);
    is_marker.then_some((marker.trim_end_matches([')', '.']), item.trim()))
}

/// Whether all of `text` reads, with no label that would be lost in that.
fn is_query(text: &str, parser: &mut QueryParser) -> bool {
    let has_label =
        numbering(text).is_some() || Label::split(text).is_some_and(|it| it.0.role().is_some());
    // An error takes long to word, and a board file has one for each row.
    let has_room = PositionReader::of(&parser.puzzle).width(text) >= parser.puzzle.board().len()
        || text.contains(['>', '\'']);
    parser.puzzle.goal_rule(text).is_some()
        || !has_label && has_room && parser.parse(text.as_bytes()).is_ok()
}

fn unlabelled<'t>(text: &'t str, role: Option<Role>, reader: PositionReader) -> Vec<Token<'t>> {
    match (role, kind(text, reader)) {
        (Some(Role::Start), Kind::Title) => vec![(Kind::Label(Role::Start), text)],
        (Some(Role::Goal), Kind::Title) if !text.ends_with(char::is_numeric) => {
            vec![(Kind::Label(Role::Goal), text)]
        }
        // The position above must not be answered for another goal.
        (Some(_), kind @ (Kind::Position | Kind::Row | Kind::Fragment)) => {
            vec![(Kind::Label(Role::Doubtful), text), (kind, text)]
        }
        (_, kind) => vec![(kind, text)],
    }
}

/// Whether what follows `label` is an amount, a size or moves, and so no part of a board.
fn is_statistic(label: Label, (kind, value): Token, puzzle: &Puzzle) -> bool {
    let is_amount = is_figure(value) && words(value).count() <= 2;
    let is_part = matches!(kind, Kind::Row | Kind::Fragment);
    let names_board =
        label.is_board() || label.0.ends_with(char::is_numeric) || label.has("board puzzle");
    match kind {
        Kind::Number => true,
        _ if label.has("size") && sides(value).is_some() => true,
        // Any number with nine different digits is a position of the 3x3.
        _ if label.has("id seed") && is_number(value) && !value.contains('0') => true,
        _ if is_amount && (label.is_statistic() || value.contains(' ')) => {
            puzzle.query(value).is_err()
        }
        _ => is_part && (label.is_route() || is_amount && !value.contains(',') && !names_board),
    }
}

/// That of text with no label, which is no query.
fn kind(text: &str, reader: PositionReader) -> Kind {
    let (splitter, width) = (reader.splitter, reader.width(text));
    let (cells, row) = (splitter.board.len(), splitter.board.row_length());
    let is_lone = words(text).exactly_one().is_ok_and(is_number);
    let is_row = splitter.fits_row(width) && width < cells;
    let is_size = splitter.is_size(text) && !is_row;
    let is_short = text.len() + 2 < cells.max(5);
    if is_among(text, MISSING) {
        Kind::Position
    } else if is_size || is_lone && is_short && !(is_row && reader.may_be_cells(text)) {
        Kind::Number
    } else if !reader.may_be_cells(text) {
        Kind::Title
    } else if reader.has_prose(text) && !words(text).contains("_") {
        Kind::Position
    } else if is_row {
        Kind::Row
    } else if width < cells && (2 * width <= cells || width % row == 0 || row == cells) {
        Kind::Fragment
    } else {
        Kind::Position
    }
}
