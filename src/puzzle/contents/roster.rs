//! What a puzzle's pieces are called, what they cost, and their numbers in arrays.

use super::pieces::{Piece, PieceMap};
use crate::puzzle::amounts::cost::Cost;
use itertools::Itertools;

const BLOCKED_NUMBER: u8 = 255;
const ANY_NUMBER: u8 = 254;

/// How the cells that hold no piece are written, besides `_` and `0` for a blank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// `X` or `x` is blocked.
    Plain,
    /// So it is here, and `.` and `@` are blanks.
    Blocks,
    /// The same, but a capital `X` is a piece.
    Klotski,
    /// Letter case matters: `o` and `.` are blanks, `x` is blocked, and `X` is a piece.
    RushHour,
}

/// A puzzle's kinds of piece.
#[derive(Clone)]
pub(crate) struct Roster {
    names: Vec<String>,
    spelling: Spelling,
    /// Nothing for marks, and for pieces that the puzzle has not.
    costs: PieceMap<Cost>,
    numbers: PieceMap<u8>,
    /// [`Piece::ANY`] for a number that means nothing.
    by_number: [Piece; 256],
}

impl Roster {
    pub const MAX_COST: u64 = 65_535;

    /// Pieces that each cost 1.
    pub fn new(names: Vec<String>) -> Self {
        let own_number = |name: &String| {
            let number = name.parse().ok().filter(|_| !name.starts_with('+'));
            number.filter(|&number| number < ANY_NUMBER)
        };
        let own_numbers: Option<Vec<u8>> = names.iter().map(own_number).collect();
        let piece_numbers = own_numbers.unwrap_or_else(|| (1..=names.len() as u8).collect());
        let pieces = (0..).map(Piece::of_kind).zip(piece_numbers);

        let mut roster = Self {
            costs: PieceMap::from_fn(|piece| Cost::new((piece.kind() < names.len()).into())),
            names,
            spelling: Spelling::Plain,
            numbers: PieceMap::filled(ANY_NUMBER),
            by_number: [Piece::ANY; 256],
        };
        for (piece, number) in pieces.chain([(Piece::BLANK, 0), (Piece::BLOCKED, BLOCKED_NUMBER)]) {
            roster.numbers[piece] = number;
            roster.by_number[usize::from(number)] = piece;
        }
        roster
    }

    pub fn spelled(self, spelling: Spelling) -> Self {
        Self { spelling, ..self }
    }

    pub fn spelling(&self) -> Spelling {
        self.spelling
    }

    pub fn set_cost(&mut self, piece: Piece, cost: Cost) {
        self.costs[piece] = cost;
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn costs(&self) -> &PieceMap<Cost> {
        &self.costs
    }

    pub fn cost(&self, piece: Piece) -> Cost {
        self.costs[piece]
    }

    pub fn name(&self, piece: Piece) -> &str {
        match piece {
            Piece::BLANK => "_",
            Piece::BLOCKED if matches!(self.spelling, Spelling::Klotski | Spelling::RushHour) => {
                "x"
            }
            Piece::BLOCKED => "X",
            _ => self.names.get(piece.kind()).map_or("?", String::as_str),
        }
    }

    /// `1,2,3`.
    pub fn list(&self, pieces: impl Iterator<Item = Piece>) -> String {
        pieces.map(|piece| self.name(piece)).join(",")
    }

    pub fn number(&self, piece: Piece) -> u8 {
        self.numbers[piece]
    }

    #[inline]
    pub fn numbered(&self, number: u8) -> Piece {
        self.by_number[usize::from(number)]
    }

    /// Whether each name is one character, so that cells need nothing between them.
    pub fn are_single_characters(&self) -> bool {
        self.names.iter().all(|name| name.chars().count() == 1)
    }
}
