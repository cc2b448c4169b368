//! The crate's one error type.

use std::fmt::{self, Display};
use std::io;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::wording::{quoted, shown, size};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A puzzle, position, goal or option is wrong.
    Input,
    /// A file could not be read or written.
    Io,
    /// A database file is damaged. Building it again replaces it.
    Damaged,
    /// A database file comes from a later version of this crate.
    NewerFormat,
    /// The work does not fit in memory or on the disk.
    TooLarge,
    /// The work was cancelled.
    Interrupted,
    /// The work reached a limit of time or nodes.
    GaveUp,
    /// A table is needed that is not stored, and the context builds nothing unasked.
    NotBuilt,
}

/// What went wrong, in fields from which a front end can word its own advice.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Problem {
    /// Wrong input.
    #[non_exhaustive]
    Refused {
        /// What was expected, and what was found.
        message: String,
    },
    /// Work past a fixed limit.
    #[non_exhaustive]
    PastLimit {
        /// The work and the limit.
        message: String,
    },
    /// A file that the user named cannot be opened.
    #[non_exhaustive]
    NotOpened {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: Arc<io::Error>,
    },
    /// Input has two readings, and an option would tell which is meant.
    #[non_exhaustive]
    Ambiguous {
        /// The readings.
        message: String,
        /// What the option must say.
        choice: Choice,
    },
    /// The system refused to read or write.
    #[non_exhaustive]
    Io {
        /// A verb, such as `read`.
        action: &'static str,
        /// Empty for a stream.
        path: PathBuf,
        /// The system's reason.
        source: Arc<io::Error>,
    },
    /// A database fails a check.
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// The name of the goal that it was opened for, whose plan builds it again.
        goal: Option<String>,
        /// The check that it fails.
        reason: String,
    },
    /// A database is in a later format.
    #[non_exhaustive]
    NewerFormat {
        /// The file.
        path: PathBuf,
        /// Its format's version.
        version: u32,
    },
    /// Work was refused before it began.
    #[non_exhaustive]
    DoesNotFit {
        /// The work, in words.
        work: String,
        /// Whether it lacks disk, and not memory.
        on_disk: bool,
        /// In bytes, perhaps more than an integer holds.
        needed: f64,
        /// In bytes.
        available: u64,
    },
    /// A search outgrew its share of the context's memory.
    #[non_exhaustive]
    SearchOutOfMemory {
        /// In bytes.
        limit: u64,
        /// No route costs less.
        lower_bound: u64,
    },
    /// The system had less memory than the context allows.
    #[non_exhaustive]
    AllocationFailed {
        /// How much more was asked for.
        bytes: u64,
    },
    /// The work reached a limit or was cancelled.
    #[non_exhaustive]
    Stopped {
        /// Whether it was cancelled.
        is_cancelled: bool,
        /// No route costs less. It is 0 unless a search had begun.
        lower_bound: u64,
        /// The cost of a route that the search had found.
        upper_bound: Option<u64>,
    },
    /// A table is not stored.
    #[non_exhaustive]
    NotBuilt {
        /// The name of its goal.
        goal: String,
    },
    /// Another process of a shared build has failed.
    #[non_exhaustive]
    OnRank {
        /// Its number.
        rank: usize,
        /// Its error's kind.
        kind: ErrorKind,
        /// Its error.
        message: String,
    },
}

/// What a user must say, so that [ambiguous](Problem::Ambiguous) input can be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Whether a table has a header.
    Header,
    /// Which columns hold the position, with those that seem to, from 1.
    Columns(Option<RangeInclusive<usize>>),
    /// Which hold the goal.
    GoalColumn,
    /// Which hold the moves.
    MovesColumn,
    /// Whether directions are the tile's or the blank's.
    Notation,
    /// How moves are counted.
    Metric,
}

/// A failure: its place, its [kind](ErrorKind) and its [problem](Problem). Its text is safe to print.
///
/// ```
/// use slidebase::{ErrorKind, Puzzle};
///
/// let error = Puzzle::from_toml("size = [2, 2]\nhome = '1 2 _'").unwrap_err();
/// assert_eq!((error.kind(), error.line()), (ErrorKind::Input, Some(2)));
/// assert_eq!(error.to_string(), r#"puzzle line 2: expected 4 cells, found 3 ("1 2 _")"#);
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Fault>);

#[derive(Clone, Debug)]
struct Fault {
    problem: Problem,
    /// Empty, or ends with a colon and a space.
    place: String,
    line: Option<u64>,
}

