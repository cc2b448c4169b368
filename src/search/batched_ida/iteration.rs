//! One iteration of IDA*, shared among the idle threads.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::bounds::Bounds;
use super::findings::Findings;
use crate::error::{Error, Result};
use crate::puzzle::{Cost, Route};
use crate::runtime::{lock, together};
use crate::search::meter::{Budget, Meter};

/// How many nodes are expanded together.
pub(crate) const PARENTS_AT_ONCE: usize = 48;

/// How many lookups are requested before the first is located. Its zone has arrived by then, and the
/// requests' arithmetic hides the page walks that a burst of prefetches would wait for.
pub(crate) const LAG: usize = 12;

/// One thread's share of an iteration. It starts with no nodes.
pub(crate) trait NodeLoop: Sync {
    /// Expands the root level by level until there are `count` subtrees. Keeps them, the most
    /// promising first, and says how many there are.
    fn split(&mut self, count: usize, bounds: Bounds) -> Result<usize>;

    /// Takes on one of the subtrees that `splitter` has kept.
    fn adopt(&mut self, splitter: &Self, subtree: usize);

    /// How many nodes wait to be expanded.
    fn waiting(&self) -> usize;

    /// Expands some of those.
    fn step(&mut self, bounds: Bounds) -> Result<()>;

    fn findings(&mut self) -> &mut Findings;
}

/// What an iteration is to search.
#[derive(Clone, Copy)]
pub(crate) struct Task {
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

impl Task {
    /// It ends early with a route that costs no more than the meter has proved.
    pub fn run<W: NodeLoop>(
        self,
        new_worker: &(dyn Fn() -> W + Sync),
        meter: &mut Meter,
    ) -> Result<Harvest> {
        let iteration = SharedIteration {
            budget: meter.budget.clone(),
            earlier_nodes: meter.generated,
            proven: meter.proven().get() as u32,
            bounds: self.bounds,
            ceiling: (self.ceiling - 1).into(),
            next_subtree: 0.into(),
            is_over: false.into(),
            harvest: Mutex::new(Harvest::new(Findings::new(self.bounds), None, None)),
        };
        let mut splitter = new_worker();
        let subtrees = splitter.split(self.subtrees, iteration.current_bounds())?;
        iteration.hand_in(splitter.findings());
        together(meter.context(), &|recruit| {
            let mut worker = new_worker();
            let result = iteration.search(&mut worker, &splitter, subtrees, recruit);
            iteration.hand_in(worker.findings());
            if let Err(failure) = result {
                iteration.is_over.store(true, Relaxed);
                lock(&iteration.harvest).failure.get_or_insert(failure);
            }
        });
        let harvest = iteration.harvest.into_inner();
        let harvest = harvest.unwrap_or_else(PoisonError::into_inner);
        meter.generated += harvest.findings.generated;
        meter.expanded += harvest.findings.expanded;
        Ok(harvest)
    }
}

/// What the threads of one iteration share.
struct SharedIteration<'a> {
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

impl SharedIteration<'_> {
    fn current_bounds(&self) -> Bounds {
        let ceiling = self.ceiling.load(Relaxed);
        Bounds {
            full: self.bounds.full.min(ceiling),
            deep: self.bounds.deep.min(ceiling),
            ..self.bounds
        }
    }

    fn search<W: NodeLoop>(
        &self,
        worker: &mut W,
        splitter: &W,
        subtrees: usize,
        recruit: &dyn Fn(),
    ) -> Result<()> {
        let (mut budget, mut allowed, mut has_more) = (self.budget.clone(), 0, true);
        while !self.is_over.load(Relaxed) {
            while has_more && worker.waiting() < PARENTS_AT_ONCE {
                let subtree = self.next_subtree.fetch_add(1, Relaxed);
                has_more = subtree + 1 < subtrees;
                if subtree < subtrees {
                    worker.adopt(splitter, subtree);
                }
            }
            if worker.waiting() == 0 {
                break;
            }
            let findings = worker.findings();
            if findings.generated < allowed && findings.arrival.is_none() {
                worker.step(self.current_bounds())?;
                continue;
            }
            let (generated, proven) = (self.hand_in(findings), Cost::new(self.proven.into()));
            allowed = budget.renew(self.earlier_nodes + generated, proven)?;
            // A thread that has finished the rest of a batch joins in here.
            if has_more {
                recruit();
            }
        }
        Ok(())
    }

    /// Says how many nodes the iteration has generated.
    fn hand_in(&self, findings: &mut Findings) -> u64 {
        let mut harvest = lock(&self.harvest);
        harvest.findings.absorb(findings);
        if let Some((cost, route)) = findings.arrival.take()
            && self.ceiling.fetch_min(cost - 1, Relaxed) >= cost
        {
            harvest.best = Some(route);
            self.is_over.fetch_or(cost <= self.proven, Relaxed);
        }
        harvest.findings.generated
    }
}
