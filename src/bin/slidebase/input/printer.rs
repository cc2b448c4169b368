//! Results and failures, each in its position's place.

use std::time::{Duration, Instant};

use slidebase::wording::excerpt;
use slidebase::{Distance, Error, ErrorKind, Goal, Problem, Query};

use crate::failure::{Failure, Result};
use crate::output::{Object, Output, why_unsolvable};
use crate::session::{Exit, Session};

pub(crate) struct Printer<'a> {
    pub session: &'a Session,
    /// For the positions that have none of their own.
    pub goal: &'a Goal,
    pub out: Output,
    pub json: bool,
    /// Whether a failure needs a line, to keep the later answers in their places.
    pub marks_errors: bool,
    /// Whether an answer takes several lines, so that in a batch an empty one must end it.
    pub has_paragraphs: bool,
    /// How many positions have failed.
    pub errors: u64,
    /// Explaining one unsolvable position is enough for a batch.
    has_explained: bool,
    last_flush: Instant,
}

impl<'a> Printer<'a> {
    pub fn new(session: &'a Session, goal: &'a Goal, json: bool) -> Self {
        Self {
            session,
            goal,
            out: Output::stdout(),
            json,
            marks_errors: false,
            has_paragraphs: false,
            errors: 0,
            has_explained: false,
            last_flush: Instant::now(),
        }
    }

    /// Sets the exit code and explains, as `distance` calls for.
    #[inline]
    pub fn remark(&mut self, query: &Query, distance: Distance) -> Result<()> {
        match distance {
            Distance::Infinite if !std::mem::replace(&mut self.has_explained, true) => {
                let position = self.goal.puzzle().format_position(query.start());
                let reason = why_unsolvable(&query.goal_or(self.goal)?, query.start());
                self.session
                    .note(format_args!("{position} is unsolvable: {reason}"));
            }
            Distance::AtLeast(_) => {
                self.session.flag(Exit::GaveUp);
                self.session.console.suggest_quick();
            }
            _ => {}
        }
        Ok(())
    }

    /// One position's failure ends the command only if the others would meet it too.
    pub fn fail(&mut self, (query, place): (&Query, String), failure: Failure) -> Result<()> {
        let text = self.goal.puzzle().format_position(query.start());
        match failure {
            Failure::Library(error, remedy) if error.kind() == ErrorKind::Input => {
                self.mark_error(&text, error.at(place), remedy)
            }
            Failure::Library(error, remedy) if ran_out_of_memory(&error) => {
                self.mark_error(&text, error, remedy)
            }
            failure => Err(failure),
        }
    }

    pub fn mark_error(
        &mut self,
        position: &str,
        error: Error,
        remedy: Option<String>,
    ) -> Result<()> {
        self.errors += 1;
        if self.json {
            let reason = self.session.advisor.explain(&error, remedy.as_deref());
            self.out
                .line(Object::of_error(&excerpt(position, 200), reason))?;
        } else if self.marks_errors {
            self.out.line("error")?;
            self.end_paragraph()?;
        }
        self.session.complain(Failure::Library(error, remedy));
        Ok(())
    }

    pub fn end_paragraph(&mut self) -> Result<()> {
        match self.has_paragraphs && self.marks_errors {
            true => self.out.line(""),
            false => Ok(()),
        }
    }

    /// As [`Self::carry_on`], and sends what there is if answers are coming slowly.
    pub fn keep_up(&mut self) -> Result<()> {
        if self.last_flush.elapsed() > Duration::from_millis(50) {
            self.last_flush = Instant::now();
            self.out.flush()?;
        }
        self.carry_on()
    }

    /// Fails if there is no point in going on to the next position.
    pub fn carry_on(&self) -> Result<()> {
        self.session.context.check()?;
        self.out.check_reader()
    }
}

fn ran_out_of_memory(error: &Error) -> bool {
    matches!(
        error.problem(),
        Problem::SearchOutOfMemory { .. } | Problem::AllocationFailed { .. }
    )
}
