//! How a distance is stored in an entry.

use serde::{Deserialize, Serialize};

/// The order of the variants is part of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Encoding {
    /// Bit 1 of the depth; the shape gives bit 0. Every entry is reachable.
    Bit,
    /// The depth modulo 3.
    Mod3,
    U8,
    U16,
    U32,
}

impl Encoding {
    /// The narrowest that holds `max` itself, beside the mark for unreachable.
    pub fn direct(max: u64) -> Self {
        match max {
            0..0xFF => Self::U8,
            0xFF..0xFFFF => Self::U16,
            _ => Self::U32,
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Bit => 1,
            Self::Mod3 => 2,
            Self::U8 => 8,
            Self::U16 => 16,
            Self::U32 => 32,
        }
    }

    pub fn bytes_for(self, entries: u64) -> u64 {
        (entries * u64::from(self.bits())).div_ceil(8)
    }

    /// Whether an entry means something only beside a neighbour's.
    pub fn is_compact(self) -> bool {
        matches!(self, Self::Bit | Self::Mod3)
    }

    pub fn all_ones(self) -> u32 {
        u32::MAX >> (32 - self.bits())
    }

    pub fn is_unreachable(self, code: u32) -> bool {
        self != Self::Bit && code == self.all_ones()
    }

    pub fn code(self, depth: u32) -> u32 {
        match self {
            Self::Bit => depth >> 1 & 1,
            Self::Mod3 => depth % 3,
            _ => depth,
        }
    }

    /// The depth of an entry with this `code`, one move from an entry at depth `near`.
    #[inline(always)]
    pub fn beside(self, near: u32, code: u32) -> u32 {
        match self {
            Self::Bit => (near + 1).saturating_sub(((near + 1) ^ code << 1) & 2),
            Self::Mod3 => (near + (code + 4 - near % 3) % 3).saturating_sub(1),
            _ => code,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_neighbours_depth_is_recovered_from_its_code() {
        for near in 1..40 {
            for depth in [near - 1, near, near + 1] {
                let code = Encoding::Mod3.code(depth);
                assert_eq!(Encoding::Mod3.beside(near, code), depth);
            }
            for depth in [near - 1, near + 1] {
                assert_eq!(Encoding::Bit.beside(near, Encoding::Bit.code(depth)), depth);
            }
        }
    }

    #[test]
    fn the_largest_distance_never_meets_the_unreachable_mark() {
        let widths = [254, 255, 65_534, 65_535].map(|max| Encoding::direct(max).bits());
        assert_eq!(widths, [8, 16, 16, 32]);
    }
}
