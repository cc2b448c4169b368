//! What a line of an answer is, whatever its neighbours are.

use itertools::Itertools;

use super::notation::Notation;
use super::written::may_be_moves;
use crate::puzzle::Puzzle;
use crate::text::labels::{Label, Role, UNITS, is_among, is_figure};
use crate::text::position::{PositionReader, is_number, words};

const DENIALS: [&str; 9] = [
    "no path",
    "no path found",
    "no path exists",
    "no solution",
    "no solution found",
    "no solution exists",
    "no solution possible",
    "unsolvable",
    "not solvable",
];
/// What labels one move, or one more.
const STEPS: &str = "move step action turn";
/// What a title may number.
const TASKS: &str = "puzzle board test case exercise problem task question level homework attempt";

/// Words of a move or a claim, in text that is neither.
const HINTS: &str = "north south east west upward upwards downward downwards leftwards rightwards impossible unsolvable";
/// Words with which a remark changes the moves, or makes a claim.
const CHANGES: &str = "twice thrice times again or then cost";

pub(super) enum Kind {
    Denial,
    Cost,
    /// `Moves: 7`.
    Count,
    Statistic,
    /// A time with no label.
    Figure,
    /// `Move 3: 6`.
    Step,
    /// Moves or a board after any other label.
    Route,
    /// Text that may hold moves or cells, and so must read as them.
    Moves,
    /// `Score: 6`.
    MoveOrStatistic,
    Title,
}

/// A line's label, which may be empty, and its value. `Cost 11`, `Step 2. 7` and `The route is 7 8`
/// need no colon.
pub(super) fn labelled(line: &str) -> (Label<'_>, &str) {
    let at = |mark: &str| line.split_once(mark).map(|it| (Label(it.0), it.1));
    let is_closed = |Label(it): Label| it.matches('(').count() == it.matches(')').count();
    let colon = Label::split(line).filter(|it| {
        (it.0.0.starts_with(char::is_alphabetic) || it.0.is_route()) && is_closed(it.0)
    });
    let mut splits = [". ", ") ", " - "].into_iter().filter_map(at);
    let step = splits.find(|it| it.0.is(STEPS));
    let mut spaced = [" ", ",", ";", "\t"].into_iter().filter_map(at);
    let statistic = spaced
        .find(|it| it.0.is_statistic() && it.0.words().count() == 1 && is_figure(it.1.trim()));
    let sentence = at(" is ").filter(|it| {
        it.0.has("the") && it.0.words().count() <= 3 && (it.0.is_route() || it.0.has("puzzle"))
    });
    let verb = at(" ").filter(|it| it.0.is("move slide") && it.1.chars().all(char::is_alphabetic));
    let (label, value) = step
        .or(colon)
        .or(statistic)
        .or(sentence)
        .or(verb.map(|it| (Label("move"), it.1)))
        .unwrap_or((Label(""), line));
    (label, value.trim_matches([',', ';', '"', ' ', '\t']))
}

pub(super) fn kind(puzzle: &Puzzle, label: Label, value: &str) -> Kind {
    let (reader, is_bare) = (PositionReader::of(puzzle), label.0.is_empty());
    if is_bare && value.bytes().all(|it| it.is_ascii_digit() || it == b' ') {
        return Kind::Moves;
    }
    let lowercase = value.to_lowercase();
    let is_denial = |denial: &&str| Label(&lowercase).words().eq(words(denial));
    // `7`, `7,8` and `7.0` may be moves, but `0.5` and `7 ms` are not.
    let is_measure = is_figure(value)
        && words(value.trim_end_matches('.'))
            .any(|it| !is_number(it) || it == "0" && value != "0" && !value.contains(','));
    let is_heading = || {
        Label(value).is_route()
            || Label(value).is_statistic()
            || Label(value).is("done solved start initial goal")
    };
    match () {
        _ if DENIALS.iter().any(is_denial) => Kind::Denial,
        _ if label.has("cost") && !value.is_empty() => Kind::Cost,
        _ if label.is(STEPS) => Kind::Step,
        _ if label.is_statistic() && is_figure(value) => Kind::Statistic,
        _ if label.has("moves steps actions") && is_number(value) && value.len() <= 3 => {
            Kind::Count
        }
        _ if is_measure => Kind::Figure,
        _ if label.is_route() => Kind::Route,
        _ if matches!(label.role(), Some(Role::Start | Role::Goal))
            && puzzle.goal_rule(value).is_some() =>
        {
            Kind::Route
        }
        _ if may_hold_moves(puzzle, label.0) => Kind::Moves,
        _ if !is_bare && is_number(value) && value.len() <= 2 && may_be_moves(puzzle, value) => {
            Kind::MoveOrStatistic
        }
        _ if !is_bare && is_number(value) && !reader.is_packed_board(value) => Kind::Statistic,
        _ if may_hold_moves(puzzle, value) => {
            if is_bare {
                Kind::Moves
            } else {
                Kind::Route
            }
        }
        // One word may be a move that is misspelt.
        _ if is_bare && words(value).nth(1).is_none() && !is_heading() => Kind::Moves,
        _ => Kind::Title,
    }
}

/// Whose directions a label says that its moves are.
pub(super) fn stated_convention(label: Label) -> Option<Notation> {
    match (label.has("tile tiles"), label.has("blank empty space")) {
        _ if !label.is_route() => None,
        (_, true) => Some(Notation::BlankDirection),
        (is_tile, _) => is_tile.then_some(Notation::TileDirection),
    }
}

/// Whether text in brackets, or before a box, only comments.
pub(super) fn is_remark(puzzle: &Puzzle, text: &str) -> bool {
    has_prose(puzzle, text) && !Label(text).has(CHANGES)
}

/// Whether `text` has a word that is neither a move nor a blank.
pub(super) fn has_prose(puzzle: &Puzzle, text: &str) -> bool {
    let is_word = |it: &str| it.matches(char::is_alphabetic).nth(1).is_some();
    Label(text)
        .words()
        .any(|it| is_word(it) && !may_be_moves(puzzle, it))
}

/// Whether any word may be a move or a cell, save the numbers of `Puzzle 3` and `in 3 moves`.
fn may_hold_moves(puzzle: &Puzzle, text: &str) -> bool {
    let all = [""].into_iter().chain(Label(text).words()).chain([""]);
    let is_move = |(before, word, after): (&str, &str, &str)| {
        let is_count = is_number(word) && (is_among(before, TASKS) || is_among(after, UNITS));
        may_be_moves(puzzle, word) && !is_count || is_among(word, HINTS)
    };
    let has_marks = text.contains(|c: char| "←↑↓⬅⬆⬇➡".contains(c))
        || text.contains("->")
        || text.contains("):");
    all.tuple_windows().any(is_move) || has_marks || PositionReader::of(puzzle).may_be_cells(text)
}
