//! What one row of a table, or one JSON object, asks.

use std::ops::Range;

use itertools::Itertools;

use super::format::{BatchFormat, Columns};
use super::queue::Queue;
use crate::error::{Choice, Error, Result, reject};
use crate::puzzle::{MAX_CELLS, Puzzle};
use crate::spelling::{same_word, suggestion};
use crate::text::labels::{Label, Role};
use crate::text::moves::may_be_moves;
use crate::text::position::{QueryParser, is_number, words};
use crate::text::{Query, QueryGoal};
use crate::wording::{excerpt, quoted};

pub(super) const POSITION: &str = "position";
const GOAL: &str = "goal";
pub(super) const MOVES: &str = "moves";

pub(super) struct RecordReader {
    pub parser: QueryParser,
    pub format: BatchFormat,
}

/// The names of a table's columns, if it has any, and one row's cells.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub names: &'a [String],
    pub cells: &'a [String],
}

impl Record<'_> {
    /// The chosen columns, or else the one with the usual name if there is one.
    fn find(self, chosen: Option<&Columns>, usual: &str) -> Result<Option<Range<usize>>> {
        let name = match chosen {
            Some(Columns::Numbered(it)) => return Ok(Some(it.start() - 1..*it.end())),
            Some(Columns::Named(name)) => name,
            None => usual,
        };
        match self
            .names
            .iter()
            .positions(|it| same_word(it, name))
            .at_most_one()
        {
            Ok(None) if chosen.is_some() => Err(no_column(name, self.names)),
            Ok(found) => Ok(found.map(|index| index..index + 1)),
            Err(_) => reject!("two columns are called {}; rename one", quoted(name)),
        }
    }

    fn text(self, columns: &Range<usize>) -> Result<String> {
        let (wanted, found) = (columns.end, self.cells.len());
        let Some(text) = self.cells.get(columns.clone()).map(|it| it.join(" ")) else {
            reject!("expected at least {wanted} columns, found {found}");
        };
        // NumPy breaks a long flat array over lines.
        let is_flat = text.matches('[').count() == 1;
        Ok(if is_flat {
            text.replace('\n', " ")
        } else {
            text
        })
    }
}

pub(super) fn no_column(name: &str, names: &[String]) -> Error {
    let near = suggestion(name, names.iter().map(String::as_str));
    let others = near.map_or(names.join(", "), String::from);
    let others = match others.is_empty() {
        true => "there is no header".into(),
        false => format!("found {}", excerpt(&others, 120)),
    };
    Error::input(format!("no column is called {} ({others})", quoted(name)))
}

impl RecordReader {
    pub fn new(puzzle: &Puzzle, format: &BatchFormat) -> Self {
        let (parser, format) = (QueryParser::new(puzzle), format.clone());
        Self { parser, format }
    }

    pub fn read(&mut self, number: u64, names: &[String], cells: &[String], queue: &mut Queue) {
        let record = Record { names, cells };
        let read = self.start(record).and_then(|(query, start)| {
            if queue.count == 0 {
                queue.remark_on(&self.parser.puzzle, &record.text(&start)?);
            }
            self.check_width(record, &start)?;
            let (query, goal) = self.with_goal(query, record, &start)?;
            let moves = self.format.moves.then(|| self.moves(record, &start, &goal));
            Ok((query, moves.transpose()?.unwrap_or_default()))
        });
        match read {
            Ok((query, moves)) => queue.push(number, Ok(query), moves),
            Err(error) => queue.refuse(number, &cells.join(","), error.on_line(number)),
        }
    }

    /// Whether a column may come before the position.
    pub fn may_have_ids(&self, names: &[String]) -> bool {
        let chosen = Record { names, cells: &[] }.find(self.format.columns.as_ref(), POSITION);
        chosen.map_or(true, |columns| columns.is_some_and(|it| it.start > 0))
    }

    /// The position and its columns. Unless those are known, they are the first ones.
    pub fn start(&mut self, record: Record) -> Result<(Query, Range<usize>)> {
        let chosen = record.find(self.format.columns.as_ref(), POSITION);
        let chosen = chosen.map_err(|error| error.settled_by(Choice::Columns(None)))?;
        let mut read = |columns: Range<usize>| {
            let query = self.parser.parse(record.text(&columns)?.as_bytes())?;
            Ok((query, columns))
        };
        chosen.map(&mut read).unwrap_or_else(|| {
            let mut leading = (1..=record.cells.len().min(MAX_CELLS + 1)).map(|end| read(0..end));
            let first = leading
                .next()
                .unwrap_or_else(|| reject!("the row is empty"));
            let found = first.or_else(|error| leading.find(Result::is_ok).ok_or(error)?);
            found.map_err(|error: Error| match record.cells.len() {
                1 => error.advise("write a position, a tab and then the moves"),
                2 if record.names.is_empty() => error,
                _ => error.settled_by(Choice::Columns(None)),
            })
        })
    }

