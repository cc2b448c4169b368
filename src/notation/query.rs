//! One question: `START`, or `START -> GOAL`.

use rustc_hash::FxHashMap;

use super::position::{PositionReader, only_position};
use super::quick::QuickReader;
use super::stencil::Pair;
use super::text::{check_length, content_lines, decode};
use crate::error::{Result, reject};
use crate::puzzle::{Goal, Piece, Position, Puzzle};

/// Past this many, goals with `?` are not remembered, so that memory stays constant.
const MAX_REMEMBERED: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub start: Position,
    pub goal: QueryGoal,
}

impl Query {
    /// None if the goal is a name or has `?`.
    #[inline]
    pub fn as_pair(&self) -> Option<Pair> {
        match self.goal {
            QueryGoal::Default => Some((self.start, None)),
            QueryGoal::Exact(goal) => Some((self.start, Some(goal))),
            QueryGoal::Other(_) => None,
        }
    }

    /// Its own goal, else `default`, provided that the start has that goal's pieces.
    pub fn checked_goal(&self, default: &Goal) -> Result<Goal> {
        let goal = match &self.goal {
            QueryGoal::Default => default.clone(),
            QueryGoal::Exact(position) => default.puzzle().goal_of(*position)?,
            QueryGoal::Other(goal) => goal.clone(),
        };
        goal.check(&self.start).map(|()| goal)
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
    puzzle: Puzzle,
    quick: QuickReader,
    /// By text. Failures too, since a sum can take long to refuse.
    goals: FxHashMap<Box<[u8]>, Result<Goal>>,
}

impl QueryParser {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            quick: QuickReader::new(puzzle),
            goals: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn parse(&mut self, text: &[u8]) -> Result<Query> {
        check_length("line", text.len())?;
        match self.parse_tidy(text) {
            Some(query) => Ok(query),
            None => self.parse_tolerantly(text),
        }
    }

    #[inline]
    pub(super) fn parse_tidy(&self, text: &[u8]) -> Option<Query> {
        let Some(tip) = memchr::memchr(b'>', text) else {
            let start = self.quick.read(text)?;
            return Some(Query {
                start,
                goal: QueryGoal::Default,
            });
        };
        let start = self.quick.read(text[..tip].strip_suffix(b"-")?)?;
        let goal = text[tip + 1..].trim_ascii();
        let goal = match self.quick.read(goal) {
            Some(position) => QueryGoal::Exact(position),
            None => QueryGoal::Other(self.goals.get(goal)?.clone().ok()?),
        };
        Some(Query { start, goal })
    }

    #[cold]
    pub(super) fn parse_tolerantly(&mut self, text: &[u8]) -> Result<Query> {
        let text = decode(text);
        let text = content_lines(&text)
            .map(|line| line.text)
            .collect::<Vec<_>>()
            .join("\n");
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

    fn goal(&mut self, text: &str) -> Result<QueryGoal> {
        if let Some(goal) = self.named_goal(text) {
            return goal.map(QueryGoal::Other);
        }
        let template = self.puzzle.read_cells(text, PositionReader::template)?;
        if template.cells_of(Piece::ANY).is_empty() {
            return Ok(QueryGoal::Exact(template));
        }
        let goal = self.puzzle.goal_of(template);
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
        let mut parser = QueryParser::new(&cube);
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
            let found = match parser.parse(text.as_bytes()).map(|query| query.goal) {
                Ok(QueryGoal::Default) => "default".into(),
                Ok(QueryGoal::Exact(goal)) => format!("exact {}", cube.format_position(&goal)),
                Ok(QueryGoal::Other(goal)) => format!("other {}", goal.name()),
                Err(error) => error.to_string(),
            };
            assert!(found.starts_with(answer), "{text}: {found}");
        }
    }
}
