//! One iteration of IDA*, shared among the idle threads.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::bounds::Bounds;
use super::findings::Findings;
use super::move_pruning::Automaton;
use super::nodes::Slot;
use super::views::{Root, Views};
use super::worker::{PARENTS_AT_ONCE, Worker};
use crate::error::{Error, Result};
use crate::puzzle::{Cost, Route};
use crate::runtime::{lock, together};
use crate::search::meter::{Budget, Meter};
use crate::tables::{BitReader, PatternDatabase, Reader};

/// What an iteration is to search.
pub(crate) struct Task<'a> {
    pub views: &'a Views<'a>,
    pub automaton: &'a Automaton,
    pub root: &'a Root,
    pub bounds: Bounds,
    /// Only cheaper routes are wanted.
    pub ceiling: u32,
    /// How many subtrees to split the tree into, at the least.
    pub subtrees: usize,
}

#[derive(derive_more::Constructor)]
pub(crate) struct Harvest {
    pub findings: Findings,
    pub best: Option<Route>,
    /// Why it did not finish.
    pub failure: Option<Error>,
}

impl Task<'_> {
    /// It ends early with a route that costs no more than the meter has proved.
    pub fn run(&self, meter: &mut Meter<'_>) -> Result<Harvest> {
        let patterns = || self.views.patterns.iter().map(|it| &it.database);
        match patterns().map(BitReader::new).collect::<Option<Vec<_>>>() {
            Some(readers) => self.run_with(&readers, meter),
            None => self.run_with(
                &Vec::from_iter(patterns().map(PatternDatabase::reader)),
                meter,
            ),
        }
    }

    pub fn run_with(&self, readers: &[impl Reader], meter: &mut Meter<'_>) -> Result<Harvest> {
        let iteration = SharedIteration {
            new_worker: &|| {
                Worker::new(self.views, readers, self.automaton, self.root, self.bounds)
            },
            budget: meter.budget.clone(),
            earlier_nodes: meter.generated,
            proven: meter.proven().get() as u32,
            bounds: self.bounds,
            ceiling: (self.ceiling - 1).into(),
            next_subtree: 0.into(),
            is_over: false.into(),
            harvest: Mutex::new(Harvest::new(Findings::new(self.bounds), None, None)),
        };
        iteration.run(self.subtrees)?;
        let harvest = iteration.harvest.into_inner();
        let harvest = harvest.unwrap_or_else(PoisonError::into_inner);
        meter.generated += harvest.findings.generated;
        meter.expanded += harvest.findings.expanded;
        Ok(harvest)
    }
}

/// What the threads of one iteration share.
struct SharedIteration<'a, R: Reader> {
    new_worker: &'a (dyn Fn() -> Worker<'a, R> + Sync),
    budget: Budget<'a>,
    earlier_nodes: u64,
    proven: u32,
    bounds: Bounds,
    /// One less than the cost of the best route so far.
    ceiling: AtomicU32,
    next_subtree: AtomicUsize,
    is_over: AtomicBool,
    harvest: Mutex<Harvest>,
}

impl<'a, R: Reader> SharedIteration<'a, R> {
    fn current_bounds(&self) -> Bounds {
        let ceiling = self.ceiling.load(Relaxed);
        Bounds {
            full: self.bounds.full.min(ceiling),
            deep: self.bounds.deep.min(ceiling),
            ..self.bounds
        }
    }

    fn run(&self, count: usize) -> Result<()> {
        let mut splitter = (self.new_worker)();
        let subtrees = splitter.split(count, self.current_bounds())?;
        self.hand_in(&mut splitter, |_| Route::default());
        together(self.budget.context, &|recruit| {
            let mut worker = (self.new_worker)();
            worker.stack.clear();
            let result = self.search_subtrees(&mut worker, &splitter, &subtrees, recruit);
            self.hand_in(&mut worker, |subtree| splitter.route_to(subtree));
            if let Err(failure) = result {
                self.is_over.store(true, Relaxed);
                lock(&self.harvest).failure.get_or_insert(failure);
            }
        });
        Ok(())
    }

    fn search_subtrees(
        &self,
        worker: &mut Worker<'a, R>,
        splitter: &Worker<'a, R>,
        subtrees: &[Slot],
        recruit: &dyn Fn(),
    ) -> Result<()> {
        let (mut budget, mut allowed, mut has_more) = (self.budget.clone(), 0, true);
        while !self.is_over.load(Relaxed) {
            while has_more && worker.stack.len() < PARENTS_AT_ONCE {
                match subtrees.get(self.next_subtree.fetch_add(1, Relaxed)) {
                    Some(&subtree) => worker.adopt(splitter, subtree),
                    None => has_more = false,
                }
            }
            if worker.stack.is_empty() {
                break;
            }
            if worker.findings.generated < allowed && worker.findings.arrival.is_none() {
                worker.step(self.current_bounds())?;
                continue;
            }
            let generated = self.hand_in(worker, |subtree| splitter.route_to(subtree));
            let proven = Cost::new(self.proven.into());
            allowed = budget.renew(self.earlier_nodes + generated, proven)?;
            // A thread that has finished the rest of a batch joins in here.
            if has_more {
                recruit();
            }
        }
        Ok(())
    }

    /// Says how many nodes the iteration has generated.
    fn hand_in(&self, worker: &mut Worker<'_, R>, route_to: impl Fn(Slot) -> Route) -> u64 {
        let mut harvest = lock(&self.harvest);
        harvest.findings.absorb(&mut worker.findings);
        if let Some(found) = worker.findings.arrival.take()
            && self.ceiling.fetch_min(found.cost - 1, Relaxed) >= found.cost
        {
            harvest.best = Some(Route([route_to(found.subtree).0, found.rest.0].concat()));
            self.is_over.fetch_or(found.cost <= self.proven, Relaxed);
        }
        harvest.findings.generated
    }
}
