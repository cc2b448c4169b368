//! When and how the ranks of one build save its checkpoint, and go on from it.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use itertools::Itertools;
use twox_hash::XxHash3_64;
use web_time::Instant;

use super::checkpoint::{Checkpoint, Extent, MAX_EXTENT, Manifest};
use super::claim::Claim;
use super::draft::Draft;
use super::folder::Store;
use super::stored_file::StoredFile;
use crate::error::{Error, Result};
use crate::format::{Description, PAGE};
use crate::runtime::{Cluster, Context, Event, lock, map_together};
use crate::sweep::{Checkpoints, Progress, Stretch};

pub(crate) struct Checkpointer<'a> {
    pub store: &'a Store,
    pub file: StoredFile,
    pub description: &'a Description,
    /// About how many bytes must stay free for the table.
    pub table_disk: f64,
    pub may_resume: bool,
    pub context: &'a Context,
    pub cluster: &'a Cluster,
    pub history: History,
}

pub(crate) struct History {
    /// Open from when it is found until it has been read.
    found: Mutex<Option<Checkpoint>>,
    last_saved: Mutex<Instant>,
    has_complained: AtomicBool,
}

impl Default for History {
    fn default() -> Self {
        Self {
            found: Mutex::new(None),
            last_saved: Mutex::new(Instant::now()),
            has_complained: false.into(),
        }
    }
}

impl Checkpoints for Checkpointer<'_> {
    fn progress(&self, layout: &[u64]) -> Result<Option<Progress>> {
        if !self.may_resume {
            return Ok(None);
        }
        let found = self.file.open_checkpoint()?;
        let seen = self.cluster.gather(found.as_ref().map(|it| it.checksum))?;
        if !seen.iter().all_equal() {
            let cause = io::Error::other("the ranks do not all see the same file");
            return Err(Error::io("resume from", self.file.path(), cause));
        }
        if let Some(other) = found
            .as_ref()
            .filter(|it| it.manifest.progress.layout != layout)
        {
            return Err(other.damaged("another version of slidebase laid it out"));
        }
        let progress = found.as_ref().map(|it| it.manifest.progress.clone());
        *lock(&self.history.found) = found;
        Ok(progress)
    }

    fn restore(&self, stretches: Vec<Stretch<'_>>) -> Result<()> {
        let Some(resumed) = lock(&self.history.found).take() else {
            return Ok(());
        };
        resumed.fill(stretches, self.context)?;
        self.cluster.wait_for_all()?;
        let (path, depth) = (self.file.path(), resumed.depth());
        self.tell(Event::Resuming { path, depth });
        *lock(&self.history.last_saved) = Instant::now();
        Ok(())
    }

    fn is_due(&self) -> Result<bool> {
        let unsaved = lock(&self.history.last_saved).elapsed();
        (self.cluster).broadcast(unsaved >= self.context.checkpoint_interval())
    }

    fn save(&self, progress: &Progress, stretches: Vec<Stretch<'_>>) {
        if let Err(error) = self.cluster.jointly(|| self.write(progress, &stretches))
            && self.context.check().is_ok()
            && !self.history.has_complained.swap(true, Relaxed)
        {
            self.tell(Event::NotSaved(&error));
        }
        *lock(&self.history.last_saved) = Instant::now();
    }
}

impl Checkpointer<'_> {
    /// The last checkpoint stays until this one is whole.
    fn write(&self, progress: &Progress, stretches: &[Stretch<'_>]) -> Result<()> {
        let (cluster, path) = (self.cluster, self.file.path());
        let len: u64 = stretches.iter().map(|it| it.bytes.len() as u64).sum();
        let lengths = cluster.gather(len.next_multiple_of(PAGE as u64))?;
        let start_of = |rank: usize| PAGE as u64 + lengths[..rank].iter().sum::<u64>();
        let end = start_of(cluster.ranks());
        let claim = cluster.is_leader().then(|| self.claim(end)).transpose()?;
        let draft = Draft::open(claim.as_ref(), path, cluster)?;

        let (mut offset, mut parts) = (start_of(cluster.rank()), Vec::new());
        for stretch in stretches {
            let starts = (stretch.start..).step_by(MAX_EXTENT);
            for (start, bytes) in starts.zip(stretch.bytes.chunks(MAX_EXTENT)) {
                parts.push((stretch.array, start, offset, bytes));
                offset += bytes.len() as u64;
            }
        }
        let extents = map_together(self.context, parts, |(array, start, offset, bytes)| {
            if bytes.iter().all(|&byte| byte == 0) {
                return Ok(None);
            }
            draft.write_at(offset, bytes)?;
            let (len, checksum) = (bytes.len() as u32, XxHash3_64::oneshot(bytes));
            Ok(Some(Extent {
                array,
                start,
                len,
                offset,
                checksum,
            }))
        })?;
        let extents = cluster.gather_on_leader(extents)?.into_iter();
        let Some(claim) = claim else {
            return draft.close();
        };
        let mut manifest = Manifest {
            table: self.file.name.fingerprint,
            description: self.description.clone(),
            progress: progress.clone(),
            extents: extents.flatten().flatten().collect(),
        };
        manifest.extents.sort_unstable();
        let (prefix, manifest) = manifest.to_bytes(end);
        draft.write_at(end, &manifest)?;
        draft.write_at(0, &prefix)?;
        draft.close()?;
        (claim.publish(path)).map_err(|cause| Error::io("write", path, cause))
    }

    fn claim(&self, len: u64) -> Result<Claim> {
        let needed = len as f64 + self.table_disk;
        match self.store.disk() {
            Some((free, _)) if needed > free as f64 => {
                let work = "a checkpoint, beside the table,".into();
                Err(Error::does_not_fit(work, true, needed, free))
            }
            _ => Claim::new(self.file.path(), self.context),
        }
    }

    fn tell(&self, event: Event<'_>) {
        if self.cluster.is_leader() {
            self.context.report(event);
        }
    }
}
