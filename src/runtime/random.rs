//! Seeded random numbers that are the same on every platform and in every version.

/// Wang Yi's wyrand, with Lemire's unbiased reduction to a range. Seeded scrambles are a promise
/// to users, which no outside crate keeps across its versions and pointer widths.
pub(crate) struct Random(pub u64);

impl Random {
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        (product >> 64) as u64 ^ product as u64
    }

    /// `end` must not be 0.
    pub fn below(&mut self, end: u64) -> u64 {
        let uneven_part = end.wrapping_neg() % end;
        loop {
            let scaled = u128::from(self.word()) * u128::from(end);
            if scaled as u64 >= uneven_part {
                return (scaled >> 64) as u64;
            }
        }
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len() as u64) as usize])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for len in 2..=items.len() {
            items.swap(len - 1, self.below(len as u64) as usize);
        }
    }
}
