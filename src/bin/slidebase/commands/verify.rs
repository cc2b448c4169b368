//! `slidebase verify`

use slidebase::wording::shown;

use super::selection::{Content, INCOMPLETE, Selection, open, status_of};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::session::Session;

/// Check every byte of the databases and checkpoints against their checksums
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase verify
  slidebase verify minus-cube --deep")]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Also prove each distance from those of its neighbours
    #[arg(long)]
    deep: bool,
}

pub(crate) fn run(Args { selection, deep }: &Args, session: &Session) -> Result<()> {
    let mut out = Output::stdout();
    for item in selection.items(session)? {
        let Some(opened) = open(&item.file).transpose() else {
            continue;
        };
        let context = &session.context;
        let checked = opened.and_then(|content| match content {
            Content::Database(database) => {
                if *deep {
                    database.prove(context)
                } else {
                    database.verify(context)
                }?;
                item.lack(&database, session)
            }
            Content::Checkpoint(checkpoint) => checkpoint.verify(context).map(|()| None),
        });
        let path = shown(item.file.path());
        match &checked {
            Ok(None) if selection.json => out.line(item.object("ok"))?,
            Ok(None) => out.line(format_args!("ok: {path}"))?,
            Ok(lack) if selection.json => {
                out.line(item.object(INCOMPLETE).with("reason", lack.clone()))?
            }
            Ok(_) => out.line(format_args!("{INCOMPLETE}: {path}"))?,
            Err(error) if selection.json => out.line(item.failure(error, session))?,
            Err(error) => out.line(format_args!("{}: {path}", status_of(error)))?,
        }
        out.flush()?;
        match checked {
            Ok(None) => {}
            Ok(Some(lack)) => session.complain(Failure::Io(format!("{path}: {lack}"))),
            Err(error) => {
                let remedy = item.remedy(&error, session);
                session.complain(Failure::Library(error, remedy));
            }
        }
    }
    Ok(())
}
