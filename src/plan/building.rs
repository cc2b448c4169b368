//! Building one file exactly once, however many processes want it.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use web_time::Instant;

use super::recipe::Recipe;
use crate::error::{Error, Result};
use crate::format::{Database, Details, Header, Role, Writer};
use crate::index::Spec;
use crate::runtime::{Context, Event, Zeroed};
use crate::store::{Claim, Store};
use crate::sweep::Filled;

/// A file that a [`Plan`](crate::Plan) has made sure of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// Its contents.
    pub database: Database,
    /// Whether it had to be built.
    pub is_new: bool,
    /// How long checking or building it took.
    pub elapsed: Duration,
    /// The part of that in which the disk confirmed the new file.
    pub synced_in: Duration,
}

impl Recipe {
    /// Builds the file unless `usable` finds it, before or after waiting for another process.
    pub(crate) fn build(
        &self,
        store: &Store,
        context: &Context,
        usable: impl Fn() -> Result<Option<Database>>,
    ) -> Result<Built> {
        let started = Instant::now();
        let built = |database, is_new, synced_in| Built {
            database,
            is_new,
            elapsed: started.elapsed(),
            synced_in,
        };
        store.clear_leftovers();
        if let Some(database) = usable()? {
            return Ok(built(database, false, Duration::ZERO));
        }
        let Some(file) = store.file(&self.name) else {
            let database = self.build_in_memory(store, context)?;
            return Ok(built(database, true, Duration::ZERO));
        };
        let claim = Claim::new(file.path(), context)?;
        if let Some(database) = usable()? {
            return Ok(built(database, false, Duration::ZERO));
        }
        self.sweep(store, context, |writer| {
            writer.write(&claim.file, file.path(), context)
        })?;
        let written = Instant::now();
        let failed = |cause| Error::io("write", file.path(), cause);
        store.close(&self.name);
        claim.publish(file.path()).map_err(failed)?;
        let synced_in = written.elapsed();
        let database = store.find(&self.name, &self.description().goal)?;
        let database = database.ok_or_else(|| failed(std::io::ErrorKind::NotFound.into()))?;
        Ok(built(database, true, synced_in))
    }

    pub(crate) fn build_in_memory(&self, store: &Store, context: &Context) -> Result<Database> {
        let database = Database::from_bytes(self.sweep(store, context, |writer| {
            let mut bytes = Zeroed::<u8>::new(writer.file_len())?;
            writer.write(Cursor::new(&mut bytes[..]), Path::new(""), context)?;
            Ok(bytes)
        })?)?;
        store.add(database.clone());
        Ok(database)
    }

    fn sweep<T>(
        &self,
        store: &Store,
        context: &Context,
        write: impl FnOnce(&Writer<'_>) -> Result<T>,
    ) -> Result<T> {
        let described = self.description().clone();
        let filled = Filled::sweep(&self.specs, described.is_compact, store.layouts(), context);
        context.report(Event::Finished);
        let filled = filled?;
        let first = |next: &mut u64, size| Some(std::mem::replace(next, *next + size));
        let firsts = filled.sizes.iter().scan(0, first);
        let goal = (described.role != Role::EveryGoal).then_some(described.goal);
        let fingerprints = self.specs.iter().map(Spec::fingerprint);
        let header = Header {
            fingerprint: self.name.fingerprint,
            role: described.role,
            encoding: filled.encoding,
            entries: filled.len(),
            max: filled.summary.max(),
            puzzle: described.puzzle,
            goal: goal.unwrap_or_default(),
            pieces: described.pieces,
            tables: fingerprints.zip(firsts).collect(),
        };
        let details = Details {
            specs: self.specs.iter().map(Spec::to_bytes).collect(),
            summary: filled.summary.clone(),
            partitions: self.partition_masks.clone(),
        };
        write(&Writer::new(header, &details, &filled))
    }
}
