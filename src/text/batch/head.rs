//! A table's one delimiter and its header, which its first row settles.

use itertools::Itertools;

use super::delimiter::{DELIMITERS, Delimiter};
use super::format::{BatchFormat, Columns};
use super::queue::Queue;
use super::record::{POSITION, Record, RecordReader, no_column};
use super::titles::{may_be_goal, may_be_header, names_goal};
use crate::error::{Error, Result};
use crate::puzzle::Position;
use crate::spelling::same_word;
use crate::text::TextLine;
use crate::text::labels::{Label, Role};
use crate::text::plain::counts_up;
use crate::text::position::{PositionReader, words};

/// Past this many, a line is a row whatever it holds.
const MAX_TITLES: usize = 256;
/// The number that a comment is kept under. NumPy saves its header as one.
const COMMENT: u64 = 0;

type Cells = Vec<String>;

pub(super) struct Head {
    format: BatchFormat,
    /// Those still possible.
    pub delimiters: Vec<Delimiter>,
    /// The lines above the first row, until that comes.
    above: Option<Vec<(u64, String)>>,
    pub names: Cells,
}

/// A row, as one delimiter splits it.
struct Reading {
    delimiter: usize,
    cells: Cells,
    /// Its place among the lines above, and its names.
    header: Option<(usize, Cells)>,
    start: Option<Position>,
    mark: char,
    merit: Merit,
}

/// What speaks for a delimiter, the strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    splits_header: bool,
    gives_position: bool,
    splits_row: bool,
}

impl Head {
    pub fn new(format: &BatchFormat) -> Self {
        let marks = DELIMITERS
            .into_iter()
            .filter(|&it| it != ' ' || format.columns.is_some());
        Self {
            format: format.clone(),
            delimiters: marks.map(Delimiter::new).collect(),
            above: Some(Vec::new()),
            names: Vec::new(),
        }
    }

    pub fn keep_comment(&mut self, line: &str) {
        let above = self.above.as_mut().filter(|it| it.len() < MAX_TITLES / 2);
        if let (Some(above), Some(text)) = (above, line.trim_start().strip_prefix('#')) {
            above.push((COMMENT, text.into()));
        }
    }

    pub fn last_above(&mut self) -> Option<(u64, String)> {
        let above = self.above.as_mut()?;
        let place = above.iter().rposition(|line| line.0 != COMMENT)?;
        above.drain(place..).next()
    }

    /// The row by each possible delimiter, or none if a quote is still open.
    pub fn splits(&mut self, row: &str) -> Option<Vec<Cells>> {
        let is_settled = self.delimiters.len() == 1;
        let split = |it: &mut Delimiter| {
            it.split(row)
                .or((it.0 == ' ' && !is_settled).then(Vec::new))
        };
        self.delimiters.iter_mut().map(split).collect()
    }

    /// The cells of a row, or none for a line above the first.
    pub fn cells(
        &mut self,
        row: TextLine,
        mut splits: Vec<Cells>,
        is_last: bool,
        records: &mut RecordReader,
        queue: &mut Queue,
    ) -> Result<Option<Cells>> {
        if self.above.is_none() && splits.len() == 1 {
            return Ok(splits.pop());
        }
        let mut reading = self
            .best(splits, records)
            .map_err(|it| it.on_line(row.number))?;
        let counts = counts_up(reading.cells.iter().map(String::as_str));
        let mut is_doubtful = false;
        if let Some(titles) = self.above.as_ref().map(|it| it.len()) {
            let lacks_header = reading.header.is_none() && self.format.header == Some(true);
            let is_header = lacks_header && (counts || reading.start.is_none() && titles == 0)
                || (0..self.delimiters.len()).any(|it| self.names_in(it, row.text).is_some());
            let has_cells = PositionReader::of(&records.parser.puzzle).hides_cells(row.text);
            if (is_header || !(reading.start.is_some() || has_cells || is_last))
                && titles < MAX_TITLES
            {
                self.above
                    .get_or_insert_default()
                    .push((row.number, row.text.into()));
                return Ok(None);
            }
            self.account_for_above(row, &mut reading, records, queue)?;
            let is_spread = reading.cells.len() > 2 && reading.mark != ' ';
            let is_whole = reading.cells.iter().all(|it| words(it).count() <= 1);
            is_doubtful = counts
                && is_spread
                && is_whole
                && self.names.is_empty()
                && self.format.header.is_none();
        }
        if reading.cells.len() > 1 || !self.names.is_empty() {
            self.delimiters = vec![self.delimiters.swap_remove(reading.delimiter)];
        }
        if is_doubtful {
            queue.refuse(row.number, row.text, may_be_header(row.text));
        }
        Ok((!is_doubtful).then_some(reading.cells))
    }

