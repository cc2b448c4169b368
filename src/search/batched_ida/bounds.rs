//! The bounds of an IDA* iteration, and how the next are chosen.

use std::hint::select_unpredictable;

/// The greatest total that a node may have.
///
/// An optimal route's total usually rises for the last time near its end, where an iteration has
/// few nodes. Letting those few run on to the next bound often finds the route one iteration
/// early, which saves the last and largest.
#[derive(Clone, Copy, derive_more::Constructor)]
pub(crate) struct Bounds {
    /// Every route within this is found.
    pub full: u32,
    /// The bound for nodes that cost at least `deep_from`.
    pub deep: u32,
    pub deep_from: u32,
}

impl Bounds {
    #[inline(always)]
    pub fn at(self, cost: u32) -> u32 {
        select_unpredictable(cost < self.deep_from, self.full, self.deep)
    }

    /// `total` if it is past the full bound, else the greatest number.
    #[inline(always)]
    pub fn beyond(self, total: u32) -> u32 {
        select_unpredictable(total <= self.full, u32::MAX, total)
    }
}

/// How many nodes within the full bound were expanded at each cost, in 256 bands.
#[derive(Clone)]
pub(crate) struct Profile {
    bands: [u64; 256],
    shift: u32,
}

impl Profile {
    pub fn new(bound: u32) -> Self {
        Self {
            bands: [0; 256],
            shift: (u32::BITS - bound.leading_zeros()).saturating_sub(8),
        }
    }

    #[inline(always)]
    pub fn count(&mut self, cost: u32, is_within_full_bound: bool) {
        self.bands[(cost >> self.shift) as usize % 256] += u64::from(is_within_full_bound);
    }

    /// Moves the counts of `other` into this one.
    pub fn absorb(&mut self, other: &mut Self) {
        for (own, theirs) in self.bands.iter_mut().zip(&mut other.bands) {
            *own += std::mem::take(theirs);
        }
    }

    /// The least cost that at most `percent` of the nodes reach.
    fn deepest(&self, percent: u64) -> u32 {
        let mut left = self.bands.iter().sum::<u64>() * percent / 100;
        let is_too_many = |&count: &u64| left.checked_sub(count).map(|rest| left = rest).is_none();
        let band = self.bands.iter().rposition(is_too_many);
        (band.map_or(0, |band| band as u32 + 1)) << self.shift
    }
}

/// The share of an iteration's nodes, the deepest, that may run on to the next bound.
const DEEP_PERCENT: u64 = 2;
/// With unequal costs, how many times the last an iteration should at least be.
const GROWTH: u64 = 3;
/// Early iterations grow by leaps that later ones do not repeat.
const MOST_GROWTH: f64 = 8.0;
/// About how many nodes are generated for each that is expanded.
const BRANCHING: f64 = 2.2;

/// Chooses each iteration's bounds from what the last one found.
pub(crate) struct Schedule {
    pub bounds: Bounds,
    /// About how many nodes the next iteration will generate.
    pub expected: u64,
    equal_costs: bool,
    /// How far the full bound is ahead of what has been proved.
    stride: u32,
    last_size: u64,
}

impl Schedule {
    pub fn new(proven: u32, equal_costs: bool) -> Self {
        Self {
            bounds: Bounds::new(proven, proven, 0),
            expected: 0,
            equal_costs,
            stride: 0,
            last_size: 0,
        }
    }

    pub fn expect_to_expand(&mut self, nodes: f64) {
        self.expected = (nodes * BRANCHING) as u64;
        self.last_size = (self.expected as f64 / MOST_GROWTH) as u64;
    }

    /// Moves on from an iteration of `size` nodes, whose least total above its bound was `beyond`.
    pub fn advance(&mut self, size: u64, beyond: u32, profile: &Profile) {
        // With unequal costs the least rise adds few nodes, so the bound strides ahead.
        if !self.equal_costs && size < GROWTH * self.last_size.max(1000) {
            self.stride = (self.stride + self.stride / 2)
                .saturating_add(beyond - self.bounds.full)
                .min(1 << 24);
        } else if size > 2 * GROWTH * self.last_size {
            self.stride /= 2;
        }
        let growth = (size as f64 / self.last_size.max(1) as f64).clamp(GROWTH as f64, MOST_GROWTH);
        (self.expected, self.last_size) = ((size as f64 * growth) as u64, size);
        let full = beyond.saturating_add(self.stride);
        let rise = full - self.bounds.full;
        let deep_from = profile.deepest(DEEP_PERCENT).saturating_add(rise);
        self.bounds = Bounds::new(full, full.saturating_add(rise), deep_from);
    }
}
