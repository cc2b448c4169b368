//! A solver's table and heuristic, each opened or built when it is first needed.

use rustc_hash::FxHashMap;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::blocks::component;
use super::heuristic::{Additive, Heuristic, HeuristicKind};
use super::meter::Meter;
use super::method::Method;
use crate::error::{ErrorKind, Result};
use crate::plan::{FIRST_USE_SECONDS, Planner, suits_colourings};
use crate::puzzle::{BlockSpec, Goal, Position};
use crate::runtime::{Context, Event, lock};
use crate::store::Store;
use crate::tables::Table;

/// Only what was opened is remembered, so an error that passes does no lasting harm.
pub(crate) struct Sources {
    pub store: Store,
    pub goal: Goal,
    pub method: Method,
    known: Mutex<Known>,
    has_judged_catalogue: AtomicBool,
}

#[derive(Default)]
struct Known {
    table: Option<Table>,
    /// The most seconds in which the table was found not to be had.
    no_table_within: Option<f64>,
    heuristic: Option<Arc<Heuristic>>,
    /// For beams, where the heuristic has colourings.
    sums: Option<Arc<Heuristic>>,
    /// For each set of blocks: its table, or the most seconds in which that was found not to be had.
    by_blocks: FxHashMap<BlockSpec, Result<Table, f64>>,
    /// The last that was needed.
    component: Option<Table>,
}

/// How many sets of blocks keep their tables.
const MAX_BLOCK_SETS: usize = 256;

impl Known {
    fn table_within(&self, seconds: f64) -> Option<Option<Table>> {
        let is_settled = self.table.is_some() || self.no_table_within >= Some(seconds);
        is_settled.then(|| self.table.clone())
    }
}

impl Sources {
    pub fn new(store: &Store, goal: &Goal, method: Method) -> Self {
        Self {
            store: store.clone(),
            goal: goal.clone(),
            method,
            known: Mutex::default(),
            has_judged_catalogue: false.into(),
        }
    }

    pub fn planner<'a>(&'a self, context: &'a Context) -> Planner<'a> {
        Planner::new(&self.store, &self.goal, context)
    }

