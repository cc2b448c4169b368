//! Partitions into patterns, written `1,2,3/4,5,6`.

use super::names::piece_called;
use super::text::plain;
use crate::error::{Result, quoted, reject};
use crate::puzzle::{PieceSet, Puzzle};

pub(crate) fn read_partition(puzzle: &Puzzle, text: &str) -> Result<Vec<PieceSet>> {
    let pattern = |text: &str| {
        let mut pattern = PieceSet::default();
        for word in text
            .split([',', ';', ' ', '\t'])
            .filter(|word| !word.is_empty())
        {
            let piece = piece_called(puzzle.pieces(), word)?;
            if !piece.is_piece() {
                reject!("{} is not a piece; patterns list pieces only", quoted(word));
            }
            pattern = pattern.with(piece);
        }
        Ok(pattern)
    };
    plain(text).split('/').map(pattern).collect()
}
