//! Reading the course program's input.txt.

use std::fmt;

use itertools::Itertools;

use super::move_order::MoveOrder;
use crate::error::{Error, Result};
use crate::puzzle::{Cell, Definition, Goal, Position, Puzzle};
use crate::search::Algorithm;
use crate::spelling::suggestion;
use crate::text::{
    PositionReader, TextLine, check_encoding, check_file_size, content_lines, plain, words,
};
use crate::wording::quoted;

/// What the marbles course's input.txt asks for.
///
/// ```
/// use std::ops::ControlFlow;
/// use slidebase::{Context, Exercise, Limits, Store};
///
/// let text = "BFS\nno time\nno open\nR,R,_\nB,B,_\nG,G,X\nGoal state:\nG,R,R\nB,B,_\n_,G,X";
/// let exercise = Exercise::parse(text, "input.txt")?;
/// let (store, limits) = (Store::in_memory(), Limits::default());
/// let output = exercise.answer(&store, None, limits, &Context::new(), |_| ControlFlow::Break(()))?;
/// assert_eq!(output, "(1,1):R:(1,3)--(3,1):G:(1,1)\nNum: 10\nCost: 13");
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exercise {
    /// How to search.
    pub algorithm: Algorithm,
    /// Whether the output ends with the time taken.
    pub with_time: bool,
    /// Whether the open list is shown before each removal.
    pub with_open: bool,
    /// Its marbles may differ from the goal's, and then there is no path.
    pub start: Position,
    /// One position of the marbles puzzle.
    pub goal: Goal,
}

/// One of the three lines above the start, and each choice's spelling and meaning.
struct Setting {
    name: &'static str,
    choices: &'static [(&'static str, &'static str)],
}

const SETTINGS: [Setting; 3] = [
    Setting {
        name: "algorithm",
        choices: &[
            ("BFS", "bfs"),
            ("DFID", "dfid"),
            ("A*", "astar"),
            ("IDA*", "idastar"),
            ("DFBnB", "dfbnb"),
        ],
    },
    Setting {
        name: "time",
        choices: &[("with time", WITH), ("no time", "no")],
    },
    Setting {
        name: "open",
        choices: &[("with open", WITH), ("no open", "no")],
    },
];
const WITH: &str = "with";

impl Exercise {
    /// `name` is what errors call the text.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        check_file_size(text.len()).map_err(|error| error.at(name))?;
        let (text, marbles) = (plain(text), Puzzle::built_in("marbles")?);
        let mut parser = Parser {
            reader: PositionReader::of(&marbles),
            lines: content_lines(&text).peekable(),
            last_line: text.lines().count().max(1) as u64,
        };
        parser.exercise(&marbles).map_err(|error| {
            // A title may be in any encoding, so that is blamed only on a line that does not read.
            let line = content_lines(&text).find(|line| Some(line.number) == error.line());
            let cause =
                line.and_then(|line| Some(check_encoding(line.text).err()?.on_line(line.number)));
            cause.unwrap_or(error).in_file(name)
        })
    }

    /// Whether `text` has one of the lines above an exercise's start, and so is meant as one.
    pub fn is_meant_by(text: &str) -> bool {
        content_lines(&plain(text)).any(|line| choice(line.text).is_some())
    }

    /// The same exercise, for a program that tries moves in this order.
    pub fn with_move_order(&self, order: MoveOrder) -> Result<Self> {
        let marbles = self.goal.puzzle();
        let turn = |&(from, to): &(Cell, Cell)| {
            let way = marbles.grid().and_then(|grid| grid.direction(from, to));
            let way = order.directions.iter().position(|&it| Some(it) == way);
            (if order.by_blank { to } else { from }, way)
        };
        let board = marbles.board();
        let reordered = Puzzle::new(Definition {
            board: board.with_links(board.links().sorted_by_key(turn)),
            ..marbles.definition().clone()
        });
        let goal = reordered.goal_of(&self.goal.example())?;
        Ok(Self {
            goal,
            ..self.clone()
        })
    }
}

/// Writes the text of its input.txt.
impl fmt::Display for Exercise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let with = |is_with| if is_with { WITH } else { "no" };
        let meanings = [
            self.algorithm.name(),
            with(self.with_time),
            with(self.with_open),
        ];
        for (setting, meaning) in SETTINGS.iter().zip(meanings) {
            let choice = setting.choices.iter().find(|choice| choice.1 == meaning);
            writeln!(f, "{}", choice.map_or(meaning, |choice| choice.0))?;
        }
        let marbles = self.goal.puzzle();
        let rows = |board: &Position| {
            let rows = board.pieces().chunks(marbles.board().row_length());
            rows.map(|row| marbles.roster().list(row.iter().copied()))
                .join("\n")
        };
        write!(
            f,
            "{}\nGoal state:\n{}",
            rows(&self.start),
            rows(&self.goal.example())
        )
    }
}

struct Parser<'a, I: Iterator> {
    reader: PositionReader<'a>,
    lines: std::iter::Peekable<I>,
    last_line: u64,
}

