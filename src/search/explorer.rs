//! A breadth-first search's view of a puzzle: moves, and which positions are new.

use std::convert::Infallible;

use super::meter::Meter;
use super::space::Space;
use super::state::State;
use super::state_map::StateMap;
use crate::error::Result;
use crate::puzzle::{Move, Position};

#[derive(Clone, Copy)]
pub(super) struct Node<S> {
    pub state: S,
    pub parent: u32,
}

pub(super) trait Explorer {
    type State: Copy;

    fn is_goal(&self, state: &Self::State) -> bool;

    fn unpack(&self, state: &Self::State) -> Position;

    /// The room that the children of one node may need.
    fn most_moves(&self) -> usize;

    /// Writes the children of `nodes[parent]` to the front of `room`, in order, and counts them.
    /// The move back to its own parent makes no child.
    fn expand(
        &self,
        nodes: &[Node<Self::State>],
        parent: usize,
        room: &mut [Node<Self::State>],
    ) -> usize;

    /// Makes room for `more` states, with `node_bytes` for each besides.
    fn make_room(&mut self, more: usize, node_bytes: usize, meter: &Meter<'_>) -> Result<()>;

    /// Marks a state as seen, and says whether it is new.
    fn insert(&mut self, state: Self::State) -> bool;
}

/// For any puzzle: packed positions in a hash table.
pub(super) struct Hashed<'a, S> {
    space: &'a Space,
    seen: StateMap<S, 0>,
}

impl<'a, S: State> Hashed<'a, S> {
    pub fn new(space: &'a Space, start: &Position) -> (Self, S) {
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

    fn most_moves(&self) -> usize {
        self.space.most_moves()
    }

    #[inline(always)]
    fn expand(&self, nodes: &[Node<S>], parent: usize, room: &mut [Node<S>]) -> usize {
        let (node, mut count) = (&nodes[parent], 0);
        let before = &nodes[node.parent as usize].state;
        let Ok(()) = self.space.each_move::<Infallible>(
            &node.state,
            Move::default(),
            #[inline(always)]
            |step| {
                let state = node.state.after(step);
                self.seen.prefetch(&state);
                room[count] = Node {
                    state,
                    parent: parent as u32,
                };
                count += usize::from(state != *before);
                Ok(())
            },
        );
        count
    }

    fn make_room(&mut self, more: usize, node_bytes: usize, meter: &Meter<'_>) -> Result<()> {
        self.seen.make_room(more, node_bytes, meter)
    }

    #[inline(always)]
    fn insert(&mut self, state: S) -> bool {
        self.seen.entry(state).1
    }
}
