//! Reading positions from arguments or a file, and answering each in order, on several threads.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use rustc_hash::FxHashMap;

use super::args::Target;
use super::explain::Explainer;
use super::output::Output;
use super::printer::Printer;
use super::question::{Prepared, Question};
use super::session::Session;
use crate::error::{Error, ErrorKind, Result, quoted, reject};
use crate::notation::{Batch, Pair, Query, QueryParser};
use crate::puzzle::Goal;
use crate::search::{Algorithm, HeuristicKind, Solver};

/// How many searches are gathered to be shared among the threads.
const MAX_WAITING: usize = 1024;
/// How many goals keep their solvers.
const MAX_SOLVERS: usize = 1024;

#[derive(clap::Args)]
pub(super) struct Input {
    #[command(flatten)]
    pub target: Target,
    /// Positions, each perhaps as 'START -> GOAL' [default: those on standard input]
    #[arg(value_name = "POSITION")]
    pub positions: Vec<String>,
    /// Read one position a line, or one board, from this file; - is standard input
    #[arg(long, short, value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

impl Input {
    fn file(&self) -> Result<Option<&Path>> {
        if self.file.is_some() || !self.positions.is_empty() {
            return Ok(self.file.as_deref());
        }
        if std::io::stdin().is_terminal() {
            reject!("no position was given; put one in quotes after the puzzle, or use --file");
        }
        Ok(Some(Path::new("-")))
    }
}

/// What a command does with each position.
pub(super) trait Task: Sync {
    fn answer(&self, question: &Question<'_>, out: &mut Output) -> Result<()>;

    fn method(&self) -> (Option<Algorithm>, Option<HeuristicKind>) {
        (None, None)
    }

    /// Whether an answer may be too long to hold back until its turn.
    fn streams(&self) -> bool {
        false
    }

    /// The option, if any, under which only one position may be given.
    fn takes_one_position(&self) -> Option<&str> {
        None
    }

    /// Answers as many of the first `pairs` as it can with less ado than a [`Question`] takes,
    /// and counts them.
    fn shortcut(&mut self, _pairs: &[Pair], _has_explained: bool, _: &mut Output) -> Result<usize> {
        Ok(0)
    }

    /// Tells the task of a question that it is about to get, so that it can prepare shortcuts.
    fn meet(&mut self, _: &Query, _: &Solver) {}
}

/// Answers every position of `input`. A bad one prints `error`, and the rest go on.
pub(super) fn answer_all(
    input: &Input,
    goal: &Goal,
    task: impl Task,
    session: &Session,
) -> Result<()> {
    let (file, explained) = (input.file()?, AtomicBool::new(false));
    let mut driver = Driver {
        task,
        goal,
        printer: Printer {
            session,
            out: Output::stdout(),
            json: input.json,
            marks_errors: file.is_some() || input.positions.len() > 1,
        },
        solvers: FxHashMap::default(),
        waiting: Vec::new(),
        explained: &explained,
        threads: None,
    };
    let mut batch = file
        .map(|file| Batch::open(goal.puzzle(), file))
        .transpose()?;
    let mut parser = None;
    let arguments = input.positions.iter().map(|text| {
        let query = parser
            .get_or_insert_with(|| QueryParser::new(goal.puzzle()))
            .parse(text.as_bytes());
        let place = format!("position {}", quoted(text));
        Owned {
            text: text.as_bytes().to_vec(),
            query: query.map_err(|error| error.at(&place)),
            place,
        }
    });
    let mut first: Vec<Owned> = arguments.collect();
    if let Some(option) = driver.task.takes_one_position() {
        while let Some(batch) = batch.as_mut().filter(|_| first.len() < 2) {
            let name = batch.name().to_owned();
            let Some(line) = batch.next()? else { break };
            first.push(Owned {
                text: line.text.to_vec(),
                query: line.query,
                place: format!("{name} line {}", line.number),
            });
        }
        if first.len() > 1 {
            reject!("{option}, but several were given");
        }
    }
    for Owned { text, query, place } in first {
        driver.take(&text, query, || place)?;
    }
    if let Some(batch) = &mut batch {
        driver.take_batch(batch)?;
    }
    driver.answer_waiting()?;
    driver.printer.out.flush()
}

struct Owned {
    text: Vec<u8>,
    query: Result<Query>,
    place: String,
}

struct Driver<'a, T> {
    task: T,
    goal: &'a Goal,
    printer: Printer<'a>,
    /// By the goal's name; that of an unnamed goal is its position.
    solvers: FxHashMap<String, Arc<Prepared>>,
    waiting: Vec<Question<'a>>,
    explained: &'a AtomicBool,
    threads: Option<usize>,
}

impl<'a, T: Task> Driver<'a, T> {
    fn take_batch(&mut self, batch: &mut Batch) -> Result<()> {
        let name = batch.name().to_owned();
        loop {
            let has_explained = self.explained.load(Relaxed);
            if self.waiting.is_empty() {
                batch.skim(|pairs| {
                    self.task
                        .shortcut(pairs, has_explained, &mut self.printer.out)
                })?;
            }
            // Whoever feeds the next line may be waiting for these answers first.
            if !batch.has_buffered_line() {
                self.answer_waiting()?;
                self.printer.out.flush()?;
            }
            let Some(line) = batch.next()? else {
                return Ok(());
            };
            let pair = line
                .query
                .as_ref()
                .ok()
                .and_then(Query::as_pair)
                .filter(|_| self.waiting.is_empty());
            if self
                .task
                .shortcut(pair.as_slice(), has_explained, &mut self.printer.out)?
                == 0
            {
                self.take(line.text, line.query, || {
                    format!("{name} line {}", line.number)
                })?;
            }
        }
    }

