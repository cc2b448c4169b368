//! `slidebase verify`

use std::sync::Arc;

use super::output::Output;
use super::session::Session;
use super::shelf::{Selection, status_of};
use crate::error::{ErrorKind, Result, shown};

/// Check every byte of the databases against their checksums
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase verify
  slidebase verify minus-cube --deep")]
pub(super) struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Also prove each distance from those of its neighbours
    #[arg(long)]
    deep: bool,
}

pub(super) fn run(Args { selection, deep }: &Args, session: &Session) -> Result<()> {
    let mut out = Output::stdout();
    for item in selection.items(session)? {
        let Some(opened) = item.open(session).transpose() else {
            continue;
        };
        let checked = opened.and_then(|database| session.store.verify(&Arc::new(database), *deep));
        let path = shown(&item.path);
        match &checked {
            Ok(()) if selection.json => out.line(item.object("ok"))?,
            Ok(()) => out.line(format_args!("ok: {path}"))?,
            Err(error) if error.kind() == ErrorKind::Interrupted => return checked,
            Err(error) if selection.json => out.line(item.failure(error))?,
            Err(error) => out.line(format_args!("{}: {path}", status_of(error)))?,
        }
        out.flush()?;
        checked.unwrap_or_else(|error| session.complain(&error));
    }
    Ok(())
}
