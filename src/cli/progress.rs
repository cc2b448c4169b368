//! Standard error: notes, errors, and progress that redraws on a terminal and logs elsewhere.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};

use crate::error::Error;
use crate::monitor::Event;
use crate::units::grouped;

/// Work that is over sooner shows no progress.
const FIRST_REPORT: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

pub(super) struct Console {
    quiet: bool,
    task: Mutex<Option<Task>>,
    last_note: Mutex<String>,
}

struct Task {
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
            task: Mutex::new(None),
            last_note: Mutex::default(),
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

    pub fn error(&self, error: &Error) {
        self.say(AnsiColor::Red.on_default().bold(), "error", error);
    }

    fn say(&self, style: Style, label: &str, text: impl Display) {
        let mut task = self.task();
        task.iter_mut().for_each(Task::erase);
        // If standard error is closed there is nobody left to tell.
        anstream::stderr()
            .write_all(format!("{style}{label}:{style:#} {text}\n").as_bytes())
            .ok();
    }

    pub fn show(&self, event: &Event<'_>) {
        let of = |done: u64, total: u64| {
            format!(
                "{} of {} positions",
                grouped(done as f64),
                grouped(total as f64)
            )
        };
        match *event {
            _ if self.quiet => {}
            Event::Note(text) => self.note(text),
            Event::Level { depth, done, total } => {
                self.advance(done, || format!("depth {depth}: {}", of(done, total)))
            }
            Event::Proving { done, total } => {
                self.advance(done, || format!("proved {}", of(done, total)))
            }
            Event::Searching { bound, nodes } => self.advance(nodes, || {
                format!("bound {bound}: {} nodes", grouped(nodes as f64))
            }),
            Event::Finished => self.task().take().iter_mut().for_each(Task::erase),
        }
    }

    fn advance(&self, done: u64, describe: impl FnOnce() -> String) {
        let mut task = self.task();
        let task = task.get_or_insert_with(|| Task {
            started: Instant::now(),
            head_start: done,
            next_report: FIRST_REPORT,
            drawn: 0,
        });
        let elapsed = task.started.elapsed();
        if elapsed < task.next_report {
            return;
        }
        let rate = done.saturating_sub(task.head_start) as f64 / elapsed.as_secs_f64();
        let (line, mut stderr) = (
            format!("{}, {:.1} million a second", describe(), rate / 1e6),
            std::io::stderr(),
        );
        if stderr.is_terminal() {
            task.drawn = task.drawn.max(line.len());
            task.next_report = elapsed + REDRAW;
            stderr
                .write_all(format!("\r{line:0$}\r", task.drawn).as_bytes())
                .ok();
        } else {
            task.next_report = elapsed + elapsed.min(LONGEST_SILENCE);
            stderr.write_all((line + "\n").as_bytes()).ok();
        }
    }

    fn task(&self) -> MutexGuard<'_, Option<Task>> {
        self.task.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Task {
    fn erase(&mut self) {
        if self.drawn > 0 {
            std::io::stderr()
                .write_all(format!("\r{:1$}\r", "", std::mem::take(&mut self.drawn)).as_bytes())
                .ok();
        }
    }
}
