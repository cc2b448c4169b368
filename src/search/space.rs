//! The moves and the goal test, as a search needs them.

use super::state::{Packings, State};
use crate::error::Result;
use crate::puzzle::{
    Cell, CellSet, Cost, Goal, Move, MoveGenerator, Piece, PieceMap, Position, Slide,
};

pub(crate) struct Space {
    moves: MoveGenerator,
    costs: PieceMap<Cost>,
    open: Packings,
    /// Then the last move shows where it is.
    has_one_blank: bool,
    goal: Goal,
    target: GoalTest,
}

enum GoalTest {
    One(Packings),
    Several,
    Nothing,
}

impl Space {
    pub fn new(goal: &Goal) -> Self {
        let (open, puzzle) = (goal.open_cells(), goal.puzzle());
        let is_open = |&(from, to): &(Cell, Cell)| open.contains(from) && open.contains(to);
        let links = Vec::from_iter(puzzle.board().links().filter(is_open));
        let mut marked = goal.templates()[0];
        marked.fill(open, Piece::of_kind(0));
        Self {
            moves: MoveGenerator::new(goal.rules(), goal.graph(), &links),
            costs: *puzzle.roster().costs(),
            open: Packings::new(&marked),
            has_one_blank: goal.inventory().blanks() == 1 && !puzzle.has_blocks(),
            goal: goal.clone(),
            target: goal
                .only_position()
                .filter(|_| !puzzle.has_blocks())
                .map_or(GoalTest::Several, |only| {
                    GoalTest::One(Packings::new(&only))
                }),
        }
    }

    /// The same moves, with no position counting as the goal.
    pub fn without_goal(self) -> Self {
        Self {
            target: GoalTest::Nothing,
            ..self
        }
    }

    #[inline(always)]
    pub fn is_goal<S: State>(&self, state: &S) -> bool {
        match &self.target {
            GoalTest::One(goal) => S::among(goal) == *state,
            GoalTest::Several => self.goal.contains(&self.unpack(state)),
            GoalTest::Nothing => false,
        }
    }

    pub fn unpack(&self, state: &impl State) -> Position {
        let mut position = Position::of(self.goal.puzzle().cells().map(|cell| state.at(cell)));
        position.fill(self.goal.blocked(), Piece::BLOCKED);
        position
    }

    /// No position has more moves than this.
    #[inline(always)]
    pub fn most_moves(&self) -> usize {
        self.moves.most_moves()
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    #[inline(always)]
    pub fn priced(&self, slide: Slide) -> Move {
        slide.costing(self.costs[slide.piece()])
    }

    /// See [`MoveGenerator::each`].
    #[inline(always)]
    pub fn each_move<E>(
        &self,
        state: &impl State,
        last: Move,
        visit: impl FnMut(Move) -> Result<(), E>,
    ) -> Result<(), E> {
        let blanks = match self.has_one_blank && last != Move::default() {
            true => CellSet::of(last.from()),
            false => state.blanks(&State::among(&self.open)),
        };
        self.moves.each(
            #[inline(always)]
            |cell| state.at(cell),
            blanks,
            last,
            &self.costs,
            visit,
        )
    }
}
