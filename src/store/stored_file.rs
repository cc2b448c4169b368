//! One file in the folder: mapping it and removing it.

use std::fs::{self, File};
use std::io;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

use memmap2::Mmap;

use super::checkpoint::Checkpoint;
use super::claim::{clear_if_abandoned, lock_path};
use super::file_name::{Ending, FileName};
use super::owner::Build;
use crate::error::{Error, Result};
use crate::format::{Database, Origin};
#[cfg(target_os = "linux")]
use crate::format::{Header, Role};
#[cfg(target_os = "linux")]
use crate::runtime::spare_memory;

/// Below this it is not worth the time to ask how much memory there is.
#[cfg(target_os = "linux")]
const SURE_TO_FIT: usize = 256 << 20;

/// The file of a database or a checkpoint, not yet opened. See [`Store`](crate::Store) for an example.
#[derive(Clone, Debug)]
pub struct StoredFile {
    pub(crate) name: FileName,
    pub(super) ending: Ending,
    pub(super) path: PathBuf,
}

impl StoredFile {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The [label](crate::Puzzle::label) of the puzzle that it was built for.
    pub fn label(&self) -> &str {
        &self.name.label
    }

    /// Whether it is a [`Checkpoint`], and not a database.
    pub fn is_checkpoint(&self) -> bool {
        self.ending != Ending::Database
    }

    /// Reads a checkpoint's manifest. `None` if it is no longer there.
    pub fn open_checkpoint(&self) -> Result<Option<Checkpoint>> {
        let is_compact = self.ending == Ending::CompactCheckpoint;
        Checkpoint::open(&self.path, self.name.fingerprint, is_compact)
    }

    /// Where a build of this database saves its state.
    pub(crate) fn checkpoint(&self, is_compact: bool) -> Self {
        self.with([Ending::Checkpoint, Ending::CompactCheckpoint][usize::from(is_compact)])
    }

    pub(crate) fn discard_checkpoint(&self, is_compact: bool) {
        fs::remove_file(self.checkpoint(is_compact).path).ok();
    }

    pub(super) fn with(&self, ending: Ending) -> Self {
        Self {
            name: self.name.clone(),
            ending,
            path: self.path.with_file_name(format!("{}{ending}", self.name)),
        }
    }

    /// Maps a database and checks its header. `None` if it is no longer there.
    pub fn open(&self) -> Result<Option<Database>> {
        self.open_for(None)
    }

    /// `goal` is the name of the one that it serves, for errors.
    pub(crate) fn open_for(&self, goal: Option<&str>) -> Result<Option<Database>> {
        let origin = Origin::new(self.path.clone(), goal.map(String::from));
        match fs::metadata(&self.path) {
            Ok(found) if found.is_file() => {}
            // Opening a pipe would wait for ever.
            Ok(_) => return Err(origin.damaged("it is not a plain file")),
            Err(_) => return Ok(None),
        }
        let mapped = match File::open(&self.path).and_then(|file| map(&file)) {
            Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => return Ok(None),
            mapped => mapped.map_err(|cause| Error::io("map", &self.path, cause))?,
        };
        // A search reads a pattern all over; without this advice a cold file gets only small pages.
        // But one that does not stay in memory would be read two megabytes at a time, again and again.
        #[cfg(target_os = "linux")]
        if Header::read(&mapped).is_ok_and(|(header, _)| header.role == Role::Pattern)
            && (mapped.len() < SURE_TO_FIT || mapped.len() as u64 <= spare_memory())
        {
            mapped.advise(memmap2::Advice::HugePage).ok();
        }
        let database = Database::new(mapped, origin)?;
        if database.header().fingerprint != self.name.fingerprint {
            return Err(database.damaged("it holds another table than its name says"));
        }
        Ok(Some(database))
    }

    /// Deletes it, and says whether it could: not while it is being built, nor a checkpoint
    /// while that may be so.
    pub fn remove(&self) -> Result<bool> {
        let build = clear_if_abandoned(&lock_path(&self.with(Ending::Database).path));
        if build == Build::Running || build == Build::Unknown && self.is_checkpoint() {
            return Ok(false);
        }
        match fs::remove_file(&self.path) {
            Err(cause) if cause.kind() != NotFound => Err(Error::io("remove", &self.path, cause)),
            _ => Ok(true),
        }
    }
}

#[allow(unsafe_code)]
fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: a mapped file must not change. This crate only ever renames a new file over an old
    // one, which leaves existing maps as they are.
    unsafe { Mmap::map(file) }
}
