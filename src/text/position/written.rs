//! Positions and goals, read and written.

use super::names::find_piece;
use super::reader::PositionReader;
use super::rows::{characters, unquoted};
use crate::error::{Result, reject};
use crate::puzzle::{Goal, GoalRule, Piece, Position, Puzzle};
use crate::spelling::{same_word, suggestion, unknown};
use crate::text::plain::{TextLine, check_length, content_lines, uncommented};
use crate::wording::quoted;

/// Names the default goal of every puzzle.
pub(crate) const HOME: &str = "home";

/// The lines of a position given in plain text, which a shell may have left in quotes.
pub(crate) fn position_lines(text: &str) -> Result<Vec<TextLine<'_>>> {
    check_length("position", text.len())?;

    let inner = unquoted(text.trim());
    Ok(content_lines(inner.filter(|inner| !inner.contains('\'')).unwrap_or(text)).collect())
}

impl Puzzle {
    /// The named goal that `text` asks for, under the puzzle's own spelling.
    pub(crate) fn goal_rule(&self, text: &str) -> Option<&(String, GoalRule)> {
        if text.trim().contains('\n') {
            return None;
        }
        let (name, goals) = (uncommented(text), &self.definition().goals);
        let named = goals.iter().find(|(known, _)| same_word(known, name));
        named.or_else(|| goals.first().filter(|_| same_word(name, HOME)))
    }

    pub(crate) fn named_goal(&self, name: &str, rule: &GoalRule) -> Result<Goal> {
        Goal::from_rule(self, name, rule)
            .map_err(|error| error.at(format!("goal {}", quoted(name))))
    }

    /// Reads plain text that names no goal, though it may have been meant to.
    pub(crate) fn read_cells<'a>(
        &'a self,
        text: &str,
        read: fn(PositionReader<'a>, &[TextLine]) -> Result<Position>,
    ) -> Result<Position> {
        let (reader, lines) = (PositionReader::of(self), position_lines(text)?);
        read(reader, &lines).map_err(|misread| {
            let goals = self.goal_names();
            let is_name = |word: &str| {
                word.starts_with(char::is_alphabetic)
                    && word.chars().all(|c| c.is_alphanumeric() || c == '-')
                    && !characters(word).any(|c| find_piece(self.roster(), c) == Some(Piece::BLANK))
                    && !reader.may_be_cells(word)
            };
            match lines[..] {
                [TextLine { text, .. }]
                    if is_name(text) || suggestion(text, goals.clone()).is_some() =>
                {
                    unknown("goal", text, goals)
                }
                _ => misread,
            }
        })
    }
}

/// The position that a goal's name stands for.
pub(crate) fn only_position(goal: &Goal) -> Result<Position> {
    match goal.only_position() {
        Some(position) => Ok(position),
        None => reject!(
            "the goal {} is a set of positions; write out the one that you mean",
            quoted(goal.name())
        ),
    }
}
