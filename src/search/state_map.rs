//! The closed list: a flat hash table with the states inline.

use super::state::State;
use crate::puzzle::{Cost, Position};

pub(super) struct StateMap<S, V> {
    slots: Vec<(S, V)>,
    /// A board of blanks has no moves, so it is never looked up and can mark an empty slot.
    vacant: S,
    shift: u32,
    len: usize,
}

/// Growing early keeps probes to one while the table is small enough to be cached.
const SPARSE_UP_TO: usize = 1 << 16;

impl<S: State, V: Copy + Default> StateMap<S, V> {
    pub fn new() -> Self {
        Self::with_slots(512)
    }

    fn with_slots(slots: usize) -> Self {
        let vacant = S::pack(&Position::blank(0));
        Self {
            slots: vec![(vacant, V::default()); slots],
            vacant,
            shift: 64 - slots.trailing_zeros(),
            len: 0,
        }
    }

    pub fn clear(&mut self) {
        self.slots.fill((self.vacant, V::default()));
        self.len = 0;
    }

    #[inline(always)]
    fn slot_of(&self, state: &S) -> usize {
        let mut slot = (state.scatter() >> self.shift) as usize;
        while (self.slots[slot].0 != *state) & (self.slots[slot].0 != self.vacant) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    /// The value for `state`, or the default.
    #[inline(always)]
    pub fn get(&self, state: &S) -> V {
        self.slots[self.slot_of(state)].1
    }

    /// The value for `state`, and whether it is new. There must be room; see [`Self::has_room`].
    #[inline(always)]
    pub fn entry(&mut self, state: S) -> (&mut V, bool) {
        let slot = self.slot_of(&state);
        let (key, value) = &mut self.slots[slot];
        let is_new = std::mem::replace(key, state) != state;
        self.len += usize::from(is_new);
        (value, is_new)
    }

    /// Whether `more` states can be added without growing.
    #[inline(always)]
    pub fn has_room(&self, more: usize) -> bool {
        (self.len + more)
            * if self.slots.len() < SPARSE_UP_TO {
                4
            } else {
                2
            }
            <= self.slots.len()
    }

    fn grown_slots(&self) -> usize {
        self.slots.len()
            * if self.slots.len() < SPARSE_UP_TO {
                4
            } else {
                2
            }
    }

    /// The memory taken at the worst moment of the next [`Self::grow`].
    pub fn bytes_to_grow(&self) -> usize {
        (self.slots.len() + self.grown_slots()) * size_of::<(S, V)>()
    }

    /// How many states it can take after the next [`Self::grow`].
    pub fn grown_capacity(&self) -> usize {
        self.grown_slots() / 2
    }

    #[cold]
    pub fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_slots(self.grown_slots()));
        for (state, value) in old
            .slots
            .into_iter()
            .filter(|(state, _)| *state != old.vacant)
        {
            *self.entry(state).0 = value;
        }
    }
}

/// The cheapest way known to a state. The default is "none yet".
#[derive(Clone, Copy)]
pub(super) struct Cheapest(pub Cost);

impl Default for Cheapest {
    fn default() -> Self {
        Self(Cost::INFINITE)
    }
}
