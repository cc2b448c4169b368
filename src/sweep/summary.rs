//! What a sweep learns about a table as a whole.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// Each distance that occurs, ascending, with its number of entries.
    pub histogram: Vec<(u32, u64)>,
    /// The first entries at the greatest distance. A compact table could not find them again.
    pub hardest: Vec<u64>,
}

impl Summary {
    pub const MAX_HARDEST: usize = 1000;

    /// Several tables are summed up by their histogram alone.
    pub fn merged(mut summaries: Vec<Self>) -> Self {
        if summaries.len() == 1 {
            return summaries.remove(0);
        }
        let mut counts = BTreeMap::new();
        for (distance, count) in summaries.into_iter().flat_map(|summary| summary.histogram) {
            *counts.entry(distance).or_insert(0) += count;
        }
        Self {
            histogram: counts.into_iter().collect(),
            hardest: Vec::new(),
        }
    }

    pub fn max(&self) -> u32 {
        self.histogram.last().map_or(0, |&(distance, _)| distance)
    }
}
