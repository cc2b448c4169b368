//! How a position was read, where its text does not show that.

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
