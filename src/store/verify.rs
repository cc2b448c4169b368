//! Checking stored files: every byte, and on request the truth of every entry.

use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::recipe::Wanted;
use super::section::Section;
use super::{Database, Recipe, Store, Stored, lock, proof};
use crate::build::Summary;
use crate::error::{Error, ErrorKind, Result};
use crate::index::Spec;
use crate::puzzle::Puzzle;
use crate::units::size;

impl Store {
    /// Opens a listed file, checking its header alone. `argument` is what rebuilds it.
    pub(crate) fn inspect(&self, stored: &Stored, argument: &str) -> Result<Option<Database>> {
        self.open_afresh(&Wanted {
            stored: stored.clone(),
            remedy: format!("run `slidebase build {argument}`"),
        })
    }

    /// Checks every byte; if `deep`, also proves each table with plain moves, not the builder's maps.
    pub(crate) fn verify(&self, database: &Arc<Database>, deep: bool) -> Result<()> {
        database.check_all()?;
        if !deep {
            return Ok(());
        }
        let details = database.details()?;
        let specs = details
            .specs
            .iter()
            .map(|bytes| Spec::from_bytes(bytes))
            .collect::<Option<Vec<_>>>();
        let listed = |specs: &Vec<Spec>| {
            specs.iter().map(Spec::fingerprint).eq(database
                .header()
                .tables
                .iter()
                .map(|table| table.0))
        };
        let specs = specs
            .filter(listed)
            .ok_or_else(|| database.damaged("its tables are not those that its header lists"))?;
        let prove = |spec: &Spec| {
            let section = Section::new(database.clone(), spec, &self.shared.layouts)?;

            let (bitmaps, memory) = (
                section.layout.entries() as f64 / 8.0 * 3.0,
                self.memory() as f64,
            );
            if bitmaps > memory {
                let (bitmaps, memory) = (size(bitmaps), size(memory));
                return Err(Error::too_large(format!(
                    "a proof needs {bitmaps} of memory, but the limit is {memory}; leave out --deep"
                )));
            }
            proof::prove(spec, section, &self.monitor)
        };
        let summary = Summary::merged(self.in_parallel(|| specs.par_iter().map(prove).collect())?);
        if summary != details.summary || summary.max() != database.header().max {
            return Err(database.damaged("its histogram does not match its entries"));
        }
        Ok(())
    }

    /// Deletes the puzzle's damaged files, so that no query meets them again, and lists them.
    /// Those of the recipes `whole` are not read again.
    pub(crate) fn discard_damaged(
        &self,
        puzzle: &Puzzle,
        whole: &[Recipe],
    ) -> Result<Vec<PathBuf>> {
        let Some(folder) = self.folder() else {
            return Ok(Vec::new());
        };
        let mut discarded = Vec::new();
        for stored in folder
            .list()?
            .iter()
            .filter(|stored| stored.label() == puzzle.definition().label)
            .filter(|stored| {
                whole
                    .iter()
                    .all(|recipe| recipe.stored().key() != stored.key())
            })
        {
            // A file that this store has open has been read already, as far as it passed.
            let open = lock(&self.shared.open).get(&stored.key()).cloned();
            let found = if open.is_some() {
                Ok(open)
            } else {
                self.inspect(stored, "").map(|found| found.map(Arc::new))
            };
            let checked =
                found.and_then(|found| found.map_or(Ok(()), |database| database.check_all()));
            if checked.is_err_and(|error| error.kind() == ErrorKind::Damaged)
                && folder.remove(stored)?
            {
                lock(&self.shared.open).remove(&stored.key());
                discarded.push(folder.path_of(stored));
            }
        }
        Ok(discarded)
    }
}
