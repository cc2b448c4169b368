//! What a busy worker tells the page.
//!
//! Without shared memory a worker can be stopped only by ending it. So whatever is worth keeping
//! goes to the page as soon as it exists: bounds, routes and databases.

use std::time::Duration;

use parking_lot::Mutex;
use serde::Serialize;
use slidebase::{Database, Event, Store};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::values::Found;

const INTERVAL: Duration = Duration::from_millis(100);

#[wasm_bindgen(raw_module = "../page/work/outbox.ts")]
extern "C" {
    #[wasm_bindgen(js_name = sendProgress)]
    fn send_progress(progress: Ts<Progress>);
    #[wasm_bindgen(js_name = sendDatabase)]
    fn send_database(bytes: &[u8]);
}

/// How far some work has come.
#[derive(Tsify, Serialize)]
#[serde(tag = "stage", rename_all = "camelCase")]
pub enum Progress {
    Building {
        share: f64,
    },
    Searching {
        bound: u64,
        nodes: u64,
    },
    /// A quick search has a better route.
    Improved {
        route: Found,
        bound: u64,
    },
    MayNotEnd,
}

impl Progress {
    pub fn send(&self) {
        if let Ok(progress) = self.into_ts() {
            send_progress(progress);
        }
    }
}

/// Keeps the page up to date with one store and the work on it.
pub struct Reporter {
    store: Store,
    /// The databases that the page has.
    sent: Mutex<Vec<Database>>,
    last_report: Mutex<Instant>,
}

impl Reporter {
    pub fn new(store: &Store) -> Self {
        Self {
            store: store.clone(),
            sent: Mutex::default(),
            last_report: Mutex::new(Instant::now()),
        }
    }

    /// Adds a database that came from the page.
    pub fn receive(&self, database: Database) {
        self.sent.lock().push(database.clone());
        self.store.add(database);
    }

    pub fn send_new_databases(&self) {
        let (open, mut sent) = (self.store.open_databases(), self.sent.lock());
        for bytes in open.iter().map(Database::as_bytes) {
            if !sent.iter().any(|it| std::ptr::eq(it.as_bytes(), bytes)) {
                send_database(bytes);
            }
        }
        *sent = open;
    }

    pub fn report(&self, event: Event<'_>) {
        let progress = match event {
            Event::MayNotEnd => return Progress::MayNotEnd.send(),
            Event::Sweeping { done, total, .. } => Progress::Building {
                share: done as f64 / total.max(1) as f64,
            },
            Event::Searching {
                lower_bound, nodes, ..
            } => Progress::Searching {
                bound: lower_bound,
                nodes,
            },
            _ => return,
        };
        let mut last_report = self.last_report.lock();
        if last_report.elapsed() >= INTERVAL {
            *last_report = Instant::now();
            self.send_new_databases();
            progress.send();
        }
    }
}
