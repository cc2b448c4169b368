//! Opening a file, or building it exactly once however many processes want it.

use std::io::Cursor;
use std::sync::Arc;
use std::time::{Duration, Instant};

use memmap2::MmapMut;

use super::database::Origin;
use super::format::{Details, Header};
use super::recipe::Wanted;
use super::writer::Writer;
use super::{Database, Folder, Recipe, Role, Store, lock};
use crate::build::Filled;
use crate::error::{Error, ErrorKind, Result};
use crate::index::Spec;
use crate::kernels::Cpu;

/// How many files stay mapped for later queries.
const MAX_OPEN: usize = 256;

pub(crate) struct Built {
    pub database: Arc<Database>,
    /// None if a whole file was already there; else how long the disk took to confirm the new one.
    pub synced_in: Option<Duration>,
}

impl Store {
    /// The file, if it is there.
    pub(super) fn find(&self, wanted: &Wanted) -> Result<Option<Arc<Database>>> {
        if let Some(open) = lock(&self.shared.open).get(&wanted.stored.key()) {
            return Ok(Some(open.clone()));
        }
        Ok(self
            .open_afresh(wanted)?
            .map(|database| self.keep(wanted, database)))
    }

    pub(super) fn open_afresh(&self, wanted: &Wanted) -> Result<Option<Database>> {
        let Some(folder) = self.folder() else {
            return Ok(None);
        };
        let origin = Origin {
            path: folder.path_of(&wanted.stored),
            remedy: wanted.remedy.clone(),
        };
        Database::open(origin, wanted.stored.fingerprint)
    }

    fn keep(&self, wanted: &Wanted, database: Database) -> Arc<Database> {
        let (database, mut open) = (Arc::new(database), lock(&self.shared.open));
        if open.len() >= MAX_OPEN {
            // The large ones would be dear to build again, if they live only in memory.
            let median = {
                let mut sizes: Vec<u64> = open.values().map(|database| database.size()).collect();
                *sizes.select_nth_unstable(MAX_OPEN / 2).1
            };
            open.retain(|_, database| database.size() > median);
        }
        open.insert(wanted.stored.key(), database.clone());
        database
    }

    /// Whether a file that would serve is there, judged by its header.
    pub(crate) fn seems_built(&self, recipe: &Recipe) -> bool {
        self.find(&recipe.wanted)
            .is_ok_and(|found| found.is_some_and(|database| serves(&database, recipe)))
    }

    /// Makes sure that a whole file is stored, replacing a damaged one.
    pub(crate) fn carry_out(&self, recipe: &Recipe) -> Result<Built> {
        let Some(folder) = self.folder() else {
            return Ok(Built {
                database: self.build_in_memory(recipe)?,
                synced_in: Some(Duration::ZERO),
            });
        };
        folder.clear_leftovers();
        let whole = || {
            self.open_afresh(&recipe.wanted)?
                .map(|found| found.check_all().map(|()| found))
                .transpose()
        };
        let usable = || match whole() {
            Err(error) if error.kind() == ErrorKind::Damaged => Ok(None),
            found => Ok(found?.filter(|database| serves(database, recipe))),
        };
        if let Some(database) = usable()? {
            return Ok(Built {
                database: self.keep(&recipe.wanted, database),
                synced_in: None,
            });
        }
        self.build_once(folder, recipe, usable)
    }

    /// The file, built now if it is missing; in memory, if it cannot be stored.
    pub(super) fn find_or_build(&self, recipe: &Recipe) -> Result<Arc<Database>> {
        if let Some(found) = self.find(&recipe.wanted)? {
            return Ok(found);
        }
        let Some(folder) = self.folder() else {
            return self.build_in_memory(recipe);
        };
        self.monitor
            .note(format!("building {} (first use only)", recipe.title()));
        folder.clear_leftovers();
        match self.build_once(folder, recipe, || self.open_afresh(&recipe.wanted)) {
            Err(error) if error.kind() == ErrorKind::Io => {
                self.monitor.note(format!("answering from memory: {error}"));
                self.build_in_memory(recipe)
            }
            built => Ok(built?.database),
        }
    }

