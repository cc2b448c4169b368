//! How a call is going: its threads write it down, and the thread that waits tells Python.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use slidebase::Event;
use slidebase::wording::grouped;

const BUILD: &str = "Solver.build() makes stronger ones, and searches faster";

#[derive(Default)]
pub(crate) struct Progress {
    rows: AtomicUsize,
    title: Mutex<String>,
    stage: Mutex<Stage>,
    notes: Mutex<HashSet<String>>,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Unknown,
    Waiting,
    Sweeping {
        depth: u64,
        share: f64,
    },
    Searching {
        lower_bound: u64,
        nodes: u64,
    },
}

impl Progress {
    /// Records that this many rows are done.
    pub fn reach(&self, rows: usize) {
        self.rows.store(rows, Relaxed);
    }

    pub fn set_title(&self, title: String) {
        *lock(&self.title) = title;
    }

    pub fn note(&self, text: impl Into<String>) {
        lock(&self.notes).insert(text.into());
    }

    pub fn hear(&self, event: Event<'_>) {
        *lock(&self.stage) = match event {
            Event::Sweeping {
                depth, done, total, ..
            } => {
                let share = done as f64 / total.max(1) as f64;
                Stage::Sweeping { depth, share }
            }
            Event::Searching {
                lower_bound, nodes, ..
            } => Stage::Searching { lower_bound, nodes },
            Event::Waiting(_) => Stage::Waiting,
            Event::Finished => Stage::Unknown,
            Event::WeakHeuristic(_) => return self.note(format!("{event}; {BUILD}")),
            Event::MayNotEnd => return self.note(format!("{event}; time_limit= bounds it")),
            Event::NotStored(_)
            | Event::NotSaved(_)
            | Event::NotResumed(_)
            | Event::Discarded(_) => return self.note(event.to_string()),
            _ => return,
        };
    }

    pub fn show(&self, bar: &Bound<'_, PyAny>) -> PyResult<()> {
        let (stage, share) = match *lock(&self.stage) {
            Stage::Unknown => (String::new(), None),
            Stage::Waiting => ("waiting for another build".into(), None),
            Stage::Sweeping { depth, share } => (format!("building, depth {depth}"), Some(share)),
            Stage::Searching { lower_bound, nodes } => {
                let nodes = grouped(nodes as f64);
                (format!("at least {lower_bound}, {nodes} nodes"), None)
            }
        };
        let text = lock(&self.title).clone() + &stage;
        bar.call_method1("show", (self.rows.load(Relaxed), text, share))?;
        Ok(())
    }

    pub fn take_notes(&self) -> HashSet<String> {
        std::mem::take(&mut lock(&self.notes))
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
