//! Choosing database files by puzzle, for `list`, `verify` and `clean`.

use std::path::PathBuf;

use super::output::Object;
use super::session::Session;
use crate::error::{Error, ErrorKind, Result, shown};
use crate::puzzle::Puzzle;
use crate::store::{Database, Stored};

#[derive(clap::Args)]
pub(super) struct Selection {
    /// Only the databases of these puzzles [default: all]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

/// A file in the database folder, not yet opened.
pub(super) struct Item {
    pub stored: Stored,
    pub path: PathBuf,
}

impl Selection {
    pub fn items(&self, session: &Session) -> Result<Vec<Item>> {
        let Some(folder) = session.store.folder() else {
            return Ok(Vec::new());
        };
        let mut all = folder.list()?;
        // A label that `list` shows selects too, since its puzzle file may be gone.
        let label = |name: &String| match all.iter().any(|stored| stored.label() == name) {
            true => Ok(name.clone()),
            false => Puzzle::open(name).map(|puzzle| puzzle.definition().label.clone()),
        };
        let labels = self.puzzles.iter().map(label).collect::<Result<Vec<_>>>()?;
        all.retain(|stored| {
            labels.is_empty() || labels.iter().any(|label| label == stored.label())
        });
        if all.is_empty() {
            let such = if labels.is_empty() { "" } else { "such " };
            session.note(format_args!(
                "there are no {such}databases in {}",
                shown(folder.path())
            ));
        }
        let item = |stored| Item {
            path: folder.path_of(&stored),
            stored,
        };
        Ok(all.into_iter().map(item).collect())
    }
}

impl Item {
    /// Checks the header alone. `None` if the file has gone since it was listed.
    pub fn open(&self, session: &Session) -> Result<Option<Database>> {
        let label = self.stored.label();
        let ending = if Puzzle::built_in(label).is_ok() {
            ""
        } else {
            ".toml"
        };
        session
            .store
            .inspect(&self.stored, &format!("{label}{ending}"))
    }

    /// The JSON fields that every report on a file starts with.
    pub fn object(&self, status: &str) -> Object {
        Object::default()
            .with("puzzle", self.stored.label())
            .with("path", self.path.to_string_lossy())
            .with("status", status)
    }

    pub fn failure(&self, error: &Error) -> Object {
        self.object(status_of(error))
            .with("reason", error.to_string())
    }
}

/// In a word, why a file cannot be used.
pub(super) fn status_of(error: &Error) -> &'static str {
    match error.kind() {
        ErrorKind::Damaged => "damaged",
        ErrorKind::NewerFormat => "newer-format",
        _ => "error",
    }
}
