//! The remedies for the library's errors, as flags and as commands that work when pasted.

use std::io::ErrorKind::{FileTooLarge, OutOfMemory, QuotaExceeded, StorageFull};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use parking_lot::Mutex;
use slidebase::reading::Choice;
use slidebase::wording::escaped;
use slidebase::{Error, ErrorKind, Metric, Problem, Puzzle};

pub(crate) struct Advisor {
    db_dir: Option<PathBuf>,
    /// The puzzle in hand, what the user typed for it, and the metric if they chose one.
    subject: Mutex<Option<(Puzzle, String, Option<Metric>)>>,
}

impl Advisor {
    pub fn new(db_dir: Option<PathBuf>) -> Self {
        Self {
            db_dir,
            subject: Mutex::default(),
        }
    }

    pub fn turn_to(&self, puzzle: &Puzzle, argument: &str, metric: Option<Metric>) {
        *self.subject.lock() = Some((puzzle.clone(), argument.into(), metric));
    }

    /// `slidebase build PUZZLE`, in backquotes, for this run's folder.
    pub fn building(&self, puzzle: &str, goal: Option<&str>, metric: Option<Metric>) -> String {
        format!(
            "`{}`",
            self.command_line("build", puzzle, None, goal, metric)
        )
    }

    pub fn command_line(
        &self,
        verb: &str,
        puzzle: &str,
        position: Option<&str>,
        goal: Option<&str>,
        metric: Option<Metric>,
    ) -> String {
        // Neither may pass for a flag.
        let word = |text: &str, prefix: &str| {
            shell_word(&format!(
                "{}{text}",
                if text.starts_with('-') { prefix } else { "" }
            ))
        };
        let mut command = format!("slidebase {verb} {}", word(puzzle, "./"));
        command.extend(position.map(|position| format!(" {}", word(position, " "))));
        let db_dir = self.db_dir.as_deref().map(Path::to_string_lossy);
        for (flag, value) in [
            ("--goal", goal),
            ("--metric", metric.map(Metric::name)),
            ("--db-dir", db_dir.as_deref()),
        ] {
            command.extend(value.map(|value| format!(" {}", option(flag, value))));
        }
        command
    }

    /// The command that builds what the goal with this name needs.
    pub fn build_command(&self, goal: &str) -> String {
        let Some((puzzle, argument, metric)) = &*self.subject.lock() else {
            return "`slidebase build`".into();
        };
        let is_default = puzzle.goal(goal).is_ok_and(|it| it.is_built_by_default());
        self.building(argument, (!is_default).then_some(goal), *metric)
    }

    /// The error, then `remedy` or else the usual one.
    pub fn explain(&self, error: &Error, remedy: Option<&str>) -> String {
        match remedy.map(String::from).or_else(|| self.remedy(error)) {
            Some(remedy) => format!("{error}; {remedy}"),
            None => error.to_string(),
        }
    }

    pub fn remedy(&self, error: &Error) -> Option<String> {
        let remedy = match error.problem() {
            Problem::Damaged {
                goal: Some(goal), ..
            } => return Some(format!("run {}", self.build_command(goal))),
            Problem::Ambiguous { choice, .. } => match choice {
                Choice::Columns(Some(columns)) => {
                    let both = [columns.start(), columns.end()].into_iter();
                    let ends = both.dedup().join("-");
                    return Some(format!("the line has other columns; use --columns {ends}"));
                }
                Choice::Columns(None) => "say where the position is with --columns",
                Choice::Header => "say which with --header or --no-header, or put # before a note",
                Choice::GoalColumn => {
                    "choose the column with --goal-column, or one goal for all with --goal"
                }
                Choice::MovesColumn => {
                    "give --moves-column a name, a number, or a range such as 2-99"
                }
                Choice::Metric => "say which you want with --metric",
                Choice::Notation => "a file has one convention, so say which with --notation",
                _ => return None,
            },
            Problem::NewerFormat { .. } => "upgrade slidebase, or use another --db-dir",
            Problem::DoesNotFit { .. } => {
                "this needs the complete table, though a plain `distance` or `solve` does not"
            }
            Problem::SearchOutOfMemory { .. } => {
                "raise --memory, use --algorithm idastar, or settle for `solve --quick`"
            }
            Problem::AllocationFailed { .. } => "set --memory lower",
            Problem::OnRank {
                kind: ErrorKind::TooLarge,
                ..
            } => "use more ranks",
            Problem::OnRank {
                kind: ErrorKind::Io,
                ..
            } => {
                "--db-dir must be a folder that all ranks share, with room for the table and any checkpoint"
            }
            Problem::Io { action, source, .. } => match source.kind() {
                StorageFull | QuotaExceeded => {
                    "free some space, or choose another folder with --db-dir"
                }
                FileTooLarge => {
                    "raise the limit on file sizes (`ulimit -f`), or choose another folder with --db-dir"
                }
                OutOfMemory => "raise the limit on memory (`ulimit -v`)",
                _ if *action == "read" => return None,
                _ => "choose another folder with --db-dir",
            },
            _ => return None,
        };
        Some(remedy.into())
    }
}

/// A flag and its value, for the platform's shell.
pub(crate) fn option(flag: &str, value: &str) -> String {
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    format!("{flag}{joint}{}", shell_word(value))
}

fn shell_word(text: &str) -> String {
    let plain = if cfg!(windows) { "-_./:\\" } else { "-_./" };
    let word = escaped(text);
    let is_plain = |c: char| c.is_alphanumeric() || plain.contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word
    } else if cfg!(windows) {
        // A backslash before the closing quote would escape it.
        let last = if word.ends_with('\\') { "\\" } else { "" };
        format!("\"{}{last}\"", word.replace('"', "\"\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