impl<'t, I: Iterator<Item = TextLine<'t>>> Parser<'_, I> {
    fn exercise(&mut self, marbles: &Puzzle) -> Result<Exercise> {
        let [algorithm, time, open] = self.settings()?;
        let label = self.label(&["startstate", "start", "initialstate"]);
        let start = self.board("start", label.flatten())?;
        let Some(label) = self.label(&GOAL_LABELS) else {
            return Err(self.expected("\"Goal state:\" after the three rows of the start"));
        };
        let goal = self.board("goal", label)?;
        self.notes()?;
        Ok(Exercise {
            algorithm: algorithm.parse()?,
            with_time: time == WITH,
            with_open: open == WITH,
            start,
            goal: marbles.goal_of(&goal)?,
        })
    }

    /// The three settings, in any order, below any title.
    fn settings(&mut self) -> Result<[&'static str; 3]> {
        let (mut chosen, mut title) = ([None; 3], None);
        while let Some(&line) = self.lines.peek() {
            match choice(line.text) {
                Some((setting, meaning)) => {
                    if chosen[setting].replace(meaning).is_some() {
                        return Err(repeated(line, SETTINGS[setting].name));
                    }
                }
                None if chosen == [None; 3] && !self.is_row(line) => title = Some(line),
                None => break,
            }
            self.lines.next();
        }
        let Some(missing) = chosen.iter().position(Option::is_none) else {
            return Ok(chosen.map(Option::unwrap_or_default));
        };
        let Setting { name, choices } = SETTINGS[missing];
        let spellings: Vec<&str> = choices.iter().map(|&(spelling, _)| spelling).collect();
        let wanted = format!("the {name} line ({})", spellings.join(" or "));
        // A misspelt algorithm has passed for a title.
        let Some(suspect) = title.filter(|_| missing == 0) else {
            return Err(self.expected(&wanted));
        };
        let guess = suggestion(suspect.text, spellings)
            .map_or(String::new(), |near| format!("; did you mean {near}?"));
        let message = format!("expected {wanted}, found {}{guess}", quoted(suspect.text));
        Err(Error::input(message).on_line(suspect.number))
    }

    /// Takes the next line if it is one of `labels`, and gives any row after its colon.
    fn label(&mut self, labels: &[&str]) -> Option<Option<TextLine<'t>>> {
        let line = self.lines.next_if(|line| is_label(line.text, labels))?;
        let text = line.text.split_once(':').unwrap_or_default().1.trim();
        Some(words(text).next().map(|_| TextLine { text, ..line }))
    }

    /// A board on as many lines as it has rows, or on one.
    fn board(&mut self, name: &str, first: Option<TextLine<'t>>) -> Result<Position> {
        let board = self.reader.splitter.board;
        let mut rows = Vec::from_iter(first);
        while rows.len() < board.len() / board.row_length() && self.reader.template(&rows).is_err()
        {
            match self.lines.next_if(|it| !is_label(it.text, &GOAL_LABELS)) {
                Some(line) => rows.push(line),
                None if rows.is_empty() => {
                    return Err(self.expected(&format!("the rows of the {name}")));
                }
                None => break,
            }
        }
        self.reader.exact(&rows)
    }

    /// Passes over notes, unless one could be meant as part of the task.
    fn notes(&mut self) -> Result<()> {
        while let Some(line) = self.lines.next() {
            if let Some((setting, _)) = choice(line.text) {
                return Err(repeated(line, SETTINGS[setting].name));
            } else if is_label(line.text, &GOAL_LABELS[..1]) {
                return Err(repeated(line, "goal"));
            } else if self.is_row(line) {
                let row = quoted(line.text);
                let message =
                    format!("the goal has a fourth row ({row}); remove it, or put # before a note");
                return Err(Error::input(message).on_line(line.number));
            }
        }
        Ok(())
    }

    fn is_row(&self, line: TextLine) -> bool {
        let is_path = line.text.contains("):");
        !is_path && self.reader.width(line.text) > 1 && self.reader.may_be_cells(line.text)
    }

    fn expected(&mut self, wanted: &str) -> Error {
        let (line, found) = match self.lines.peek() {
            Some(line) => (line.number, quoted(line.text)),
            None => (self.last_line, "the end of the file".into()),
        };
        Error::input(format!("expected {wanted}, found {found}")).on_line(line)
    }
}

const GOAL_LABELS: [&str; 2] = ["goalstate", "goal"];

/// Whether two lines differ only in letter case, spacing and punctuation.
fn says(line: &str, phrase: &str) -> bool {
    let letters = |text| {
        str::bytes(text)
            .filter(|byte| !b" \t-_,;.:".contains(byte))
            .map(|byte| byte.to_ascii_lowercase())
    };
    letters(line).eq(letters(phrase))
}

fn is_label(line: &str, labels: &[&str]) -> bool {
    let before_colon = line.split_once(':').map_or(line, |(label, _)| label);
    labels.iter().any(|label| says(before_colon, label))
}

/// Which setting a line chooses, and its meaning.
fn choice(line: &str) -> Option<(usize, &'static str)> {
    SETTINGS.iter().enumerate().find_map(|(index, setting)| {
        let is_chosen = |&&(spelling, meaning): &&(&str, &str)| {
            says(line, spelling) || index == 0 && says(line, meaning)
        };
        Some((index, setting.choices.iter().find(is_chosen)?.1))
    })
}

fn repeated(line: TextLine, name: &str) -> Error {
    let message = format!("a second {name} line ({}); keep one", quoted(line.text));
    Error::input(message).on_line(line.number)
}
