//! Running the library's work without the interpreter's lock, so that Ctrl-C still stops it.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use pyo3::prelude::*;
use slidebase::reading::read_text_file;
use slidebase::wording::shown;
use slidebase::{Context, Goal, Limits, Method, Puzzle, Solver, Store, Table};

use crate::failure::{Failure, Result};
use crate::progress::Progress;
use crate::puzzle::Rules;
use crate::rows::Chunk;

const POLL: Duration = Duration::from_millis(50);
/// How long interrupted work is given to tidy up. After that it ends unwatched.
const PATIENCE: Duration = Duration::from_millis(500);
/// That of a program's main thread.
const STACK_BYTES: usize = 8 << 20;

/// All that the calls of one Python `Solver` share.
#[pyclass(frozen, module = "slidebase._native")]
pub(crate) struct Session {
    shared: Call,
    /// Each note is given once.
    noted: Mutex<HashSet<String>>,
}

/// What work is given. Its solver and context report to its `progress`.
#[derive(Clone)]
pub(crate) struct Call {
    pub store: Store,
    pub solver: Solver,
    pub context: Context,
    pub progress: Arc<Progress>,
    /// The goal's complete table, once it has been found.
    pub table: Arc<OnceLock<Table>>,
}

#[pymethods]
impl Session {
    #[new]
    fn new(
        rules: &Rules,
        goal: Option<&str>,
        db_dir: Option<PathBuf>,
        threads: Option<usize>,
        memory: Option<u64>,
    ) -> Result<Self> {
        let goal = goal.map_or_else(|| rules.0.default_goal(), |it| goal_named(&rules.0, it));
        let goal = goal.map_err(|error| error.at("goal"))?;
        let store = db_dir.map_or_else(Store::in_user_cache, |folder| Ok(Store::at(folder)))?;
        let mut context = Context::new().with_threads(threads.unwrap_or(0));
        if let Some(bytes) = memory {
            context = context.with_memory(bytes);
        }
        let shared = Call {
            solver: Solver::with_method(&store, &goal, Method::default(), &context),
            store,
            context,
            progress: Arc::default(),
            table: Arc::default(),
        };
        let noted = Mutex::default();
        Ok(Self { shared, noted })
    }

    #[getter]
    fn goal(&self) -> &str {
        self.shared.solver.goal().name()
    }

    #[getter]
    fn db_dir(&self) -> Option<&Path> {
        self.shared.store.path()
    }
}

/// A goal's name, a position, or the path of a file that holds one.
fn goal_named(puzzle: &Puzzle, text: &str) -> slidebase::Result<Goal> {
    let path = Path::new(text);
    let is_file = path.is_file() || text.ends_with(".txt");
    puzzle.goal(text).or_else(|error| match is_file {
        true => puzzle.goal_in(&read_text_file(path)?, &shown(path)),
        false => Err(error),
    })
}

impl Session {
    pub fn has_table(&self) -> bool {
        self.shared.table.get().is_some()
    }

    /// As [`Self::run`], for work that a table makes brief. A few rows of that are spared the start
    /// of a thread.
    pub fn ask<T: Send + 'static>(
        &self,
        bar: &Bound<'_, PyAny>,
        chunk: Chunk,
        work: impl FnOnce(&Call, &Chunk) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let puzzle = self.shared.solver.goal().puzzle();
        match self.has_table() && guarded(|| Ok(chunk.is_small(puzzle)))? {
            true => bar.py().detach(|| guarded(|| work(&self.shared, &chunk))),
            false => self.run(bar, move |call| work(call, &chunk)),
        }
    }

    /// Runs `work` on a thread of its own. Python handles signals only on its main thread, so this
    /// one must stay free to ask for them, and meanwhile it keeps `bar` up to date.
    pub fn run<T: Send + 'static>(
        &self,
        bar: &Bound<'_, PyAny>,
        work: impl FnOnce(&Call) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (py, cancelled) = (bar.py(), Arc::new(AtomicBool::new(false)));
        let call = self.shared.watched(cancelled.clone());
        let progress = call.progress.clone();
        let (sender, mut receiver) = mpsc::channel();
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let started = builder.spawn(move || _ = sender.send(guarded(|| work(&call))));
        let worker = started.map_err(PyErr::from)?;
        let mut wait = |time| {
            let receiver = &mut receiver;
            py.detach(move || receiver.recv_timeout(time).ok())
        };
        loop {
            if let Some(result) = wait(POLL) {
                // So that no thread is left when the caller forks.
                worker.join().ok();
                self.give_notes(&progress, bar)?;
                return result;
            }
            let attended = py
                .check_signals()
                .and_then(|()| self.give_notes(&progress, bar))
                .and_then(|()| progress.show(bar));
            if let Err(interruption) = attended {
                cancelled.store(true, Relaxed);
                wait(PATIENCE);
                return Err(interruption.into());
            }
        }
    }

    fn give_notes(&self, progress: &Progress, bar: &Bound<'_, PyAny>) -> PyResult<()> {
        let is_new = |note: &String| self.noted.lock().insert(note.clone());
        let mut notes = progress.take_notes().into_iter().filter(is_new);
        notes.try_for_each(|note| bar.call_method1("note", (note,)).map(drop))
    }
}

impl Call {
    /// Records that a row is done, and gives its answer.
    pub fn finish_row<T>(
        &self,
        chunk: &Chunk,
        index: usize,
        found: slidebase::Result<T>,
    ) -> Result<T> {
        self.context.check()?;
        self.progress.reach(index + 1);
        found.map_err(|error| chunk.blame(index, error))
    }

    fn watched(&self, cancelled: Arc<AtomicBool>) -> Self {
        let progress = Arc::new(Progress::default());
        let listener = progress.clone();
        let context = self.context.clone().with_cancel_flag(cancelled);
        let context = context.with_progress(move |event| listener.hear(event));
        Self {
            solver: self.solver.with_context(&context),
            store: self.store.clone(),
            table: self.table.clone(),
            context,
            progress,
        }
    }
}

fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(Failure::of_panic(&*panic)))
}

/// The seconds and the nodes that each position may take.
#[derive(Clone, Copy, FromPyObject)]
pub(crate) struct Bounds(Option<f64>, Option<u64>);

impl Bounds {
    pub fn limits(self) -> Limits {
        let time = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Limits::new(self.0.map(time), self.1)
    }
}
