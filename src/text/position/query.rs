//! One question: `START`, or `START -> GOAL`.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::reader::PositionReader;
use super::tidy::TidyReader;
use super::written::only_position;
use crate::error::{Result, reject};
use crate::puzzle::{Goal, Piece, Position, Puzzle};
use crate::text::encoding::check_encoding;
use crate::text::plain::{MAX_LINE_BYTES, check_length, content_lines, plain};

/// Past this many, goals with `?` are not remembered, so that memory stays constant.
const MAX_REMEMBERED: usize = 256;

/// A start, perhaps with a goal of its own: one question for a [`Batch`](crate::Batch).
#[derive(Clone, Debug)]
pub struct Query {
    start: Position,
    pub(crate) goal: QueryGoal,
}

impl Query {
    /// From `start` to whichever goal applies.
    pub fn new(start: Position) -> Self {
        let goal = QueryGoal::Default;
        Self { start, goal }
    }

    /// From `start` to the one position `end`. Far quicker to make than a [`Goal`].
    pub fn between(start: Position, end: Position) -> Self {
        let goal = QueryGoal::Exact(end);
        Self { start, goal }
    }

    /// From `start` to `goal`.
    pub fn towards(start: Position, goal: Goal) -> Self {
        let goal = QueryGoal::Other(goal);
        Self { start, goal }
    }

    /// Whether it brings a goal of its own.
    pub fn has_goal(&self) -> bool {
        !matches!(self.goal, QueryGoal::Default)
    }

    /// Where it starts.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Its own goal, else `default`. Fails unless the start has that goal's pieces.
    pub fn goal_or(&self, default: &Goal) -> Result<Goal> {
        let own = self.own_goal(default.puzzle());
        let goal = own.unwrap_or_else(|| Ok(default.clone()))?;
        goal.check(&self.start).map(|()| goal)
    }

    pub(crate) fn with_goal(self, goal: QueryGoal) -> Self {
        Self { goal, ..self }
    }

    pub(crate) fn own_goal(&self, puzzle: &Puzzle) -> Option<Result<Goal>> {
        match &self.goal {
            QueryGoal::Default => None,
            QueryGoal::Exact(position) => Some(puzzle.goal_of(position)),
            QueryGoal::Other(goal) => Some(Ok(goal.clone())),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum QueryGoal {
    /// None was written.
    Default,
    /// A position without `?`.
    Exact(Position),
    /// A name, or a position with `?`.
    Other(Goal),
}

pub(crate) struct QueryParser {
    pub puzzle: Puzzle,
    /// Made only where many are read, and they need no check of their blocks.
    tidy: Option<TidyReader>,
    /// By text. Failures too, since a sum can take long to refuse.
    goals: FxHashMap<Box<[u8]>, Result<Goal>>,
}

impl QueryParser {
    pub fn for_one(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            tidy: None,
            goals: FxHashMap::default(),
        }
    }

    pub fn new(puzzle: &Puzzle) -> Self {
        let mut parser = Self::for_one(puzzle);
        parser.tidy = (!puzzle.has_blocks()).then(|| TidyReader::new(puzzle));
        parser
    }

    pub fn parse(&mut self, text: &[u8]) -> Result<Query> {
        self.parse_tidy(text)
            .map_or_else(|| self.parse_tolerantly(text), Ok)
    }

    /// The query that [`Self::parse`] would give, or nothing if the text is unusual.
    #[inline(always)]
    pub fn parse_tidy(&self, text: &[u8]) -> Option<Query> {
        let tidy = self
            .tidy
            .as_ref()
            .filter(|_| text.len() <= MAX_LINE_BYTES)?;
        let Some(tip) = memchr::memchr(b'>', text) else {
            return tidy.read(text).map(Query::new);
        };
        let start = tidy.read(text[..tip].strip_suffix(b"-")?)?;
        let goal = self.known_goal(text[tip + 1..].trim_ascii())?;
        Some(Query { start, goal })
    }

    #[inline(always)]
    fn known_goal(&self, text: &[u8]) -> Option<QueryGoal> {
        match self.tidy.as_ref()?.read(text) {
            Some(position) => Some(QueryGoal::Exact(position)),
            None => self.goals.get(text)?.clone().ok().map(QueryGoal::Other),
        }
    }

    #[cold]
    fn parse_tolerantly(&mut self, text: &[u8]) -> Result<Query> {
        check_length("line", text.len())?;
        let text = String::from_utf8_lossy(text);
        let text = content_lines(&plain(&text)).map(|it| it.text).join("\n");
        check_encoding(&text)?;
        let mut sides = text.split("->").map(str::trim);
        let (start, goal) = match (sides.next(), sides.next(), sides.next()) {
            (Some(start), goal, None) if goal != Some("") => (start, goal),
            _ => reject!("expected START or START -> GOAL, with one goal after one arrow"),
        };
        let start = match self.named_goal(start) {
            Some(goal) => only_position(&goal?)?,
            None => self.puzzle.read_cells(start, PositionReader::exact)?,
        };
        let goal = match goal {
            Some(goal) => self.goal(goal).map_err(|error| error.at("after ->"))?,
            None => QueryGoal::Default,
        };
        Ok(Query { start, goal })
    }

    /// Reads a name, or a position in which `?` may stand.
    pub fn goal(&mut self, text: &str) -> Result<QueryGoal> {
        if let Some(goal) = self.known_goal(text.as_bytes()) {
            return Ok(goal);
        }
        let text = &*plain(text);
        if let Some(goal) = self.named_goal(text) {
            return goal.map(QueryGoal::Other);
        }
        let template = self.puzzle.read_cells(text, PositionReader::template)?;
        if template.cells_of(Piece::ANY).is_empty() {
            return Ok(QueryGoal::Exact(template));
        }
        let goal = self.puzzle.goal_of(&template);
        if self.goals.len() < MAX_REMEMBERED {
            self.goals.insert(text.as_bytes().into(), goal.clone());
        }
        goal.map(QueryGoal::Other)
    }

    fn named_goal(&mut self, text: &str) -> Option<Result<Goal>> {
        let (name, _) = self.puzzle.goal_rule(text)?;
        let remembered = self.goals.entry(name.as_bytes().into());
        Some(remembered.or_insert_with(|| self.puzzle.goal(name)).clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn goals_are_sorted_into_their_kinds() {
        let cube = Puzzle::built_in("minus-cube").unwrap();

        for (text, answer) in [
            ("home # -> mirror", "default"),
            ("6723501 4 -> 1", "expected 8 cells"),
            ("67235014->07435612", "exact _ 7/4 3/5 6/1 2"),
            ("67235014 → Mirror", "other mirror"),
            ("67235014 -> mirror", "other mirror"),
            ("home -> 1???????", "other 1 ?/? ?/? ?/? ?"),
            ("home -> miror", "after ->: unknown goal"),
            ("home ->", "expected START or"),
            ("home -> home -> home", "expected START or"),
        ] {
            let found = match cube.query(text).map(|query| query.goal) {
                Ok(QueryGoal::Default) => "default".into(),
                Ok(QueryGoal::Exact(goal)) => format!("exact {}", cube.format_position(&goal)),
                Ok(QueryGoal::Other(goal)) => format!("other {}", goal.name()),
                Err(error) => error.to_string(),
            };
            assert!(found.starts_with(answer), "{text}: {found}");
        }
    }
}
