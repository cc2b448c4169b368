//! Where a sweep runs: on which ranks, and with what means to save its state.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::runtime::{Cluster, Context};

#[derive(Clone, Copy)]
pub(crate) struct Environment<'a> {
    pub context: &'a Context,
    pub cluster: &'a Cluster,
    pub checkpoints: Option<&'a dyn Checkpoints>,
}

/// How far a sweep has come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The sizes that give a sweep's arrays their meaning, which tuning may change.
    pub layout: Vec<u64>,
    /// Every entry up to this depth is known.
    pub depth: u32,
    /// How many those are.
    pub done: u64,
    pub histogram: Vec<(u32, u64)>,
}

/// A rank's stretch of one of a sweep's arrays. Its place is given as if one rank held the whole
/// array, so any number of ranks can resume from a checkpoint.
#[derive(derive_more::Constructor)]
pub(crate) struct Stretch<'a> {
    pub array: u32,
    /// In bytes.
    pub start: u64,
    pub bytes: &'a mut [u8],
}

/// All ranks call these together.
pub(crate) trait Checkpoints: Sync {
    /// Where the last checkpoint stands, if there is one. It must have this layout.
    fn progress(&self, layout: &[u64]) -> Result<Option<Progress>>;

    /// Fills `stretches`, which are zeroed, from that checkpoint.
    fn restore(&self, stretches: Vec<Stretch<'_>>) -> Result<()>;

    fn is_due(&self) -> Result<bool>;

    /// Must follow [`Self::is_due`] at once. A build is worth more than its checkpoint, so a
    /// failure is only reported.
    fn save(&self, progress: &Progress, stretches: Vec<Stretch<'_>>);
}

impl Environment<'_> {
    /// The last checkpoint, and how far it had come.
    pub fn last_checkpoint(&self, layout: &[u64]) -> Result<Option<(&dyn Checkpoints, Progress)>> {
        let progress = self
            .checkpoints
            .map_or(Ok(None), |it| it.progress(layout))?;
        Ok(self.checkpoints.zip(progress))
    }

    /// The means to save a checkpoint, if it is time for one.
    pub fn checkpoint_due(&self) -> Result<Option<&dyn Checkpoints>> {
        let is_due = self.checkpoints.map_or(Ok(false), Checkpoints::is_due)?;
        Ok(self.checkpoints.filter(|_| is_due))
    }

    pub fn report(&self, progress: &Progress, entries: u64) {
        if self.cluster.is_leader() {
            (self.context).report_sweep(progress.depth, progress.done, entries);
        }
    }
}

impl Progress {
    pub fn new(layout: Vec<u64>) -> Self {
        Self {
            layout,
            depth: 0,
            done: 0,
            histogram: Vec::new(),
        }
    }

    /// The greatest depth that has an entry.
    pub fn deepest(&self) -> u32 {
        self.histogram.last().map_or(0, |&(depth, _)| depth)
    }

    pub fn reach(&mut self, depth: u32, found: u64) {
        (self.depth, self.done) = (depth, self.done + found);
        self.histogram.extend((found > 0).then_some((depth, found)));
    }
}
