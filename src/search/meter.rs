//! Counting a search's nodes, and stopping it at its limits.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::monitor::Event;
use crate::puzzle::{Cost, LowerBound, Position};
use crate::store::Store;
use crate::units::size;

/// Nodes are numbered in 32 bits and take at least 16 bytes, so this much cannot overflow them.
const MOST_MEMORY: u64 = 60 << 30;

/// When a search should give up. The default is never.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    time: Option<Duration>,
    nodes: Option<u64>,
}

impl Limits {
    /// Gives up on a position after this long.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self {
            time: Some(time),
            ..self
        }
    }

    /// Gives up on a position after generating about this many nodes.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            ..self
        }
    }
}

/// Why a search ended with neither a route nor a proof that there is none.
pub(crate) enum Halt {
    /// A limit was reached, or the user cancelled.
    Limit,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// For searches with no limits, which only cancelling can stop.
impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Limit => Self::interrupted(),
            Halt::Failed(error) => error,
        }
    }
}

/// The part of a [`Meter`] that the threads of one search share.
pub(super) struct Budget<'a> {
    pub store: &'a Store,
    limits: Limits,
    started: Instant,
}

impl Budget<'_> {
    /// How many nodes may pass between looks at the clock.
    const STRIDE: u64 = 4096;

    /// Reports progress, and says how many more nodes may be generated before asking again.
    pub fn renew(&self, nodes: u64, bound: Cost) -> Result<u64, Halt> {
        let left = self
            .limits
            .nodes
            .map_or(u64::MAX, |limit| limit.saturating_sub(nodes));
        let is_late = self
            .limits
            .time
            .is_some_and(|limit| self.started.elapsed() >= limit);
        if left == 0 || is_late || self.store.monitor.is_cancelled() {
            return Err(Halt::Limit);
        }
        if nodes >= Self::STRIDE {
            self.store.monitor.report(Event::Searching {
                bound: bound.get(),
                nodes,
            });
        }
        Ok(left.min(Self::STRIDE))
    }
}

/// Is shown the open list before each removal, the next to be removed first.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(&[Position]) -> Result<()>;

pub(crate) struct Meter<'a> {
    pub(super) budget: Budget<'a>,
    pub generated: u64,
    pub expanded: u64,
    /// No route is cheaper than this.
    proven: Cost,
    next_renewal: u64,
    /// The part of its memory, one in so many, that the search may take.
    memory_share: u64,
    /// A way to need less memory, to end a message with.
    pub(super) thriftier: &'static str,
    watcher: Option<Watcher<'a>>,
}

impl<'a> Meter<'a> {
    pub fn new(store: &'a Store, limits: Limits) -> Self {
        let budget = Budget {
            store,
            limits,
            started: Instant::now(),
        };
        Self {
            budget,
            generated: 0,
            expanded: 0,
            proven: Cost::ZERO,
            next_renewal: 0,
            memory_share: 1,
            thriftier: ", or use --algorithm idastar",
            watcher: None,
        }
    }

    pub fn watched(mut self, watcher: Watcher<'a>) -> Self {
        self.watcher = Some(watcher);
        self
    }

    pub(super) fn is_watched(&self) -> bool {
        self.watcher.is_some()
    }

    /// Starts the clock again, so that building a database is not charged to a search.
    pub(super) fn restart_clock(&mut self) {
        self.budget.started = Instant::now();
    }

    pub fn elapsed(&self) -> Duration {
        self.budget.started.elapsed()
    }

    pub fn lower_bound(&self) -> LowerBound {
        LowerBound(self.proven)
    }

    pub(super) fn prove(&mut self, bound: Cost) {
        self.proven = self.proven.max(bound);
    }

    /// Counts an expansion that is about to happen, if the limits allow it.
    #[inline(always)]
    pub(super) fn expand(&mut self) -> Result<(), Halt> {
        self.allowance()?;
        self.expanded += 1;
        Ok(())
    }

    /// How many nodes may be generated before asking again.
    #[inline(always)]
    pub(super) fn allowance(&mut self) -> Result<u64, Halt> {
        if self.generated >= self.next_renewal {
            self.renew()?;
        }
        Ok(self.next_renewal - self.generated)
    }

    #[cold]
    fn renew(&mut self) -> Result<(), Halt> {
        let allowed = self.budget.renew(self.generated, self.proven)?;
        // Printing the open list makes each node slow, so the clock is then read every time.
        self.next_renewal = self.generated + if self.is_watched() { 0 } else { allowed };
        Ok(())
    }

    #[inline(always)]
    pub(super) fn show(&mut self, open: impl FnOnce() -> Vec<Position>) -> Result<()> {
        let Some(watcher) = &mut self.watcher else {
            return Ok(());
        };
        std::hint::cold_path();
        watcher(&open())
    }

    /// Whether this search may take `bytes`, given that others may be running beside it.
    fn can_afford(&self, bytes: usize) -> bool {
        // Asking the system what is free takes longer than a small search does.
        bytes <= 1 << 20 || bytes as u64 <= self.memory()
    }

    fn memory(&self) -> u64 {
        let store = self.budget.store;
        let searches = store.searching().load(Relaxed).max(1) as u64;
        (store.memory() / searches).min(MOST_MEMORY) / self.memory_share
    }

    /// For a search that follows one which ran out: the allocator may keep some of what that freed.
    pub(super) fn halve_memory(&mut self) {
        self.memory_share *= 2;
    }

    pub(super) fn afford(&self, bytes: usize) -> Result<()> {
        if self.can_afford(bytes) {
            return Ok(());
        }
        let (memory, bound) = (size(self.memory() as f64), self.lower_bound());
        Err(Error::too_large(format!(
            "the search needs more than {memory} of memory (the cost is {bound}); raise --memory{}",
            self.thriftier
        )))
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        if self.generated >= Budget::STRIDE {
            self.budget.store.monitor.report(Event::Finished);
        }
    }
}