    /// A delimiter that lacks its quotes, or a column that lacks a name, shifts the cells.
    fn check_width(&mut self, record: Record, start: &Range<usize>) -> Result<()> {
        let filled = record
            .cells
            .iter()
            .rposition(|it| !it.is_empty())
            .map_or(0, |it| it + 1);
        let named = record.names.len();
        let extra = filled.saturating_sub(record.names.len());
        if named == 0 || extra == 0 {
            return Ok(());
        }
        let shifted = record.text(&(start.start + extra..start.end + extra));
        let has_rival = shifted.is_ok_and(|it| self.parser.parse(it.as_bytes()).is_ok());
        let is_range = matches!(&self.format.moves_columns, Some(Columns::Numbered(it)) if *it.end() >= filled);
        if has_rival || self.format.moves && !is_range {
            reject!(
                "the row has {filled} cells, but the header {named}; name each column, and put a cell that holds the delimiter in quotes"
            );
        }
        Ok(())
    }

    fn with_goal(
        &mut self,
        mut query: Query,
        record: Record,
        start: &Range<usize>,
    ) -> Result<(Query, Range<usize>)> {
        let chosen = self.format.goal_columns.as_ref();
        if chosen.is_none() && self.format.has_goal {
            return Ok((query, 0..0));
        }
        let Some(columns) = record.find(chosen, GOAL)?.filter(|it| it != start) else {
            let others = record.names.iter().zip(record.cells).enumerate();
            for (_, (name, cell)) in others.filter(|it| !start.contains(&it.0)) {
                // A goal may take a column for each cell: goal1, goal2 and so on.
                let is_part = name.ends_with(['0', '1']) && Label(name).is("goal target");
                let has_room = cell.len() >= self.parser.puzzle.board().len()
                    || self.parser.puzzle.goal_rule(cell).is_some();
                let may_be_goal = || Label(name).role().is_some_and(|it| it != Role::Start);
                if is_part || (has_room && may_be_goal() && self.parser.goal(cell).is_ok()) {
                    let doubt = format!("column {} may be the goal, or a note", quoted(name));
                    return Err(Error::input(doubt).settled_by(Choice::GoalColumn));
                }
            }
            return Ok((query, 0..0));
        };
        let text = record.text(&columns)?;
        if words(&text).next().is_some() {
            if !matches!(query.goal, QueryGoal::Default) {
                reject!("there is a goal after -> and one in its column; keep one");
            }
            let goal = self.parser.goal(&text).map_err(|error| error.at("goal"));
            query.goal = goal.map_err(|error| match self.format.goal_columns {
                Some(_) => error,
                None => error.settled_by(Choice::GoalColumn),
            })?;
        }
        Ok((query, columns))
    }

    /// Unless their column is known, they are in the next after the position and its goal.
    fn moves(&self, record: Record, start: &Range<usize>, goal: &Range<usize>) -> Result<String> {
        let (Record { names, cells }, format) = (record, &self.format);
        let found = record.find(format.moves_columns.as_ref(), MOVES);
        let found = found.map_err(|error| error.settled_by(Choice::MovesColumn))?;
        if let (Some(_), Some(Range { start, end })) = (&format.moves_columns, &found) {
            return record.text(&(*start..cells.len().clamp(start + 1, *end)));
        }
        let name = |index: usize| Label(names.get(index).map_or("", String::as_str));
        let cell = |index: usize| cells.get(index).map_or("", String::as_str);
        let is_free =
            |&it: &usize| !start.contains(&it) && !goal.contains(&it) && !name(it).is_statistic();
        let named = (0..names.len()).filter(|it| is_free(it) && name(*it).is_route());
        let later = (start.end..names.len().max(cells.len())).filter(is_free);
        let is_named_next = named.clone().next() == later.clone().next();
        let unnamed = match &format.columns {
            Some(Columns::Named(_)) | None if found.is_some() => Vec::new(),
            None if !is_named_next => later.filter(|&it| !cell(it).is_empty()).collect(),
            _ => later.take(1).collect(),
        };
        // Moves that lack their quotes spill over the columns, one in each.
        let is_move = |text: &str| may_be_moves(&self.parser.puzzle, text);
        let spills = |it: usize| {
            let (this, next) = (cell(it), words(cell(it + 1)).next().unwrap_or(""));
            let is_single = is_number(this) && this.len() <= 2 || is_move(this) && !is_number(next);
            it + 1 >= names.len() && is_single && is_move(next)
        };
        let [one, other] = match named.chain(unnamed).sorted().dedup().collect_vec()[..] {
            [] if names.is_empty() => return Ok(String::new()),
            [] => return Err(no_column(MOVES, names).settled_by(Choice::MovesColumn)),
            [only] if !spills(only) => return Ok(cell(only).into()),
            [only] => [only + 1, only + 2],
            [one, other, ..] => [one + 1, other + 1],
        };
        let doubt = format!("the moves may be in column {one}, in column {other}, or in both");
        Err(Error::input(doubt).settled_by(Choice::MovesColumn))
    }
}
