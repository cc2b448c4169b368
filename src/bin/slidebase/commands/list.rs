//! `slidebase list`

use slidebase::wording::{counted, grouped, shown, size};
use slidebase::{Checkpoint, Database};

use super::selection::{Content, INCOMPLETE, Item, Selection, contents, open, role_name, title};
use crate::failure::Result;
use crate::output::{Object, Output};
use crate::session::Session;

/// List the databases that have been built, and the checkpoints of unfinished builds
#[derive(clap::Args)]
#[command(after_help = "Example:
  slidebase list")]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
}

pub(crate) fn run(Args { selection }: &Args, session: &Session) -> Result<()> {
    let (mut out, mut sizes) = (Output::stdout(), Vec::new());
    for item in selection.items(session)? {
        match open(&item.file) {
            Ok(None) => {}
            Ok(Some(Content::Checkpoint(checkpoint))) => match selection.json {
                true => out.line(checkpoint_object(&item, &checkpoint))?,
                false => out.line(checkpoint_words(&item, &checkpoint))?,
            },
            Ok(Some(Content::Database(database))) => {
                sizes.push(database.as_bytes().len() as f64);
                let lack = item.lack(&database, session);
                match (
                    selection.json,
                    lack.unwrap_or_else(|it| Some(item.explain(&it, session))),
                ) {
                    (true, None) => out.line(object(&item, &database, "ok"))?,
                    (true, lack) => {
                        out.line(object(&item, &database, INCOMPLETE).with("reason", lack))?
                    }
                    (_, None) => out.line(words(&database))?,
                    (_, Some(lack)) => {
                        out.line(format_args!("{}; {INCOMPLETE}: {lack}", words(&database)))?
                    }
                }
            }
            Err(error) if selection.json => out.line(item.failure(&error, session))?,
            Err(error) => out.line(item.explain(&error, session))?,
        }
    }
    out.flush()?;
    if sizes.len() > 1 {
        let (databases, total) = (counted(sizes.len(), "database"), size(sizes.iter().sum()));
        session.note(format_args!("{databases}, {total} in all"));
    }
    Ok(())
}

fn words(database: &Database) -> String {
    let (title, path) = (title(&database.full_description()), shown(database.path()));
    format!("{title}{}: {path}", contents(database))
}

fn object(item: &Item, database: &Database, status: &str) -> Object {
    let description = database.description();
    item.object(status)
        .with("goal", description.goal)
        .with("metric", description.metric.name())
        .with("kind", role_name(description.role))
        .with("pieces", description.pieces)
        .with("compact", description.is_compact)
        .with("positions", database.entries())
        .with("disk", database.as_bytes().len())
}

fn checkpoint_words(item: &Item, checkpoint: &Checkpoint) -> String {
    let (title, path) = (title(checkpoint.description()), shown(item.file.path()));
    let done = grouped(checkpoint.done() as f64);
    let disk = size(checkpoint.disk() as f64);
    let depth = checkpoint.depth();
    format!(
        "{title}, unfinished: checkpoint at depth {depth}, {done} positions so far, {disk}: {path}"
    )
}

fn checkpoint_object(item: &Item, checkpoint: &Checkpoint) -> Object {
    let description = checkpoint.description().clone();
    item.object("unfinished")
        .with("goal", description.goal)
        .with("metric", description.metric.name())
        .with("kind", "checkpoint")
        .with("pieces", description.pieces)
        .with("compact", description.is_compact)
        .with("depth", checkpoint.depth())
        .with("positions", checkpoint.done())
        .with("disk", checkpoint.disk())
}