    /// Builds unless `usable` finds that whoever held the lock before has done the work.
    fn build_once(
        &self,
        folder: &Folder,
        recipe: &Recipe,
        usable: impl Fn() -> Result<Option<Database>>,
    ) -> Result<Built> {
        let claim = folder.claim(recipe.stored(), &self.monitor)?;
        if let Some(database) = usable()? {
            return Ok(Built {
                database: self.keep(&recipe.wanted, database),
                synced_in: None,
            });
        }
        let path = folder.path_of(recipe.stored());
        let failed = |cause: std::io::Error| match self.monitor.check() {
            Ok(()) => Error::io("write", &path, &cause)
                .advise("free some space, or choose another folder with --db-dir"),
            Err(interrupted) => interrupted,
        };
        self.sweep(recipe, |writer| {
            writer.write(&claim.file, &self.monitor).map_err(failed)
        })?;
        let written = Instant::now();
        claim.publish().map_err(failed)?;
        let synced_in = Some(written.elapsed());
        let database = self
            .open_afresh(&recipe.wanted)?
            .ok_or_else(|| failed(std::io::ErrorKind::NotFound.into()))?;
        Ok(Built {
            database: self.keep(&recipe.wanted, database),
            synced_in,
        })
    }

    fn build_in_memory(&self, recipe: &Recipe) -> Result<Arc<Database>> {
        let map = self.sweep(recipe, |writer| {
            let written = MmapMut::map_anon(writer.file_len()).and_then(|mut map| {
                writer.write(Cursor::new(&mut map[..]), &self.monitor)?;
                map.make_read_only()
            });
            self.monitor.check()?;
            written.map_err(|cause| {
                Error::too_large(format!(
                    "not enough memory for {} ({cause})",
                    recipe.title()
                ))
            })
        })?;
        let origin = Origin {
            path: "(memory)".into(),
            remedy: "please report this fault".into(),
        };
        Ok(self.keep(
            &recipe.wanted,
            Database::new(map, origin, recipe.stored().fingerprint)?,
        ))
    }

    fn sweep<T: Send>(
        &self,
        recipe: &Recipe,
        write: impl FnOnce(&Writer<'_>) -> Result<T> + Send,
    ) -> Result<T> {
        self.in_parallel(|| {
            let filled = Filled::sweep(
                &recipe.specs,
                recipe.compact,
                &self.shared.layouts,
                Cpu::detect(),
                &self.monitor,
            )?;
            let firsts = filled
                .sizes
                .iter()
                .scan(0, |next, size| Some(std::mem::replace(next, *next + size)));
            let header = Header {
                fingerprint: recipe.stored().fingerprint,
                role: recipe.role,
                encoding: filled.encoding,
                entries: filled.len(),
                max: filled.summary.max(),
                puzzle: recipe.stored().label().to_owned(),
                goal: if recipe.role == Role::EveryGoal {
                    String::new()
                } else {
                    recipe.goal.name().to_owned()
                },
                pieces: recipe.pieces.clone(),
                tables: recipe
                    .specs
                    .iter()
                    .map(Spec::fingerprint)
                    .zip(firsts)
                    .collect(),
            };
            let specs = recipe.specs.iter().map(Spec::to_bytes).collect();
            let details = Details {
                specs,
                summary: filled.summary.clone(),
                partitions: recipe.partitions.clone(),
            };
            write(&Writer::new(header, &details, &filled))
        })
    }
}

fn serves(database: &Database, recipe: &Recipe) -> bool {
    match recipe.role {
        Role::PatternSet => database
            .details()
            .is_ok_and(|details| details.partitions == recipe.partitions),
        _ => !recipe.insists || database.header().encoding.is_compact(),
    }
}
