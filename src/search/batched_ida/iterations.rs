//! IDA*'s iterations, each shared among the idle threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::bounds::{Bounds, Schedule};
use super::findings::Findings;
use super::move_pruning::Automata;
use super::pattern_steps::PatternSteps;
use super::worker::{BATCH, Worker};
use crate::error::{Error, Result};
use crate::puzzle::{Cost, Position, Route};
use crate::runtime::{lock, together};
use crate::search::heuristic::greatest;
use crate::search::meter::{Budget, Meter};

/// An iteration is shared out once the search has generated this many nodes.
const SHARE_FROM: u64 = 100_000;
const SUBTREES_PER_THREAD: usize = 1024;

pub(crate) fn batched_idastar(
    steps: &PatternSteps<'_>,
    automata: &Automata,
    start: &Position,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>> {
    let Some(root) = steps.root(start)? else {
        return Ok(None);
    };
    let mut proven = greatest(root.sums).max(meter.proven().get() as u32);
    let mut schedule = Schedule::new(proven, steps.goal.has_equal_costs());
    let mut best: Option<Route> = None;
    loop {
        meter.prove(Cost::new(proven.into()));
        let (bounds, automaton) = (schedule.bounds, automata.earned_by(steps.goal, meter));
        meter.begin_iteration(Cost::new(bounds.full.into()));
        let iteration = SharedIteration {
            new_worker: &|| Worker::new(steps, automaton, &root, bounds),
            budget: meter.budget.clone(),
            earlier_nodes: meter.generated,
            proven,
            bounds,
            ceiling: (cost_of(&best) - 1).into(),
            next_subtree: 0.into(),
            is_over: false.into(),
            harvest: Mutex::new(Harvest::new(Findings::new(bounds), best, None)),
        };
        iteration.run()?;
        let harvest = &mut *lock(&iteration.harvest);
        let (findings, beyond) = (&harvest.findings, harvest.findings.beyond);
        meter.generated += findings.generated;
        meter.expanded += findings.expanded;
        best = harvest.best.take();
        match harvest.failure.take() {
            Some(failure) if cost_of(&best) > proven => return Err(failure),
            _ if cost_of(&best) <= proven.max(beyond) => return Ok(best),
            _ => {}
        }
        schedule.advance(findings.generated, beyond, &findings.profile);
        proven = beyond;
    }
}

fn cost_of(route: &Option<Route>) -> u32 {
    route.as_ref().map_or(u32::MAX, |it| it.cost().get() as u32)
}

/// What the threads of one iteration share.
struct SharedIteration<'a> {
    new_worker: &'a (dyn Fn() -> Worker<'a> + Sync),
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

#[derive(derive_more::Constructor)]
struct Harvest {
    findings: Findings,
    best: Option<Route>,
    failure: Option<Error>,
}

impl<'a> SharedIteration<'a> {
    fn current_bounds(&self) -> Bounds {
        let ceiling = self.ceiling.load(Relaxed);
        Bounds {
            full: self.bounds.full.min(ceiling),
            deep: self.bounds.deep.min(ceiling),
            ..self.bounds
        }
    }

    fn run(&self) -> Result<()> {
        let context = self.budget.context;
        let count = match self.earlier_nodes >= SHARE_FROM && context.threads() > 1 {
            true => SUBTREES_PER_THREAD * context.threads().min(64),
            false => 1,
        };
        let mut splitter = (self.new_worker)();
        let subtrees = splitter.split(count, self.current_bounds())?;
        self.hand_in(&mut splitter, |_| Route::default());
        together(context, &|recruit| {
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
        worker: &mut Worker<'a>,
        splitter: &Worker<'a>,
        subtrees: &[u32],
        recruit: &dyn Fn(),
    ) -> Result<()> {
        let (mut budget, mut allowed, mut has_more) = (self.budget.clone(), 0, true);
        while !self.is_over.load(Relaxed) {
            while has_more && worker.stack.len() < BATCH {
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
    fn hand_in(&self, worker: &mut Worker<'_>, route_to: impl Fn(u32) -> Route) -> u64 {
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
