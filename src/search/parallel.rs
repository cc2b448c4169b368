//! IDA* over pattern databases, with each iteration shared among the idle threads.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::Scope;

use super::automaton::Automaton;
use super::batched::{BATCH, Worker};
use super::bounds::{Bounds, Profile, Schedule};
use super::guide::Guide;
use super::meter::{Budget, Halt, Meter};
use crate::puzzle::{Cost, Goal, Position, Route};
use crate::store::Store;

/// The effort that each automaton takes, and how many nodes a search must generate to earn it.
const AUTOMATA: [(usize, u64); 3] = [(20_000, 0), (300_000, 500_000), (2_000_000, 5_000_000)];
/// An iteration is shared out once the search has generated this many nodes.
const SHARE_FROM: u64 = 100_000;
const SUBTREES_PER_THREAD: usize = 1024;

/// One goal's automata, each made when first earned.
#[derive(Default)]
pub(super) struct Automata([OnceLock<Automaton>; AUTOMATA.len()]);

impl Automata {
    fn earned_by(&self, nodes: u64, goal: &Goal) -> &Automaton {
        let level = AUTOMATA
            .iter()
            .rposition(|&(_, from)| nodes >= from)
            .unwrap_or(0);
        let graph = goal.puzzle().board().graph();
        self.0[level].get_or_init(|| {
            Automaton::new(
                graph,
                goal.open_cells(),
                goal.has_equal_costs(),
                AUTOMATA[level].0,
            )
        })
    }
}

/// Counts a thread as searching for as long as it lives.
pub(super) struct Seat<'a>(&'a AtomicUsize);

impl<'a> Seat<'a> {
    pub fn take(store: &'a Store) -> Self {
        store.searching().fetch_add(1, Relaxed);
        Self(store.searching())
    }

    fn take_if_free(store: &'a Store, threads: usize) -> Option<Self> {
        let taken = store.searching().fetch_update(Relaxed, Relaxed, |busy| {
            (busy < threads).then_some(busy + 1)
        });
        taken.ok().map(|_| Self(store.searching()))
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

pub(super) fn search(
    goal: &Goal,
    guide: &Guide<'_>,
    automata: &Automata,
    start: &Position,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>, Halt> {
    let Some(root) = guide.root(start)? else {
        return Ok(None);
    };
    let mut proven = root.estimate().max(meter.lower_bound().get() as u32);
    let (mut schedule, mut best) = (Schedule::new(proven, goal.has_equal_costs()), None);
    loop {
        meter.prove(Cost::new(proven.into()));
        let (before, bounds) = (meter.generated, schedule.bounds);
        let iteration = Iteration::new(&meter.budget, proven, bounds, before, best);
        let halt = iteration
            .run(Worker::new(
                guide,
                automata.earned_by(before, goal),
                &root,
                bounds,
            ))
            .err();
        let generated = iteration.generated.into_inner();
        let findings = iteration
            .findings
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        (meter.generated, meter.expanded) = (generated, meter.expanded + findings.expanded);
        best = findings.route;
        let cost = best
            .as_ref()
            .map_or(u32::MAX, |route| route.cost().get() as u32);
        match halt.or(findings.halt) {
            Some(halt) if cost > proven => return Err(halt),
            _ if cost <= proven.max(findings.beyond) => return Ok(best),
            _ => {}
        }
        schedule.advance(generated - before, findings.beyond, &findings.profile);
        proven = findings.beyond;
    }
}

/// What the threads of one iteration share.
struct Iteration<'a> {
    budget: &'a Budget<'a>,
    proven: u32,
    bounds: Bounds,
    /// One less than the cost of the best route so far.
    ceiling: AtomicU32,
    generated: AtomicU64,
    next_subtree: AtomicUsize,
    is_over: AtomicBool,
    findings: Mutex<Findings>,
}

struct Findings {
    route: Option<Route>,
    halt: Option<Halt>,
    expanded: u64,
    beyond: u32,
    profile: Profile,
}

/// A worker as it stood after splitting, which each thread copies, and its subtrees.
struct Shared<'a> {
    worker: Worker<'a>,
    subtrees: Vec<u32>,
    threads: usize,
}

impl<'a> Iteration<'a> {
    fn new(
        budget: &'a Budget<'a>,
        proven: u32,
        bounds: Bounds,
        generated: u64,
        route: Option<Route>,
    ) -> Self {
        Self {
            budget,
            proven,
            bounds,
            ceiling: route
                .as_ref()
                .map_or(u32::MAX, |route| route.cost().get() as u32 - 1)
                .into(),
            generated: generated.into(),
            next_subtree: 0.into(),
            is_over: false.into(),
            findings: Mutex::new(Findings {
                route,
                halt: None,
                expanded: 0,
                beyond: u32::MAX,
                profile: Profile::new(bounds.full),
            }),
        }
    }

    fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn current_bounds(&self) -> Bounds {
        let (
            Bounds {
                full,
                deep,
                deep_from,
            },
            ceiling,
        ) = (self.bounds, self.ceiling.load(Relaxed));
        Bounds {
            full: full.min(ceiling),
            deep: deep.min(ceiling),
            deep_from,
        }
    }

    fn run(&self, mut worker: Worker<'_>) -> Result<(), Halt> {
        let threads = if self.generated.load(Relaxed) < SHARE_FROM {
            1
        } else {
            self.budget.store.threads()
        };
        let count = if threads == 1 {
            1
        } else {
            SUBTREES_PER_THREAD * threads.min(64)
        };
        let subtrees = worker.split(count, self.current_bounds())?;
        self.hand_in(&mut worker);
        let shared = Shared {
            worker,
            subtrees,
            threads,
        };
        std::thread::scope(|scope| self.work(&shared, scope));
        Ok(())
    }

    fn work<'scope>(&'scope self, shared: &'scope Shared<'_>, scope: &'scope Scope<'scope, '_>) {
        let mut worker = shared.worker.clone();
        let result = self.search_subtrees(&mut worker, shared, scope);
        self.hand_in(&mut worker);
        if let Err(halt) = result {
            self.is_over.store(true, Relaxed);
            self.findings().halt.get_or_insert(halt);
        }
    }

    fn search_subtrees<'scope>(
        &'scope self,
        worker: &mut Worker<'_>,
        shared: &'scope Shared<'_>,
        scope: &'scope Scope<'scope, '_>,
    ) -> Result<(), Halt> {
        let (mut allowed, mut has_more) = (0, true);
        while !self.is_over.load(Relaxed) {
            while has_more && worker.stack.len() < BATCH {
                let subtree = shared.subtrees.get(self.next_subtree.fetch_add(1, Relaxed));
                has_more = subtree.is_some();
                worker.stack.extend(subtree);
            }
            if worker.stack.is_empty() {
                break;
            }
            if worker.tally.generated >= allowed || worker.tally.route.is_some() {
                self.hand_in(worker);
                allowed = self
                    .budget
                    .renew(self.generated.load(Relaxed), Cost::new(self.proven.into()))?;
                // A thread that has finished the rest of a batch joins in here.
                if has_more
                    && let Some(seat) = Seat::take_if_free(self.budget.store, shared.threads)
                {
                    let helper = move || {
                        let _seat = seat;
                        self.work(shared, scope);
                    };
                    std::thread::Builder::new().spawn_scoped(scope, helper).ok();
                }
                continue;
            }
            worker.step(self.current_bounds())?;
        }
        Ok(())
    }

    fn hand_in(&self, worker: &mut Worker<'_>) {
        let (tally, mut findings) = (&mut worker.tally, self.findings());
        self.generated
            .fetch_add(std::mem::take(&mut tally.generated), Relaxed);
        findings.expanded += std::mem::take(&mut tally.expanded);
        findings.beyond = findings.beyond.min(tally.beyond);
        findings.profile.absorb(&mut tally.profile);
        if let Some(route) = tally.route.take() {
            let cost = route.cost().get() as u32;
            if self.ceiling.fetch_min(cost - 1, Relaxed) >= cost {
                findings.route = Some(route);
                self.is_over.fetch_or(cost <= self.proven, Relaxed);
            }
        }
    }
}
