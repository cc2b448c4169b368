//! How a position was read, where its text does not show that.

use super::reader::PositionReader;
use crate::puzzle::Puzzle;
use crate::text::{content_lines, plain};

/// How some input was read, for a user who may not know the rule.
///
/// ```
/// let remark = slidebase::Puzzle::built_in("2x3")?.remark_on("0 3 5 1 4 2").unwrap();
/// assert!(remark.to_string().starts_with("reading the cells as 2 wide and 3 high"));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
pub enum Remark {
    /// Cells with no rows were read as a board of this width and height, and not the reverse.
    #[display(
        "reading the cells as {_0} wide and {_1} high; for {_0} rows of {_1}, the puzzle is {_1}x{_0}"
    )]
    Shape(usize, usize),
}

impl Puzzle {
    /// What whoever wrote `text`, which reads as a [query](Self::query), should be told.
    pub fn remark_on(&self, text: &str) -> Option<Remark> {
        let [width, height, _] = self.board().flat_grid()?.size;
        // Only a size given as a name leaves doubt about which side comes first.
        let is_named_by_size = self.is_named_by_size();
        let text = plain(text);
        let lines = Vec::from_iter(content_lines(text.split("->").next()?));
        let reader = PositionReader::of(self);
        let is_flat = || reader.splitter.rows(&lines).len() == 1 && reader.is_sound(&lines);
        (is_named_by_size && width != height && width.min(height) > 1 && is_flat())
            .then_some(Remark::Shape(width, height))
    }
}
