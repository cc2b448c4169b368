//! Results and failures, each in its position's place.

use std::sync::atomic::Ordering::Relaxed;

use super::output::{Object, Output};
use super::question::Question;
use super::session::Session;
use crate::error::{Error, ErrorKind, Result, excerpt};

pub(super) struct Printer<'a> {
    pub session: &'a Session,
    pub out: Output,
    pub json: bool,
    pub marks_errors: bool,
}

impl Printer<'_> {
    pub fn mark_error(&mut self, position: &str, error: &Error) -> Result<()> {
        if self.json {
            let object = Object::default()
                .with("position", excerpt(position, 200))
                .with("status", "error");
            self.out
                .line(object.with("cost", ()).with("reason", error.to_string()))?;
        } else if self.marks_errors {
            self.out.line("error")?;
        }
        self.session.complain(error);
        Ok(())
    }

    /// One position's failure ends the command only if the others would meet it too.
    pub fn conclude(&mut self, question: &Question<'_>, result: Result<()>) -> Result<()> {
        match result {
            Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::TooLarge) => {
                self.mark_error(&question.position_text(), &error)
            }
            Ok(()) if !question.solver().is_lookup() => self.out.flush(),
            result => result,
        }
    }

    pub fn abandon(&self, error: &Error) {
        self.session.complain(error);
        self.session.store.monitor.cancelled.store(true, Relaxed);
    }
}
