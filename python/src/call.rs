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
use slidebase::{
    Context, Goal, HeuristicKind, Limits, Method, Puzzle, Solver, Store, Table, Weight,
};

use crate::failure::{Failure, Result};
use crate::progress::Progress;
use crate::puzzle::Rules;
use crate::rows::Chunk;

const POLL: Duration = Duration::from_millis(50);
/// How long interrupted work is given to tidy up. After that it ends unwatched.
const PATIENCE: Duration = Duration::from_millis(500);
/// How long work may take on the caller's thread, where Ctrl-C must wait for it.
const GLIMPSE: Duration = Duration::from_millis(20);
/// How many other methods keep their solvers.
const MOST_SOLVERS: usize = 16;
/// That of a program's main thread.
const STACK_BYTES: usize = 8 << 20;

/// All that the calls of one Python `Solver` share.
#[pyclass(frozen, module = "slidebase._native")]
pub(crate) struct Session {
    shared: Call,
    /// A solver for each method that has been asked for, and whether a call has finished with it.
    solvers: Mutex<Vec<(Method, Solver, bool)>>,
    method: Method,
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
    /// The goal's complete table, once it has been looked for.
    pub table: Arc<OnceLock<Option<Table>>>,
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
        patterns: Vec<String>,
    ) -> Result<Self> {
        let goal = goal.map_or_else(|| rules.0.default_goal(), |it| goal_named(&rules.0, it));
        let goal = goal.map_err(|error| error.at("goal"))?;
        let store = db_dir.map_or_else(Store::in_user_cache, |folder| Ok(Store::at(folder)))?;
        let mut context = Context::new().with_threads(threads.unwrap_or(0));
        if let Some(bytes) = memory {
            context = context.with_memory(bytes);
        }
        let mut method = Method::default();
        let partitions: slidebase::Result<_> =
            patterns.iter().map(|it| rules.0.partition(it)).collect();
        method.patterns = partitions.map_err(|error| error.at("patterns"))?;
        method.check(&goal)?;
        let shared = Call {
            solver: Solver::with_method(&store, &goal, method.clone(), &context),
            store,
            context,
            progress: Arc::default(),
            table: Arc::default(),
        };
        let solvers = Mutex::new(vec![(method.clone(), shared.solver.clone(), false)]);
        Ok(Self {
            shared,
            solvers,
            method,
            noted: Mutex::default(),
        })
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
    /// Whether the goal has a complete table, once that is known.
    pub fn has_table(&self) -> Option<bool> {
        self.shared.table.get().map(Option::is_some)
    }

    /// Its own method, with these choices.
    pub fn method(&self, Choices(algorithm, heuristic, weight): Choices) -> Result<Method> {
        let mut method = self.method.clone();
        method.algorithm = algorithm.as_deref().map(str::parse).transpose()?;
        method.heuristic = heuristic.as_deref().map(str::parse).transpose()?;
        method.weight = weight.map(Weight::new).transpose()?;
        if method
            .heuristic
            .is_some_and(|it| it != HeuristicKind::Patterns)
        {
            method.patterns.clear();
        }
        method.check(self.shared.solver.goal())?;
        Ok(method)
    }

    /// As [`Self::run`], with a solver for these choices. Starting a thread takes longer than a few rows mostly do. So once that
    /// solver has its databases, they are first tried here, and begun again on a thread if they take more than a glimpse.
    pub fn ask<T: Send + 'static>(
        &self,
        bar: &Bound<'_, PyAny>,
        choices: Choices,
        chunk: Chunk,
        work: impl Fn(&Call, &Chunk) -> Result<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let (method, shared) = (self.method(choices)?, &self.shared);
        let known = self
            .solvers
            .lock()
            .iter()
            .find(|it| it.0 == method)
            .cloned();
        let new = || {
            (
                method.clone(),
                Solver::with_method(
                    &shared.store,
                    shared.solver.goal(),
                    method.clone(),
                    &shared.context,
                ),
                false,
            )
        };
        let (method, solver, is_warm) = known.unwrap_or_else(new);
        if is_warm && guarded(|| Ok(chunk.is_small(solver.goal().puzzle())))? {
            let call = shared.watched(&solver, shared.context.clone().with_deadline_in(GLIMPSE));
            let answer = bar.py().detach(|| guarded(|| work(&call, &chunk)));
            self.give_notes(&call.progress, bar)?;
            if call.context.check().is_ok() {
                return answer;
            }
        }
        let answer = self.run_with(&solver, bar, move |call| work(call, &chunk))?;
        let mut solvers = self.solvers.lock();
        solvers.retain(|it| it.0 != method);
        solvers.truncate(MOST_SOLVERS);
        solvers.insert(0, (method, solver, true));
        Ok(answer)
    }

    pub fn run<T: Send + 'static>(
        &self,
        bar: &Bound<'_, PyAny>,
        work: impl FnOnce(&Call) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_with(&self.shared.solver, bar, work)
    }

    /// Runs `work` on a thread of its own. Python handles signals only on its main thread, so this
    /// one must stay free to ask for them, and meanwhile it keeps `bar` up to date.
    fn run_with<T: Send + 'static>(
        &self,
        solver: &Solver,
        bar: &Bound<'_, PyAny>,
        work: impl FnOnce(&Call) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (py, cancelled) = (bar.py(), Arc::new(AtomicBool::new(false)));
        let call = self.shared.watched(
            solver,
            self.shared
                .context
                .clone()
                .with_cancel_flag(cancelled.clone()),
        );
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

    fn watched(&self, solver: &Solver, context: Context) -> Self {
        let progress = Arc::new(Progress::default());
        let listener = progress.clone();
        let context = context.with_progress(move |event| listener.hear(event));
        Self {
            solver: solver.with_context(&context),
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

/// The algorithm, the heuristic and the weight, where they are chosen.
#[derive(Default, FromPyObject)]
pub(crate) struct Choices(Option<String>, Option<String>, Option<f64>);

/// The seconds and the nodes that each position may take.
#[derive(Clone, Copy, FromPyObject)]
pub(crate) struct Bounds(Option<f64>, Option<u64>);

impl Bounds {
    pub fn limits(self) -> Limits {
        let time = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Limits::new(self.0.map(time), self.1)
    }
}
