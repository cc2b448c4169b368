//! A folder of databases, and those of them that are open.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;
use std::{fs, io};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::claim::{clear_if_abandoned, is_side_file};
use super::file_name::{Ending, FileName};
use super::owner::Build;
use super::stored_file::StoredFile;
use crate::error::{Error, Result};
use crate::format::Database;
use crate::index::Layouts;
use crate::runtime::{Context, lock};

/// How many files stay open for later queries.
const MAX_OPEN: usize = 256;

/// A folder of databases. Cheap to clone.
///
/// Several processes may share a folder. If it cannot be written, small tables are kept in memory.
///
/// ```
/// use slidebase::{Context, Puzzle, Store};
///
/// let folder = tempfile::tempdir()?;
/// let store = Store::at(folder.path());
/// store.table(&Puzzle::built_in("3x3")?.default_goal()?)?;
/// for file in store.files()? {
///     file.open()?.unwrap().verify(&Context::new())?;
///     assert!(file.label() == "3x3" && file.remove()?);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("Store({folder:?})")]
pub struct Store {
    folder: Option<PathBuf>,
    cache: Arc<Cache>,
    /// The calls that take no context share its threads, and its budget for first use.
    pub(crate) default_context: Context,
}

#[derive(Default)]
struct Cache {
    layouts: Layouts,
    /// With no stamp if it is only in memory.
    open: Mutex<FxHashMap<FileName, (Database, Option<Stamp>)>>,
}

/// A file's length and the time of its last change, which show that it has been replaced.
type Stamp = (u64, Option<SystemTime>);

