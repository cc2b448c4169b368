//! The colours that pieces are named after, such as the marbles' `R`, `G` and `B`.

use crate::puzzle::{Piece, Roster};

/// Each with its paint, as CSS writes it.
const COLOURS: [(&str, &str); 8] = [
    ("red", "#d7352f"),
    ("green", "#23924a"),
    ("blue", "#2766d4"),
    ("yellow", "#b88c00"),
    ("orange", "#dd6b10"),
    ("purple", "#7d44c4"),
    ("magenta", "#c42d96"),
    ("cyan", "#0e8fa3"),
];

pub(crate) fn colour_of(roster: &Roster, piece: Piece) -> Option<(&'static str, &'static str)> {
    let named = |name: &str| {
        let is_named =
            |word: &str| name.eq_ignore_ascii_case(word) || name.eq_ignore_ascii_case(&word[..1]);
        COLOURS.into_iter().find(|(word, _)| is_named(word))
    };
    named(roster.name(piece)).filter(|_| roster.names().iter().all(|name| named(name).is_some()))
}
