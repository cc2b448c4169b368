//! A solver's table and heuristic, each opened or built when it is first needed.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::heuristic::{Additive, Heuristic, HeuristicKind};
use super::meter::Meter;
use super::method::Method;
use crate::error::{ErrorKind, Result};
use crate::plan::{FIRST_USE_SECONDS, Planner, suits_colourings};
use crate::puzzle::Goal;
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
}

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

    /// The complete table, if it is stored, takes at most `seconds` to build, or the method needs it.
    pub fn table(&self, seconds: f64, meter: &mut Meter<'_>) -> Result<Option<Table>> {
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

    pub fn heuristic(&self, meter: &mut Meter<'_>) -> Result<Arc<Heuristic>> {
        if let Ok(known) = self.known.try_lock()
            && let Some(heuristic) = &known.heuristic
        {
            return Ok(heuristic.clone());
        }
        let table = self.table(FIRST_USE_SECONDS, meter)?;
        self.open_heuristic(table, meter)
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
                    let (planner, reflected) = (self.planner(context), !self.method.plain);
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
