//! Partitions into patterns, written `1,2,3/4,5,6`.

use super::names::piece_called;
use super::plain::plain;
use crate::error::Result;
use crate::puzzle::{Partition, Puzzle};

impl Puzzle {
    /// Reads patterns written as `1,2,3/4,5,6`.
    pub fn partition(&self, text: &str) -> Result<Partition> {
        let pattern = |text: &str| {
            let names = text
                .split([',', ';', ' ', '\t'])
                .filter(|name| !name.is_empty());
            names
                .map(|name| piece_called(self.roster(), name))
                .collect()
        };
        plain(text).split('/').map(pattern).collect()
    }
}
