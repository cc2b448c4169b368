//! Cutting a written board into rows and cells, and checking its shape.

use super::encoding::check_encoding;
use super::names::is_number;
use super::plain::{TextLine, check_length};
use crate::error::{Error, Result};
use crate::puzzle::{Board, MAX_CELLS};
use crate::wording::{counted, quoted};
use itertools::Itertools;

pub(crate) fn ends_row(c: char) -> bool {
    matches!(c, '/' | '[' | ']' | '(' | ')' | '{' | '}')
}

/// The words of `text`, without quotes or brackets.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"') || ends_row(c))
        .map(|word| unquoted(word).unwrap_or(word))
        .filter(|word| !word.is_empty())
        .map(without_zero_fraction)
}

pub(crate) fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('\'')?.strip_suffix('\'')
}

/// `8` for `8.0`, as data frames write whole numbers.
fn without_zero_fraction(word: &str) -> &str {
    let (whole, zeros) = word.split_once('.').unwrap_or((word, ""));
    let is_whole = is_number(whole) && is_number(zeros) && zeros.trim_matches('0').is_empty();
    if is_whole { whole } else { word }
}

pub(crate) fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

/// The sides that a line such as `3`, `4 3` or `2x2x2` gives, if it could be a size.
pub(crate) fn sides(line: &str) -> Option<Vec<usize>> {
    let side = |word: &str| {
        word.parse()
            .ok()
            .filter(|side| (1..=MAX_CELLS).contains(side) && is_number(word))
    };
    let parts = line.split([' ', '\t', ',', 'x', 'X', '×']);
    let parts = parts.filter(|part| !part.is_empty());
    let sides: Vec<usize> = parts.take(4).map(side).collect::<Option<_>>()?;
    (1..=3).contains(&sides.len()).then_some(sides)
}

/// Width, height and any depth, or the number of cells on a board of links.
pub(crate) fn sides_of(board: &Board) -> Vec<usize> {
    match board.grid() {
        Some(grid) => grid.size[..if grid.is_flat() { 2 } else { 3 }].to_vec(),
        None => vec![board.len()],
    }
}

/// Cuts one board's positions into cells.
#[derive(Clone, Copy)]
pub(crate) struct Splitter<'a> {
    pub board: &'a Board,
    /// Whether cells may stand with nothing between them.
    pub may_touch: bool,
}

impl Splitter<'_> {
    /// A word for each cell of the board, in reading order, below an optional size line.
    pub fn cells<'t>(self, lines: &[TextLine<'t>]) -> Result<Vec<TextLine<'t>>> {
        let bytes = lines.iter().map(|line| line.text.len()).sum();
        check_length("position", bytes).map_err(|error| error.on_line(lines[0].number))?;
        for line in lines {
            check_encoding(line.text).map_err(|error| error.on_line(line.number))?;
        }
        let as_written = self.cells_of_rows(lines);
        let (Err(_), [first, rest @ ..]) = (&as_written, lines) else {
            return as_written;
        };
        let Some(sides) = sides(first.text).filter(|_| !rest.is_empty()) else {
            return as_written;
        };
        // Where the first line could be a size or a row, only success shows it to be a size.
        let could_be_row = self.is_row(first.text);
        if self.has_size(sides) {
            let below = self.cells_of_rows(rest);
            match below.is_ok() || !could_be_row {
                true => below,
                false => as_written,
            }
        } else if could_be_row || self.cells_of_rows(rest).is_err() && words(first.text).count() > 1
        {
            as_written
        } else {
            let (found, size) = (quoted(first.text), sides_of(self.board).iter().join("x"));
            let message = format!("the size {found} is not this puzzle's, which is {size}");
            Err(Error::input(message).on_line(first.number))
        }
    }

    /// Whether `text` has as many cells as one row or layer of a grid.
    pub fn is_row(self, text: &str) -> bool {
        self.board.grid().is_some() && self.fits_row(self.cell_count(text))
    }

    pub fn cell_count(self, text: &str) -> usize {
        self.cut(text, self.may_touch).len()
    }

    fn cells_of_rows<'t>(self, lines: &[TextLine<'t>]) -> Result<Vec<TextLine<'t>>> {
        let on_line = |&TextLine { number, text }: &TextLine<'t>| {
            text.split(ends_row)
                .map(move |row| TextLine::new(number, row))
        };
        let has_cells = |row: &TextLine| words(row.text).next().is_some();
        let rows: Vec<_> = lines.iter().flat_map(on_line).filter(has_cells).collect();
        let (wanted, width) = (self.board.len(), self.board.row_length());
        let touching =
            self.may_touch && rows.iter().flat_map(|row| words(row.text)).count() != wanted;
        let has_rows = rows.len() > 1 && self.board.grid().is_some();

        let mut cells = Vec::with_capacity(wanted);
        for &TextLine { number, text } in &rows {
            let row = self.cut(text, touching);
            if has_rows && !self.fits_row(row.len()) {
                return Err(miscounted(number, width, "cell", row.len(), text));
            }
            cells.extend(row.into_iter().map(|text| TextLine { number, text }));
        }
        // The first cell too many, or else the last one.
        let line = cells.get(wanted).or(cells.last()).or(lines.last());
        let (line, found) = (line.map_or(1, |line| line.number), cells.len());
        let written = lines.iter().find(|written| written.number == line);
        let text = written.map_or("", |line| line.text);
        match (found == wanted, has_rows) {
            (true, _) => Ok(cells),
            (_, true) => Err(miscounted(line, wanted / width, "row", found / width, text)),
            (_, false) => Err(miscounted(line, wanted, "cell", found, text)),
        }
    }

    fn cut(self, row: &str, touching: bool) -> Vec<&str> {
        let is_alone = words(row).nth(1).is_none();
        let mut cells = Vec::new();
        for word in words(row) {
            // Among other words, 10 is a wrong number and not a 1 beside a blank.
            if touching && (is_alone || !is_number(word) || self.fits_row(word.len())) {
                cells.extend(characters(word));
            } else {
                cells.push(word);
            }
        }
        cells
    }

    fn fits_row(self, cells: usize) -> bool {
        self.board.grid().is_some_and(|grid| {
            let [width, height, _] = grid.size;
            cells == width || !grid.is_flat() && cells == width * height
        })
    }

    /// Tools disagree on whether width or height comes first, so any order will do.
    fn has_size(self, mut sides: Vec<usize>) -> bool {
        let mut own = sides_of(self.board);
        own.sort_unstable();
        sides.sort_unstable();
        match sides[..] {
            [side] => own.iter().all(|&own| own == side) || side == self.board.len(),
            _ => sides == own,
        }
    }
}

fn miscounted(line: u64, wanted: usize, noun: &str, found: usize, text: &str) -> Error {
    let (wanted, text) = (counted(wanted, noun), quoted(text.trim()));
    Error::input(format!("expected {wanted}, found {found} ({text})")).on_line(line)
}
