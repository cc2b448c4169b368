//! How a call is going: its threads write it down, and the thread that waits tells Python.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use pyo3::prelude::*;
use slidebase::Event;

const BUILD: &str = "Solver.build() makes stronger ones, and searches faster";

#[derive(Default)]
pub(crate) struct Progress {
    rows: AtomicUsize,
    title: Mutex<String>,
    /// In words, and the share of it that is done.
    stage: Mutex<(String, Option<f64>)>,
    notes: Mutex<HashSet<String>>,
}

impl Progress {
    /// Records that this many rows are done.
    pub fn reach(&self, rows: usize) {
        self.rows.store(rows, Relaxed);
    }

    pub fn set_title(&self, title: String) {
        *self.title.lock() = title;
    }

    pub fn note(&self, text: impl Into<String>) {
        self.notes.lock().insert(text.into());
    }

    pub fn hear(&self, event: Event<'_>) {
        *self.stage.lock() = match event {
            Event::Sweeping {
                depth, done, total, ..
            } => {
                let share = done as f64 / total.max(1) as f64;
                (format!("building, depth {depth}"), Some(share))
            }
            Event::Searching { .. } | Event::Waiting(_) => (event.to_string(), None),
            Event::Finished => Default::default(),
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
        let (stage, share) = self.stage.lock().clone();
        let text = self.title.lock().clone() + &stage;
        bar.call_method1("show", (self.rows.load(Relaxed), text, share))?;
        Ok(())
    }

    pub fn take_notes(&self) -> HashSet<String> {
        std::mem::take(&mut self.notes.lock())
    }
}
