//! How much all the queries of one context may build unasked.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

const SECONDS: f64 = 5.0;
const BYTES: f64 = 256e6;

/// Searching earns its time back for building, so a long run of hard positions for many goals is
/// not left without patterns, and building still never takes most of it.
#[derive(Default)]
pub(crate) struct FirstUseBudget {
    spent_microseconds: AtomicI64,
    spent_bytes: AtomicU64,
    /// Whether a pattern has found no room, and so lives only in its solver.
    pub has_overflowed: AtomicBool,
    /// The fingerprints of files that were planned and found too dear.
    pub declined: Mutex<Vec<u64>>,
}

impl FirstUseBudget {
    pub fn has_time(&self, seconds: f64) -> bool {
        self.spent_microseconds.load(Relaxed) as f64 / 1e6 + seconds <= SECONDS
    }

    /// A file gets at most half of the bytes left, so that large ones leave room for small ones.
    pub fn has_room(&self, bytes: f64) -> bool {
        self.spent_bytes.load(Relaxed) as f64 + 2.0 * bytes <= BYTES
    }

    pub fn spend(&self, time: Duration, bytes: u64) {
        self.spent_microseconds
            .fetch_add(time.as_micros() as i64, Relaxed);
        self.spent_bytes.fetch_add(bytes, Relaxed);
    }

    pub fn earn(&self, searching: Duration) {
        self.spent_microseconds
            .fetch_sub(searching.as_micros() as i64, Relaxed);
    }
}
