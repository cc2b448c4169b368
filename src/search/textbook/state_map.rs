//! The closed list: a flat hash table with the states inline.

use std::marker::PhantomData;

use crate::error::Result;
use crate::runtime::{Zeroed, prefetch};
use crate::search::meter::Meter;
use crate::search::state::State;

/// Each slot is a state's words and then `VALUES` more, which start as 0.
///
/// A board of blanks is all zeros. It has no moves, so it is never looked up and can mark an empty slot.
pub(crate) struct StateMap<S, const VALUES: usize> {
    words: Zeroed<u64>,
    slots: usize,
    shift: u32,
    len: usize,
    states: PhantomData<S>,
}

/// The slots of a table that has outgrown the cache.
const LARGE: usize = 1 << 18;

impl<S: State, const VALUES: usize> StateMap<S, VALUES> {
    const KEY: usize = size_of::<S::Words>() / 8;
    const STRIDE: usize = Self::KEY + VALUES;

    pub fn new() -> Self {
        const SLOTS: usize = 1024;
        Self::over(Zeroed::Heap(vec![0; SLOTS * Self::STRIDE]), SLOTS)
    }

    fn over(words: Zeroed<u64>, slots: usize) -> Self {
        Self {
            words,
            slots,
            shift: 64 - slots.trailing_zeros(),
            len: 0,
            states: PhantomData,
        }
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
        self.len = 0;
    }

    #[inline(always)]
    fn home_of(&self, key: &[u64]) -> usize {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix =
            |hash: u64, word: &u64| (hash.rotate_left(32) ^ word ^ word >> 29).wrapping_mul(GOLDEN);
        (key.iter().fold(0, mix) >> self.shift) as usize
    }

    /// Where the slot for `key` starts.
    #[inline(always)]
    fn find(&self, key: &[u64]) -> usize {
        let (words, mut slot) = (&self.words[..], self.home_of(key));
        loop {
            let held = &words[slot * Self::STRIDE..][..Self::KEY];
            // One branch for both tests is mispredicted less.
            let difference = held.iter().zip(key).fold(0, |bits, (a, b)| bits | a ^ b);
            if difference.min(any_bits(held)) == 0 {
                return slot * Self::STRIDE;
            }
            slot = (slot + 1) & (self.slots - 1);
        }
    }

    pub fn contains(&self, state: &S) -> bool {
        any_bits(&self.words[self.find(state.words().as_ref())..][..Self::KEY]) != 0
    }

    /// The values for `state`.
    #[inline(always)]
    pub fn get(&self, state: &S) -> &[u64] {
        &self.words[self.find(state.words().as_ref()) + Self::KEY..][..VALUES]
    }

    /// The values for `state`, and whether it is new. There must be room; see [`Self::make_room`].
    #[inline(always)]
    pub fn entry(&mut self, state: S) -> (&mut [u64], bool) {
        self.claim(state.words().as_ref())
    }

    #[inline(always)]
    fn claim(&mut self, key: &[u64]) -> (&mut [u64], bool) {
        let start = self.find(key);
        let (held, values) = self.words[start..][..Self::STRIDE].split_at_mut(Self::KEY);
        let is_new = any_bits(held) == 0;
        held.copy_from_slice(key);
        self.len += usize::from(is_new);
        (values, is_new)
    }

    #[inline(always)]
    pub fn prefetch(&self, state: &S) {
        let slot = self.home_of(state.words().as_ref());
        prefetch(&self.words[..], slot * Self::STRIDE);
    }

    /// Whether it has outgrown the cache.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.slots >= LARGE
    }

    /// Slots for each state when full, and the factor by which it then grows. Growing early keeps
    /// probes to one while the table is small.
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
        while (self.len + more) * self.spread() > self.slots {
            let slots = self.slots * self.spread();
            meter.afford((self.slots + slots) * 8 * Self::STRIDE + slots / 2 * bytes_besides)?;
            self.grow(slots)?;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, slots: usize) -> Result<()> {
        let words = Zeroed::new(slots * Self::STRIDE)?;
        let mut old = std::mem::replace(self, Self::over(words, slots));
        // Gathering the states first spares an unpredictable branch for each slot.
        let (old, mut end) = (&mut old.words[..], 0);
        for start in (0..old.len()).step_by(Self::STRIDE) {
            old.copy_within(start..start + Self::STRIDE, end);
            end += Self::STRIDE * usize::from(any_bits(&old[start..][..Self::KEY]) != 0);
        }
        for slot in old[..end].chunks_exact(Self::STRIDE) {
            let (key, values) = slot.split_at(Self::KEY);
            self.claim(key).0.copy_from_slice(values);
        }
        Ok(())
    }
}

#[inline(always)]
fn any_bits(words: &[u64]) -> u64 {
    words.iter().fold(0, |bits, word| bits | word)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Piece, Position};
    use crate::runtime::Context;
    use crate::search::meter::Limits;
    use crate::search::state::Nibbles;

    fn keeps_values_while_growing<S: State>() {
        let context = Context::new();
        let meter = Meter::new(&context, Limits::default());
        let mut map = StateMap::<S, 1>::new();
        let state = |number: u64| {
            S::pack(&Position::of(
                (0..16).map(|cell| Piece::from_code((number >> (2 * cell)) as u8 % 4)),
            ))
        };
        for number in 1..=20_000 {
            map.make_room(1, 0, &meter).unwrap();
            let (values, is_new) = map.entry(state(number));
            assert!(is_new && values == [0]);
            values[0] = number;
        }
        assert!(map.is_large() && !map.contains(&state(20_001)));
        assert!((1..=20_000).all(|number| map.entry(state(number)) == (&mut [number][..], false)));
    }

    #[test]
    fn every_kind_of_state_keeps_its_values() {
        keeps_values_while_growing::<Nibbles<1>>();
        keeps_values_while_growing::<Nibbles<2>>();
        keeps_values_while_growing::<Position>();
    }
}