    #[inline(never)]
    fn take(
        &mut self,
        text: &[u8],
        query: Result<Query>,
        place: impl FnOnce() -> String,
    ) -> Result<()> {
        let locate = |error: Error| {
            if error.kind() == ErrorKind::Input {
                error.at(place())
            } else {
                error
            }
        };
        let question = match query.and_then(|query| self.prepare(&query).map_err(locate)) {
            Ok(question) => question,
            Err(error) if error.kind() == ErrorKind::Input => {
                self.answer_waiting()?;
                return self
                    .printer
                    .mark_error(&String::from_utf8_lossy(text), &error);
            }
            Err(error) => return Err(error),
        };
        let is_instant = question.solver().is_lookup() && self.waiting.is_empty();
        self.waiting.push(question);
        if is_instant
            || self.task.streams()
            || self.waiting.len() >= MAX_WAITING
            || self.threads() == 1
        {
            self.answer_waiting()?;
        }
        Ok(())
    }

    fn threads(&mut self) -> usize {
        *self
            .threads
            .get_or_insert_with(|| self.printer.session.store.threads())
    }

    fn prepare(&mut self, query: &Query) -> Result<Question<'a>> {
        let goal = query.checked_goal(self.goal)?;
        let prepared = match self.solvers.get(goal.name()) {
            Some(prepared) => prepared.clone(),
            None => {
                let (algorithm, heuristic) = self.task.method();
                let solver = self.printer.session.patiently(|| {
                    Solver::using(&self.printer.session.store, &goal, algorithm, heuristic)
                })?;
                if self.solvers.len() == MAX_SOLVERS {
                    self.solvers.clear();
                }
                let prepared = Arc::new(Prepared {
                    solver,
                    explainer: Explainer::default(),
                });
                self.solvers
                    .entry(goal.name().to_owned())
                    .or_insert(prepared)
                    .clone()
            }
        };
        self.task.meet(query, &prepared.solver);
        Ok(Question {
            start: query.start,
            session: self.printer.session,
            prepared,
            explained: self.explained,
        })
    }

    fn answer_waiting(&mut self) -> Result<()> {
        let (waiting, session) = (std::mem::take(&mut self.waiting), self.printer.session);
        match &waiting[..] {
            [] => Ok(()),
            [only] => session.patiently(|| {
                let result = self.task.answer(only, &mut self.printer.out);
                self.printer.conclude(only, result)
            }),
            _ => session.patiently(|| self.answer_together(&waiting)),
        }
    }

    fn answer_together(&mut self, questions: &[Question<'_>]) -> Result<()> {
        let (threads, next, task) = (self.threads(), AtomicUsize::new(0), &self.task);
        let monitor = &self.printer.session.store.monitor;
        let work = |results: mpsc::Sender<_>| {
            loop {
                let number = next.fetch_add(1, Relaxed);
                let Some(question) = questions.get(number).filter(|_| !monitor.is_cancelled())
                else {
                    return;
                };
                let mut out = Output::held();
                let result = task.answer(question, &mut out);
                if results.send((number, (out, result))).is_err() {
                    return;
                }
            }
        };
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, threads.min(questions.len())) {
                let started = std::thread::Builder::new().spawn_scoped(scope, move || work(sender));
                started.map_err(|cause| Error::no_threads(&cause))?;
            }
            let (mut early, mut turn) = (BTreeMap::new(), 0);
            for (number, answer) in receiver {
                early.insert(number, answer);
                while let Some((out, result)) = early.remove(&turn) {
                    let printed = self
                        .printer
                        .out
                        .append(&out)
                        .and_then(|()| self.printer.conclude(&questions[turn], result));
                    // The other searches would otherwise run to their ends for nothing.
                    printed.inspect_err(|error| self.printer.abandon(error))?;
                    turn += 1;
                }
            }
            Ok(())
        })
    }
}
