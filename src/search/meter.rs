//! Counting a search's nodes, and stopping it at its limits.

use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use web_time::Instant;

use super::weight::Weight;
use crate::error::{Error, Problem, Result};
use crate::puzzle::{Cost, Position};
use crate::runtime::{Context, Event};

/// Nodes are numbered in 32 bits and take at least 16 bytes, so this much cannot overflow them.
const MOST_MEMORY: u64 = 60 << 30;
/// The most nodes between two looks at the clock.
const LONGEST_STRIDE: u64 = 4096;
/// How long opening and building databases may take before it is charged to the time limit.
pub(crate) const GRACE: Duration = Duration::from_millis(500);

/// When to give up on one position. The default is never.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
}

impl Limits {
    /// Whichever of the two are given.
    pub fn new(time: Option<Duration>, nodes: Option<u64>) -> Self {
        Self { time, nodes }
    }

    /// Gives up on a position after this long. Building on first use may add half a second.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Gives up on a position after generating about this many nodes.
    #[must_use]
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }
}

/// One pass of IDA*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Iteration {
    /// The greatest total that it searched in full.
    pub bound: Cost,
    /// The nodes that it generated.
    pub generated: u64,
    /// The nodes that it expanded.
    pub expanded: u64,
    /// How long it took.
    pub elapsed: Duration,
}

/// The limits of one search, as one of its threads watches them.
#[derive(Clone)]
pub(crate) struct Budget<'a> {
    pub context: &'a Context,
    nodes: u64,
    deadline: Option<Instant>,
    /// The cost of a route that is known already. A search stops on proving that none is cheaper.
    pub known: Option<Cost>,
    /// How many nodes there should be by the end of this iteration.
    expected_nodes: Option<u64>,
    /// Follows the nodes' pace, since testing for a goal of many positions can take milliseconds.
    stride: u64,
    last_look: Instant,
}

impl Budget<'_> {
    /// Reports progress, and says how many more nodes may be generated before asking again.
    pub fn renew(&mut self, nodes: u64, bound: Cost) -> Result<u64> {
        let (now, lower_bound) = (Instant::now(), bound.get());
        let checked = self.context.check();
        checked.map_err(|error| error.with_lower_bound(lower_bound))?;
        let is_proved = self.known.is_some_and(|known| bound >= known);
        if is_proved || nodes >= self.nodes || self.deadline.is_some_and(|end| now >= end) {
            return Err(Error::stopped(false, lower_bound));
        }
        if nodes >= LONGEST_STRIDE {
            let upper_bound = self.known.map(Cost::get);
            let nodes_left = self.expected_nodes.and_then(|all| all.checked_sub(nodes));
            self.context.report(Event::Searching {
                lower_bound,
                nodes,
                upper_bound,
                nodes_left,
            });
        }
        self.stride = match (now - std::mem::replace(&mut self.last_look, now)).as_millis() {
            0..10 => LONGEST_STRIDE.min(4 * self.stride),
            _ => self.stride.div_ceil(4),
        };
        Ok(self.stride.min(self.nodes - nodes))
    }
}

/// Is shown the open list before each removal, the next to be removed first, until it breaks off.
/// Each position comes with the cost of reaching it.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(&[(Position, Cost)]) -> ControlFlow<()>;

pub(crate) struct Meter<'a> {
    pub budget: Budget<'a>,
    pub generated: u64,
    pub expanded: u64,
    pub watcher: Option<Watcher<'a>>,
    pub weight: Weight,
    /// The cost of the best route so far.
    pub cheapest_found: Option<Cost>,
    /// The time that searches on the side have earned for first use already.
    earned: Duration,
    iterations: Vec<Iteration>,
    /// The one that is under way, with the counts at its start.
    current: Option<Iteration>,
    started: Instant,
    /// The time that went on databases.
    preparing: Duration,
    /// No route is cheaper than this.
    proven: Cost,
    next_renewal: u64,
    memory: OnceCell<u64>,
}

impl<'a> Meter<'a> {
    pub fn new(context: &'a Context, limits: Limits) -> Self {
        let started = Instant::now();
        let budget = Budget {
            context,
            nodes: limits.nodes.unwrap_or(u64::MAX),
            deadline: limits.time.and_then(|time| started.checked_add(time)),
            known: None,
            expected_nodes: None,
            stride: 8,
            last_look: started,
        };
        Self {
            budget,
            generated: 0,
            expanded: 0,
            watcher: None,
            weight: Weight::default(),
            cheapest_found: None,
            earned: Duration::ZERO,
            iterations: Vec::new(),
            current: None,
            started,
            preparing: Duration::ZERO,
            proven: Cost::ZERO,
            next_renewal: 0,
            memory: OnceCell::new(),
        }
    }

    /// For a short search on the side, within the same limits, whose nodes do not count.
    pub fn aside(&self, nodes: u64) -> Self {
        let limits = Limits::default().with_nodes(nodes.min(self.budget.nodes));
        let mut aside = Self::new(self.budget.context, limits);
        aside.budget.deadline = self.budget.deadline;
        aside
    }

