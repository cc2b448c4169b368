//! Dealing positions, and counting a table. For blocks, both keep to what the start can reach.

use serde::{Deserialize, Serialize};
use slidebase::{Cost, Levels, Limits, Position, Scrambler, Solver, Stats, Table};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::engine::Engine;
use crate::values::Question;

const HARDEST_LISTED: usize = 20;
/// With no table, a level farther than this may take long to prove.
const FARTHEST_LEVEL: u64 = 50;

/// How to choose a position.
#[derive(Tsify, Deserialize)]
#[serde(tag = "by", rename_all = "camelCase")]
pub enum Deal {
    Chance,
    Distance {
        amount: u64,
    },
    Walk {
        amount: u64,
    },
    /// `amount` is a percentage of the greatest distance.
    Difficulty {
        amount: u64,
    },
}

/// A table, counted.
#[derive(Tsify, Serialize)]
pub struct Census {
    /// Each distance, with its number of positions in full.
    histogram: Vec<(u64, String)>,
    total: String,
    hardest: Vec<String>,
}

#[wasm_bindgen]
impl Engine {
    /// A position that can reach the question's goal.
    pub fn deal(&self, question: Ts<Question>, deal: Ts<Deal>, seed: u32) -> Result<String> {
        let (solver, start) = self.open(question)?;
        let (puzzle, mut levels) = (solver.goal().puzzle(), Levels::new(1));
        let distance = match deal.to_rust()? {
            Deal::Chance => None,
            Deal::Distance { amount } => Some(Cost::new(amount)),
            Deal::Difficulty { amount } => Some(self.distance_at(amount, &solver, &start, seed)?),
            Deal::Walk { amount } => {
                let end = Scrambler::walking(solver.goal(), amount, seed.into()).draw()?;
                return Ok(puzzle.format_position(&end));
            }
        };
        levels.distances = distance.map(|it| it..=it);
        levels.from = puzzle.has_blocks().then_some(start);
        Ok(puzzle.format_position(&levels.scrambler(&solver, seed.into())?.draw()?))
    }

    /// Counts the table of the question's goal. Unless it `may_take_long`, it makes do
    /// with one that is there or takes a moment.
    pub fn census(
        &self,
        question: Ts<Question>,
        may_take_long: bool,
    ) -> Result<Option<Ts<Census>>> {
        let (solver, start) = self.open(question)?;
        let Some(table) = self.table(&solver, &start, may_take_long)? else {
            return Ok(None);
        };
        let stats = Stats::of(&table, HARDEST_LISTED)?;
        let (rows, hardest) = (stats.histogram.iter(), stats.hardest.iter());
        let census = Census {
            histogram: Vec::from_iter(rows.map(|(cost, count)| (cost.get(), count.to_string()))),
            total: stats.total().to_string(),
            hardest: Vec::from_iter(
                hardest.map(|it| solver.goal().puzzle().format_position(&it.0)),
            ),
        };
        Ok(Some(census.into_ts()?))
    }
}

impl Engine {
    fn table(
        &self,
        solver: &Solver,
        start: &Position,
        may_take_long: bool,
    ) -> Result<Option<Table>> {
        let (goal, context) = (solver.goal(), self.context());
        if goal.puzzle().has_blocks() {
            return Ok(Some(Table::within_reach(
                &self.store,
                goal,
                start,
                &context,
            )?));
        }
        Ok(match solver.table(Limits::default())? {
            None if may_take_long => Some(Table::open_or_build(&self.store, goal, &context)?),
            table => table,
        })
    }

    /// With no table, the estimate of a random position stands for the greatest distance.
    fn distance_at(
        &self,
        percent: u64,
        solver: &Solver,
        start: &Position,
        seed: u32,
    ) -> Result<Cost> {
        let share = |greatest: u64| Cost::new((greatest * percent).div_ceil(100));
        let Some(table) = self.table(solver, start, false)? else {
            let far = Levels::new(1).scrambler(solver, seed.into())?.draw()?;
            let estimate = solver.estimate(&far)?.map_or(0, |it| it.get());
            return Ok(share(estimate.min(FARTHEST_LEVEL)));
        };
        let stats = Stats::of(&table, 0)?;
        let mut distances = stats.histogram.keys().copied();
        Ok(distances
            .find(|&it| it >= share(stats.max().get()))
            .unwrap_or_default())
    }
}
