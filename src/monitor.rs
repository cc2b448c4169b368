//! How long work reports its progress and learns that it should stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};

/// Something that a person waiting may like to know.
pub(crate) enum Event<'a> {
    Note(&'a str),
    /// A sweep has come this far.
    Level {
        depth: u64,
        done: u64,
        total: u64,
    },
    /// A proof of a table has come this far.
    Proving {
        done: u64,
        total: u64,
    },
    /// A search has proved that no route costs less than `bound`.
    Searching {
        bound: u64,
        nodes: u64,
    },
    /// The sweep, proof or search is over.
    Finished,
}

pub(crate) type Listener = Arc<dyn Fn(Event<'_>) + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Monitor {
    pub listener: Option<Listener>,
    pub cancelled: Arc<AtomicBool>,
}

impl Monitor {
    pub fn report(&self, event: Event<'_>) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    pub fn note(&self, text: impl AsRef<str>) {
        self.report(Event::Note(text.as_ref()));
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(Error::interrupted());
        }
        Ok(())
    }
}