    /// Opens or builds databases within the time limit and its grace.
    pub fn prepare<T>(&mut self, work: impl FnOnce(&Context) -> Result<T>) -> Result<T> {
        let (started, grace) = (Instant::now(), GRACE.saturating_sub(self.preparing));
        let mut context = self.budget.context.clone();
        if let Some(deadline) = self.budget.deadline {
            context = context.with_deadline_in(deadline.saturating_duration_since(started) + grace);
        }
        let result = work(&context);
        self.preparing += started.elapsed();
        let postponed = |end: Instant| end.checked_add(started.elapsed().min(grace));
        self.budget.deadline = self.budget.deadline.and_then(postponed);
        result.map_err(|error| error.with_lower_bound(self.proven.get()))
    }

    pub fn context(&self) -> &'a Context {
        self.budget.context
    }

    pub fn nodes_left(&self) -> u64 {
        self.budget.nodes.saturating_sub(self.generated)
    }

    /// The time spent searching.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed().saturating_sub(self.preparing)
    }

    /// Of the time from the search's start to its deadline.
    pub fn share_of_time_spent(&self) -> f64 {
        let Some(deadline) = self.budget.deadline else {
            return 0.0;
        };
        let spent = self.elapsed();
        let left = deadline.saturating_duration_since(Instant::now());
        spent.as_secs_f64() / (spent + left).as_secs_f64().max(1e-9)
    }

    pub fn proven(&self) -> Cost {
        self.proven
    }

    pub fn prove(&mut self, bound: Cost) {
        self.proven = self.proven.max(bound);
    }

    pub fn note_route(&mut self, cost: Cost) {
        self.cheapest_found = Some(self.cheapest_found.map_or(cost, |best| best.min(cost)));
    }

    /// `total` is at most the weight times the optimum.
    pub fn prove_weighted(&mut self, total: Cost) {
        self.prove(self.weight.undo(total));
    }

    /// `expected` is about how many nodes it will generate.
    pub fn begin_iteration(&mut self, bound: Cost, expected: u64) {
        let (generated, expanded) = (self.generated, self.expanded);
        self.budget.expected_nodes = Some(generated.saturating_add(expected));
        self.current = Some(Iteration {
            bound,
            generated,
            expanded,
            elapsed: self.elapsed(),
        });
    }

    pub fn end_iteration(&mut self) {
        self.iterations.extend(self.current_so_far());
        self.current = None;
    }

    pub fn iterations(&self) -> Vec<Iteration> {
        [&self.iterations, self.current_so_far().as_slice()].concat()
    }

    fn current_so_far(&self) -> Option<Iteration> {
        self.current.map(|start| Iteration {
            generated: self.generated - start.generated,
            expanded: self.expanded - start.expanded,
            elapsed: self.elapsed().saturating_sub(start.elapsed),
            ..start
        })
    }

    /// Takes over the counts and the proof of a search on the side.
    pub fn absorb(&mut self, other: &Meter<'_>) {
        self.generated += other.generated;
        self.expanded += other.expanded;
        self.prove(other.proven);
        other.cheapest_found.inspect(|&cost| self.note_route(cost));
        self.earned += other.elapsed();
    }

    /// Counts an expansion that is about to happen, if the limits allow it.
    #[inline(always)]
    pub fn expand(&mut self) -> Result<()> {
        self.allowance()?;
        self.expanded += 1;
        Ok(())
    }

    /// How many nodes may be generated before asking again.
    #[inline(always)]
    pub fn allowance(&mut self) -> Result<u64> {
        if self.generated >= self.next_renewal {
            std::hint::cold_path();
            self.renew()?;
        }
        Ok(self.next_renewal - self.generated)
    }

    /// Looks at the limits now, however few nodes there have been since the last look.
    #[inline]
    pub fn renew(&mut self) -> Result<()> {
        let allowed = self.budget.renew(self.generated, self.proven)?;
        // A watcher is shown every node, and makes each one slow.
        self.next_renewal = self.generated + if self.watcher.is_some() { 0 } else { allowed };
        Ok(())
    }

    #[inline(always)]
    pub fn show(&mut self, open: impl FnOnce() -> Vec<(Position, Cost)>) {
        if let Some(watcher) = &mut self.watcher {
            std::hint::cold_path();
            if watcher(&open()).is_break() {
                self.watcher = None;
            }
        }
    }

    /// This search's share, given that others may be running beside it.
    pub fn memory(&self) -> u64 {
        let context = self.budget.context;
        let searches = context.busy_threads().load(Relaxed).max(1) as u64;
        (self.memory.get_or_init(|| context.memory()) / searches).min(MOST_MEMORY)
    }

    /// For a search that follows one which ran out: the allocator may keep some of what that freed.
    pub fn halve_memory(&mut self) {
        if let Some(bytes) = self.memory.get_mut() {
            *bytes /= 2;
        }
    }

    pub fn afford(&self, bytes: usize) -> Result<()> {
        if bytes as u64 <= self.context().petty_memory() || bytes as u64 <= self.memory() {
            return Ok(());
        }
        Err(Error::new(Problem::SearchOutOfMemory {
            limit: self.memory(),
            lower_bound: self.proven.get(),
        }))
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        if self.generated >= LONGEST_STRIDE {
            self.budget
                .context
                .first_use()
                .earn(self.elapsed().saturating_sub(self.earned));
            self.budget.context.report(Event::Finished);
        }
    }
}
