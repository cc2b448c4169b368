//! Choosing database files by puzzle, for `list`, `verify` and `clean`.

use itertools::Itertools;
use slidebase::files::{Description, Role, StoredFile};
use slidebase::wording::{counted, escaped, grouped, shown, size};
use slidebase::{Checkpoint, Database, Error, ErrorKind, Metric, Problem, Puzzle};

use crate::failure::Result;
use crate::output::Object;
use crate::session::Session;

/// The status of a list of patterns of which some are missing.
pub(crate) const INCOMPLETE: &str = "incomplete";

#[derive(clap::Args)]
pub(crate) struct Selection {
    /// Only the databases of these puzzles [default: all]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

/// A file in the database folder, and the puzzle argument that builds it, if that is known.
pub(crate) struct Item {
    pub file: StoredFile,
    puzzle: Option<String>,
    /// What it calls its puzzle.
    title: String,
    /// Its metric, if that is known and is not the step.
    metric: Option<Metric>,
}

pub(crate) enum Content {
    Database(Database),
    Checkpoint(Box<Checkpoint>),
}

impl Selection {
    pub fn items(&self, session: &Session) -> Result<Vec<Item>> {
        let item = |file: StoredFile| {
            let described = match open(&file) {
                Ok(Some(Content::Database(database))) => Some(database.full_description()),
                Ok(Some(Content::Checkpoint(it))) => Some(it.description().clone()),
                _ => None,
            };
            let metric = described
                .as_ref()
                .map(|it| it.metric)
                .filter(|&it| it != Metric::Step);
            let title = described.map_or(file.label().into(), |it| it.puzzle);
            let puzzle = Some(title.clone()).filter(|it| Puzzle::built_in(it).is_ok());
            Item {
                file,
                puzzle,
                title,
                metric,
            }
        };
        let files = [session.store.files()?, session.store.checkpoints()?];
        let mut left = Vec::from_iter(files.into_iter().flatten().map(item));
        let labels = Vec::from_iter(left.iter().map(|item| item.file.label().to_owned()));
        let mut items = Vec::from_iter(left.extract_if(.., |_| self.puzzles.is_empty()));
        for name in &self.puzzles {
            let puzzle = match session.open_puzzle(name) {
                // A label that `list` shows selects too, since its puzzle file may be gone.
                Err(_) if labels.contains(name) => {
                    items.extend(left.extract_if(.., |item| item.file.label() == name));
                    continue;
                }
                puzzle => puzzle?,
            };
            // A size's label says it all, but two puzzle files may have one name.
            let is_size =
                Puzzle::built_in(name).is_ok() && puzzle.label().starts_with(char::is_numeric);
            let is_namesake = |item: &Item| item.file.label() == puzzle.label();
            let has_own_content = |item: &Item| match open(&item.file) {
                Ok(None) => false,
                Ok(Some(Content::Database(database))) => database.belongs_to(&puzzle),
                Ok(Some(Content::Checkpoint(checkpoint))) => checkpoint.belongs_to(&puzzle),
                Err(error) => error.kind() == ErrorKind::Damaged,
            };
            let is_own = |item: &mut Item| is_namesake(item) && (is_size || has_own_content(item));
            for item in left.extract_if(.., is_own) {
                let puzzle = Some(name.clone());
                items.push(Item { puzzle, ..item });
            }
            let others = left.iter().filter(|item| is_namesake(item)).count();
            if others > 0 {
                let (others, label) = (counted(others, "database"), puzzle.label());
                session.note(format_args!("left out {others} called {label}, of another puzzle or an earlier form of this one"));
            }
        }
        if items.is_empty()
            && let Some(folder) = session.store.path()
        {
            let such = if self.puzzles.is_empty() { "" } else { "such " };
            let folder = shown(folder);
            session.note(format_args!("there are no {such}databases in {folder}"));
        }
        items.sort_by(|a, b| a.file.path().cmp(b.file.path()));
        Ok(items)
    }
}

impl Item {
    /// Why a list of patterns cannot be used, with the remedy, if some of them are missing.
    pub fn lack(&self, database: &Database, session: &Session) -> Result<Option<String>, Error> {
        let description = database.full_description();
        if description.role != Role::PatternSet {
            return Ok(None);
        }
        let argument = self.puzzle.as_deref();
        let given = argument.and_then(|name| Some((Puzzle::open(name).ok()?, name)));
        let built_in = || Some((database.built_in_puzzle()?, &*description.puzzle));
        let Some((puzzle, name)) = given
            .filter(|it| database.belongs_to(&it.0))
            .or_else(built_in)
        else {
            let label = self.file.label();
            session.note(format_args!(
                "name the puzzle file of {label} to learn whether all its patterns are there"
            ));
            return Ok(None);
        };
        let missing = database.missing_patterns(&session.store, &puzzle)?;
        let pieces = missing.iter().map(|it| escaped(&it.pieces));
        let pieces = pieces.take(3).join(" and ");
        let command = session.advisor.building(
            name,
            Some(&description.goal),
            Some(description.metric).filter(|&it| it != puzzle.metric() || it != Metric::Step),
        );
        let count = counted(missing.len(), "pattern");
        Ok((!missing.is_empty()).then(|| {
            format!("it lacks {count}, such as {pieces}, so searches do not use it; run {command}")
        }))
    }