    fn best(&mut self, splits: Vec<Cells>, records: &mut RecordReader) -> Result<Reading> {
        let numbered = splits.into_iter().enumerate();
        let readings = numbered.map(|(index, cells)| self.reading(index, cells, records));
        let best = readings.max_set_by_key(|it| it.merit);
        if let Some(rival) = best
            .iter()
            .find(|it| it.merit.splits_row && it.start != best[0].start)
        {
            let (one, other) = (best[0].mark, rival.mark);
            let doubt = format!("the columns may end with {one:?} or with {other:?}");
            return Err(Error::input(doubt)
                .advise(format!("say which in a first line such as sep={other}")));
        }
        let widest = best.into_iter().rev().max_by_key(|it| it.cells.len());
        widest.ok_or_else(|| Error::input("the row has no cells"))
    }

    fn reading(&mut self, delimiter: usize, cells: Cells, records: &mut RecordReader) -> Reading {
        let header = self.header(delimiter, cells.len());
        let mark = self.delimiters[delimiter].0;
        let names = header.as_ref().map_or(&[][..], |it| &it.1);
        let start = records
            .start(Record {
                names,
                cells: &cells,
            })
            .ok()
            .map(|it| *it.0.start());
        let is_short =
            matches!(&self.format.columns, Some(Columns::Numbered(it)) if *it.end() > cells.len());
        let splits_row = mark != ' ' && cells.len() > 1;
        let merit = Merit {
            splits_header: splits_row && !is_short && names.len() > 1,
            gives_position: start.is_some(),
            splits_row,
        };
        Reading {
            delimiter,
            cells,
            header,
            start,
            mark,
            merit,
        }
    }

    /// Each line above the first row is the header, a title above that, or a bad row.
    fn account_for_above(
        &mut self,
        first: TextLine,
        reading: &mut Reading,
        records: &mut RecordReader,
        queue: &mut Queue,
    ) -> Result<()> {
        let above = self.above.take().unwrap_or_default();
        let mut split = |line: &str| {
            self.delimiters[reading.delimiter]
                .split(line)
                .unwrap_or_default()
        };
        let last = above.last().map(|line| (above.len() - 1, split(&line.1)));
        let header = match (reading.header.take(), self.format.names().next()) {
            (None, Some(_)) => {
                let names = last.unwrap_or_default().1;
                let lacks = |name: &&str| !names.iter().any(|it| same_word(it, name));
                let name = self.format.names().find(lacks).unwrap_or_default();
                return Err(no_column(name, &names).on_line(first.number));
            }
            (None, None) if self.format.header == Some(true) => {
                Some(last.ok_or_else(|| may_be_header(first.text).on_line(first.number))?)
            }
            (header, _) => header,
        };
        let (top, names) = header.unwrap_or((usize::MAX, Vec::new()));
        for (place, (number, line)) in above.iter().enumerate() {
            let (row, label) = (split(line), Label::split(line).map(|it| it.0));
            let gives_goal = label.is_some_and(|it| it.role() == Some(Role::Goal))
                || !self.format.has_goal && names_goal(&records.parser.puzzle, line);
            if *number == COMMENT || place == top {
                continue;
            } else if place > top {
                records.read(*number, &names, &row, queue);
            } else if gives_goal {
                return Err(may_be_goal(line).on_line(*number));
            } else if names.is_empty() && row.len() >= reading.cells.len() {
                queue.refuse(*number, line, may_be_header(line));
            }
        }
        self.names = names;
        Ok(())
    }

    /// The cells of `line`, if it has each name that is asked for, or else the usual one.
    fn names_in(&mut self, delimiter: usize, line: &str) -> Option<Cells> {
        let (format, delimiter) = (&self.format, &mut self.delimiters[delimiter]);
        let names = delimiter.split(line)?;
        let has = |wanted: &str| names.iter().any(|name| same_word(name, wanted));
        let is_header = match format.names().next() {
            Some(_) => format.names().all(has),
            None => format.header != Some(false) && delimiter.0 != ' ' && has(POSITION),
        };
        is_header.then_some(names)
    }

    /// The last line above that has the names or, if none are asked for, the first that is as wide
    /// as the row.
    fn header(&mut self, delimiter: usize, width: usize) -> Option<(usize, Cells)> {
        let above = self.above.take()?;
        let mut lines = above.iter().enumerate();
        let named = |(place, line): (usize, &(u64, String))| {
            Some((place, self.names_in(delimiter, &line.1)?))
        };
        let named = lines.clone().rev().find_map(named);
        let is_unnamed = self.format.header == Some(true) && self.format.names().next().is_none();
        let wide = |(place, line): (usize, &(u64, String))| {
            let names = self.delimiters[delimiter].split(&line.1)?;
            let is_comment = line.0 == COMMENT && place + 1 < above.len();
            (is_unnamed && !is_comment && is_as_wide(&names, width)).then_some((place, names))
        };
        let header = named.or_else(|| lines.find_map(wide));
        self.above = Some(above);
        header
    }
}

/// A spreadsheet pads a title with empty cells.
fn is_as_wide(cells: &[String], width: usize) -> bool {
    let filled = cells.iter().filter(|it| !it.is_empty()).count();
    cells.len() >= width && (filled > 1 || cells.get(1).is_none_or(|it| !it.is_empty()))
}
