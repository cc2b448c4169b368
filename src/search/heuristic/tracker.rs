//! A heuristic that follows a user's own search, move by move.

use super::choice::Heuristic;
use super::estimator::{Estimator, Known};
use super::rows::Rows;
use crate::error::{Result, reject};
use crate::puzzle::{LowerBound, Move, Piece, Position, Rules};

/// A position and its lower bound, with moves to make and undo. Each pattern's index is carried
/// along, so a move reads one entry of each pattern that holds its piece.
///
/// ```
/// use slidebase::{Heuristic, HeuristicKind, Puzzle, Result, Store, Tracker};
///
/// /// Whether some route costs at most `budget`: one iteration of IDA*.
/// fn is_within(puzzle: &Puzzle, at: &mut Tracker, budget: u64) -> Result<bool> {
///     let mut found = *at.position() == puzzle.home();
///     for step in puzzle.moves(at.position()) {
///         let is_promising = step.cost().get() + at.make(step)?.get() <= budget;
///         found = found || is_promising && is_within(puzzle, at, budget - step.cost().get())?;
///         at.undo();
///     }
///     Ok(found)
/// }
///
/// let puzzle = Puzzle::built_in("3x3")?;
/// let patterns = Heuristic::new(&Store::in_memory(), &puzzle.default_goal()?, HeuristicKind::Patterns)?;
/// let mut at = patterns.track(&puzzle.position("4 1 3/7 2 6/5 8 _")?)?.unwrap();
/// assert!(!is_within(&puzzle, &mut at, 7)? && is_within(&puzzle, &mut at, 8)?);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("Tracker({position:?}, {:?})", self.lower_bound())]
pub struct Tracker<'a> {
    heuristic: &'a Heuristic,
    position: Position,
    /// One for the start, and one for each move made.
    rows: Rows,
    made: Vec<Move>,
}

impl Heuristic {
    /// A tracker at `start`, or `None` if the heuristic shows that there is no route.
    pub fn track(&self, start: &Position) -> Result<Option<Tracker<'_>>> {
        self.additive.goal.check(start)?;
        let mut rows = Rows::new(&self.additive);
        Ok(rows.start(start)?.map(|_| Tracker {
            heuristic: self,
            position: *start,
            rows,
            made: Vec::new(),
        }))
    }
}

impl Tracker<'_> {
    /// Where it is.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What [`Heuristic::lower_bound`] gives for that position.
    #[inline]
    pub fn lower_bound(&self) -> LowerBound {
        LowerBound(self.rows.estimate(self.made.len()))
    }

    /// Makes a legal move, and gives the new lower bound. After a failure it is where it was.
    pub fn make(&mut self, step: Move) -> Result<LowerBound> {
        let (goal, piece) = (&self.heuristic.additive.goal, step.piece());
        let is_legal = match goal.rules() {
            Rules::Steps => {
                step.is_swap()
                    && piece.is_piece()
                    && self.position.at(step.from()) == piece
                    && self.position.at(step.to()) == Piece::BLANK
                    && goal.graph().around(step.from()).contains(step.to())
            }
            _ => goal
                .puzzle()
                .moves(&self.position)
                .any(|it| it.does_as(step)),
        };
        if !is_legal {
            reject!("{step:?} is not a move from the tracker's position");
        }
        let parent = Known::new(self.made.len(), self.lower_bound().0, &self.position);
        let bound = self.rows.enter(parent, step, self.made.len() + 1)?;
        self.made.push(step);
        self.position = self.position.after(step);
        Ok(LowerBound(bound))
    }

    /// Takes back the last move, if there is one, and gives it. This reads no database.
    pub fn undo(&mut self) -> Option<Move> {
        let step = self.made.pop()?;
        self.position = self.position.after(step.reversed());
        Some(step)
    }
}
