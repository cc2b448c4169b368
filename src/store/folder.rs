//! File names, and the one side file that is both a build's lock and its unfinished output.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use crate::error::{Error, Result, shown};
use crate::index::Fingerprint;
use crate::monitor::Monitor;

const FINISHED: &str = ".sdb";
const UNFINISHED: &str = ".sdb.part";

#[derive(Clone)]
pub(crate) struct Folder(PathBuf);

/// A database file's name: `LABEL-FINGERPRINT.sdb`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stored {
    label: String,
    pub fingerprint: Fingerprint,
}

impl Stored {
    /// Only letters, digits and hyphens of `label` are kept, so it cannot lead out of the folder.
    pub fn new(label: &str, fingerprint: Fingerprint) -> Self {
        Self {
            label: label
                .chars()
                .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
                .collect(),
            fingerprint,
        }
    }

    fn parse(file_name: &str, ending: &str) -> Option<Self> {
        let (label, digits) = file_name.strip_suffix(ending)?.rsplit_once('-')?;
        let stored = Self::new(label, Fingerprint(u64::from_str_radix(digits, 16).ok()?));
        (stored.file_name(ending) == file_name).then_some(stored)
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    pub(super) fn key(&self) -> String {
        self.file_name("")
    }

    fn file_name(&self, ending: &str) -> String {
        format!("{}-{}{ending}", self.label, self.fingerprint)
    }
}

impl Folder {
    pub(super) fn new(path: PathBuf) -> Self {
        Self(if path.as_os_str().is_empty() {
            ".".into()
        } else {
            path
        })
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn path_of(&self, stored: &Stored) -> PathBuf {
        self.0.join(stored.file_name(FINISHED))
    }

    /// The databases here, by name.
    pub fn list(&self) -> Result<Vec<Stored>> {
        self.named(FINISHED)
    }

    fn named(&self, ending: &str) -> Result<Vec<Stored>> {
        let entries = match fs::read_dir(&self.0) {
            Ok(entries) => entries,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            Err(cause) => return Err(Error::io("list", &self.0, &cause)),
        };
        let files = entries.flatten().filter(|entry| !entry.path().is_dir());
        let mut found: Vec<_> = files
            .filter_map(|entry| Stored::parse(entry.file_name().to_str()?, ending))
            .collect();
        found.sort();
        Ok(found)
    }

    /// Deletes a database, and says whether it could: not while it is being built.
    pub fn remove(&self, stored: &Stored) -> Result<bool> {
        let path = self.path_of(stored);
        if !clear_if_abandoned(&self.0.join(stored.file_name(UNFINISHED))).unwrap_or(true) {
            return Ok(false);
        }
        remove_if_present(&path).map_err(|cause| Error::io("remove", &path, &cause))?;
        Ok(true)
    }

    /// Deletes what killed builds left behind, as far as permissions allow.
    pub fn clear_leftovers(&self) {
        for stored in self.named(UNFINISHED).unwrap_or_default() {
            clear_if_abandoned(&self.0.join(stored.file_name(UNFINISHED))).ok();
        }
    }

    /// Waits for the sole right to build `stored`.
    pub(super) fn claim(&self, stored: &Stored, monitor: &Monitor) -> Result<Claim> {
        let (path, target) = (
            self.0.join(stored.file_name(UNFINISHED)),
            self.path_of(stored),
        );
        let failed = |cause: io::Error| {
            Error::io("write in", &self.0, &cause).advise("choose another folder with --db-dir")
        };
        fs::create_dir_all(&self.0).map_err(failed)?;
        let mut waited = 0;
        loop {
            match File::create_new(&path) {
                Ok(file) => {
                    file.lock().map_err(failed)?;
                    // Before the lock was taken, another process may have cleared it as a leftover.
                    if is_at(&file, &path) {
                        return Ok(Claim { file, path, target });
                    }
                }
                Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => {
                    return Err(failed(cause));
                }
                Err(_) if clear_if_abandoned(&path).map_err(failed)? => {}
                Err(_) => {
                    waited += 1;
                    if waited == 50 {
                        monitor.note(format!("waiting for another build of {}", shown(&target)));
                    }
                    std::thread::sleep(Duration::from_millis(10));
                }
            }
            monitor.check()?;
        }
    }
}

/// Deletes a side file unless a build holds it, and says whether none does.
fn clear_if_abandoned(path: &Path) -> io::Result<bool> {
    let file = match fs::symlink_metadata(path)
        .and_then(|found| found.is_file().then(|| File::open(path)).transpose())
    {
        Ok(Some(file)) => file,
        Ok(None) => return remove_if_present(path).map(|()| true),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(true),
        Err(cause) => return Err(cause),
    };
    match file.try_lock() {
        Ok(()) if is_at(&file, path) => remove_if_present(path).map(|()| true),
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(cause)) => Err(cause),
    }
}

fn remove_if_present(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|cause| {
        if cause.kind() == io::ErrorKind::NotFound {
            Ok(())
        } else {
            Err(cause)
        }
    })
}

fn is_at(file: &File, path: &Path) -> bool {
    let held = file.try_clone().and_then(Handle::from_file);
    matches!((held, Handle::from_path(path)), (Ok(held), Ok(named)) if held == named)
}

/// A locked side file. Dropping it unpublished deletes it.
pub(super) struct Claim {
    pub file: File,
    path: PathBuf,
    target: PathBuf,
}

impl Claim {
    /// Gives the file its final name, once its bytes are safely on the disk.
    pub fn publish(self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.path, &self.target)?;
        #[cfg(unix)]
        if let Some(folder) = self.target.parent() {
            // Some file systems cannot sync a folder; the rename is atomic all the same.
            File::open(folder).and_then(|folder| folder.sync_all()).ok();
        }
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if is_at(&self.file, &self.path) {
            fs::remove_file(&self.path).ok();
        }
    }
}