    /// The table that holds `start`, if it is stored, takes at most `seconds` to build, or the method needs it.
    pub fn table_for(
        &self,
        start: &Position,
        seconds: f64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Table>> {
        match self.goal.puzzle().has_blocks() {
            true if self.method.needs_table() => self.exact_for_blocks(start, meter).map(Some),
            true => self.table_of_blocks(start, seconds, meter),
            false => self.table(seconds, meter),
        }
    }

    fn table_of_blocks(
        &self,
        start: &Position,
        seconds: f64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Table>> {
        let spec = self.goal.block_set(start)?.spec;
        meter.prepare(|context| {
            let known = &mut lock(&self.known).by_blocks;
            if let Some(found) = known
                .get(&spec)
                .filter(|it| !it.as_ref().is_err_and(|&tried| tried < seconds))
            {
                return Ok(found.clone().ok());
            }
            let table = Planner::new(&self.store, &self.goal.with_blocks_of(start)?, context)
                .table_at_hand(seconds)?;
            if known.len() == MAX_BLOCK_SETS {
                known.clear();
            }
            known.insert(spec, table.clone().ok_or(seconds));
            Ok(table)
        })
    }

    /// The table of the start's blocks if it is at hand, else one of what the start can reach.
    pub fn exact_for_blocks(&self, start: &Position, meter: &mut Meter<'_>) -> Result<Table> {
        let last = || {
            lock(&self.known)
                .component
                .clone()
                .filter(|it| it.rank(start).is_ok())
        };
        if let Some(table) = self
            .table_of_blocks(start, FIRST_USE_SECONDS, meter)?
            .or_else(last)
        {
            return Ok(table);
        }
        let (goal, index) = (
            self.goal.with_blocks_of(start)?,
            component(&self.goal, start, &mut meter.aside(u64::MAX))?,
        );
        let table = meter
            .prepare(|context| Planner::new(&self.store, &goal, context).component_table(index))?;
        Ok(lock(&self.known).component.insert(table).clone())
    }

    /// The heuristic for a search from `start`.
    pub fn heuristic(&self, start: &Position, meter: &mut Meter<'_>) -> Result<Arc<Heuristic>> {
        self.method.check(&self.goal)?;
        if self.goal.puzzle().has_blocks() && self.method.heuristic != Some(HeuristicKind::None) {
            return Ok(Arc::new(Heuristic::exact(
                self.exact_for_blocks(start, meter)?,
            )));
        }
        if let Ok(known) = self.known.try_lock()
            && let Some(heuristic) = &known.heuristic
        {
            return Ok(heuristic.clone());
        }
        let table = self.table_for(start, FIRST_USE_SECONDS, meter)?;
        self.open_heuristic(table, meter)
    }

    fn table(&self, seconds: f64, meter: &mut Meter<'_>) -> Result<Option<Table>> {
        if let Ok(known) = self.known.try_lock()
            && let Some(settled) = known.table_within(seconds)
        {
            return Ok(settled);
        }
        meter.prepare(|context| {
            let mut known = lock(&self.known);
            if known.table_within(seconds).is_none() {
                known.table = match self.method.needs_table() {
                    true => Some(self.planner(context).table()?),
                    false if !self.method.patterns.is_empty() => None,
                    false => self.planner(context).table_at_hand(seconds)?,
                };
                known.no_table_within = Some(seconds);
            }
            Ok(known.table.clone())
        })
    }

    pub fn has_table(&self) -> bool {
        let known = self.known.try_lock();
        known.is_ok_and(|it| it.table.is_some())
    }

    /// Whether the heuristic is open, and lacks no pattern.
    pub fn has_whole_heuristic(&self) -> bool {
        lock(&self.known).heuristic.is_some()
    }

    /// The heuristic, given what is known of the table.
    pub fn open_heuristic(
        &self,
        table: Option<Table>,
        meter: &mut Meter<'_>,
    ) -> Result<Arc<Heuristic>> {
        meter.prepare(|context| {
            let mut known = lock(&self.known);
            if let Some(heuristic) = &known.heuristic {
                return Ok(heuristic.clone());
            }
            let mut is_final = true;
            let heuristic = match (self.method.heuristic, table) {
                (None | Some(HeuristicKind::Exact), Some(table)) => Heuristic::exact(table),
                (None | Some(HeuristicKind::Patterns), table) => {
                    let (planner, reflected) = (
                        self.planner(context),
                        !self.method.plain || self.method.mirror,
                    );
                    let found = match &self.method.patterns[..] {
                        [] if reflected => planner.strongest_at_hand()?,
                        [] => planner.patterns_at_hand(false)?,
                        given => planner.given_patterns(given, reflected)?,
                    };
                    if found.are_weak && table.is_none() {
                        context.report(Event::WeakHeuristic(self.goal.name()));
                    }
                    is_final = !found.are_partial;
                    Heuristic::of_patterns(&self.goal, found.partitions)
                }
                (Some(kind), _) => Heuristic::open(self.planner(context), kind)?,
            };
            let heuristic = Arc::new(heuristic);
            known.heuristic = is_final.then(|| heuristic.clone());
            Ok(heuristic)
        })
    }

    /// Additive patterns, which guide a beam where the greatest of some colourings cannot.
    pub fn sums(&self, meter: &mut Meter<'_>) -> Result<Arc<Heuristic>> {
        if !self.goal.rules().are_additive() || !self.has_colourings(meter.context())? {
            return self.open_heuristic(None, meter);
        }
        meter.prepare(|context| {
            let mut known = lock(&self.known);
            if let Some(sums) = &known.sums {
                return Ok(sums.clone());
            }
            let found = self.planner(context).patterns_at_hand(true)?;
            let sums = Arc::new(Heuristic::of_patterns(&self.goal, found.partitions));
            known.sums = (!found.are_partial).then(|| sums.clone());
            Ok(sums)
        })
    }

    fn has_colourings(&self, context: &Context) -> Result<bool> {
        let is_chosen = !self.method.patterns.is_empty()
            || self
                .method
                .heuristic
                .is_some_and(|it| it != HeuristicKind::Patterns);
        Ok(!is_chosen
            && (suits_colourings(&self.goal)
                || self.planner(context).listed_colourings()?.is_some()))
    }

    /// All the partitions that are stored for `goal`, for a long search to choose from. None if the
    /// caller has chosen already.
    pub fn catalogue(&self, goal: &Goal, context: &Context) -> Result<Option<Additive>> {
        if !self.method.patterns.is_empty() {
            return Ok(None);
        }
        let planner = Planner::new(&self.store, goal, context);
        if goal.templates() == self.goal.templates()
            && !self.has_judged_catalogue.swap(true, Relaxed)
            && planner.has_weak_catalogue()?
        {
            context.report(Event::WeakHeuristic(goal.name()));
        }
        let found = planner.whole_catalogue()?;
        Ok(found.map(|partitions| Additive::new(goal, partitions)))
    }

    /// Runs `work`, and once more on the files as they are now if it meets damage.
    pub fn afresh_if_damaged<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<T> {
        match work() {
            Err(error) if error.kind() == ErrorKind::Damaged => {
                *lock(&self.known) = Known::default();
                work()
            }
            result => result,
        }
    }
}
