//! Cutting a written board into rows and cells, and checking its shape.

use super::names::{is_number, mark};
use crate::error::{Error, Result, reject};
use crate::puzzle::{Board, MAX_CELLS, Piece};
use crate::text::encoding::check_encoding;
use crate::text::plain::{TextLine, check_length};
use crate::wording::{counted, quoted};
use itertools::Itertools;

pub(crate) fn ends_row(c: char) -> bool {
    matches!(c, '/' | '[' | ']' | '(' | ')' | '{' | '}')
}

/// The words of `text`, without quotes or brackets.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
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
    // At either end, an x is a blank.
    let is_joined = line.trim().trim_matches(['x', 'X']) == line.trim();
    ((1..=3).contains(&sides.len()) && is_joined).then_some(sides)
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

/// The cells of one written row, and that row.
pub(crate) type Row<'t> = (Vec<&'t str>, TextLine<'t>);

impl Splitter<'_> {
    /// A word for each cell of the board, in reading order, below an optional size line.
    pub fn cells<'t>(self, lines: &[TextLine<'t>]) -> Result<Vec<TextLine<'t>>> {
        let bytes = lines.iter().map(|line| line.text.len()).sum();
        check_length("position", bytes).map_err(|error| error.on_line(lines[0].number))?;
        for line in lines {
            check_cells(line.text).map_err(|error| error.on_line(line.number))?;
        }
        self.fitted(lines).or_else(|misfit| match lines {
            [size, rest @ ..] if !rest.is_empty() && self.is_size(size.text) => self.fitted(rest),
            [size, rest @ ..] if !self.is_row(size.text) && self.fitted(rest).is_ok() => {
                Err(sides(size.text).map_or(misfit, |_| self.wrong_size(*size)))
            }
            _ => Err(misfit),
        })
    }

    pub fn rows<'t>(self, lines: &[TextLine<'t>]) -> Vec<Row<'t>> {
        let count: usize = lines.iter().map(|line| words(line.text).count()).sum();
        let touching = self.may_touch && count != self.board.len();
        let rows = lines.iter().flat_map(|&TextLine { number, text }| {
            let rows = text.split(ends_row);
            rows.map(move |row| (self.cut(row, touching), TextLine::new(number, row)))
        });
        rows.filter(|(cells, _)| !cells.is_empty()).collect()
    }

    /// Whether `text` has as many cells as one row or layer of a grid.
    pub fn is_row(self, text: &str) -> bool {
        self.fits_row(self.cell_count(text))
    }

    pub fn cell_count(self, text: &str) -> usize {
        self.cut(text, self.may_touch).len()
    }

    /// Tools disagree on whether width or height comes first, so any order will do.
    pub fn is_size(self, line: &str) -> bool {
        let own = sides_of(self.board);
        sides(line).is_some_and(|sides| match sides[..] {
            [side] => own.iter().all(|&own| own == side) || side == self.board.len(),
            _ => sides.iter().sorted().eq(own.iter().sorted()),
        })
    }

    pub fn wrong_size(self, line: TextLine) -> Error {
        let (found, size) = (quoted(line.text), sides_of(self.board).iter().join("x"));
        let message = format!("the size {found} is not this puzzle's, which is {size}");
        Error::input(message).on_line(line.number)
    }

    fn fitted<'t>(self, lines: &[TextLine<'t>]) -> Result<Vec<TextLine<'t>>> {
        let rows = self.rows(lines);
        let cells = Vec::from_iter(
            rows.iter()
                .flat_map(|(cells, row)| cells.iter().map(|text| TextLine::new(row.number, text))),
        );
        let (wanted, width) = (self.board.len(), self.board.row_length());
        let has_rows = rows.len() > 1 && self.board.grid().is_some();
        // That of the first cell too many, or else of the last one.
        let number = cells.get(wanted).or(cells.last()).map(|cell| cell.number);
        let line = lines
            .iter()
            .rfind(|line| number.is_none_or(|it| it == line.number));
        let line = line.copied().unwrap_or(TextLine::new(1, ""));
        let error = match rows
            .iter()
            .find(|row| has_rows && !self.fits_row(row.0.len()))
        {
            Some((cells, row)) => miscounted(*row, width, "cell", cells.len()),
            None if cells.len() == wanted => return Ok(cells),
            None if has_rows => miscounted(line, wanted / width, "row", cells.len() / width),
            None => miscounted(line, wanted, "cell", cells.len()),
        };
        Err(self
            .likely_cause(&rows)
            .into_iter()
            .fold(error, Error::advise))
    }

    fn likely_cause(self, rows: &[Row]) -> Option<String> {
        let cells = || rows.iter().flat_map(|(cells, _)| cells);
        let has_blank = cells().any(|cell| mark(cell) == Some(Piece::BLANK));
        if !has_blank && cells().count() + 1 == self.board.len() {
            return Some("the blank seems to be missing; write _ or 0 in its cell".into());
        }
        let has_fields = rows.iter().any(|row| row.1.text.contains([',', ';', '\t']));
        if self.board.rules().blocks().is_some()
            && has_fields
            && !has_blank
            && !cells().contains(&".")
        {
            return Some("write . in each empty cell".into());
        }
        let [width, height, _] = self.board.flat_grid()?.size;
        let wide = rows.iter().map(|row| row.0.len()).all_equal_value().ok()?;
        let high = rows.len();
        (high > 1).then(|| format!(
            "these rows make a {wide}x{high} board, but the puzzle is {width}x{height}: {width} wide and {height} high"
        ))
    }

    fn cut(self, row: &str, touching: bool) -> Vec<&str> {
        let is_alone = words(row).nth(1).is_none();
        let cut = |word| {
            // Among other words, 10 is a wrong number and not a 1 beside a blank.
            let splits = touching && (is_alone || !is_number(word) || self.fits_row(word.len()));
            str::split_inclusive(word, move |_| splits)
        };
        words(row).flat_map(cut).collect()
    }

    pub fn fits_row(self, cells: usize) -> bool {
        self.board.grid().is_some_and(|grid| {
            let [width, height, _] = grid.size;
            cells == width || !grid.is_flat() && cells == width * height
        })
    }
}

/// Refuses a line that has lost some of its cells.
fn check_cells(line: &str) -> Result<()> {
    let mut fields = line.split([',', ';', '\t', ' ', '"']);
    if let Some(error) = fields.find(|field| field.contains('#')).map(quoted) {
        reject!("a cell holds the spreadsheet's error {error}; mend it there, and save again");
    }
    check_encoding(line)
}

fn miscounted(line: TextLine, wanted: usize, noun: &str, found: usize) -> Error {
    let (wanted, text) = (counted(wanted, noun), quoted(line.text.trim()));
    Error::input(format!("expected {wanted}, found {found} ({text})")).on_line(line.number)
}
