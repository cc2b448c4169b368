//! `slidebase clean`

use slidebase::wording::shown;

use super::selection::Selection;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::session::Session;

/// Remove databases, checkpoints and what killed builds left behind; other files are never touched
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase clean 4x4
  slidebase clean")]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
}

pub(crate) fn run(Args { selection }: &Args, session: &Session) -> Result<()> {
    let (items, mut out) = (selection.items(session)?, Output::stdout());
    for path in session.store.clear_leftovers() {
        let path = shown(&path);
        session.note(format_args!("kept {path}, since its build may be running on another machine; if it is not, delete the file"));
    }
    for item in items {
        let path = shown(item.file.path());
        match item.file.remove() {
            Ok(true) if selection.json => out.line(item.object("removed"))?,
            Ok(true) => out.line(format_args!("removed {path}"))?,
            Ok(false) => session.note(format_args!("kept {path}, which is being built or may be")),
            Err(error) => session.complain(Failure::Io(error.to_string())),
        }
    }
    out.flush()
}