// The system's error is only ever read.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        match *self.problem() {
            Problem::Refused { .. } | Problem::Ambiguous { .. } | Problem::NotOpened { .. } => {
                ErrorKind::Input
            }
            Problem::PastLimit { .. }
            | Problem::DoesNotFit { .. }
            | Problem::SearchOutOfMemory { .. }
            | Problem::AllocationFailed { .. } => ErrorKind::TooLarge,
            Problem::Io { .. } => ErrorKind::Io,
            Problem::Damaged { .. } => ErrorKind::Damaged,
            Problem::NewerFormat { .. } => ErrorKind::NewerFormat,
            Problem::Stopped { is_cancelled, .. } if is_cancelled => ErrorKind::Interrupted,
            Problem::Stopped { .. } => ErrorKind::GaveUp,
            Problem::NotBuilt { .. } => ErrorKind::NotBuilt,
            Problem::OnRank { kind, .. } => kind,
        }
    }

    /// The particulars.
    pub fn problem(&self) -> &Problem {
        &self.0.problem
    }

    /// The line of the text that is wrong, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The cost of the route that a search had found when it stopped.
    pub fn upper_bound(&self) -> Option<u64> {
        match *self.problem() {
            Problem::Stopped { upper_bound, .. } => upper_bound,
            _ => None,
        }
    }

    /// Puts a place, such as the name of a file or a field, before the message.
    #[must_use]
    pub fn at(mut self, place: impl Display) -> Self {
        self.0.place = format!("{place}: {}", self.0.place);
        self
    }

    #[cold]
    pub(crate) fn new(problem: Problem) -> Self {
        Self(Box::new(Fault {
            problem,
            place: String::new(),
            line: None,
        }))
    }

    pub(crate) fn input(message: impl Display) -> Self {
        let message = message.to_string();
        Self::new(Problem::Refused { message })
    }

    pub(crate) fn too_large(message: impl Display) -> Self {
        let message = message.to_string();
        Self::new(Problem::PastLimit { message })
    }

    pub(crate) fn io(action: &'static str, path: &Path, cause: io::Error) -> Self {
        Self::new(Problem::Io {
            action,
            path: path.to_owned(),
            source: Arc::new(cause),
        })
    }

    pub(crate) fn not_opened(path: &Path, cause: io::Error) -> Self {
        Self::new(Problem::NotOpened {
            path: path.to_owned(),
            source: Arc::new(cause),
        })
    }

    pub(crate) fn does_not_fit(work: String, on_disk: bool, needed: f64, available: u64) -> Self {
        Self::new(Problem::DoesNotFit {
            work,
            on_disk,
            needed,
            available,
        })
    }

    pub(crate) fn stopped(is_cancelled: bool, lower_bound: u64) -> Self {
        Self::new(Problem::Stopped {
            is_cancelled,
            lower_bound,
            upper_bound: None,
        })
    }

    /// Records the line, which shows once [`Self::in_file`] names the text.
    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(crate) fn in_file(self, name: &str) -> Self {
        match self.line() {
            Some(line) => self.at(format_args!("{name} line {line}")),
            None => self.at(name),
        }
    }

    /// Adds how to mend wrong input.
    pub(crate) fn advise(mut self, remedy: impl Display) -> Self {
        if let Problem::Refused { message } = &mut self.0.problem {
            *message = format!("{message}; {remedy}");
        }
        self
    }

    /// Names the option that would mend wrong input.
    pub(crate) fn settled_by(mut self, choice: Choice) -> Self {
        if let Problem::Refused { message } = &mut self.0.problem {
            let message = std::mem::take(message);
            self.0.problem = Problem::Ambiguous { message, choice };
        }
        self
    }

    /// Gives a stop the bound that its caller had proved. Other errors stay as they are.
    pub(crate) fn with_lower_bound(mut self, bound: u64) -> Self {
        if let Problem::Stopped { lower_bound, .. } = &mut self.0.problem {
            *lower_bound = bound;
        }
        self
    }

    /// As [`Self::with_lower_bound`], for the cost of a route.
    pub(crate) fn with_upper_bound(mut self, bound: Option<u64>) -> Self {
        if let Problem::Stopped { upper_bound, .. } = &mut self.0.problem {
            *upper_bound = bound;
        }
        self
    }

    pub(crate) fn is_stop(&self) -> bool {
        matches!(self.problem(), Problem::Stopped { .. })
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.place)?;
        match self.problem() {
            Problem::Refused { message }
            | Problem::PastLimit { message }
            | Problem::Ambiguous { message, .. } => f.write_str(message),
            Problem::Io {
                action,
                path,
                source,
            } => {
                let gap = if path.as_os_str().is_empty() { "" } else { " " };
                write!(f, "cannot {action}{gap}{}: {source}", shown(path))
            }
            Problem::NotOpened { path, source } => {
                write!(f, "cannot read {}: {source}", shown(path))
            }
            Problem::Damaged { path, reason, .. } => {
                write!(f, "{} is damaged ({reason})", shown(path))
            }
            Problem::NewerFormat { path, version } => write!(
                f,
                "{} has format version {version}, which is newer than this slidebase reads",
                shown(path)
            ),
            Problem::DoesNotFit {
                work,
                on_disk,
                needed,
                available,
            } => {
                let (needed, available) = (size(*needed), size(*available as f64));
                let (what, bound) = match on_disk {
                    true => ("disk", format!("{available} is free")),
                    false => ("memory", format!("the limit is {available}")),
                };
                write!(f, "{work} needs {needed} of {what}, but {bound}")
            }
            Problem::SearchOutOfMemory { limit, lower_bound } => write!(
                f,
                "the search needs more than {} of memory (the cost is at least {lower_bound})",
                size(*limit as f64)
            ),
            Problem::AllocationFailed { bytes } => {
                write!(f, "not enough memory for another {}", size(*bytes as f64))
            }
            Problem::Stopped {
                is_cancelled: true, ..
            } => f.write_str("interrupted"),
            Problem::Stopped { lower_bound: 0, .. } => f.write_str("gave up at a limit"),
            Problem::Stopped { lower_bound, .. } => write!(f, "gave up: at least {lower_bound}"),
            Problem::OnRank { rank, message, .. } => write!(f, "rank {rank}: {message}"),
            Problem::NotBuilt { goal } => {
                write!(f, "the table for goal {} has not been built", quoted(goal))
            }
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self.problem() {
            Problem::Io { source, .. } | Problem::NotOpened { source, .. } => Some(&**source),
            _ => None,
        }
    }
}

/// Returns early with an [`ErrorKind::Input`] error.
macro_rules! reject {
    ($($message:tt)*) => {
        return Err($crate::error::Error::input(format_args!($($message)*)))
    };
}
pub(crate) use reject;
