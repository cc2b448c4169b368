//! Positions and goals, read and written.

use super::names::{find_piece, is_number};
use super::reader::PositionReader;
use super::rows::{characters, unquoted};
use crate::error::{Result, reject};
use crate::puzzle::{Cost, Goal, GoalRule, Piece, Position, Puzzle};
use crate::spelling::{same_word, suggestion, unknown};
use crate::text::plain::{TextLine, check_length, content_lines, plain, uncommented};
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
    /// Reads a position: cells in reading order, or the name of a goal that has just one position.
    ///
    /// ```
    /// let puzzle = slidebase::Puzzle::built_in("2x2")?;
    /// assert_eq!(puzzle.position("1 2/3 _")?, puzzle.position("[[1, 2], [3, 0]]")?);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn position(&self, text: &str) -> Result<Position> {
        let text = plain(text);
        match self.goal_rule(&text) {
            Some((name, rule)) => only_position(&self.named_goal(name, rule)?),
            None => self.read_cells(&text, PositionReader::exact),
        }
    }

    /// Reads a goal: one of the puzzle's names, or a position in which `?` matches anything.
    pub fn goal(&self, text: &str) -> Result<Goal> {
        let text = plain(text);
        match self.goal_rule(&text) {
            Some((name, rule)) => self.named_goal(name, rule),
            None => self.goal_of(&self.read_cells(&text, PositionReader::template)?),
        }
    }

    /// The goal that applies where none is given.
    pub fn default_goal(&self) -> Result<Goal> {
        self.goal(HOME)
    }

    /// The goals that its file says are worth building.
    pub fn goals_to_build(&self) -> Result<Vec<Goal>> {
        let home = self.definition().every_goal.then_some(HOME);
        let named = self.definition().built_goals.iter().map(String::as_str);
        let names = home.into_iter().chain(named);
        names.map(|name| self.goal(name)).collect()
    }

    /// Writes a position so that [`Self::position`] reads it back: `6 7/2 3/5 _/1 4`, `RR_/BB_/GGX`.
    pub fn format_position(&self, position: &Position) -> String {
        let pieces = self.roster();
        // A `>` that touched a `-` would read as an arrow.
        let is_letter = |name: &String| !is_number(name) && name != ">";
        let spaced = !(pieces.are_single_characters() && pieces.names().iter().all(is_letter));
        let mut text = String::with_capacity(3 * position.len());
        for row in position.pieces().chunks(self.board().row_length()) {
            for (column, &piece) in row.iter().enumerate() {
                if spaced && column > 0 {
                    text.push(' ');
                }
                text += pieces.name(piece);
            }
            text.push('/');
        }
        text.pop();
        text
    }

    /// The goal of reaching `position`.
    pub fn goal_of(&self, position: &Position) -> Result<Goal> {
        self.board().check_length(position.len())?;
        let is_foreign = |piece: Piece| piece.is_piece() && self.piece_cost(piece) == Cost::ZERO;
        if !position.cells_where(is_foreign).is_empty() {
            reject!("the position has pieces of another puzzle");
        }
        Goal::new(self, &self.format_position(position), vec![*position])
    }

    /// The named goal that `text` asks for, under the puzzle's own spelling.
    pub(crate) fn goal_rule(&self, text: &str) -> Option<&(String, GoalRule)> {
        if text.trim().contains('\n') {
            return None;
        }
        let (name, goals) = (uncommented(text), &self.definition().goals);
        let named = goals.iter().find(|(known, _)| same_word(known, name));
        named.or_else(|| goals.first().filter(|_| same_word(name, HOME)))
    }

    fn named_goal(&self, name: &str, rule: &GoalRule) -> Result<Goal> {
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
