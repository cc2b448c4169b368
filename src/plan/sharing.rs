//! A store's methods that build: alone, or with several processes as one.

use std::sync::Arc;

use itertools::Itertools;

use super::assignment::Assignment;
use crate::error::{Result, reject};
use crate::puzzle::Goal;
use crate::runtime::{Cluster, Context, Network, lock, machine_name};
use crate::store::Store;
use crate::tables::Table;

impl Store {
    /// Joins the other processes of `network`, which all call this with the same folder.
    ///
    /// Rank 0 runs `lead`, and gives its result. Every table that is built there with the context
    /// that `lead` is given is shared out, so that no rank holds it whole. The other ranks do their
    /// shares until `lead` ends, and give `None`. If one fails, the build fails on rank 0.
    ///
    /// Each rank has its own context's threads and memory. With no limit set, the ranks on one
    /// machine divide its memory. Plans keep to the least that any rank has.
    pub fn share_builds<T>(
        &self,
        network: impl Network + 'static,
        context: &Context,
        lead: impl FnOnce(&Context) -> T,
    ) -> Result<Option<T>> {
        let cluster = Arc::new(Cluster::new(network));
        let versions = cluster.gather(env!("CARGO_PKG_VERSION").to_owned())?;
        if !versions.iter().all_equal() {
            reject!("the ranks run different versions of slidebase; install the same on all");
        }
        let machines = cluster.gather(machine_name())?;
        let neighbours = machines.iter().counts()[&machines[cluster.rank()]];
        let memories = cluster.gather(context.memory_among(neighbours))?;
        let context = context
            .clone()
            .with_memory(memories.into_iter().min().unwrap_or(0));
        if cluster.is_leader() {
            let _dismissal = Dismissal(&cluster);
            return Ok(Some(lead(&context.leading(&cluster))));
        }
        while let Some(assignment) = cluster.broadcast(None::<Assignment>)? {
            // The leader has been told of any failure, and decides what follows.
            assignment.write(None, self, &context, &cluster).ok();
        }
        Ok(None)
    }

    /// The complete table for `goal`, by [`Table::open_or_build`].
    pub fn table(&self, goal: &Goal) -> Result<Table> {
        Table::open_or_build(self, goal, &self.default_context)
    }
}

/// Lets the other ranks go, even if the leader panics between two builds.
struct Dismissal<'a>(&'a Cluster);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        let _turn = lock(&self.0.turn);
        self.0.broadcast(None::<Assignment>).ok();
    }
}
