//! The positions that a search has been to, where many move orders lead to one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::{Error, Problem, Result};
use crate::runtime::prefetch;

/// Each slot holds a position's whole rank above a byte, so no two are ever confused. The byte is the most
/// moves that the position had left. A newcomer takes the slot, and all threads share them.
pub(crate) struct Transpositions(Vec<AtomicU64>);

impl Transpositions {
    pub const MAX_RANKS: f64 = (1_u64 << 53) as f64;

    pub fn new(slots: usize) -> Result<Self> {
        let bytes = 8 * slots as u64;
        let slots = bytemuck::try_zeroed_vec(slots.max(1)).map(Self);
        slots.map_err(|()| Error::new(Problem::AllocationFailed { bytes }))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn slot(&self, rank: u64) -> usize {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        ((u128::from(rank.wrapping_mul(GOLDEN)) * self.0.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, rank: u64) {
        prefetch(&self.0, self.slot(rank));
    }

    /// Whether the position now has more moves left than it ever had, in any iteration.
    #[inline(always)]
    pub fn is_news(&self, rank: u64, left: u8) -> bool {
        let (slot, entry) = (&self.0[self.slot(rank)], (rank + 1) << 8 | u64::from(left));
        let known = slot.load(Relaxed);
        let is_news = known >> 8 != entry >> 8 || known < entry;
        slot.store(if is_news { entry } else { known }, Relaxed);
        is_news
    }
}
