//! Building one file exactly once, however many processes want it.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use web_time::Instant;

use super::recipe::Recipe;
use crate::error::{Error, Result};
use crate::format::{Database, Description, Details, Header, Role, Writer};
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
            return Ok(built(
                self.build_in_memory(store, context)?,
                true,
                Duration::ZERO,
            ));
        };
        let claim = Claim::new(file.path(), context)?;
        if let Some(database) = usable()? {
            return Ok(built(database, false, Duration::ZERO));
        }
        self.sweep(store, context, |writer| {
            writer.write(&claim.file, file.path(), context)
        })?;
        let (written, failed) = (Instant::now(), |cause| {
            Error::io("write", file.path(), cause)
        });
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
        let Description {
            role,
            puzzle,
            goal,
            pieces,
            is_compact,
        } = self.description().clone();
        let filled = Filled::sweep(&self.specs, is_compact, store.layouts(), context);
        context.report(Event::Finished);
        let filled = filled?;
        let firsts = filled
            .sizes
            .iter()
            .scan(0, |next, size| Some(std::mem::replace(next, *next + size)));
        let header = Header {
            fingerprint: self.name.fingerprint,
            role,
            encoding: filled.encoding,
            entries: filled.len(),
            max: filled.summary.max(),
            puzzle,
            goal: if role == Role::EveryGoal {
                String::new()
            } else {
                goal
            },
            pieces,
            tables: self
                .specs
                .iter()
                .map(Spec::fingerprint)
                .zip(firsts)
                .collect(),
        };
        let details = Details {
            specs: self.specs.iter().map(Spec::to_bytes).collect(),
            summary: filled.summary.clone(),
            partitions: self.partition_masks.clone(),
        };
        write(&Writer::new(header, &details, &filled))
    }
}
