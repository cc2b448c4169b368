//! Standard error: notes, errors, and progress that redraws on a terminal and logs elsewhere.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use parking_lot::Mutex;
use slidebase::{ErrorKind, Event};

use crate::advice::Advisor;

/// Work that is over sooner shows no progress.
const FIRST_REPORT: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

const LONG_SEARCH: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct Console {
    quiet: bool,
    progress: Mutex<Option<ProgressLine>>,
    last_note: Mutex<String>,
    /// Once is enough, however many goals there are.
    has_recommended: AtomicBool,
    /// Whether `--quick` would suit the command, and has not been suggested yet.
    may_suggest_quick: AtomicBool,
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
            ..Self::default()
        }
    }

    pub fn note(&self, text: impl Display) {
        let text = text.to_string();
        let mut last = self.last_note.lock();
        // Each solver of a comparison or a batch gives the same advice.
        if !self.quiet && *last != text {
            self.say(AnsiColor::Cyan.on_default(), "note", &text);
            *last = text;
        }
    }

    pub fn offer_quick(&self) {
        self.may_suggest_quick.store(true, Relaxed);
    }

    pub fn suggest_quick(&self) {
        if self.may_suggest_quick.swap(false, Relaxed) {
            self.note(
                "`solve --quick` gives a good route in a second, though perhaps not the cheapest",
            );
        }
    }

    pub fn error(&self, error: impl Display) {
        self.say(AnsiColor::Red.on_default().bold(), "error", error);
    }

    fn say(&self, style: Style, label: &str, text: impl Display) {
        let mut progress = self.progress.lock();
        progress.iter_mut().for_each(ProgressLine::erase);
        write_stderr(format!("{style}{label}:{style:#} {text}\n"));
    }

    pub fn show(&self, event: Event<'_>, advisor: &Advisor) {
        match event {
            _ if self.quiet => {}
            Event::Sweeping { done, .. } | Event::Proving { done, .. } => {
                _ = self.advance(event, done, None)
            }
            Event::Searching {
                nodes, nodes_left, ..
            } => {
                if self.advance(event, nodes, nodes_left) > LONG_SEARCH {
                    self.suggest_quick();
                }
            }
            Event::Finished => _ = self.progress.lock().take().map(|mut it| it.erase()),
            Event::WeakHeuristic(_) if self.has_recommended.swap(true, Relaxed) => {}
            Event::WeakHeuristic(goal) => {
                let command = advisor.build_command(goal);
                self.note(format!(
                    "{event}; {command} makes stronger ones, and searches faster"
                ));
            }
            Event::NotStored(error)
                if error.kind() == ErrorKind::Io
                    && let Some(remedy) = advisor.remedy(error) =>
            {
                self.note(format!("{event}; {remedy}"))
            }
            Event::MayNotEnd => self.note(format!("{event}; --time-limit bounds it")),
            _ => self.note(event),
        }
    }

    /// Says how long the work has been going.
    fn advance(&self, event: Event<'_>, done: u64, left: Option<u64>) -> Duration {
        let mut progress = self.progress.lock();
        let progress = progress.get_or_insert_with(|| ProgressLine {
            started: Instant::now(),
            head_start: done,
            next_report: FIRST_REPORT,
            drawn: 0,
        });
        // The count starts again where one search follows another.
        progress.head_start = progress.head_start.min(done);
        let elapsed = progress.started.elapsed();
        if elapsed < progress.next_report {
            return elapsed;
        }
        let rate = done.saturating_sub(progress.head_start) as f64 / elapsed.as_secs_f64();
        let mut line = format!("{event}, {:.1} million a second", rate / 1e6);
        if let Some(seconds) = left
            .map(|left| (left as f64 / rate) as u64)
            .filter(|&it| it > 0 && rate > 0.0)
        {
            line += &format!(", about {} more at this bound", span(seconds));
        }
        if std::io::stderr().is_terminal() {
            progress.drawn = progress.drawn.max(line.len());
            progress.next_report = elapsed + REDRAW;
            write_stderr(format!("\r{line:0$}\r", progress.drawn));
        } else {
            progress.next_report = elapsed + elapsed.min(LONGEST_SILENCE);
            write_stderr(line + "\n");
        }
        elapsed
    }
}

impl ProgressLine {
    fn erase(&mut self) {
        if self.drawn > 0 {
            write_stderr(format!("\r{:1$}\r", "", std::mem::take(&mut self.drawn)));
        }
    }
}

/// In one write, and without colours where they are not wanted. If that fails there is nobody to tell.
pub(crate) fn write_stderr(text: String) {
    anstream::stderr().write_all(text.as_bytes()).ok();
}

pub(crate) fn span(seconds: u64) -> String {
    match seconds {
        ..120 => format!("{seconds} s"),
        120..7_200 => format!("{} minutes", seconds / 60),
        _ => format!("{} hours", seconds / 3600),
    }
}
