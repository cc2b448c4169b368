//! The table for a set of blocks: stored, built on first use, or of one component in memory.

use std::sync::Arc;

use super::assignment::Assignment;
use super::planner::Planner;
use super::recipe::Recipe;
use super::request::Request;
use crate::error::{ErrorKind, Result, reject};
use crate::index::{Automaton, BlockIndex};
use crate::puzzle::{BlockSpec, Goal};
use crate::sweep::Forecast;
use crate::tables::{BlockTable, Entries, Table};

/// No table that is quick to build has a larger automaton, and finding that out takes milliseconds.
const QUICK_AUTOMATON_BYTES: u64 = 8 << 20;

/// Patterns take single pieces out of the way, which blocks would not let them do.
pub(crate) fn refuse_patterns(goal: &Goal) -> Result<()> {
    if goal.puzzle().has_blocks() {
        reject!("patterns are for single pieces, but this puzzle has blocks; leave them out");
    }
    Ok(())
}

impl Planner<'_> {
    fn block_spec(&self) -> Result<BlockSpec> {
        Ok(self.goal.block_set(&self.goal.example())?.spec)
    }

    pub fn block_recipe(&self, request: &Request) -> Result<Recipe> {
        match request {
            Request::Patterns(_) => refuse_patterns(self.goal)?,
            Request::Compact => {
                reject!("a compact table is for single pieces, but this puzzle has blocks")
            }
            _ if self.context.planned_ranks() > 1 => reject!(
                "a table of blocks is built by one process, on its threads; leave out the ranks"
            ),
            _ => {}
        }
        self.block_recipe_within(self.context.memory())
    }

    fn block_recipe_within(&self, memory: u64) -> Result<Recipe> {
        let spec = self.block_spec()?;
        let forecast = Forecast::of_blocks(&Automaton::new(&spec, memory, self.context)?);
        Ok(self.surveyed(Recipe::of_blocks(self.goal, spec, forecast)))
    }

    /// The recipe of a table that takes at most `seconds`. Whether there is one depends on the goal alone.
    pub fn quick_block_recipe(&self, seconds: f64) -> Result<Option<Recipe>> {
        match self.block_recipe_within(QUICK_AUTOMATON_BYTES) {
            Err(error) if error.kind() == ErrorKind::TooLarge => Ok(None),
            recipe => Ok(Some(recipe?).filter(|it| it.forecast.seconds() <= seconds)),
        }
    }

    /// On rails a search of one start's component is quicker than any table, so none is built unasked.
    pub(super) fn block_table_at_hand(&self, seconds: f64) -> Result<Option<Table>> {
        let spec = self.block_spec()?;
        let mut found = self.find(spec.fingerprint())?;
        if found.is_none()
            && self.context.may_build_unasked()
            && !spec.rules.has_rails
            && let Some(recipe) = self.quick_block_recipe(seconds)?
        {
            found = self.build_within_budget(&recipe)?;
        }
        found
            .map(|database| Table::new(&database, self.goal))
            .transpose()
    }

    /// A table in memory, of just the placements that `index` numbers.
    pub fn component_table(&self, index: Arc<dyn BlockIndex>) -> Result<Table> {
        let set = self.goal.block_set(&self.goal.example())?;
        let mut assignment = Assignment::new(&Recipe::of_blocks(
            self.goal,
            set.spec.clone(),
            Forecast::default(),
        ));
        assignment.component = Some(index.clone());
        let database = assignment.in_memory(self.store, self.context)?;
        Ok(Table::over(
            self.goal,
            Entries::Blocks(BlockTable {
                database,
                index,
                set,
            }),
        ))
    }
}
