//! The fast path for tidy positions: one table lookup a byte, and no branch that depends on it.

use super::names;
use crate::puzzle::{Cell, CellSet, Piece, Position, Puzzle};

// A step is what one byte means after another. Its low byte is the piece now in the current cell.
type Step = u16;

/// The two bytes may follow each other. The table is zero elsewhere.
const KNOWN: Step = 1 << 8;
/// The byte is the second of a name.
const SECOND: Step = 1 << 9;
/// The byte starts a cell that touches the one before.
const TOUCHES: Step = 1 << 10;
/// The byte stands between cells.
const PARTS: Step = 1 << 11;
/// The cell before is finished. The top bit, so that a shift extracts it.
const ADVANCES: Step = 1 << 15;

const SEPARATORS: [u8; 5] = *b"/ ,;\t";

/// Reads positions whose names have one or two ASCII characters, and gives up on anything unusual.
pub(super) struct QuickReader {
    /// By pair of bytes. Only the few pages that are written take memory.
    steps: Vec<Step>,
    cells: usize,
    /// The cells that a `/` comes before.
    row_starts: CellSet,
}

fn pair(first: u8, second: u8) -> usize {
    usize::from(first) << 8 | usize::from(second)
}

impl QuickReader {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (board, pieces) = (puzzle.board(), puzzle.pieces());
        let step_for = |name: &[u8]| {
            let piece = names::find(pieces, str::from_utf8(name).ok()?)?;
            Some(KNOWN | Step::from(piece.code()))
        };
        let symbols = || (b'0'..=b'z').filter(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let singles: Vec<(u8, Step)> = symbols()
            .filter_map(|byte| Some((byte, step_for(&[byte])?)))
            .collect();

        let mut steps = vec![0; 1 << 16];
        for separator in SEPARATORS {
            let step = if separator == b'/' {
                KNOWN
            } else {
                KNOWN | PARTS
            };
            for before in SEPARATORS {
                steps[pair(before, separator)] = step;
            }
            for before in symbols() {
                steps[pair(before, separator)] = step | ADVANCES;
            }
            for &(byte, step) in &singles {
                steps[pair(separator, byte)] = step;
            }
        }
        let may_touch = pieces.are_single_characters();
        for &(first, _) in &singles {
            for &(second, step) in &singles {
                steps[pair(first, second)] = if may_touch {
                    step | TOUCHES | ADVANCES
                } else {
                    step_for(&[first, second]).map_or(0, |step| step | SECOND)
                };
            }
        }
        let row_starts = (0..board.len()).step_by(board.row_length()).skip(1);
        Self {
            steps,
            cells: board.len(),
            row_starts: row_starts.map(Cell::new).collect(),
        }
    }

    /// The position that the tolerant reader would give, or nothing.
    #[inline]
    pub fn read(&self, text: &[u8]) -> Option<Position> {
        let steps: &[Step; 1 << 16] = self.steps.first_chunk()?;
        let mut position = Position::blank(self.cells);
        let (mut before, mut last_step, mut cell) = (b'/', 0, 0);
        let (mut in_all, mut in_any, mut in_succession, mut row_starts) = (KNOWN, 0, 0, 0);
        for &byte in text.trim_ascii() {
            let step = steps[pair(before, byte)];
            cell += usize::from(step / ADVANCES);
            position.put(Cell::new(cell), Piece::from_code(step as u8));
            row_starts |= u64::from(byte == b'/') << Cell::new(cell).index();
            in_all &= step;
            in_any |= step;
            in_succession |= step & last_step;
            (before, last_step) = (byte, step);
        }
        let is_complete = cell + 1 == self.cells && !SEPARATORS.contains(&before);
        let has_long_name = in_succession & SECOND != 0;
        // `10` among spaces could be one cell or two.
        let is_mixed = in_any & (TOUCHES | PARTS) == TOUCHES | PARTS;
        let rows_fit = row_starts == 0 || row_starts == self.row_starts.0;
        (in_all == KNOWN && is_complete && rows_fit && !has_long_name && !is_mixed)
            .then_some(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidy_lines_take_the_fast_path_and_others_do_not() {
        for (puzzle, text, is_quick) in [
            ("minus-cube", "6 7/2 3/5 _/1 4", true),
            ("marbles", "RR_/bb0/GGX ", true),
            ("3x3", "013425786", true),
            ("4x4", "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", true),
            ("4x4", "14, 13, 15, 07/11 12  9  5/6 00 2 1/4 8 10 3", true),
            ("4x4", "114 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", false),
            ("3x3", "2 3 4 5 6 7 8 10", false),
            ("3x3", "0134/25/786", false),
            ("3x3", "01342578/", false),
        ] {
            let puzzle = Puzzle::built_in(puzzle).unwrap();
            let expected = puzzle.position(text).ok().filter(|_| is_quick);
            assert_eq!(expected.is_some(), is_quick);
            assert_eq!(
                QuickReader::new(&puzzle).read(text.as_bytes()),
                expected,
                "{text}"
            );
        }
    }
}
