//! Standard error: notes, errors, and progress that redraws on a terminal and logs elsewhere.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use slidebase::wording::{grouped, shown};
use slidebase::{ErrorKind, Event};

use crate::advice::Advisor;

/// Work that is over sooner shows no progress.
const FIRST_REPORT: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

const MAY_NOT_END: &str = "on this board solvability cannot be decided in advance, so a search for \
                           an unsolvable position may not end; --time-limit bounds it";

pub(crate) struct Console {
    quiet: bool,
    progress: Mutex<Option<ProgressLine>>,
    last_note: Mutex<String>,
    /// Once is enough, however many goals there are.
    recommendation: Once,
}

struct ProgressLine {
    started: Instant,
    /// What had been done by then.
    head_start: u64,
    next_report: Duration,
    /// How much of the terminal's last line is progress.
    drawn: usize,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self {
            quiet,
            progress: Mutex::new(None),
            last_note: Mutex::default(),
            recommendation: Once::new(),
        }
    }

    pub fn note(&self, text: impl Display) {
        let text = text.to_string();
        let mut last = self
            .last_note
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        // Each solver of a comparison or a batch gives the same advice.
        if !self.quiet && *last != text {
            self.say(AnsiColor::Cyan.on_default(), "note", &text);
            *last = text;
        }
    }

    pub fn error(&self, error: impl Display) {
        self.say(AnsiColor::Red.on_default().bold(), "error", error);
    }

    fn say(&self, style: Style, label: &str, text: impl Display) {
        let mut progress = self.progress();
        progress.iter_mut().for_each(ProgressLine::erase);
        // If standard error is closed there is nobody left to tell.
        anstream::stderr()
            .write_all(format!("{style}{label}:{style:#} {text}\n").as_bytes())
            .ok();
    }

    pub fn show(&self, event: Event<'_>, advisor: &Advisor) {
        let of = |done: u64, total: u64| {
            format!(
                "{} of {} positions",
                grouped(done as f64),
                grouped(total as f64)
            )
        };
        match event {
        _ if self.quiet => {}
        Event::Sweeping { depth, done, total, .. } => self.advance(done, || format!("depth {depth}: {}", of(done, total))),
        Event::Proving { done, total, .. } => self.advance(done, || format!("proved {}", of(done, total))),
        Event::Searching { lower_bound, nodes, .. } => self.advance(nodes, || format!("bound {lower_bound}: {} nodes", grouped(nodes as f64))),
        Event::Finished => self.progress().take().iter_mut().for_each(ProgressLine::erase),
        Event::BuildingOnFirstUse(what) => self.note(format_args!("building {what} (first use only)")),
        Event::NotStored(error) if error.kind() == ErrorKind::Io => self.note(format_args!("answering from memory: {}", advisor.explain(error, None))),
        Event::NotStored(error) => self.note(format_args!("answering from memory: {error}")),
        Event::Waiting(path) => self.note(format_args!("waiting for another build of {}", shown(path))),
        Event::Discarded(path) => self.note(format_args!("removed {}, which was damaged", shown(path))),
        Event::WeakHeuristic(goal) => self.recommendation.call_once(|| {
            let command = advisor.build_command(goal);
            self.note(format_args!("using small pattern databases; {command} makes stronger ones, and searches faster"));
        }),
        Event::MayNotEnd => self.note(MAY_NOT_END),
        _ => {}
    }
    }

    fn advance(&self, done: u64, describe: impl FnOnce() -> String) {
        let mut progress = self.progress();
        let progress = progress.get_or_insert_with(|| ProgressLine {
            started: Instant::now(),
            head_start: done,
            next_report: FIRST_REPORT,
            drawn: 0,
        });
        let elapsed = progress.started.elapsed();
        if elapsed < progress.next_report {
            return;
        }
        let rate = done.saturating_sub(progress.head_start) as f64 / elapsed.as_secs_f64();
        let (line, mut stderr) = (
            format!("{}, {:.1} million a second", describe(), rate / 1e6),
            std::io::stderr(),
        );
        if stderr.is_terminal() {
            progress.drawn = progress.drawn.max(line.len());
            progress.next_report = elapsed + REDRAW;
            stderr
                .write_all(format!("\r{line:0$}\r", progress.drawn).as_bytes())
                .ok();
        } else {
            progress.next_report = elapsed + elapsed.min(LONGEST_SILENCE);
            stderr.write_all((line + "\n").as_bytes()).ok();
        }
    }

    fn progress(&self) -> MutexGuard<'_, Option<ProgressLine>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ProgressLine {
    fn erase(&mut self) {
        if self.drawn > 0 {
            std::io::stderr()
                .write_all(format!("\r{:1$}\r", "", std::mem::take(&mut self.drawn)).as_bytes())
                .ok();
        }
    }
}
