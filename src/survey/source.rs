//! Where positions at a given distance come from.

use crate::error::Result;
use crate::index::fold;
use crate::plan::Planner;
use crate::puzzle::{Cost, Goal};
use crate::search::{Limits, Nearby, Solver};
use crate::sweep::Forecast;
use crate::tables::Table;

/// Positions at any distance are drawn from a table that takes at most this long to sweep.
const QUICK_TABLE_SECONDS: f64 = 1.0;
/// The same for those at a given distance.
const LONGEST_TABLE_SECONDS: f64 = 60.0;
/// So many positions nearest the goal are listed in milliseconds, and are then drawn uniformly.
const MOST_NEARBY: usize = 50_000;

pub(super) enum Source {
    Table(Table),
    Search(Nearby, Solver),
    /// Shuffles or long walks, where no distance is asked for.
    Chance,
}

impl Source {
    /// For distances up to `farthest`, or for any.
    pub fn best(solver: &Solver, farthest: Option<Cost>) -> Result<Self> {
        let (goal, planner) = (
            solver.goal(),
            Planner::new(solver.store(), solver.goal(), &solver.context),
        );
        let Some(farthest) = farthest else {
            let can_shuffle = !goal.puzzle().has_blocks() && goal.parity_test().always_decides();
            return Ok(
                if !can_shuffle && is_swept_within(planner, QUICK_TABLE_SECONDS)? {
                    Self::Table(planner.table()?)
                } else {
                    Self::Chance
                },
            );
        };
        Ok(match table_worth_having(planner)? {
            Some(table) => Self::Table(table),
            None => Self::Search(
                Nearby::of(
                    goal,
                    farthest,
                    MOST_NEARBY,
                    &mut solver.meter(Limits::default()),
                )?,
                solver.clone(),
            ),
        })
    }
}

/// The complete table, if it is stored or worth building. Blocks always have one, if only of what their example reaches.
pub(super) fn table_worth_having(planner: Planner<'_>) -> Result<Option<Table>> {
    let Planner {
        store,
        goal,
        context,
    } = planner;
    Ok(match Table::open(store, goal)? {
        Some(table) => Some(table),
        None if is_swept_within(planner, LONGEST_TABLE_SECONDS)? => Some(planner.table()?),
        None if goal.puzzle().has_blocks() => {
            Some(Table::within_reach(store, goal, &goal.example(), context)?)
        }
        None => None,
    })
}

fn is_swept_within(planner: Planner<'_>, seconds: f64) -> Result<bool> {
    match planner.goal.puzzle().has_blocks() {
        true => Ok(planner.quick_block_recipe(seconds)?.is_some()),
        false => Ok(forecast(planner.goal).sweep_seconds <= seconds),
    }
}

/// Of the complete table in bytes, by the figures that never change.
pub(super) fn forecast(goal: &Goal) -> Forecast {
    Forecast::in_file_order(&fold(goal, goal.kinds()).0, false)
}
