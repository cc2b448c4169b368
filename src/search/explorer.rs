//! A breadth-first search's view of a puzzle: moves, and which positions are new.

use super::meter::Meter;
use super::space::Space;
use super::state::State;
use super::state_map::StateMap;
use crate::error::Result;
use crate::puzzle::{Move, Position};

pub(super) trait Explorer {
    type State: Copy;

    fn is_goal(&self, state: &Self::State) -> bool;

    fn unpack(&self, state: &Self::State) -> Position;

    /// Makes room for one more expansion, with `node_bytes` for each state besides, and returns
    /// the most children that it can have.
    fn make_room(&mut self, node_bytes: usize, meter: &Meter<'_>) -> Result<usize>;

    /// Visits each move with its child, whether that counts as generated (undoing `last` does
    /// not), and whether it is new.
    /// Only the cells of a move need be right. Stops at a goal, and returns the move there.
    fn expand(
        &mut self,
        state: &Self::State,
        last: Move,
        visit: impl FnMut(Move, Self::State, bool, bool),
    ) -> Option<Move>;
}

/// For any puzzle: packed positions in a hash table.
pub(super) struct Hashed<'a, S> {
    space: &'a Space<S>,
    seen: StateMap<S, ()>,
}

impl<'a, S: State> Hashed<'a, S> {
    pub fn new(space: &'a Space<S>, start: &Position) -> (Self, S) {
        let (mut seen, start) = (StateMap::new(), S::pack(start));
        seen.entry(start);
        (Self { space, seen }, start)
    }
}

impl<S: State> Explorer for Hashed<'_, S> {
    type State = S;

    fn is_goal(&self, state: &S) -> bool {
        self.space.is_goal(state)
    }

    fn unpack(&self, state: &S) -> Position {
        self.space.unpack(state)
    }

    #[inline(always)]
    fn make_room(&mut self, node_bytes: usize, meter: &Meter<'_>) -> Result<usize> {
        self.seen
            .make_room(self.space.most_moves(), node_bytes, meter)
            .map(|()| self.space.most_moves())
    }

    #[inline(always)]
    fn expand(
        &mut self,
        state: &S,
        last: Move,
        mut visit: impl FnMut(Move, S, bool, bool),
    ) -> Option<Move> {
        let each = self.space.each_move(state, last, |step| {
            let child = state.after(step);
            visit(step, child, true, self.seen.entry(child).1);
            if self.space.is_goal(&child) {
                Err(step)
            } else {
                Ok(())
            }
        });
        each.err()
    }
}
