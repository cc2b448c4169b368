//! The order in which a search tries moves, which the course leaves open.

use itertools::Itertools;

use crate::error::{Result, reject};
use crate::puzzle::Direction;
use crate::text::words;
use crate::wording::quoted;

/// The order in which moves are tried. It decides `Num`, and which of several best paths is found.
///
/// ```
/// use slidebase::{Exercise, MoveOrder};
///
/// let exercise = Exercise::parse("BFS\nno time\nno open\nR__/___/___\nGoal:\n_R_/___/___", "")?;
/// let exercise = exercise.with_move_order(MoveOrder::new("LURD", false)?)?;
/// let marbles = exercise.goal.puzzle();
/// let first = marbles.moves(&exercise.start).next().unwrap();
/// assert_eq!(marbles.format_cell(first.to()), "(1,3)");
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveOrder {
    pub(super) directions: [Direction; 4],
    pub(super) by_blank: bool,
}

impl MoveOrder {
    /// `directions` are the ways that a marble goes, as `UDRL` or `up,down,right,left`. They are
    /// tried for each marble in reading order, or for each blank if `by_blank`.
    pub fn new(directions: &str, by_blank: bool) -> Result<Self> {
        let is_letters = words(directions).nth(1).is_none();
        let names = words(directions).flat_map(|word| word.split_inclusive(|_| is_letters));
        let direction = |name: &str| {
            let is = |word: &str| word.eq_ignore_ascii_case(name);
            let mut ways = Direction::ALL[..4].iter().copied();
            ways.find(|way| is(way.name()) || is(&way.name()[..1]))
        };
        let ways: Option<Vec<_>> = names.map(direction).collect();
        let ways = ways.filter(|ways| ways.iter().all_unique());
        match ways.map(<[_; 4]>::try_from) {
            Some(Ok(directions)) => Ok(Self {
                directions,
                by_blank,
            }),
            _ => reject!(
                "expected U, D, L and R, each once, such as LURD; found {}",
                quoted(directions)
            ),
        }
    }
}