    /// The JSON fields that every report on a file starts with.
    pub fn object(&self, status: &str) -> Object {
        Object::default()
            .with("puzzle", &self.title)
            .with("path", self.file.path().to_string_lossy())
            .with("status", status)
    }

    /// What to do about an error that this file gave, if not the usual.
    pub fn remedy(&self, error: &Error, session: &Session) -> Option<String> {
        let build = |puzzle| session.advisor.building(puzzle, None, self.metric);
        Some(match (error.problem(), &self.puzzle) {
            (Problem::Damaged { .. }, _) if self.file.is_checkpoint() => {
                "its build will start afresh".into()
            }
            (Problem::Damaged { .. }, Some(puzzle)) => format!("run {}", build(puzzle)),
            (Problem::Damaged { .. }, None) => {
                "run `slidebase build` on its puzzle file, or delete it".into()
            }
            (Problem::DoesNotFit { .. }, _) => "leave out --deep".into(),
            _ => return None,
        })
    }

    pub fn explain(&self, error: &Error, session: &Session) -> String {
        let remedy = self.remedy(error, session);
        session.advisor.explain(error, remedy.as_deref())
    }

    pub fn failure(&self, error: &Error, session: &Session) -> Object {
        self.object(status_of(error))
            .with("reason", self.explain(error, session))
    }
}

/// In a word, why a file cannot be used.
pub(crate) fn status_of(error: &Error) -> &'static str {
    match error.kind() {
        ErrorKind::Damaged => "damaged",
        ErrorKind::NewerFormat => "newer-format",
        _ => "error",
    }
}

/// A file's `kind` in JSON.
pub(crate) fn role_name(role: Role) -> &'static str {
    match role {
        Role::Pattern => "pattern",
        Role::EveryGoal => "every-goal",
        Role::PatternSet => "pattern-list",
        _ => "complete",
    }
}

pub(crate) fn title(description: &Description) -> String {
    match description.is_compact {
        true => format!("{description}, compact"),
        false => description.to_string(),
    }
}

/// `, 20,160 positions, 28.7 kB`.
pub(crate) fn contents(database: &Database) -> String {
    let disk = size(database.as_bytes().len() as f64);
    match database.description().role {
        Role::PatternSet => format!(", {disk}"),
        _ => format!(", {} positions, {disk}", grouped(database.entries() as f64)),
    }
}

/// `None` if it is no longer there.
pub(crate) fn open(file: &StoredFile) -> Result<Option<Content>, Error> {
    Ok(match file.is_checkpoint() {
        true => (file.open_checkpoint()?).map(|it| Content::Checkpoint(it.into())),
        false => file.open()?.map(Content::Database),
    })
}
