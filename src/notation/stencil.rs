//! The fastest path of a batch. Lines that a program wrote differ only in their cells, so one
//! tidy line shows where to find the cells of the next, and the rest need only be compared.

use super::names;
use crate::puzzle::{Piece, Position, Puzzle};

/// A start, and its goal unless that is the default.
pub(crate) type Pair = (Position, Option<Position>);

/// The layout of a line, its end included, in which each cell is one byte.
pub(crate) struct Stencil {
    len: usize,
    /// For each eight bytes, those that are not cells, and what they must be.
    fixed: Vec<(u64, u64)>,
    /// Where each cell of the start is, then each of the goal, if there is one.
    offsets: Vec<usize>,
    /// [`Piece::ANY`] for a byte that is no cell.
    pieces: [Piece; 256],
    pairs: [Pair; Self::LINES],
}

impl Stencil {
    /// How many lines are read at once, so that the cache misses of their lookups can overlap.
    pub const LINES: usize = 16;

    /// `line` must be one that the quick reader takes, with a position or two.
    pub fn new(puzzle: &Puzzle, line: &[u8]) -> Option<Self> {
        let is_cell = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        let offsets: Vec<usize> = (0..line.len())
            .filter(|&offset| is_cell(line[offset]))
            .collect();
        let cells = puzzle.board().len() * if line.contains(&b'>') { 2 } else { 1 };
        if offsets.len() != cells || !puzzle.pieces().are_single_characters() {
            return None;
        }
        let word = |bytes: &[u8], part: &dyn Fn(u8) -> u8| {
            bytes.iter().rev().fold(0, |word, &byte| {
                word << 8
                    | if is_cell(byte) {
                        0
                    } else {
                        u64::from(part(byte))
                    }
            })
        };
        let piece = |byte: u8| {
            names::find(
                puzzle.pieces(),
                str::from_utf8(&[byte]).ok().filter(|_| is_cell(byte))?,
            )
        };
        Some(Self {
            len: line.len(),
            fixed: line
                .chunks(8)
                .map(|bytes| (word(bytes, &|_| 0xFF), word(bytes, &|byte| byte)))
                .collect(),
            pairs: [(puzzle.home(), line.contains(&b'>').then(|| puzzle.home())); Self::LINES],
            offsets,
            pieces: std::array::from_fn(|byte| piece(byte as u8).unwrap_or(Piece::ANY)),
        })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Reads the lines that `text` starts with, as far as they have this layout.
    #[inline(always)]
    pub fn read(&mut self, text: &[u8]) -> &[Pair] {
        let mut count = 0;
        for (start, goal) in &mut self.pairs {
            let Some(line) = text
                .get(count * self.len..)
                .and_then(|rest| rest.get(..8 * self.fixed.len()))
            else {
                break;
            };
            let words = line
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| u64::from_le_bytes(bytes));
            let mut differs = words
                .zip(&self.fixed)
                .fold(0, |differs, (word, (mask, fixed))| {
                    differs | (word & mask) ^ fixed
                })
                != 0;
            let mut fill = |position: &mut Position, offsets: &[usize]| {
                for (cell, &offset) in position.pieces_mut().iter_mut().zip(offsets) {
                    *cell = self.pieces[usize::from(line[offset])];
                    differs |= *cell == Piece::ANY;
                }
            };
            fill(start, &self.offsets);
            if let Some(goal) = goal {
                fill(goal, &self.offsets[start.len()..]);
            }
            if differs {
                break;
            }
            count += 1;
        }
        &self.pairs[..count]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::QueryParser;

    #[test]
    fn whatever_it_reads_the_tolerant_reader_reads_alike() {
        let mut random = fastrand::Rng::with_seed(1);
        for (name, model) in [
            ("marbles", "RR_/BB_/GGX -> GRR/BB_/_GX\r\n"),
            ("minus-cube", "6 7/2 3/5 _/1 4\n"),
            ("3x3", "867254301\n"),
        ] {
            let puzzle = Puzzle::built_in(name).unwrap();
            let (mut stencil, mut parser) = (
                Stencil::new(&puzzle, model.as_bytes()).unwrap(),
                QueryParser::new(&puzzle),
            );
            let mut read = 0;
            for _ in 0..3000 {
                let mut text = model.repeat(2).into_bytes();
                text[random.usize(..model.len())] =
                    *random.choice(b"rGBx_0179?#/, ->\n\xC2").unwrap();
                if let Some(&(start, goal)) = stencil.read(&text).first() {
                    let query = parser.parse_tolerantly(&text[..model.len()]).unwrap();
                    assert_eq!(query.as_pair(), Some((start, goal)));
                    read += 1;
                }
            }
            assert!((100..2500).contains(&read), "{read}");
        }
    }
}
