//! A rectangle of styled text, for drawings in the terminal.

use std::fmt;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

/// Grows to hold what is put on it.
#[derive(Clone, Default)]
pub(crate) struct Canvas {
    /// What each column prints. Text sits in its first column and leaves the others empty.
    rows: Vec<Vec<String>>,
}

impl Canvas {
    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Puts `text` with its left end at `(x, y)`. Later text must not cover just a part of it.
    pub fn put(&mut self, (x, y): (usize, usize), text: &str, style: Style) {
        let columns = self.span((x, y), text.width());
        columns.fill(String::new());
        if let Some(first) = columns.first_mut() {
            *first = format!("{style}{text}{style:#}");
        }
    }

    /// Puts another canvas with its top left corner at `(x, y)`.
    pub fn paste(&mut self, (x, y): (usize, usize), other: &Self) {
        for (below, row) in other.rows.iter().enumerate() {
            self.span((x, y + below), row.len()).clone_from_slice(row);
        }
    }

    pub fn captioned(&self, caption: &str) -> Self {
        let mut whole = Self::default();
        whole.put((0, 0), caption, Style::new());
        whole.paste((0, 1), self);
        whole
    }

    /// Lays `parts` out in equal columns, as many abreast as fit in `width`.
    pub fn tiled(parts: &[Self], width: usize) -> Self {
        const GAP: usize = 3;
        let pitch = parts.iter().map(Self::width).max().unwrap_or(0) + GAP;
        let (mut whole, mut top) = (Self::default(), 0);
        for row in parts.chunks(((width + GAP) / pitch).max(1)) {
            for (column, part) in row.iter().enumerate() {
                whole.paste((column * pitch, top), part);
            }
            // Single lines need no empty one between them.
            top = whole.height() + usize::from(whole.height() > top + 1);
        }
        whole
    }

    fn span(&mut self, (x, y): (usize, usize), length: usize) -> &mut [String] {
        self.rows.resize(self.height().max(y + 1), Vec::new());
        let row = &mut self.rows[y];
        row.resize(row.len().max(x + length), " ".into());
        &mut row[x..x + length]
    }
}

impl fmt::Display for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows
            .iter()
            .try_for_each(|row| writeln!(f, "{}", row.concat().trim_end()))
    }
}
