//! `slidebase list`

use super::output::{Object, Output};
use super::session::Session;
use super::shelf::{Item, Selection};
use crate::error::{Result, counted, shown};
use crate::store::{Database, Role};
use crate::units::{grouped, size};

/// List the databases that have been built
#[derive(clap::Args)]
#[command(after_help = "Example:
  slidebase list")]
pub(super) struct Args {
    #[command(flatten)]
    selection: Selection,
}

pub(super) fn run(Args { selection }: &Args, session: &Session) -> Result<()> {
    let (mut out, mut sizes) = (Output::stdout(), Vec::new());
    for item in selection.items(session)? {
        match item.open(session) {
            Ok(None) => {}
            Ok(Some(database)) => {
                sizes.push(database.size() as f64);
                match selection.json {
                    true => out.line(object(&item, &database))?,
                    false => out.line(words(&database))?,
                }
            }
            Err(error) if selection.json => out.line(item.failure(&error))?,
            Err(error) => out.line(error)?,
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
    let header = database.header();
    let title = header
        .role
        .title(&header.puzzle, &header.goal, &header.pieces);
    let compact = if header.encoding.is_compact() {
        ", compact"
    } else {
        ""
    };
    let positions = match header.role {
        Role::PatternSet => String::new(),
        _ => format!("{compact}, {} positions", grouped(header.entries as f64)),
    };
    let (size, path) = (size(database.size() as f64), shown(database.path()));
    format!("{title}{positions}, {size}: {path}")
}

fn object(item: &Item, database: &Database) -> Object {
    let header = database.header();
    item.object("ok")
        .with("goal", header.goal.as_str())
        .with("kind", header.role.name())
        .with("pieces", header.pieces.as_str())
        .with("compact", header.encoding.is_compact())
        .with("positions", header.entries)
        .with("disk", database.size())
}
