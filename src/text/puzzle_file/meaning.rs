//! What the keys of a puzzle file mean.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use toml::Spanned;

use super::blocks::doubt_about_blocks;
use super::board::{distinct_cells, missing};
use super::document::Document;
use super::keys::{GoalValue, KEYS, OneOrMany, PuzzleKeys, SUM_KEYS, SumKeys, UNLIKE_TITLES};
use crate::error::{Error, Result, reject};
use crate::puzzle::{
    Cell, Cost, Definition, Goal, GoalRule, MAX_GOALS, Piece, PieceSet, Position, Puzzle, Roster,
    Spelling, SumRule, add_stages,
};
use crate::spelling::{folded, same_word, unknown};
use crate::text::encoding::check_file_size;
use crate::text::plain::{TextLine, content_lines, plain};
use crate::text::position::PositionReader;
use crate::text::position::Splitter;
use crate::text::position::{HOME, position_lines};
use crate::text::position::{piece_called, pieces_among};
use crate::wording::quoted;

/// In `build`, asks for a table for each arrangement of the pieces.
const EVERY_GOAL: &str = "every-goal";

const MAX_GOAL_NAME_LENGTH: usize = 64;
/// The most cells that one sum's groups may name in all. Expanding it recurses once for each.
const MAX_SUM_TERMS: usize = 1024;
const MAX_NOTES: usize = 20;

/// `file` is what errors and notes call the text.
pub(crate) fn read_puzzle_file(text: &str, label: &str, file: &str) -> Result<Puzzle> {
    check_file_size(text.len())
        .and_then(|()| Document::new(text, UNLIKE_TITLES)?.puzzle(label, file))
        .map_err(|error| error.in_file(file))
}

