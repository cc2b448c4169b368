//! Text in which a board takes several lines, perhaps among titles, sizes and notes.

use itertools::Itertools;

use super::encoding::check_file_size;
use super::line_kinds::{GOAL_LABELS, START_LABELS, is_label, lone_number};
use super::plain::{TextLine, content_lines, plain};
use super::position_reader::PositionReader;
use super::query::Query;
use super::rows::{sides, words};
use crate::error::{Error, Result};
use crate::puzzle::{Goal, MAX_CELLS, Puzzle};
use crate::wording::quoted;

/// The most lines that a start and its goal take, with their frames and labels.
pub(crate) const MAX_BOARD_LINES: usize = 4 * (MAX_CELLS + 2);

/// A query's first line, its text on one line, and its meaning.
pub(crate) type Entry = (u64, String, Result<Query>);

impl Puzzle {
    /// Reads the text of a file that holds one board. A second board below `Goal state:`, as in a
    /// course's input.txt, is its goal. `name` is what errors call the text.
    ///
    /// ```
    /// let puzzle = slidebase::Puzzle::built_in("2x2")?;
    /// let query = puzzle.query_in("Task 1\n1 2\nx 3\nGoal state:\nx 2\n1 3", "task.txt")?;
    /// assert_eq!(query.goal_or(&puzzle.default_goal()?)?.name(), "_ 2/1 3");
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn query_in(&self, text: &str, name: &str) -> Result<Query> {
        self.only_board(text, false).map_err(|it| it.in_file(name))
    }

    /// As [`Self::query_in`], but gives the goal: the second board, or else the only one.
    pub fn goal_in(&self, text: &str, name: &str) -> Result<Goal> {
        let query = self.only_board(text, true).map_err(|it| it.in_file(name))?;
        query
            .own_goal(self)
            .unwrap_or_else(|| self.goal_of(query.start()))
    }

    fn only_board(&self, text: &str, may_be_open: bool) -> Result<Query> {
        check_file_size(text.len())?;
        let text = plain(text);
        let lines = Vec::from_iter(content_lines(&text));
        if let [line] = lines[..]
            && let Ok(query) = self.query(line.text)
        {
            return Ok(query);
        }
        let mut boards = Boards::new(self, &lines);
        boards.may_be_open = may_be_open;
        match (boards.next(), boards.next()) {
            (Some((.., query)), None) | (Some((.., query @ Err(_))), _) => query,
            (Some(_), Some((line, ..))) => {
                let message = "a second board, where one position is wanted; if it is the goal, write \"Goal state:\" above it";
                Err(Error::input(message).on_line(line))
            }
            // Read as a position, so that the error says what is wrong.
            (None, _) => PositionReader::of(self).exact(&lines).map(Query::new),
        }
    }
}

/// The queries in some lines.
pub(crate) struct Boards<'a> {
    puzzle: &'a Puzzle,
    reader: PositionReader<'a>,
    /// Those not yet read, the next one last.
    lines: Vec<TextLine<'a>>,
    /// Whether a start may hold `?`.
    may_be_open: bool,
}

impl Iterator for Boards<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        self.next_before(u64::MAX)
    }
}

