//! The table of what one position can reach.

use crate::error::{Result, reject};
use crate::plan::Planner;
use crate::puzzle::{Goal, Position};
use crate::runtime::Context;
use crate::search::{Limits, Meter, component};
use crate::store::Store;
use crate::tables::Table;
use crate::wording::{grouped, quoted};

impl Table {
    /// The distances of just the positions that `start` can reach, of which one must meet the goal. For blocks
    /// it is made in memory. For single pieces it is the complete table, so that must be of one component.
    ///
    /// ```
    /// use slidebase::{Context, Puzzle, Store, Table};
    ///
    /// let klotski = Puzzle::built_in("klotski")?;
    /// let table = Table::within_reach(&Store::in_memory(), &klotski.default_goal()?, &klotski.home(), &Context::new())?;
    /// assert_eq!(table.entries(), 25_955);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn within_reach(
        store: &Store,
        goal: &Goal,
        start: &Position,
        context: &Context,
    ) -> Result<Self> {
        let (goal, name) = (&goal.with_blocks_of(start)?, quoted(goal.name()));
        let (table, reach) = if goal.puzzle().has_blocks() {
            let index = component(goal, start, &mut Meter::new(context, Limits::default()))?;
            let reach = format!(
                " in any of the {} positions that it reaches",
                grouped(index.entries() as f64)
            );
            (
                Planner::new(store, goal, context).component_table(index)?,
                reach,
            )
        } else if goal.has_one_component() {
            (Self::open_or_build(store, goal, context)?, String::new())
        } else {
            reject!(
                "the positions of goal {name} may not all reach each other; give one of them as the goal"
            );
        };
        if table.distance(start)?.is_none() {
            reject!("the position does not come to goal {name}{reach}; check both");
        }
        Ok(table)
    }
}
