//! A build's two side files: its lock, and its unfinished output.
//!
//! Builds of one table wait for each other's lock on `TABLE.part`, so that the work is done once.
//! Nothing else rests on that lock, since on a network folder it may hold on one host only. Each
//! build writes under a name of its own, and both files say whose they are.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind::{AlreadyExists, InvalidInput, NotFound};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use super::file_name::FileName;
use super::owner::{Build, Owner};
use super::positional::sync;
use crate::error::{Error, Result};
use crate::runtime::{Context, Event};

const POLL: Duration = Duration::from_millis(10);
/// After this many, a person should know what they are waiting for.
const QUIET_POLLS: u32 = 50;

/// An unfinished output. Dropping it unpublished deletes it.
pub(crate) struct Claim {
    output: SideFile,
    _lock: Option<SideFile>,
}

struct SideFile {
    file: File,
    path: PathBuf,
    is_own: bool,
}

impl Claim {
    /// Waits for the turn to build the file `target`.
    pub fn new(target: &Path, context: &Context) -> Result<Self> {
        let folder = target.parent().unwrap_or(target);
        let failed = |cause| Error::io("write in", folder, cause);
        fs::create_dir_all(folder).map_err(failed)?;
        let _lock = wait_for_lock(target, context)?;
        let (owner, number) = (Owner::this_process(), RandomState::new().hash_one(target));
        let path = target.with_added_extension(format!("part-{owner}-{:08x}", number as u32));
        let (file, is_own) = (File::create_new(&path).map_err(failed)?, true);
        let output = SideFile { file, path, is_own };
        Ok(Self { output, _lock })
    }

    pub fn file(&self) -> &File {
        &self.output.file
    }

    pub fn file_name(&self) -> String {
        let name = self.output.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    /// Gives the file its final name, once its bytes are safely on the disk.
    pub fn publish(self, target: &Path) -> io::Result<()> {
        sync(self.file())?;
        fs::rename(&self.output.path, target)?;
        #[cfg(unix)]
        if let Some(folder) = target.parent() {
            // Some file systems cannot sync a folder; the rename is atomic all the same.
            File::open(folder).and_then(|folder| folder.sync_all()).ok();
        }
        Ok(())
    }
}

/// None if the lock's file cannot be had, as when it is another user's.
fn wait_for_lock(target: &Path, context: &Context) -> Result<Option<SideFile>> {
    let path = lock_path(target);
    for poll in 1.. {
        context.check()?;
        clear_if_abandoned(&path);
        let (mut file, is_own) = match File::create_new(&path) {
            Ok(file) => (file, true),
            Err(cause) => match open_to_lock(&path) {
                Ok(file) => (file, false),
                // Its build has just ended.
                Err(gone) if (cause.kind(), gone.kind()) == (AlreadyExists, NotFound) => continue,
                Err(_) => break,
            },
        };
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        // Before it was locked, another process may have cleared it as a leftover.
        if !is_taken && is_at(&file, &path) {
            let is_own = is_own || file.metadata().is_ok_and(|it| it.len() == 0);
            if is_own {
                file.write_all(Owner::this_process().to_string().as_bytes())
                    .ok();
            }
            return Ok(Some(SideFile { file, path, is_own }));
        } else if poll == QUIET_POLLS {
            context.report(Event::Waiting(target));
        }
        std::thread::sleep(POLL);
    }
    Ok(None)
}

impl Drop for SideFile {
    fn drop(&mut self) {
        if self.is_own && is_at(&self.file, &self.path) {
            fs::remove_file(&self.path).ok();
        }
    }
}

pub(super) fn lock_path(target: &Path) -> PathBuf {
    target.with_added_extension("part")
}

pub(super) fn is_side_file(name: &str) -> bool {
    name.rsplit_once(".part").is_some_and(|(table, own)| {
        let digits = own.strip_prefix('-').and_then(|it| it.split('-').next());
        let is_own = digits.is_some_and(|it| it.len() == 16 && u64::from_str_radix(it, 16).is_ok());
        FileName::parse_with_ending(table).is_some() && (own.is_empty() || is_own)
    })
}

/// Deletes a side file if its build is known to have ended. One that names no owner has only its
/// lock to show that.
pub(super) fn clear_if_abandoned(path: &Path) -> Build {
    let file = match open_to_lock(path) {
        Err(cause) if cause.kind() == NotFound => return Build::Ended,
        Err(_) => return Build::Unknown,
        Ok(file) => file,
    };
    let (locked, mut text) = (file.try_lock(), String::new());
    match path.to_string_lossy().rsplit_once(".part") {
        Some((_, "")) => _ = (&file).take(64).read_to_string(&mut text),
        name => text.extend(name.and_then(|it| it.1.strip_prefix('-'))),
    }
    let build = match (locked, Owner::parse(&text)) {
        (Err(TryLockError::WouldBlock), _) => Build::Running,
        (_, Some(owner)) => owner.build(),
        (Ok(()), None) => Build::Ended,
        (Err(_), None) => Build::Unknown,
    };
    if build == Build::Ended && is_at(&file, path) {
        fs::remove_file(path).ok();
    }
    build
}

/// On NFS an exclusive lock needs a file that is open for writing.
fn open_to_lock(path: &Path) -> io::Result<File> {
    // Opening a pipe would wait for ever.
    if !path.symlink_metadata()?.is_file() {
        return Err(InvalidInput.into());
    }
    let file = File::options().read(true).write(true).open(path);
    file.or_else(|_| File::open(path))
}

fn is_at(file: &File, path: &Path) -> bool {
    let held = file.try_clone().and_then(Handle::from_file);
    matches!((held, Handle::from_path(path)), (Ok(held), Ok(named)) if held == named)
}
