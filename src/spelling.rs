//! Comparing words in any letter case, and guessing what a misspelt one meant.

use crate::error::Error;
use crate::wording::{excerpt, quoted};

/// Longer words are not misspellings of anything here, and are slow to compare.
const MAX_WORD_BYTES: usize = 256;
/// How many choices a message lists.
const MAX_LISTED: usize = 16;

pub(crate) fn folded(word: &str) -> impl Iterator<Item = char> {
    word.chars().flat_map(char::to_lowercase)
}

pub(crate) fn same_word(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    folded(a).eq(folded(b))
}

/// The candidate nearest to `word`, if a slip or two of the fingers explains the difference.
pub(crate) fn suggestion<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if word.len() > MAX_WORD_BYTES {
        return None;
    }
    let word = word.to_lowercase();
    let slips = |candidate: &str| strsim::osa_distance(&word, &candidate.to_lowercase());
    let allowed = |candidate: &str| word.chars().count().max(candidate.chars().count()) / 3;
    let near = candidates.into_iter().filter(|it| slips(it) <= allowed(it));
    near.min_by_key(|candidate| slips(candidate))
}

/// The error for a `word` that is none of the `choices` of some `noun`.
pub(crate) fn unknown<'a>(
    noun: &str,
    word: &str,
    choices: impl Iterator<Item = &'a str> + Clone,
) -> Error {
    let near = suggestion(word, choices.clone()).map(quoted);
    let guess = near.map_or_else(String::new, |near| format!(" (did you mean {near}?)"));
    let choices = choices.take(MAX_LISTED + 1);
    let mut listed = Vec::from_iter(choices.map(|choice| excerpt(choice, 32)));
    if let Some(last) = listed.get_mut(MAX_LISTED) {
        *last = "...".into();
    }
    let error = Error::input(format!("unknown {noun} {}{guess}", quoted(word)));
    if listed.is_empty() {
        return error.advise("the puzzle has none");
    }
    error.advise(format!("the {noun}s are {}", listed.join(", ")))
}

/// Gives an enum the names that every front end calls its values by.
macro_rules! spelled {
    ($type:ident, $noun:literal { $($variant:ident => $name:literal $(| $alias:literal)*,)* }) => {
        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name, which `parse` reads back in any letter case.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(word: &str) -> $crate::Result<Self> {
                match word.to_lowercase().as_str() {
                    $($name $(| $alias)* => Ok(Self::$variant),)*
                    _ => Err(unknown($noun, word, [$($name),*].into_iter())),
                }
            }
        }
    };
}
pub(crate) use spelled;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_near_words_are_suggested() {
        for (word, near) in [
            ("MIROR", Some("mirror")),
            ("hmoe", Some("home")),
            ("diagonal", Some("diagonals")),
            ("snail", None),
            ("", None),
        ] {
            assert_eq!(suggestion(word, ["home", "mirror", "diagonals"]), near);
        }
    }
}
