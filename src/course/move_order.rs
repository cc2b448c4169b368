//! The order in which a search tries moves, which the course leaves open.

use itertools::Itertools;

use super::exercise::Exercise;
use crate::error::{Result, reject};
use crate::puzzle::{Cell, Definition, Direction, Puzzle};
use crate::text::{DIRECTIONS, words};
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
    directions: [Direction; 4],
    by_blank: bool,
}

impl MoveOrder {
    /// `directions` are the ways that a marble goes, as `UDRL` or `up,down,right,left`. They are
    /// tried for each marble in reading order, or for each blank if `by_blank`.
    pub fn new(directions: &str, by_blank: bool) -> Result<Self> {
        let is_letters = words(directions).nth(1).is_none();
        let names = words(directions).flat_map(|word| word.split_inclusive(|_| is_letters));
        let direction = |name: &str| {
            let is_named = |word: &str| {
                [word, &word[..1]]
                    .iter()
                    .any(|it| it.eq_ignore_ascii_case(name))
            };
            DIRECTIONS[..4]
                .iter()
                .find(|it| is_named(it.0))
                .map(|it| it.1)
        };
        let ways: Option<Vec<_>> = names.map(direction).collect();
        match ways
            .filter(|ways| ways.iter().all_unique())
            .map(<[_; 4]>::try_from)
        {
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

impl Exercise {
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