impl Document {
    fn puzzle(&self, label: &str, file: &str) -> Result<Puzzle> {
        let keys: PuzzleKeys = self.read(&[Some(&KEYS), None, Some(&SUM_KEYS)])?;
        let (board, spelling) = self.with_blocks(self.board(&keys)?, &keys)?;
        let has_blocks = spelling != Spelling::Plain;
        let Some(home) = &keys.home else {
            return Err(missing(HOME, r#"home = "1 2/3 _""#));
        };
        let mut roster = self.position(home, home.get_ref(), |lines| {
            let splitter = Splitter {
                board: &board,
                may_touch: true,
            };
            pieces_among(
                splitter.cells(lines)?.iter().map(|cell| cell.text),
                spelling,
                has_blocks && keys.costs.is_empty(),
            )
        })?;
        self.set_costs(&mut roster, &keys)?;
        let appearance = self.appearance(&keys, &board, home.get_ref())?;
        let reader = PositionReader::new(&board, &roster, None);
        let home = self.position(home, home.get_ref(), |lines| reader.exact(lines))?;
        let reader = PositionReader::new(&board, &roster, Some(&home));

        let mut written = Vec::from_iter(&keys.goals);
        written.sort_by_key(|(_, goal)| goal.span().start);
        let mut goals = vec![(HOME.to_owned(), GoalRule::AnyOf(vec![home]))];
        for &(name, goal) in &written {
            check_goal_name(name, PositionReader::new(&board, &roster, None))
                .map_err(|error| self.locate(goal, error))?;
            goals.push((name.clone(), self.goal_rule(goal, reader, &home, &roster)?));
        }
        if let Some(grid) = board.grid().filter(|_| !has_blocks) {
            add_stages(&mut goals, grid, &home);
        }
        if let Some(goal) = &keys.goal {
            let named = goals
                .iter()
                .position(|(name, _)| same_word(name, goal.get_ref()));
            let unknown = || {
                self.locate(
                    goal,
                    unknown("goal", goal.get_ref(), goals.iter().map(|it| &*it.0))
                        .advise("define it under [goals]"),
                )
            };
            let default = named.ok_or_else(unknown)?;
            goals[..=default].rotate_right(1);
        }
        let (built_goals, every_goal) = match &keys.build {
            Some(build) => goals_to_build(build.get_ref().items(), &goals)
                .map_err(|error| self.locate(build, error))?,
            None => (vec![goals[0].0.clone()], false),
        };
        if let Some(build) = keys.build.as_ref().filter(|_| every_goal && has_blocks) {
            return Err(self.error(build, "every-goal is for single pieces, but this puzzle has blocks; name the goals to build"));
        }
        let (label, mut notes) = (label.into(), self.notes(file));
        notes.extend(
            doubt_about_blocks(&keys, &board, &roster, &home)
                .map(|doubt| format!("{file}: {doubt}")),
        );
        let puzzle = Puzzle::new(Definition {
            label,
            board,
            roster,
            home,
            goals,
            built_goals,
            every_goal,
            notes,
            appearance,
        });
        // Sums are dear to expand, so they wait until someone asks for them.
        for (name, rule) in &puzzle.definition().goals {
            if let (Some(goal), GoalRule::AnyOf(_)) = (keys.goals.get(name), rule) {
                let check = |goal: Goal| {
                    if has_blocks {
                        goal.check(&goal.example())
                    } else {
                        Ok(())
                    }
                };
                Goal::from_rule(&puzzle, name, rule)
                    .and_then(check)
                    .map_err(|error| self.locate(goal, error))?;
            }
        }
        let Some(metric) = &keys.metric else {
            return Ok(puzzle);
        };
        let measured = metric
            .get_ref()
            .parse()
            .and_then(|it| puzzle.with_metric(it));
        let checked = measured.and_then(|it| it.goal_of(&home).map(|_| it));
        checked.map_err(|error| self.locate(metric, error))
    }

    fn notes(&self, file: &str) -> Vec<String> {
        let note = |(index, (line, text)): (usize, &(u64, String))| {
            let more = match self.skipped.len() - index - 1 {
                more if index + 1 == MAX_NOTES && more > 0 => format!(" and {more} more"),
                _ => String::new(),
            };
            format!(
                "{file} line {line}: skipped {text}{more}; write key = value, or # before a title"
            )
        };
        let shown = self.skipped.iter().take(MAX_NOTES);
        shown.enumerate().map(note).collect()
    }

    fn position<S, T>(
        &self,
        item: &Spanned<S>,
        text: &str,
        read: impl FnOnce(&[TextLine]) -> Result<T>,
    ) -> Result<T> {
        let position = position_lines(&plain(text)).and_then(|lines| read(&lines));
        let remedy = text
            .contains('#')
            .then_some("# starts a comment, so write X for a blocked cell");
        position.map_err(|error| self.locate(item, remedy.into_iter().fold(error, Error::advise)))
    }

    fn set_costs(&self, roster: &mut Roster, keys: &PuzzleKeys) -> Result<()> {
        let mut priced = PieceSet::default();
        for (name, cost) in &keys.costs {
            let piece = piece_called(roster, name).map_err(|error| self.locate(cost, error))?;
            if priced.contains(piece) {
                let name = roster.name(piece);
                return Err(self.error(cost, format!("piece {name} has two costs; keep one")));
            }
            priced = priced.with(piece);
            let cost = self.number(cost, 1..=Roster::MAX_COST as i64)?;
            roster.set_cost(piece, Cost::new(cost as u64));
        }
        Ok(())
    }

    fn goal_rule(
        &self,
        goal: &Spanned<GoalValue>,
        reader: PositionReader,
        home: &Position,
        roster: &Roster,
    ) -> Result<GoalRule> {
        let template = |lines: &[TextLine]| reader.template(lines);
        let templates = match goal.get_ref() {
            GoalValue::One(text) => vec![self.position(goal, text, template)?],
            GoalValue::AnyOf(list) if list.len() > MAX_GOALS => {
                let message =
                    format!("the goal lists more than {MAX_GOALS} positions, which is the limit");
                return Err(self.error(goal, message));
            }
            GoalValue::AnyOf(list) => {
                let read = |item: &Spanned<String>| self.position(item, item.get_ref(), template);
                list.iter().map(read).collect::<Result<_>>()?
            }
            GoalValue::Sum(_) if roster.spelling() != Spelling::Plain => return Err(self.error(
                goal,
                "a sum is for single pieces, but this puzzle has blocks; write positions with ?",
            )),
            GoalValue::Sum(sum) => {
                let word = roster.names().iter().find(|it| it.parse::<i32>().is_err());
                let Some(word) = word.map(|word| quoted(word)) else {
                    return self.sum(sum, home).map(GoalRule::Sum);
                };
                let message = format!("a sum needs numbered pieces, but one is called {word}");
                return Err(self.error(goal, message));
            }
        };
        Ok(GoalRule::AnyOf(templates))
    }

    fn sum(&self, SumKeys { sum, blank, cells }: &SumKeys, home: &Position) -> Result<SumRule> {
        let members = cells.get_ref().items();
        let mut groups = Vec::from_iter(members.iter().map(|group| group.items().to_vec()));
        if members.iter().all(|it| matches!(it, OneOrMany::One(_))) {
            groups = vec![groups.concat()];
        }
        if groups.iter().map(Vec::len).sum::<usize>() > MAX_SUM_TERMS {
            let message =
                format!("the sum names more than {MAX_SUM_TERMS} cells, which is the limit");
            return Err(self.error(cells, message));
        }
        let is_open = |&cell: &Cell| home.at(cell) != Piece::BLOCKED;
        let group = |numbers: Vec<i64>| {
            let group = distinct_cells(numbers, home.len());
            group.filter(|group| !group.is_empty() && group.iter().all(is_open))
        };
        let Some(groups) = groups.into_iter().map(group).collect() else {
            let what = format!("groups of different open cells from 1 to {}", home.len());
            return Err(self.expected(cells, what));
        };
        let number = |item| self.number(item, i32::MIN.into()..=i32::MAX.into());
        Ok(SumRule {
            total: number(sum)?,
            blank: blank.as_ref().map_or(Ok(0), number)?,
            groups,
        })
    }
}

fn check_goal_name(name: &str, reader: PositionReader) -> Result<()> {
    let reads_as_position = || reader.template(&content_lines(name).collect_vec()).is_ok();
    let is_unwritable = name.contains(|c: char| c == '#' || c.is_control()) || name.contains("->");
    let fault = if same_word(name, HOME) || same_word(name, EVERY_GOAL) {
        "is taken".to_owned()
    } else if !(1..=MAX_GOAL_NAME_LENGTH).contains(&name.chars().count()) {
        format!("must have 1 to {MAX_GOAL_NAME_LENGTH} characters")
    } else if is_unwritable || plain(name).trim() != name {
        "must be printable, without #, -> or outer spaces".to_owned()
    } else if name.len() >= reader.splitter.board.len() && reads_as_position() {
        "reads as a position".to_owned()
    } else {
        return Ok(());
    };
    reject!("the goal name {} {fault}; choose another", quoted(name))
}

/// The goals that `build` names, each once, and whether it asks for every goal.
fn goals_to_build(build: &[String], goals: &[(String, GoalRule)]) -> Result<(Vec<String>, bool)> {
    if build.is_empty() {
        reject!("build needs at least one goal");
    }
    let names = goals.iter().map(|(name, _)| &**name).chain([EVERY_GOAL]);
    let key = |name: &str| String::from_iter(folded(name));
    let mut unlisted = FxHashMap::from_iter(names.clone().map(|name| (key(name), Some(name))));
    let (mut built, mut every_goal) = (Vec::new(), false);
    for word in build {
        match unlisted.get_mut(&key(word)).map(Option::take) {
            None => return Err(unknown("goal", word, names)),
            Some(Some(EVERY_GOAL)) => every_goal = true,
            Some(name) => built.extend(name.map(String::from)),
        }
    }
    Ok((built, every_goal))
}