impl Store {
    /// The databases in `folder`, which is created when first written.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = Some(folder.into()).filter(|folder| !folder.as_os_str().is_empty());
        Self {
            folder: folder.or_else(|| Some(".".into())),
            ..Self::in_memory()
        }
    }

    /// The folder that the `slidebase` command uses: `SLIDEBASE_DIR`, else `slidebase` in the user's cache.
    #[cfg(not(target_family = "wasm"))]
    pub fn in_user_cache() -> Result<Self> {
        use etcetera::BaseStrategy;
        if let Some(folder) = std::env::var_os("SLIDEBASE_DIR").filter(|it| !it.is_empty()) {
            return Ok(Self::at(folder));
        }
        let folders = etcetera::choose_base_strategy().map_err(io::Error::other);
        let folders =
            folders.map_err(|cause| Error::io("find a cache folder", Path::new(""), cause))?;
        Ok(Self::at(folders.cache_dir().join("slidebase")))
    }

    /// A store that reads and writes no files.
    pub fn in_memory() -> Self {
        Self {
            folder: None,
            cache: Arc::default(),
            default_context: Context::new(),
        }
    }

    /// The folder, unless it is in memory.
    pub fn path(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The folder's databases, by name.
    pub fn files(&self) -> Result<Vec<StoredFile>> {
        Ok(self.all_files()?.filter(|it| !it.is_checkpoint()).collect())
    }

    /// The checkpoints of builds that have not finished, by name.
    pub fn checkpoints(&self) -> Result<Vec<StoredFile>> {
        Ok(self
            .all_files()?
            .filter(StoredFile::is_checkpoint)
            .collect())
    }

    /// Serves queries from a database that came from elsewhere, such as a download. It is not written.
    pub fn add(&self, database: Database) {
        let name = FileName::new(&database.header().puzzle, database.header().fingerprint);
        self.keep(name, database, None);
    }

    /// The databases that are open or only in memory, in no order: what another store can [add](Self::add).
    ///
    /// ```
    /// use slidebase::{Puzzle, Store, Table};
    ///
    /// let (first, second) = (Store::in_memory(), Store::in_memory());
    /// let goal = Puzzle::built_in("2x3")?.default_goal()?;
    /// first.table(&goal)?;
    /// first.open_databases().into_iter().for_each(|database| second.add(database));
    /// assert!(Table::open(&second, &goal)?.is_some());
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn open_databases(&self) -> Vec<Database> {
        let open = lock(&self.cache.open);
        Vec::from_iter(open.values().map(|(database, _)| database.clone()))
    }

    /// Deletes what killed builds left behind, as far as permissions allow. Gives the files that it
    /// keeps since their builds, on other machines, may still be running.
    pub fn clear_leftovers(&self) -> Vec<PathBuf> {
        let names = self.names().unwrap_or_default().into_iter().sorted();
        let paths = names
            .filter(|name| is_side_file(name))
            .filter_map(|name| Some(self.path()?.join(name)));
        paths
            .filter(|path| clear_if_abandoned(path) == Build::Unknown)
            .collect()
    }

    fn all_files(&self) -> Result<impl Iterator<Item = StoredFile>> {
        let names = self.names()?.into_iter();
        let names = names.filter_map(|name| FileName::parse_with_ending(&name));
        Ok((names.sorted()).filter_map(|(name, ending)| Some(self.file(&name)?.with(ending))))
    }

    fn names(&self) -> Result<Vec<String>> {
        let Some(folder) = self.path() else {
            return Ok(Vec::new());
        };
        let entries = match fs::read_dir(folder) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|cause| Error::io("list", folder, cause))?,
        };
        let files = entries.flatten().filter(|entry| !entry.path().is_dir());
        let names = files.filter_map(|entry| entry.file_name().into_string().ok());
        Ok(names.collect())
    }

    pub(crate) fn file(&self, name: &FileName) -> Option<StoredFile> {
        let (path, name) = (self.path()?.join(name.to_string()), name.clone());
        Some(StoredFile {
            name,
            ending: Ending::Database,
            path,
        })
    }

    /// The database as its file is now, if there is one, for the goal with this name.
    pub(crate) fn find(&self, name: &FileName, goal: &str) -> Result<Option<Database>> {
        let file = self.file(name);
        let found = file.as_ref().and_then(|it| fs::metadata(it.path()).ok());
        let stamp = found.map(|found| (found.len(), found.modified().ok()));
        if let Some((database, then)) = lock(&self.cache.open).get(name)
            && *then == stamp
            && !database.has_failed()
        {
            return Ok(Some(database.clone()));
        }
        self.close(name);
        let opened = file.map_or(Ok(None), |file| file.open_for(Some(goal)))?;
        Ok(opened.inspect(|database| self.keep(name.clone(), database.clone(), stamp)))
    }

    /// Windows lets nothing replace or delete a file while it is mapped.
    pub(crate) fn close(&self, name: &FileName) {
        lock(&self.cache.open).remove(name);
    }

    fn keep(&self, name: FileName, database: Database, stamp: Option<Stamp>) {
        let mut open = lock(&self.cache.open);
        // One that has no file cannot be opened again, so it stays.
        let all = stamp.iter().flat_map(|_| open.values());
        let mapped = all.filter(|(_, stamp)| stamp.is_some());
        let mut sizes = Vec::from_iter(mapped.map(|(database, _)| database.entries()));
        if sizes.len() >= MAX_OPEN {
            let median = *sizes.select_nth_unstable(MAX_OPEN / 2).1;
            open.retain(|_, (database, stamp)| stamp.is_none() || database.entries() > median);
        }
        open.insert(name, (database, stamp));
    }

    pub(crate) fn layouts(&self) -> &Layouts {
        &self.cache.layouts
    }

    /// The free bytes and all the bytes of the disk where the folder is or would be.
    pub(crate) fn disk(&self) -> Option<(u64, u64)> {
        #[cfg(not(target_family = "wasm"))]
        for place in std::path::absolute(self.path()?).ok()?.ancestors() {
            if let Ok(disk) = fs4::statvfs(place) {
                return Some((disk.available_space(), disk.total_space()));
            }
        }
        None
    }
}
