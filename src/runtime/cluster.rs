//! Processes that share a build, and how they all stop when one of them fails.
//!
//! Every message goes through one kind of exchange, in which all ranks take part. A rank that
//! fails therefore need not know what the others are doing: it takes part in one more exchange,
//! with its error in place of a message.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use bincode::config;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, ErrorKind, Problem, Result};

/// How the processes of [`Store::share_builds`](crate::Store::share_builds) reach each other: MPI,
/// or anything else that can pass messages.
pub trait Network: Send + Sync {
    /// This process's number, from 0.
    fn rank(&self) -> usize;

    /// How many processes there are.
    fn ranks(&self) -> usize;

    /// Sends `outgoing[r]` to each rank `r`, itself included, and gives what each has sent here.
    /// Every rank calls it equally often, and from one thread at a time.
    fn exchange(&self, outgoing: Vec<Vec<u64>>) -> Vec<Vec<u64>>;
}

/// The last word of every message.
const IS_WELL: u64 = 0;
const HAS_FAILED: u64 = 1;

/// The kinds of error that keep their kind on other ranks. The rest count as the first.
const PASSED_KINDS: [ErrorKind; 5] = [
    ErrorKind::Input,
    ErrorKind::Io,
    ErrorKind::Damaged,
    ErrorKind::TooLarge,
    ErrorKind::Interrupted,
];

/// By default, this process alone.
#[derive(Default)]
pub(crate) struct Cluster {
    network: Option<Box<dyn Network>>,
    /// Whether the error that is unwinding here came from an exchange, and so is known to all.
    is_failure_known: AtomicBool,
    bytes_sent: AtomicU64,
    /// Held for a build, since the ranks can serve only one at a time.
    pub turn: Mutex<()>,
}

impl Cluster {
    pub fn new(network: impl Network + 'static) -> Self {
        Self {
            network: Some(Box::new(network)),
            ..Self::default()
        }
    }

    pub fn rank(&self) -> usize {
        self.network.as_ref().map_or(0, |it| it.rank())
    }

    pub fn ranks(&self) -> usize {
        self.network.as_ref().map_or(1, |it| it.ranks())
    }

    /// Rank 0 plans, locks, reports and publishes.
    pub fn is_leader(&self) -> bool {
        self.rank() == 0
    }

    /// Runs `work`, which fails on every rank if it fails on any. Nothing may fail between the
    /// last exchange and this call, or the ranks would stop at different places.
    pub fn jointly<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = work();
        if self.network.is_none() || self.is_failure_known.swap(false, Relaxed) {
            return result;
        }
        let (message, status) = match &result {
            Ok(_) => (Vec::new(), IS_WELL),
            Err(error) => {
                let kind = PASSED_KINDS.iter().position(|&it| it == error.kind());
                (to_words(&(kind, error.to_string())), HAS_FAILED)
            }
        };
        let others = self.pass(vec![message; self.ranks()], status);
        self.is_failure_known.store(false, Relaxed);
        result.and_then(|value| others.map(|_| value))
    }

    /// As [`Network::exchange`], unless a rank has failed.
    pub fn exchange(&self, outgoing: Vec<Vec<u64>>) -> Result<Vec<Vec<u64>>> {
        self.pass(outgoing, IS_WELL)
    }

    /// Every rank's value, on every rank.
    pub fn gather<T: Serialize + DeserializeOwned>(&self, value: T) -> Result<Vec<T>> {
        self.send(value, self.ranks())
    }

    /// Every rank's value on the leader, and none on the others.
    pub fn gather_on_leader<T: Serialize + DeserializeOwned>(&self, value: T) -> Result<Vec<T>> {
        self.send(value, 1)
    }

    /// The leader's value, on every rank.
    pub fn broadcast<T: Serialize + DeserializeOwned>(&self, value: T) -> Result<T> {
        let receivers = if self.is_leader() { self.ranks() } else { 0 };
        Ok(self.send(value, receivers)?.remove(0))
    }

    pub fn wait_for_all(&self) -> Result<()> {
        self.exchange(vec![Vec::new(); self.ranks()]).map(drop)
    }

    pub fn sum(&self, number: u64) -> Result<u64> {
        Ok(self.gather(number)?.into_iter().sum())
    }

    /// What all ranks have sent each other since this was last asked.
    pub fn take_bytes_sent(&self) -> Result<u64> {
        self.sum(self.bytes_sent.swap(0, Relaxed))
    }

    /// Sends `value` to the first ranks, and gives the values that were sent here.
    fn send<T: Serialize + DeserializeOwned>(&self, value: T, receivers: usize) -> Result<Vec<T>> {
        if self.network.is_none() {
            return Ok(vec![value]);
        }
        let mut outgoing = vec![to_words(&value); receivers];
        outgoing.resize(self.ranks(), Vec::new());
        let incoming = self.exchange(outgoing)?.into_iter().enumerate();
        let filled = incoming.filter(|(_, words)| !words.is_empty());
        filled.map(|(rank, it)| from_words(&it, rank)).collect()
    }

    fn pass(&self, mut outgoing: Vec<Vec<u64>>, status: u64) -> Result<Vec<Vec<u64>>> {
        let Some(network) = &self.network else {
            return Ok(outgoing);
        };
        outgoing.iter_mut().for_each(|words| words.push(status));
        let words = outgoing.iter().map(Vec::len).sum::<usize>() - outgoing[self.rank()].len();
        self.bytes_sent.fetch_add(8 * words as u64, Relaxed);
        let mut incoming = network.exchange(outgoing);
        for (rank, words) in incoming.iter_mut().enumerate() {
            if words.pop() != Some(IS_WELL) {
                self.is_failure_known.store(true, Relaxed);
                let (kind, message): (Option<usize>, _) = from_words(words, rank)?;
                let kind = PASSED_KINDS[kind.unwrap_or(0) % PASSED_KINDS.len()];
                return Err(Error::new(Problem::OnRank {
                    rank,
                    kind,
                    message,
                }));
            }
        }
        Ok(incoming)
    }
}

fn to_words(value: &impl Serialize) -> Vec<u64> {
    let bytes = bincode::serde::encode_to_vec(value, config::legacy());
    bytemuck::pod_collect_to_vec(&bytes.expect("plain data always encodes"))
}

fn from_words<T: DeserializeOwned>(words: &[u64], rank: usize) -> Result<T> {
    let decoded = bincode::serde::decode_from_slice(bytemuck::cast_slice(words), config::legacy());
    decoded.map(|(value, _)| value).map_err(|_| {
        let message = "its message makes no sense; every rank must run the same program".into();
        Error::new(Problem::OnRank {
            rank,
            kind: ErrorKind::Input,
            message,
        })
    })
}
