//! The colours that pieces are named after, such as the marbles' `R`, `G` and `B`.

use anstyle::AnsiColor;

use crate::puzzle::{Piece, Pieces};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour {
    pub terminal: AnsiColor,
    /// As CSS writes it.
    pub paint: &'static str,
}

const COLOURS: [(&str, AnsiColor, &str); 8] = [
    ("red", AnsiColor::Red, "#d7352f"),
    ("green", AnsiColor::Green, "#23924a"),
    ("blue", AnsiColor::Blue, "#2766d4"),
    ("yellow", AnsiColor::Yellow, "#b88c00"),
    ("orange", AnsiColor::BrightRed, "#dd6b10"),
    ("purple", AnsiColor::Magenta, "#7d44c4"),
    ("magenta", AnsiColor::BrightMagenta, "#c42d96"),
    ("cyan", AnsiColor::Cyan, "#0e8fa3"),
];

/// The piece's colour, if every piece is named after one: among `A`, `B` and `C`, `B` is not blue.
pub(super) fn colour_of(pieces: &Pieces, piece: Piece) -> Option<Colour> {
    let are_colours = pieces.names().iter().all(|name| named(name).is_some());
    named(pieces.name(piece)).filter(|_| are_colours)
}

fn named(name: &str) -> Option<Colour> {
    COLOURS
        .into_iter()
        .find(|(word, ..)| name.eq_ignore_ascii_case(word) || name.eq_ignore_ascii_case(&word[..1]))
        .map(|(_, terminal, paint)| Colour { terminal, paint })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_is_a_colour_only_among_colours() {
        let second = |names: [&str; 2]| {
            let pieces = Pieces::new(names.map(String::from).into());
            colour_of(&pieces, Piece::of_kind(1)).map(|colour| colour.terminal)
        };
        assert_eq!(second(["Red", "B"]), Some(AnsiColor::Blue));
        assert_eq!(second(["A", "B"]), None);
    }
}