impl<'a> Boards<'a> {
    pub fn new(puzzle: &'a Puzzle, lines: &[TextLine<'a>]) -> Self {
        let reader = PositionReader::of(puzzle);
        let says_something = |line: &TextLine| {
            line.text == "->" || words(&reader.undecorated(line.text)).next().is_some()
        };
        // An arrow after the last row starts the goal.
        let parts = |&TextLine { number, text }: &TextLine<'a>| {
            let arrow = text
                .find("->")
                .filter(|&at| reader.resembles_cells(&text[..at]));
            let (start, goal) = text.split_at(arrow.unwrap_or(0));
            [start, goal].map(|text| TextLine::new(number, text))
        };
        let lines = lines.iter().flat_map(parts).rev();
        Self {
            puzzle,
            reader,
            lines: lines.filter(says_something).collect(),
            may_be_open: false,
        }
    }

    /// The number of the first line that has not been read.
    pub fn next_line(&self) -> Option<u64> {
        self.lines.last().map(|line| line.number)
    }

    /// The next query that starts before line `end`.
    pub fn next_before(&mut self, end: u64) -> Option<Entry> {
        while self.next_line()? < end {
            let (is_goal, _) = (self.label(&GOAL_LABELS), self.label(&START_LABELS));
            let start = self.board();
            if start.is_empty() {
                self.lines.pop();
                continue;
            }
            let (number, mut text) = (start[0].number, joined(&start));
            let mut query = match self.may_be_open {
                true => self.reader.template(&start).map(Query::new),
                false => self.reader.exact(&start).map(Query::new),
            };
            // Dropping a goal as a mere note or title would change the answer.
            if let Some(label) = self.label(&GOAL_LABELS) {
                let goal = self.goal(label);
                text.extend(goal.iter().map(|goal| format!(" -> {}", goal.name())));
                query = query.and_then(|query| Ok(Query::towards(*query.start(), goal?)));
            } else if let Some(label) = is_goal.filter(|_| self.has_rows_left()) {
                let message = "the goal stands above its start; put it below";
                query = Err(Error::input(message).on_line(label.number));
            }
            return Some((number, text, query));
        }
        None
    }

    fn has_rows_left(&self) -> bool {
        let mut lines = self.lines.iter();
        lines.any(|line| self.reader.resembles_cells(line.text))
    }

    /// Takes a label that starts with one of `names`, and leaves whatever follows it on its line.
    fn label(&mut self, names: &[&str]) -> Option<TextLine<'a>> {
        let line = self.lines.pop_if(|line| is_label(line.text, names))?;
        let text = line
            .text
            .split_once([':', '=', '>'])
            .unwrap_or_default()
            .1
            .trim();
        if words(text).next().is_some() {
            self.lines.push(TextLine { text, ..line });
        }
        Some(line)
    }

    fn goal(&mut self, label: TextLine) -> Result<Goal> {
        let puzzle = self.puzzle;
        if let Some(name) = self.lines.pop_if(|it| puzzle.goal_rule(it.text).is_some()) {
            return puzzle.goal(name.text);
        }
        let rows = self.board();
        if rows.is_empty() {
            let message = format!("no goal follows {}", quoted(label.text));
            let remedy = "write its rows or its name, or put # before a note";
            return Err(Error::input(message).advise(remedy).on_line(label.number));
        }
        let goal = puzzle.goal_of(&self.reader.template(&rows)?);
        goal.map_err(|error| error.on_line(rows[0].number))
    }

    /// Takes the lines of the board that starts here, if one does.
    fn board(&mut self) -> Vec<TextLine<'a>> {
        let reader = self.reader;
        let is_row = |it: &&TextLine| sides(it.text).is_some() || reader.resembles_cells(it.text);
        let (below, mut rows) = (self.lines.iter().rev().take(MAX_CELLS + 1), Vec::new());
        let is_sound = below.take_while(is_row).any(|&row| {
            rows.push(row);
            reader.is_sound(&rows)
        });
        if !is_sound {
            rows.truncate(self.faulty_length(&rows));
        }
        self.lines.truncate(self.lines.len() - rows.len());
        rows
    }

    /// How many of `rows` belong to the board that they fail to be. It should make just one error,
    /// and leave the next board whole.
    fn faulty_length(&self, rows: &[TextLine]) -> usize {
        let has_cells = rows.iter().any(|it| self.reader.resembles_cells(it.text));
        let Some(first) = rows
            .first()
            .filter(|it| has_cells && !self.is_count(it.text))
        else {
            return 0;
        };
        let board = self.puzzle.board();
        let height = board.len() / board.row_length();
        let goes_on = |pair: &&[TextLine]| {
            pair[0].number + 1 == pair[1].number
                && (is_one_word(&pair[0]) || !is_one_word(&pair[1]))
        };
        match 1 + rows.windows(2).take_while(goes_on).count() {
            paragraph if board.grid().is_none() || (2..2 * height).contains(&paragraph) => {
                paragraph
            }
            _ if self.reader.is_meant_whole(first.text) => 1,
            _ => height,
        }
    }

    /// Whether the next line, which is `text`, is a count or a board's number, or the 0 that
    /// judges put after the last board.
    fn is_count(&self, text: &str) -> bool {
        let (reader, mut below) = (self.reader, self.lines.iter().rev().skip(1));
        lone_number(text).is_some_and(|number| {
            match below.find(|it| reader.resembles_cells(it.text)) {
                Some(next) if reader.splitter.is_row(text) => !is_one_word(next),
                Some(_) => !reader.is_meant_whole(text),
                None => number == 0,
            }
        })
    }
}

fn is_one_word(line: &TextLine) -> bool {
    words(line.text).nth(1).is_none()
}

fn joined(rows: &[TextLine]) -> String {
    rows.iter().map(|line| line.text).join("/")
}
