//! Partitions into patterns, written `1,2,3/4,5,6`.

use super::names::piece_called;
use super::plain::plain;
use crate::error::Result;
use crate::puzzle::{Partition, Puzzle};

impl Puzzle {
    /// Reads patterns written as `1,2,3/4,5,6`.
    pub fn partition(&self, text: &str) -> Result<Partition> {
        let piece = |name| piece_called(self.roster(), name);
        let text = plain(text);
        let patterns = text
            .split('/')
            .map(|part| part.split([',', ';', ' ', '\t']));
        patterns
            .map(|names| names.filter(|name| !name.is_empty()).map(piece).collect())
            .collect()
    }
}
