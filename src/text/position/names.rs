//! What pieces may be called, and which piece a word means.

use std::cmp::Ordering;

use crate::error::{Error, Result, reject};
use crate::puzzle::{Piece, Roster, Spelling};
use crate::spelling::{folded, same_word, unknown};
use crate::wording::quoted;

/// The most characters in a piece's name.
const MAX_NAME_LENGTH: usize = 16;

pub(crate) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number without its leading zeros, or any other word as it is.
fn canonical(word: &str) -> &str {
    match is_number(word) {
        true => word.trim_start_matches('0'),
        false => word,
    }
}

/// The blank, the blocked cell or `?`, if `word` is one of them.
pub(crate) fn mark(word: &str) -> Option<Piece> {
    match canonical(word).trim_start_matches('_') {
        "" => Some(Piece::BLANK),
        _ if word.eq_ignore_ascii_case("x") => Some(Piece::BLOCKED),
        _ => (word == "?").then_some(Piece::ANY),
    }
}

/// The piece or mark that `word` stands for.
pub(crate) fn find_piece(pieces: &Roster, word: &str) -> Option<Piece> {
    let (name, names) = (canonical(word), || pieces.names().iter());
    let same = || names().position(|it| it == name);
    let kind = || {
        same().or_else(|| {
            names().position(|it| pieces.spelling() != Spelling::RushHour && same_word(it, name))
        })
    };
    mark_in(pieces.spelling(), word).or_else(|| kind().map(Piece::of_kind))
}

fn mark_in(spelling: Spelling, word: &str) -> Option<Piece> {
    match (spelling, word) {
        (Spelling::Blocks | Spelling::Klotski, "." | "@") | (Spelling::RushHour, "." | "o") => {
            Some(Piece::BLANK)
        }
        (Spelling::Klotski | Spelling::RushHour, "X") => None,
        _ => mark(word),
    }
}

/// The piece, not a mark, that `word` stands for.
pub(crate) fn piece_called(pieces: &Roster, word: &str) -> Result<Piece> {
    let piece = find_piece(pieces, word).filter(|piece| piece.is_piece());
    piece.ok_or_else(|| unknown_piece(pieces, word))
}

pub(crate) fn unknown_piece(pieces: &Roster, word: &str) -> Error {
    match pieces.spelling() {
        Spelling::RushHour => Error::input(format!(
            "unknown piece {}; a car is a capital letter, o is empty and x is a wall",
            quoted(word)
        )),
        Spelling::Klotski => Error::input(format!(
            "unknown piece {}; give each block a letter, and write . for an empty cell",
            quoted(word)
        )),
        _ => unknown("piece", word, pieces.names().iter().map(String::as_str)),
    }
}

/// The kinds of piece among the cells of a home position. If those are letters, `more_letters` adds the others.
pub(crate) fn pieces_among<'a>(
    words: impl Iterator<Item = &'a str>,
    spelling: Spelling,
    more_letters: bool,
) -> Result<Roster> {
    let is_name = |word: &&str| mark_in(spelling, word).is_none();
    let mut names: Vec<&str> = words.filter(is_name).map(canonical).collect();
    if more_letters
        && names
            .iter()
            .all(|name| name.len() == 1 && name.as_bytes()[0].is_ascii_alphabetic())
    {
        names.extend(
            "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                .split_inclusive(|_| true)
                .filter(is_name),
        );
    }
    names.iter().try_for_each(|name| check_name(name))?;
    names.sort_by(|a, b| natural_order(a, b));
    names.dedup_by(|a, b| same_word(a, b));
    Ok(Roster::new(names.into_iter().map(String::from).collect()).spelled(spelling))
}

fn check_name(name: &str) -> Result<()> {
    if name.chars().count() > MAX_NAME_LENGTH {
        reject!(
            "the piece name {} is longer than {MAX_NAME_LENGTH} characters, which is the limit",
            quoted(name)
        );
    }
    // Quotes and backslashes are printable, though they would be escaped.
    let bare = name.replace(['\'', '\\'], "");
    let is_printable = bare.escape_debug().eq(bare.chars());
    if !is_printable
        || name.contains([':', '?', '_'])
        || name.contains("->")
        || name.starts_with('\'')
    {
        reject!(
            "{} cannot name a piece; use printable text without : ? _ -> or an opening quote",
            quoted(name)
        );
    }
    Ok(())
}

/// Numbers by value, then words by alphabet.
fn natural_order(a: &str, b: &str) -> Ordering {
    let digits = |name: &str| match is_number(name) {
        true => name.len(),
        false => usize::MAX,
    };
    let by_length = digits(a).cmp(&digits(b));
    by_length.then_with(|| folded(a).cmp(folded(b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_are_in_natural_order_and_keep_their_first_spelling() {
        let pieces = pieces_among(
            "Red 10 _ 02 blue RED x 00 2 é".split(' '),
            Spelling::Plain,
            false,
        )
        .unwrap();
        assert_eq!(pieces.names(), ["2", "10", "blue", "Red", "é"]);
        assert_eq!(find_piece(&pieces, "É"), Some(Piece::of_kind(4)));
    }

    #[test]
    fn names_that_would_not_read_back_are_refused() {
        for name in [
            "a:b",
            "a_b",
            "a?",
            "a->b",
            "\x1b",
            "'a",
            "seventeen-letters",
        ] {
            assert!(check_name(name).is_err(), "{name}");
        }
    }
}
