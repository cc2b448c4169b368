//! What one run of the program shares: the store, the context, messages and the exit code.

use std::fmt::Display;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};

use signal_hook::consts::SIGINT;
use slidebase::reading::Attempt;
use slidebase::wording::quoted;
use slidebase::{
    Context, Cost, Error, ErrorKind, Goal, Method, Metric, Position, Problem, Puzzle, Query,
    Solver, Store, Table,
};

use crate::advice::Advisor;
use crate::arguments::{goal_named, query_named};
use crate::failure::{Failure, Result};
use crate::options::{Common, Target};
use crate::output::Console;
use crate::signals::{die_of, received_signal, watch_signals, with_abrupt_signals};

/// Where several apply, the lowest wins.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    Failed = 1,
    BadInput = 2,
    GaveUp = 3,
    Interrupted = 130,
}

pub(crate) struct Session {
    pub store: Store,
    pub context: Context,
    pub advisor: Arc<Advisor>,
    pub console: Arc<Console>,
    exit: AtomicU8,
}

impl Session {
    pub fn new(common: &Common) -> Self {
        let advisor = Arc::new(Advisor::new(common.db_dir.clone()));
        let console = Arc::new(Console::new(common.quiet));
        let given = common.db_dir.as_ref().map(Store::at);
        let store = given.map_or_else(Store::in_user_cache, Ok);
        let store = store.unwrap_or_else(|error| {
            console.note(format_args!(
                "keeping databases in memory: {error}; set SLIDEBASE_DIR"
            ));
            Store::in_memory()
        });
        let listeners = (console.clone(), advisor.clone());
        let mut context = Context::new()
            .with_threads(common.threads.unwrap_or(0).into())
            .with_cancel_flag(watch_signals())
            .with_progress(move |event| listeners.0.show(event, &listeners.1));
        if let Some(bytes) = common.memory {
            context = context.with_memory(bytes);
        }
        Self {
            store,
            context,
            advisor,
            console,
            exit: AtomicU8::new(u8::MAX),
        }
    }

    pub fn open_puzzle(&self, argument: &str) -> Result<Puzzle> {
        self.open_in_metric(argument, None)
    }

    pub fn open_in_metric(&self, argument: &str, metric: Option<Metric>) -> Result<Puzzle> {
        let mut puzzle = Puzzle::open(argument)?;
        puzzle.notes().iter().for_each(|note| self.note(note));
        if let Some(metric) = metric {
            puzzle = puzzle.with_metric(metric).map_err(|it| it.at("--metric"))?;
        }
        self.advisor.turn_to(&puzzle, argument, metric);
        Ok(puzzle)
    }

    pub fn open_goal(&self, target: &Target) -> Result<Goal> {
        goal_named(
            &self.open_in_metric(&target.puzzle, target.metric.metric)?,
            target.goal.as_deref(),
        )
    }

    /// The goal and the start, given a position or `START -> GOAL`.
    pub fn open_start(&self, target: &Target, position: &str) -> Result<(Goal, Position)> {
        let default = self.open_goal(target)?;
        let query = self.open_query(default.puzzle(), position)?;
        let placed = |error: Error| error.at(format_args!("position {}", quoted(position)));
        let goal = query
            .goal_or(&default)
            .and_then(|it| it.with_blocks_of(query.start()));
        Ok((goal.map_err(placed)?, *query.start()))
    }

    /// The goal's complete table, or that of what `--from` can reach.
    pub fn open_table(&self, goal: &Goal, from: Option<&str>) -> Result<Table> {
        let Some(text) = from else {
            return self.patiently(|| Table::open_or_build(&self.store, goal, &self.context));
        };
        let query = self.open_query(goal.puzzle(), text)?;
        let table = || {
            Table::within_reach(
                &self.store,
                &query.goal_or(goal)?,
                query.start(),
                &self.context,
            )
        };
        self.patiently(|| table().map_err(|error| error.at("--from")))
    }

    pub fn open_query(&self, puzzle: &Puzzle, argument: &str) -> Result<Query> {
        puzzle
            .remark_on(argument)
            .iter()
            .for_each(|it| self.note(it));
        Ok(query_named(puzzle, argument)?)
    }

    /// Says which notation was taken, if several could fit.
    pub fn note_notation(&self, attempt: &Attempt) {
        if attempt.is_guessed {
            let notation = attempt.notation.name();
            self.note(format_args!("reading the moves as --notation {notation}"));
        }
    }

    /// Says what the route costs that a search had when it gave up.
    pub fn note_route_in_hand(&self, cost: Option<Cost>) {
        cost.inspect(|cost| {
            self.note(format_args!(
                "the search had found a route that costs {cost}"
            ))
        });
    }

    pub fn solver(&self, goal: &Goal, method: Method) -> Solver {
        Solver::with_method(&self.store, goal, method, &self.context)
    }

    /// Runs a build or a search, which on a signal tidies up or reports its bound before the end.
    pub fn patiently<T, E: Into<Failure>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T> {
        let result = with_abrupt_signals(false, work);
        self.context.check()?;
        result.map_err(Into::into)
    }

    /// A remark on standard error, unless `--quiet`.
    pub fn note(&self, text: impl Display) {
        self.console.note(text);
    }

    /// Prints an error and sets the exit code, without ending the command.
    pub fn complain(&self, failure: Failure) {
        let (exit, message) = match failure {
            Failure::ReaderGone => return,
            Failure::Interrupted => return self.flag(Exit::Interrupted),
            Failure::Usage(message) => (Exit::BadInput, message),
            Failure::Io(message) => (Exit::Failed, message),
            Failure::Library(error, remedy) => {
                let exit = match error.kind() {
                    // A signal that only another rank received needs explaining.
                    _ if matches!(error.problem(), Problem::OnRank { .. }) => Exit::Failed,
                    ErrorKind::Interrupted => return self.flag(Exit::Interrupted),
                    ErrorKind::Input => Exit::BadInput,
                    ErrorKind::GaveUp => Exit::GaveUp,
                    _ => Exit::Failed,
                };
                (exit, self.advisor.explain(&error, remedy.as_deref()))
            }
        };
        self.console.error(message);
        self.flag(exit);
    }

    pub fn flag(&self, exit: Exit) {
        self.exit.fetch_min(exit as u8, SeqCst);
    }

    pub fn finish(self, result: Result<()>) -> ExitCode {
        result.unwrap_or_else(|failure| self.complain(failure));
        let code = self.exit.load(SeqCst);
        if let Some(signal) =
            received_signal().or((code == Exit::Interrupted as u8).then_some(SIGINT))
        {
            die_of(signal);
        }
        // Unmapping gigabytes of tables one by one is slower than leaving it to the exit.
        std::mem::forget(self);
        ExitCode::from(if code == u8::MAX { 0 } else { code })
    }
}
