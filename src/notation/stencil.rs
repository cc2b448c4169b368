//! The fastest path of a batch. Lines that a program wrote differ only in their cells, so one
//! tidy line shows where to find the cells of the next, and the rest need only be compared.

use super::names;
use crate::puzzle::{Piece, Position, Puzzle};

/// The layout of a line, its end included, in which each cell is one byte.
pub(super) struct Stencil {
    len: usize,
    /// For each eight bytes, those that are not cells, and what they must be.
    fixed: Vec<(u64, u64)>,
    /// Where each cell of the start is, then each of the goal, if there is one.
    offsets: Vec<usize>,
    /// [`Piece::ANY`] for a byte that is no cell.
    pieces: [Piece; 256],
}

impl Stencil {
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
            offsets,
            pieces: std::array::from_fn(|byte| piece(byte as u8).unwrap_or(Piece::ANY)),
        })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Reads the line that `text` starts with, if it has this layout, and says whether it has a goal.
    #[inline(always)]
    pub fn read(&self, text: &[u8], [start, goal]: &mut [Position; 2]) -> Option<bool> {
        let text = text.get(..8 * self.fixed.len())?;
        let words = text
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
        let (start_offsets, goal_offsets) = self.offsets.split_at(start.len());
        for (position, offsets) in [(start, start_offsets), (goal, goal_offsets)] {
            for (cell, &offset) in position.pieces_mut().iter_mut().zip(offsets) {
                *cell = self.pieces[usize::from(text[offset])];
                differs |= *cell == Piece::ANY;
            }
        }
        (!differs).then_some(!goal_offsets.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::{QueryGoal, QueryParser};

    #[test]
    fn whatever_it_reads_the_tolerant_reader_reads_alike() {
        let mut random = fastrand::Rng::with_seed(1);
        for (name, model) in [
            ("marbles", "RR_/BB_/GGX -> GRR/BB_/_GX\r\n"),
            ("minus-cube", "6 7/2 3/5 _/1 4\n"),
            ("3x3", "867254301\n"),
        ] {
            let puzzle = Puzzle::built_in(name).unwrap();
            let (stencil, mut parser) = (
                Stencil::new(&puzzle, model.as_bytes()).unwrap(),
                QueryParser::new(&puzzle),
            );
            let mut read = 0;
            for _ in 0..3000 {
                let mut text = model.repeat(2).into_bytes();
                text[random.usize(..model.len())] =
                    *random.choice(b"rGBx_0179?#/, ->\n\xC2").unwrap();
                let mut positions = [puzzle.home(); 2];
                if let Some(has_goal) = stencil.read(&text, &mut positions) {
                    let query = parser.parse_tolerantly(&text[..model.len()]).unwrap();
                    assert_eq!(query.start, positions[0]);
                    assert_eq!(
                        has_goal,
                        matches!(query.goal, QueryGoal::Exact(goal) if goal == positions[1])
                    );
                    read += 1;
                }
            }
            assert!((100..2500).contains(&read), "{read}");
        }
    }
}
