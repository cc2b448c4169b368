//! What every long call is given: threads, memory, a deadline, progress and cancelling.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use web_time::Instant;

use super::cluster::Cluster;
use super::event::Event;
use super::first_use_budget::FirstUseBudget;
use super::memory::{spare_addresses, spare_memory};
use crate::error::{Error, Result};

/// What a thread may hold besides its share of the work: buffers, and a small search.
const THREAD_BYTES: u64 = 16 << 20;
/// The addresses that a thread's stack and allocation arena reserve, with room to spare.
const THREAD_ADDRESSES: u64 = 400 << 20;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(600);

/// The threads, memory and time that work may take, and how it is watched and cancelled.
///
/// Clones share their threads and one budget for building on first use, so a program needs just
/// one, and derives others from it.
///
/// ```
/// use std::sync::{Arc, atomic::AtomicBool, atomic::Ordering};
/// use slidebase::{Context, ErrorKind, Event, Puzzle, Store, Table};
///
/// let stop = Arc::new(AtomicBool::new(false));
/// let context = Context::new().with_threads(2).with_cancel_flag(stop.clone());
/// let context = context.with_progress(move |event| {
///     if let Event::Sweeping { depth: 5.., .. } = event {
///         stop.store(true, Ordering::Relaxed);
///     }
/// });
/// let goal = Puzzle::built_in("3x3")?.default_goal()?;
/// let error = Table::open_or_build(&Store::in_memory(), &goal, &context).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Interrupted);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Default, derive_more::Debug)]
#[debug("Context {{ threads: {threads:?}, memory: {memory:?}, .. }}")]
pub struct Context {
    threads: Option<NonZero<usize>>,
    memory: Option<u64>,
    deadline: Option<Instant>,
    never_builds: bool,
    checkpoint_interval: Option<Duration>,
    /// Gone once its ranks have been dismissed.
    cluster: Weak<Cluster>,
    /// For a plan that is only a forecast.
    planned_ranks: Option<usize>,
    listener: Option<Arc<Listener>>,
    cancel_flags: Vec<Arc<AtomicBool>>,
    ledger: Arc<Ledger>,
}

type Listener = dyn Fn(Event<'_>) + Send + Sync;

#[derive(Default)]
struct Ledger {
    busy_threads: AtomicUsize,
    first_use: FirstUseBudget,
    /// Asking the system takes longer than a lookup, so each waits until it is needed.
    cores: OnceLock<usize>,
    addresses: OnceLock<u64>,
}

impl Context {
    /// A thread for each core, most of the free memory, and no deadline.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads. 0 means one for each core.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = NonZero::new(threads);
        self
    }

    /// Lets builds and searches take at most this many bytes together. Mapped files do not
    /// count, since the system drops their pages when it needs the room.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Makes all work give up this long from now, or at an earlier deadline that it has already.
    #[must_use]
    pub fn with_deadline_in(mut self, time: Duration) -> Self {
        let deadlines = [self.deadline, Instant::now().checked_add(time)];
        self.deadline = deadlines.into_iter().flatten().min();
        self
    }

    /// Tells `listener` how work is going, from any of its threads.
    #[must_use]
    pub fn with_progress(mut self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Stops work soon after `flag`, or any flag given before, is set.
    #[must_use]
    pub fn with_cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel_flags.push(flag);
        self
    }

    /// Builds nothing but a [`Plan`](crate::Plan). Searches make do with what is stored, and
    /// whatever needs a missing table fails with [`NotBuilt`](crate::ErrorKind::NotBuilt).
    #[must_use]
    pub fn never_building(mut self) -> Self {
        self.never_builds = true;
        self
    }

    /// Lets a build in a folder save its state whenever a level ends this long after it last did,
    /// so that it can go on from there if it is stopped. The default is ten minutes.
    #[must_use]
    pub fn with_checkpoints_every(mut self, interval: Duration) -> Self {
        self.checkpoint_interval = Some(interval);
        self
    }

    /// Fails if the work has been cancelled or its deadline has passed.
    pub fn check(&self) -> Result<()> {
        let is_cancelled = self.cancel_flags.iter().any(|flag| flag.load(Relaxed));
        match is_cancelled || self.deadline.is_some_and(|end| Instant::now() >= end) {
            true => Err(Error::stopped(is_cancelled, 0)),
            false => Ok(()),
        }
    }

    /// As many as were asked for, unless the memory cannot hold them.
    pub(crate) fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let wanted = self.threads.map(NonZero::get);
        let wanted = wanted.unwrap_or_else(|| *self.ledger.cores.get_or_init(cores));
        let by_memory = self.memory.map_or(u64::MAX, |bytes| bytes / THREAD_BYTES);
        let by_addresses = self.addresses() / THREAD_ADDRESSES;
        (wanted as u64).min(by_memory).min(by_addresses).max(1) as usize
    }

    /// Asks the system afresh each time, unless a limit was given.
    pub(crate) fn memory(&self) -> u64 {
        self.memory_among(1)
    }

    /// What a search may take without asking, since asking the system takes longer than a small search does.
    pub(crate) fn petty_memory(&self) -> u64 {
        if self.memory.is_some() {
            1 << 20
        } else {
            16 << 20
        }
    }

    /// As [`Self::memory`], where this many processes have the machine's memory between them.
    pub(crate) fn memory_among(&self, processes: usize) -> u64 {
        let memory = (self.memory).unwrap_or_else(|| spare_memory() / processes as u64);
        // A growing list reserves up to twice what it holds.
        memory.min(self.addresses() / 2)
    }

    fn addresses(&self) -> u64 {
        *self.ledger.addresses.get_or_init(spare_addresses)
    }

    pub(crate) fn checkpoint_interval(&self) -> Duration {
        self.checkpoint_interval.unwrap_or(CHECKPOINT_INTERVAL)
    }

    pub(crate) fn leading(mut self, cluster: &Arc<Cluster>) -> Self {
        self.cluster = Arc::downgrade(cluster);
        self
    }

    pub(crate) fn cluster(&self) -> Arc<Cluster> {
        self.cluster.upgrade().unwrap_or_default()
    }

    pub(crate) fn planning_for(mut self, ranks: usize) -> Self {
        self.planned_ranks = Some(ranks);
        self
    }

    pub(crate) fn planned_ranks(&self) -> usize {
        let present = || self.cluster.upgrade().map_or(1, |it| it.ranks());
        self.planned_ranks.unwrap_or_else(present)
    }

    pub(crate) fn busy_threads(&self) -> &AtomicUsize {
        &self.ledger.busy_threads
    }

    pub(crate) fn may_build_unasked(&self) -> bool {
        !self.never_builds
    }

    pub(crate) fn first_use(&self) -> &FirstUseBudget {
        &self.ledger.first_use
    }

    pub(crate) fn report(&self, event: Event<'_>) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    pub(crate) fn report_sweep(&self, depth: u32, done: u64, total: u64) {
        let depth = depth.into();
        self.report(Event::Sweeping { depth, done, total });
    }
}
