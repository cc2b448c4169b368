//! The database folder: finding, building, writing and mapping files.

mod database;
mod folder;
mod format;
mod jobs;
mod patterns;
mod plan;
mod proof;
mod recipe;
mod resources;
mod section;
mod stats;
mod table;
mod verify;
mod writer;

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use etcetera::BaseStrategy;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use database::{Database, Entries};
pub(crate) use folder::{Folder, Stored};
pub(crate) use format::Role;
pub(crate) use jobs::Built;
pub(crate) use patterns::{MAX_VIEWS, Member, Patterns};
pub(crate) use plan::Request;
pub(crate) use recipe::Recipe;
pub(crate) use stats::Stats;
pub use table::Table;

use crate::error::{Error, ErrorKind, Result};
use crate::index::{Fingerprint, Layouts};
use crate::monitor::Monitor;

/// A folder of databases, and the threads and memory that work on them may use. Cheap to clone.
///
/// Several processes may share a folder. If it cannot be written, small tables are built in memory.
#[derive(Clone)]
pub struct Store {
    folder: Option<Folder>,
    threads: Option<NonZero<usize>>,
    memory: Option<u64>,
    pub(crate) monitor: Monitor,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    layouts: Layouts,
    open: Mutex<FxHashMap<String, Arc<Database>>>,
    /// Every-goal files found too slow to build on first use.
    declined: Mutex<FxHashSet<Fingerprint>>,
    /// How many threads are searching.
    searching: AtomicUsize,
    recommendation: OnceLock<()>,
}

impl Store {
    /// The databases in `folder`, which is created when first written.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(Folder::new(folder.into())),
            ..Self::in_memory()
        }
    }

    /// The folder that the `slidebase` command uses: `SLIDEBASE_DIR`, else `slidebase` in the user's cache.
    pub fn in_user_cache() -> Result<Self> {
        if let Some(folder) = std::env::var_os("SLIDEBASE_DIR").filter(|folder| !folder.is_empty())
        {
            return Ok(Self::at(folder));
        }
        match etcetera::choose_base_strategy() {
            Ok(folders) => Ok(Self::at(folders.cache_dir().join("slidebase"))),
            Err(_) => Err(Error::new(
                ErrorKind::Io,
                "cannot find a cache folder; set SLIDEBASE_DIR",
            )),
        }
    }

    /// A store that reads and writes no files.
    pub fn in_memory() -> Self {
        Self {
            folder: None,
            threads: None,
            memory: None,
            monitor: Monitor::default(),
            shared: Arc::default(),
        }
    }

    /// Uses at most this many threads. The default, and the meaning of 0, is one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: NonZero::new(threads),
            ..self
        }
    }

    /// Lets a build or a search use at most this many bytes. The default is most of what is available.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self {
            memory: Some(bytes),
            ..self
        }
    }

    pub(crate) fn folder(&self) -> Option<&Folder> {
        self.folder.as_ref()
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZero::get)
    }

    pub(crate) fn memory(&self) -> u64 {
        self.memory.unwrap_or_else(resources::spare_memory)
    }

    pub(crate) fn searching(&self) -> &AtomicUsize {
        &self.shared.searching
    }

    /// Runs `work` on this store's threads, which only builds and proofs start.
    fn in_parallel<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads())
            .build();
        let pool = pool.map_err(|cause| Error::no_threads(&cause))?;
        let result = pool.install(work);
        self.monitor.report(crate::monitor::Event::Finished);
        result
    }
}

impl std::fmt::Debug for Store {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Store")
            .field(&self.folder().map(Folder::path))
            .finish()
    }
}

/// Nothing here leaves shared data half-changed, so a panic elsewhere need not spread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
