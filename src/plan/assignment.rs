//! One file's sweep and its writing, as every rank that has a share in it carries them out.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::recipe::Recipe;
use crate::error::{Error, Result};
use crate::format::{Database, Description, Details, Header, Role, Writer};
use crate::index::{Automaton, BlockIndex, Fingerprint, Spec};
use crate::puzzle::{BlockSpec, Metric};
use crate::runtime::{Cluster, Context, Event, Zeroed, lock};
use crate::store::{Checkpointer, Claim, Draft, FileName, Store};
use crate::sweep::{Environment, Filled};

/// All that a rank needs to know. Only the leader has read the puzzle.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Assignment {
    name: FileName,
    description: Description,
    /// By name, unless format 1 can hold the file.
    metric: Option<String>,
    specs: Vec<Vec<u8>>,
    partition_masks: Vec<Vec<u64>>,
    disk: f64,
    pub may_resume: bool,
    /// For blocks, the placements to sweep in place of all.
    #[serde(skip)]
    pub component: Option<Arc<dyn BlockIndex>>,
}

impl Assignment {
    pub fn new(recipe: &Recipe) -> Self {
        Self {
            name: recipe.name.clone(),
            description: recipe.description().clone(),
            metric: Some(recipe.description().metric)
                .filter(|&it| it != Metric::Step || recipe.blocks.is_some())
                .map(|it| it.name().into()),
            specs: recipe
                .specs
                .iter()
                .map(Spec::to_bytes)
                .chain(recipe.blocks.iter().map(BlockSpec::to_bytes))
                .collect(),
            partition_masks: recipe.partition_masks.clone(),
            disk: recipe.disk(),
            may_resume: true,
            component: None,
        }
    }

    /// Fills the side file that the leader has claimed, and says how many bytes the ranks sent.
    pub fn write(
        &self,
        claim: Option<&Claim>,
        store: &Store,
        context: &Context,
        cluster: &Cluster,
    ) -> Result<u64> {
        cluster.jointly(|| {
            let file = store.file(&self.name);
            let file = file.ok_or_else(|| Error::input("it has no database folder"))?;
            let draft = Draft::open(claim, file.path(), cluster)?;
            let checkpointer = Checkpointer {
                store,
                file: file.checkpoint(self.description.is_compact),
                description: &self.description,
                table_disk: self.disk,
                may_resume: self.may_resume,
                context,
                cluster,
                history: Default::default(),
            };
            let environment = Environment {
                context,
                cluster,
                checkpoints: Some(&checkpointer),
            };
            self.sweep(store, environment, |writer| {
                writer.write(&|offset, bytes| draft.write_at(offset, bytes), environment)
            })?;
            draft.close()?;
            cluster.take_bytes_sent()
        })
    }

    pub fn in_memory(&self, store: &Store, context: &Context) -> Result<Database> {
        let environment = Environment {
            context,
            cluster: &Cluster::default(),
            checkpoints: None,
        };
        Database::from_bytes(self.sweep(store, environment, |writer| {
            let mut file = Zeroed::<u8>::new(writer.file_len())?;
            let shared = Mutex::new(&mut file[..]);
            let write_at = |offset: u64, bytes: &[u8]| {
                lock(&shared)[offset as usize..][..bytes.len()].copy_from_slice(bytes);
                Ok(())
            };
            writer.write(&write_at, environment)?;
            Ok(file)
        })?)
    }

    fn sweep<T>(
        &self,
        store: &Store,
        environment: Environment<'_>,
        write: impl FnOnce(&Writer<'_>) -> Result<T>,
    ) -> Result<T> {
        let (described, filled) = (self.description.clone(), self.fill(store, environment));
        environment.context.report(Event::Finished);
        let filled = filled?;
        let first = |next: &mut u64, size| Some(std::mem::replace(next, *next + size));
        let firsts = filled.sizes.iter().scan(0, first);
        let goal = (described.role != Role::EveryGoal).then_some(described.goal);
        let header = Header {
            fingerprint: self.name.fingerprint,
            role: described.role,
            encoding: filled.encoding,
            entries: filled.len(),
            max: filled.summary.max(),
            puzzle: self.name.label.clone(),
            goal: goal.unwrap_or_default(),
            pieces: described.pieces,
            metric: self.metric.as_deref().map(str::parse).transpose()?,
            tables: self
                .specs
                .iter()
                .map(|it| Fingerprint::of_table(it))
                .zip(firsts)
                .collect(),
        };
        let details = Details {
            specs: self.specs.clone(),
            summary: filled.summary.clone(),
            partitions: self.partition_masks.clone(),
        };
        write(&Writer::new(header, &details, &filled))
    }

    fn fill(&self, store: &Store, environment: Environment<'_>) -> Result<Filled> {
        if let Some(component) = &self.component {
            return Filled::sweep_blocks(&**component, environment);
        } else if let Some(spec) = self.specs.first().and_then(|it| BlockSpec::from_bytes(it)) {
            return Filled::sweep_blocks(
                &Automaton::new(&spec, u64::MAX, environment.context)?,
                environment,
            );
        }
        let specs: Option<Vec<Spec>> = self.specs.iter().map(|it| Spec::from_bytes(it)).collect();
        let specs =
            specs.ok_or_else(|| Error::input("the table that it was given makes no sense"))?;
        Filled::sweep(
            &specs,
            self.description.is_compact,
            store.layouts(),
            environment,
        )
    }
}
