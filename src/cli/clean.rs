//! `slidebase clean`

use super::output::Output;
use super::session::Session;
use super::shelf::Selection;
use crate::error::{Result, shown};

/// Remove databases, and what killed builds left behind; other files are never touched
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase clean 4x4
  slidebase clean")]
pub(super) struct Args {
    #[command(flatten)]
    selection: Selection,
}

pub(super) fn run(Args { selection }: &Args, session: &Session) -> Result<()> {
    let (items, mut out) = (selection.items(session)?, Output::stdout());
    let Some(folder) = session.store.folder() else {
        return Ok(());
    };
    folder.clear_leftovers();
    for item in items {
        let path = shown(&item.path);
        match folder.remove(&item.stored) {
            Ok(true) if selection.json => out.line(item.object("removed"))?,
            Ok(true) => out.line(format_args!("removed {path}"))?,
            Ok(false) => session.note(format_args!("kept {path}, which is being built")),
            Err(error) => session.complain(&error),
        }
    }
    out.flush()
}
