//! Cutting a run of rows into boards.

use crate::puzzle::MAX_CELLS;
use crate::text::TextLine;
use crate::text::position::PositionReader;

/// So many rows are enough to tell where the first of their boards ends.
pub(super) const ENOUGH_ROWS: usize = 2 * MAX_CELLS + 2;

pub(super) struct Row {
    pub number: u64,
    pub text: String,
    pub width: usize,
    /// Whether an empty line stands above it.
    pub follows_gap: bool,
}

impl Row {
    pub fn line(&self) -> TextLine<'_> {
        TextLine::new(self.number, &self.text)
    }
}

/// How many of `rows` make the first board, with any size above it. One that is faulty should make
/// just one error, and leave the next whole.
pub(super) fn first_board(reader: PositionReader, rows: &[Row]) -> usize {
    let board = reader.splitter.board;
    let sound_from = |first: usize| {
        let mut cells = 0;
        let last = rows[first..].iter().position(|row| {
            cells += row.width;
            cells >= board.len()
        });
        let (own, rest) = rows.split_at(first + last? + 1);
        // A board may have empty lines in it, but then it ends where a paragraph does.
        let is_apart = rest.first().is_none_or(|next| next.follows_gap)
            || !own[1..].iter().any(|row| row.follows_gap);
        let lines = Vec::from_iter(own.iter().map(Row::line));
        (is_apart && reader.is_sound(&lines)).then_some(own.len())
    };
    let below_size = || sound_from(1).filter(|_| reader.splitter.is_size(&rows[0].text));
    sound_from(0).or_else(below_size).unwrap_or_else(|| {
        let height = board.len() / board.row_length();
        let run = |gap| {
            1 + rows[1..]
                .iter()
                .take_while(|it| it.follows_gap == gap)
                .count()
        };
        match (run(false), run(true)) {
            (paragraph, _) if board.grid().is_none() => paragraph,
            (1, spaced) if spaced == rows.len() => spaced.min(height),
            (1, spaced) => (spaced - 1).min(height),
            (paragraph, _) if paragraph < 2 * height => paragraph,
            _ => height,
        }
    })
}
