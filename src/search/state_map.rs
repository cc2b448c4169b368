//! The closed list: a flat hash table with the states inline.

use super::meter::Meter;
use super::state::State;
use crate::error::Result;
use crate::kernels::prefetch;
use crate::puzzle::Position;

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
        Self::with_slots(1024)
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

    pub fn contains(&self, state: &S) -> bool {
        self.slots[self.slot_of(state)].0 == *state
    }

    /// The value for `state`, or the default.
    #[inline(always)]
    pub fn get(&self, state: &S) -> V {
        self.slots[self.slot_of(state)].1
    }

    /// The value for `state`, and whether it is new. There must be room; see [`Self::make_room`].
    #[inline(always)]
    pub fn entry(&mut self, state: S) -> (&mut V, bool) {
        let slot = self.slot_of(&state);
        let (key, value) = &mut self.slots[slot];
        let is_new = std::mem::replace(key, state) != state;
        self.len += usize::from(is_new);
        (value, is_new)
    }

    #[inline(always)]
    pub fn prefetch(&self, state: &S) {
        prefetch(&self.slots, (state.scatter() >> self.shift) as usize);
    }

    /// Whether it has outgrown the cache.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.slots.len() >= SPARSE_UP_TO
    }

    /// Slots for each state when full, and the factor by which it then grows.
    #[inline(always)]
    fn spread(&self) -> usize {
        if self.is_large() { 2 } else { 4 }
    }

    /// Grows to take `more` states, if the memory allows that and `bytes_besides` for each state.
    #[inline(always)]
    pub fn make_room(
        &mut self,
        more: usize,
        bytes_besides: usize,
        meter: &Meter<'_>,
    ) -> Result<()> {
        while (self.len + more) * self.spread() > self.slots.len() {
            let slots = self.slots.len() * self.spread();
            meter.afford(
                (self.slots.len() + slots) * size_of::<(S, V)>() + slots / 2 * bytes_besides,
            )?;
            self.grow(slots);
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, slots: usize) {
        let old = std::mem::replace(self, Self::with_slots(slots));
        for (state, value) in old
            .slots
            .into_iter()
            .filter(|(state, _)| *state != old.vacant)
        {
            *self.entry(state).0 = value;
        }
    }
}
