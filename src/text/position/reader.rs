//! The one reader that every written position goes through.

use itertools::Itertools;

use super::decoration::undecorated;
use super::names::{find_piece, is_number, unknown_piece};
use super::rows::Splitter;
use super::rows::words;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Piece, Position, Puzzle, Roster};
use crate::text::plain::TextLine;

/// Reads positions. It needs no [`Puzzle`], so it can serve while one is being defined.
#[derive(Clone, Copy)]
pub(crate) struct PositionReader<'a> {
    pub splitter: Splitter<'a>,
    pub pieces: &'a Roster,
    /// The puzzle's home, if its pieces all differ and it has one blank.
    pub permutation: Option<&'a Position>,
    home: Option<&'a Position>,
}

impl<'a> PositionReader<'a> {
    pub fn new(board: &'a Board, pieces: &'a Roster, home: Option<&'a Position>) -> Self {
        let may_touch = pieces.are_single_characters() || are_hexadecimal(pieces);
        Self {
            splitter: Splitter { board, may_touch },
            pieces,
            permutation: home.filter(|home| {
                home.inventory().is_permutation() && board.rules().blocks().is_none()
            }),
            home,
        }
    }

    pub fn of(puzzle: &'a Puzzle) -> Self {
        let home = &puzzle.definition().home;
        Self::new(puzzle.board(), puzzle.roster(), Some(home))
    }

    /// A position in which `?` may stand: as it is written, or else without its decoration.
    pub fn template(self, lines: &[TextLine]) -> Result<Position> {
        let Some(rules) = self.splitter.board.rules().blocks() else {
            return self.painted(lines);
        };
        let position = match lines {
            // A line of Fogleman's database has a number on each side of its board.
            [line]
                if let Some((_, board, _)) =
                    words(line.text).collect_tuple().filter(|&(a, b, c)| {
                        let cells = self.splitter.board.len();
                        is_number(a) && cells > 3 && b.len() > cells / 2 && is_number(c)
                    }) =>
            {
                self.painted(&[TextLine::new(line.number, board)])?
            }
            _ => self.painted(lines)?,
        };
        let checked = rules.check(&position, self.home, self.pieces);
        checked
            .map(|()| position)
            .map_err(|error| error.on_line(lines.first().map_or(1, |it| it.number)))
    }

    fn painted(self, lines: &[TextLine]) -> Result<Position> {
        let read = |lines: &[TextLine]| self.named(&self.splitter.cells(lines)?);
        read(lines).or_else(|_| {
            let texts = Vec::from_iter(lines.iter().map(|line| self.undecorated(line.text)));
            let pairs = lines.iter().zip(&texts);
            let lines = pairs.map(|(line, text)| TextLine::new(line.number, text));
            read(&Vec::from_iter(lines))
        })
    }

    fn named(self, cells: &[TextLine]) -> Result<Position> {
        let are_digits = cells.iter().all(|cell| cell.text.len() == 1);
        let find = |cell: &TextLine| self.find(cell.text, are_digits);
        // Where every piece is there once, the one symbol that is left can only be the blank.
        let has_label = cells
            .iter()
            .any(|cell| cell.text.contains([':', '=']) && find(cell).is_none());
        if let Some(home) = self.permutation.filter(|_| !has_label) {
            let or_blank = |(cell, &own): (_, &Piece)| match find(cell) {
                Some(piece) if piece != Piece::BLOCKED || piece == own => piece,
                _ => Piece::BLANK,
            };
            let position = Position::of(cells.iter().zip(home.pieces()).map(or_blank));
            if position.inventory() == home.inventory() {
                return Ok(position);
            }
        }
        let has = |name: &str| cells.iter().any(|cell| cell.text == name);
        let last = self.pieces.names().last().filter(|it| is_number(it));
        let counts_from_zero = has("0") && has("-1") && last.is_some_and(|it| !has(it));
        let remedy = counts_from_zero
            .then_some("0 is the blank, so if the tiles count from 0, add 1 to each");
        let unknown = |cell: &TextLine| {
            let error = unknown_piece(self.pieces, cell.text).on_line(cell.number);
            remedy.into_iter().fold(error, Error::advise)
        };
        let pieces = cells.iter().map(|it| find(it).ok_or_else(|| unknown(it)));
        itertools::process_results(pieces, |pieces| Position::of(pieces))
    }

    /// Where each cell is one digit, `a` to `f` are 10 to 15.
    pub fn find(self, word: &str, is_digit: bool) -> Option<Piece> {
        find_piece(self.pieces, word).or_else(|| {
            let number = u8::from_str_radix(word, 16).ok();
            let number = number.filter(|_| is_digit && are_hexadecimal(self.pieces))?;
            find_piece(self.pieces, &number.to_string())
        })
    }

    pub fn undecorated(self, line: &str) -> String {
        undecorated(line, self.pieces, self.splitter.board.len())
    }

    /// Whether `lines` read as a position that repeats no piece of which there is only one.
    pub fn is_sound(self, lines: &[TextLine]) -> bool {
        self.template(lines).is_ok_and(|position| {
            let mut pieces = position.pieces().iter().filter(|it| **it < Piece::BLOCKED);
            self.permutation.is_none() || pieces.all_unique()
        })
    }

    /// A position without `?`.
    pub fn exact(self, lines: &[TextLine]) -> Result<Position> {
        let position = self.template(lines)?;
        match lines.iter().find(|line| line.text.contains('?')) {
            Some(line) => {
                let message = "? cannot stand here; write a piece, _ or X in every cell";
                Err(Error::input(message).on_line(line.number))
            }
            None => Ok(position),
        }
    }
}

/// Whether the pieces are numbers that each fit in a hexadecimal digit.
fn are_hexadecimal(pieces: &Roster) -> bool {
    let fits = |name: &String| is_number(name) && name.parse().is_ok_and(|it: u8| it < 16);
    pieces.names().iter().all(fits)
}
