//! The fast path for tidy positions: one table lookup a byte, and no branch that depends on it.

use super::names::find_piece;
use crate::puzzle::{Cell, CellSet, Piece, Position, Puzzle};

// A transition is what one byte means after another. Its low byte is the piece now in the current cell.
type Transition = u16;

/// The two bytes may follow each other. The table is zero elsewhere.
const KNOWN: Transition = 1 << 8;
/// The byte is the second of a name.
const SECOND: Transition = 1 << 9;
/// The byte starts a cell that touches the one before.
const TOUCHES: Transition = 1 << 10;
/// The byte stands between cells.
const PARTS: Transition = 1 << 11;
/// The cell before is finished. The top bit, so that a shift extracts it.
const ADVANCES: Transition = 1 << 15;

const SEPARATORS: [u8; 5] = *b"/ ,;\t";

/// Reads positions whose names have one or two ASCII characters, and gives up on anything unusual.
pub(crate) struct TidyReader {
    /// By pair of bytes. Only the few pages that are written take memory.
    transitions: Vec<Transition>,
    cells: usize,
    /// The cells that a `/` comes before.
    row_starts: CellSet,
}

fn pair(first: u8, second: u8) -> usize {
    usize::from(first) << 8 | usize::from(second)
}

impl TidyReader {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (board, pieces) = (puzzle.board(), puzzle.roster());
        let x_may_be_blank = puzzle.home().inventory().is_permutation();
        let transition_for = |name: &[u8]| {
            let piece = find_piece(pieces, str::from_utf8(name).ok()?);
            let piece = piece.filter(|&piece| piece != Piece::BLOCKED || !x_may_be_blank)?;
            Some(KNOWN | Transition::from(piece.code()))
        };
        let symbols = || (b'0'..=b'z').filter(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let singles: Vec<(u8, Transition)> = symbols()
            .filter_map(|byte| Some((byte, transition_for(&[byte])?)))
            .collect();

        let mut transitions = vec![0; 1 << 16];
        for separator in SEPARATORS {
            let transition = KNOWN | if separator == b'/' { 0 } else { PARTS };
            for before in SEPARATORS {
                transitions[pair(before, separator)] = transition;
            }
            for before in symbols() {
                transitions[pair(before, separator)] = transition | ADVANCES;
            }
            for &(byte, transition) in &singles {
                transitions[pair(separator, byte)] = transition;
            }
        }
        let may_touch = pieces.are_single_characters();
        for &(first, _) in &singles {
            for &(second, transition) in &singles {
                transitions[pair(first, second)] = if may_touch {
                    transition | TOUCHES | ADVANCES
                } else {
                    transition_for(&[first, second]).map_or(0, |transition| transition | SECOND)
                };
            }
        }
        let row_starts = (0..board.len()).step_by(board.row_length()).skip(1);
        Self {
            transitions,
            cells: board.len(),
            row_starts: row_starts.map(Cell::new).collect(),
        }
    }

    /// The position that the tolerant reader would give, or nothing.
    #[inline]
    pub fn read(&self, text: &[u8]) -> Option<Position> {
        let transitions: &[Transition; 1 << 16] = self.transitions.first_chunk()?;
        let mut position = Position::blank(self.cells);
        let (mut before, mut last, mut cell) = (b'/', 0, 0);
        let (mut in_all, mut in_any, mut in_succession, mut row_starts) = (KNOWN, 0, 0, 0);
        for &byte in text.trim_ascii() {
            let transition = transitions[pair(before, byte)];
            cell += usize::from(transition / ADVANCES);
            position.put(Cell::new(cell), Piece::from_code(transition as u8));
            row_starts |= u64::from(byte == b'/') << Cell::new(cell).index();
            in_all &= transition;
            in_any |= transition;
            in_succession |= transition & last;
            (before, last) = (byte, transition);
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
    use crate::runtime::Random;

    #[test]
    fn tidy_lines_take_the_fast_path_and_others_do_not() {
        for (puzzle, text, is_tidy) in [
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
            let expected = puzzle.position(text).ok().filter(|_| is_tidy);
            assert_eq!(expected.is_some(), is_tidy);
            assert_eq!(
                TidyReader::new(&puzzle).read(text.as_bytes()),
                expected,
                "{text}"
            );
        }
    }

    #[test]
    fn whatever_it_reads_the_tolerant_reader_reads_alike() {
        let (mut random, mut read) = (Random(1), 0);
        for name in ["marbles", "minus-cube", "3x3", "4x4", "8x8", "2x2x3"] {
            let puzzle = Puzzle::built_in(name).unwrap();
            let (tidy, mut position) = (TidyReader::new(&puzzle), puzzle.home());
            for round in 0..3000 {
                random.shuffle(position.pieces_mut());
                let (old, new) = [("", ""), ("/", " "), (" ", "")][round % 3];
                let mut text = puzzle
                    .format_position(&position)
                    .replace(old, new)
                    .into_bytes();
                let at = random.below(text.len() as u64) as usize;
                text.splice(
                    at..at + random.below(2) as usize,
                    random.pick(b"rGBx_0179?#/, ;\t-\xC2"),
                );
                if let Some(found) = tidy.read(&text) {
                    assert_eq!(
                        puzzle.position(str::from_utf8(&text).unwrap()).unwrap(),
                        found
                    );
                    read += 1;
                }
            }
        }
        assert!(read > 2000, "{read}");
    }
}
