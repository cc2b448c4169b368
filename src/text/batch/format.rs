//! What the caller knows of a file of positions.

use std::ops::RangeInclusive;

use crate::error::{Result, reject};

/// Which columns of a table, or keys of JSON, hold what. The default suits a file with nothing but
/// positions, and the names `position`, `goal` and `moves`.
///
/// ```
/// use slidebase::reading::{BatchFormat, Columns};
/// use slidebase::{Puzzle, QueryReader};
///
/// let (puzzle, mut format) = (Puzzle::built_in("2x2")?, BatchFormat::default());
/// format.columns = Some(Columns::Named("board".into()));
/// let table = &b"note,Board\n\"easy, solved\",1 2 3 0"[..];
/// let mut reader = QueryReader::with_format(&puzzle, table, "table.csv", format)?;
/// assert_eq!(reader.next_line()?.unwrap().query?.start(), &puzzle.home());
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BatchFormat {
    /// Those of the position.
    pub columns: Option<Columns>,
    /// Those of its goal.
    pub goal_columns: Option<Columns>,
    /// Those of its moves.
    pub moves_columns: Option<Columns>,
    /// Whether the first row is column names. If this is unknown, a row that may be is refused.
    pub header: Option<bool>,
    /// Whether each position comes with moves.
    pub moves: bool,
    /// Whether the user has named a goal, so that no title or unasked column is taken to give one.
    pub has_goal: bool,
    /// Whether the user has named a metric, so that JSON may have been written for another.
    pub has_metric: bool,
    /// Whether a board with no start above it is a goal.
    pub(super) is_goal: bool,
}

/// One or more columns of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Columns {
    /// Counting from 1.
    Numbered(RangeInclusive<usize>),
    /// In any letter case. The header is the row that holds the name.
    Named(String),
}

impl BatchFormat {
    fn chosen(&self) -> impl Iterator<Item = &Columns> {
        let all = [&self.columns, &self.goal_columns, &self.moves_columns];
        all.into_iter().flatten()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.chosen().filter_map(|columns| match columns {
            Columns::Named(name) => Some(name.as_str()),
            Columns::Numbered(_) => None,
        })
    }

    /// Fails unless its columns could exist.
    pub(super) fn is_table(&self) -> Result<bool> {
        let is_void =
            |it: &Columns| matches!(it, Columns::Numbered(it) if it.is_empty() || it.contains(&0));
        if self.chosen().any(is_void) {
            reject!("columns count from 1, and a range has the smaller end first");
        }
        Ok(self.moves || self.chosen().next().is_some())
    }
}
