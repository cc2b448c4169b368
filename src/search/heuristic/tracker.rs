//! A heuristic that follows a user's own search, move by move.

use super::additive::{Sums, greatest};
use super::choice::Heuristic;
use crate::error::{Result, reject};
use crate::puzzle::{Cost, LowerBound, Move, Piece, Position};
use crate::runtime::Cpu;
use crate::tables::PatternIndex;

/// A position and its lower bound, with moves to make and undo. Each pattern's index is carried
/// along, so a move reads one entry for each partition and ranks nothing.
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
    sums: Sums,
    indices: Vec<PatternIndex>,
    /// Each move, with the sums and the length of `replaced` before it.
    made: Vec<(Move, Sums, usize)>,
    /// The indices that moves have replaced, with their patterns' numbers.
    replaced: Vec<(usize, PatternIndex)>,
}

impl Heuristic {
    /// A tracker at `start`, or `None` if the heuristic shows that there is no route.
    pub fn track(&self, start: &Position) -> Result<Option<Tracker<'_>>> {
        self.goal.check(start)?;
        Ok(self.additive.start(start)?.map(|(sums, indices)| Tracker {
            heuristic: self,
            position: *start,
            sums,
            indices,
            made: Vec::new(),
            replaced: Vec::new(),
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
        LowerBound(match &self.heuristic.exact {
            Some(table) => table.cost(self.indices[0].depth),
            None => Cost::new(greatest(self.sums).into()),
        })
    }

    /// Makes a legal move, and gives the new lower bound. After a failure it is where it was.
    pub fn make(&mut self, step: Move) -> Result<LowerBound> {
        let (graph, piece) = (self.heuristic.goal.puzzle().board().graph(), step.piece());
        let is_legal = piece.is_piece()
            && self.position.at(step.from()) == piece
            && self.position.at(step.to()) == Piece::BLANK
            && graph.around(step.from()).contains(step.to());
        if !is_legal {
            reject!("{step:?} is not a move from the tracker's position");
        }
        self.made.push((step, self.sums, self.replaced.len()));
        self.position = self.position.after(step);
        let updated = Cpu::detect().run(
            #[inline(always)]
            || self.update(step),
        );
        updated.inspect_err(|_| _ = self.undo())?;
        Ok(self.lower_bound())
    }

    #[inline(always)]
    fn update(&mut self, step: Move) -> Result<()> {
        let additive = &self.heuristic.additive;
        for (sum, partition) in self.sums.iter_mut().zip(&additive.partitions) {
            let number = usize::from(partition.owners[step.piece()]);
            let Some(pattern) = additive.patterns.get(number) else {
                *sum = partition.rest.after_move(*sum, step);
                continue;
            };
            let before = self.indices[number];
            self.indices[number] = pattern.index_after(before, step)?;
            self.replaced.push((number, before));
            *sum = pattern.exchange(*sum, before.depth, self.indices[number].depth);
        }
        Ok(())
    }

    /// Takes back the last move, if there is one, and gives it. This reads no database.
    pub fn undo(&mut self) -> Option<Move> {
        let (step, sums, replaced) = self.made.pop()?;
        for (number, index) in self.replaced.drain(replaced..) {
            self.indices[number] = index;
        }
        (self.position, self.sums) = (self.position.after(step.reversed()), sums);
        Some(step)
    }
}
