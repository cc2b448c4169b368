//! IDA* over pattern databases: choosing each bound, and sharing an iteration among threads.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::Scope;

use super::automaton::Automaton;
use super::batched::{BATCH, Guide, Worker};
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
    let (mut slack, mut last_size) = (0, 0);
    while proven != u32::MAX {
        meter.prove(Cost::new(proven.into()));
        let before = meter.generated;
        let iteration = Iteration::new(&meter.budget, proven, proven.saturating_add(slack), before);
        let result = iteration.run(Worker::new(guide, automata.earned_by(before, goal), &root));
        let (generated, expanded, beyond) = (
            iteration.generated.into_inner(),
            iteration.expanded.into_inner(),
            iteration.beyond.into_inner(),
        );
        (meter.generated, meter.expanded) = (generated, meter.expanded + expanded);
        if let Some(route) = result? {
            return Ok(Some(route));
        }
        // With unequal costs the least rise adds few nodes, so the bound strides ahead until each
        // iteration is a few times the last. A route found above `proven` is then improved on.
        let size = generated - before;
        if !goal.has_equal_costs() && size < 2 * last_size.max(1000) {
            slack = slack.saturating_add(slack / 2 + (beyond - proven).min(1 << 16).div_ceil(2));
        } else if size > 4 * last_size {
            slack /= 2;
        }
        (proven, last_size) = (beyond, size);
    }
    Ok(None)
}

/// What the threads of one iteration share.
struct Iteration<'a> {
    budget: &'a Budget<'a>,
    proven: u32,
    bound: AtomicU32,
    beyond: AtomicU32,
    generated: AtomicU64,
    expanded: AtomicU64,
    next_subtree: AtomicUsize,
    is_over: AtomicBool,
    result: Mutex<(Option<Route>, Option<Halt>)>,
}

/// A worker as it stood after splitting, which each thread copies, and its subtrees.
struct Shared<'a> {
    worker: Worker<'a>,
    subtrees: Vec<u32>,
    threads: usize,
}

impl<'a> Iteration<'a> {
    fn new(budget: &'a Budget<'a>, proven: u32, bound: u32, generated: u64) -> Self {
        Self {
            budget,
            proven,
            bound: bound.into(),
            beyond: u32::MAX.into(),
            generated: generated.into(),
            expanded: 0.into(),
            next_subtree: 0.into(),
            is_over: false.into(),
            result: Mutex::default(),
        }
    }

    fn run(&self, mut worker: Worker<'_>) -> Result<Option<Route>, Halt> {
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
        let subtrees = worker.split(count, self.bound.load(Relaxed))?;
        self.hand_in(&mut worker);
        let shared = Shared {
            worker,
            subtrees,
            threads,
        };
        std::thread::scope(|scope| self.work(&shared, scope));
        match std::mem::take(&mut *self.result.lock().unwrap_or_else(PoisonError::into_inner)) {
            (Some(route), _) if route.cost().get() <= self.proven.into() => Ok(Some(route)),
            (_, Some(halt)) => Err(halt),
            (route, None) => Ok(route),
        }
    }

    fn work<'scope>(&'scope self, shared: &'scope Shared<'_>, scope: &'scope Scope<'scope, '_>) {
        let mut worker = shared.worker.clone();
        let result = self.search_subtrees(&mut worker, shared, scope);
        self.hand_in(&mut worker);
        if let Err(halt) = result {
            self.is_over.store(true, Relaxed);
            self.result
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .1
                .get_or_insert(halt);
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
            worker.step(self.bound.load(Relaxed))?;
        }
        Ok(())
    }

    fn hand_in(&self, worker: &mut Worker<'_>) {
        let tally = &mut worker.tally;
        self.generated
            .fetch_add(std::mem::take(&mut tally.generated), Relaxed);
        self.expanded
            .fetch_add(std::mem::take(&mut tally.expanded), Relaxed);
        self.beyond.fetch_min(tally.beyond, Relaxed);
        let Some(route) = tally.route.take() else {
            return;
        };
        let cost = route.cost().get() as u32;
        self.bound.fetch_min(cost - 1, Relaxed);
        self.is_over.fetch_or(cost <= self.proven, Relaxed);
        let best = &mut self.result.lock().unwrap_or_else(PoisonError::into_inner).0;
        if best.as_ref().is_none_or(|best| route.cost() < best.cost()) {
            *best = Some(route);
        }
    }
}
