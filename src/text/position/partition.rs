//! Partitions into patterns, written `1,2,3/4,5,6`.

use itertools::Itertools;

use super::names::piece_called;
use crate::error::{Result, reject};
use crate::puzzle::{Partition, Piece, Puzzle};
use crate::text::plain::plain;

impl Puzzle {
    /// Reads patterns written as `1,2,3/4,5,6` or `1-3/4-6`.
    pub fn partition(&self, text: &str) -> Result<Partition> {
        let pattern = |text: &str| {
            let words = text
                .split([',', ';', ' ', '\t'])
                .filter(|word| !word.is_empty());
            words
                .map(|word| self.pieces_in_range(word))
                .flatten_ok()
                .collect()
        };
        let partition: Partition = plain(text).split('/').map(pattern).collect::<Result<_>>()?;
        self.check_disjoint(&partition)?;
        Ok(partition)
    }

    /// Patterns that overlap would count a move twice, and the answer could then be too expensive.
    pub(crate) fn check_disjoint(&self, partition: &Partition) -> Result<()> {
        let pieces = partition.iter().flat_map(|pattern| pattern.iter());
        if let Some(piece) = pieces.duplicates().next() {
            let name = self.piece_name(piece);
            reject!("piece {name} is in two patterns of one partition; they must not overlap");
        }
        Ok(())
    }

    /// One piece, or all those from one to another.
    fn pieces_in_range(&self, word: &str) -> Result<impl Iterator<Item = Piece>> {
        let called = |name| piece_called(self.roster(), name);
        let (first, last) = match word.split_once(['-', '–']) {
            Some((first, last)) if called(word).is_err() => (called(first)?, called(last)?),
            _ => (called(word)?, called(word)?),
        };
        Ok(self
            .pieces()
            .filter(move |piece| (first.min(last)..=first.max(last)).contains(piece)))
    }
}
