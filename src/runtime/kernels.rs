//! Vector and bit-shuffling kernels, chosen at run time, each with a plain twin.
#![allow(unsafe_code)]

use std::sync::OnceLock;

/// The instructions that this process may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    /// AVX2, BMI1, BMI2 and POPCNT were all detected.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    fast: bool,
}

/// Moves the bits `take` of one word onto the bits `put` of another, keeping their order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transfer {
    pub take: u64,
    pub put: u64,
    pub source: u16,
    pub target: u16,
}

/// Transfers, with the lengths of bitmap that they need.
#[derive(Default)]
pub(crate) struct Transfers {
    list: Vec<Transfer>,
    source_words: usize,
    target_words: usize,
}

impl Transfers {
    pub fn new(list: Vec<Transfer>) -> Self {
        let span = |word: fn(&Transfer) -> u16| list.iter().map(|t| usize::from(word(t)) + 1).max();
        let source_words = span(|t| t.source).unwrap_or(0);
        let target_words = span(|t| t.target).unwrap_or(0);
        Self {
            list,
            source_words,
            target_words,
        }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }
}

impl Cpu {
    pub const PORTABLE: Self = Self { fast: false };

    /// The best that this processor has, unless `SLIDEBASE_PORTABLE` is set.
    pub fn detect() -> Self {
        static FOUND: OnceLock<Cpu> = OnceLock::new();
        *FOUND.get_or_init(|| match std::env::var_os("SLIDEBASE_PORTABLE") {
            Some(value) if !value.is_empty() && value != "0" => Self::PORTABLE,
            _ => Self {
                fast: has_fast_instructions(),
            },
        })
    }

    /// Whether [`Self::transfer`] is worth using.
    pub fn transfers_quickly(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if self.fast {
            static IS_EMULATED: OnceLock<bool> = OnceLock::new();
            return !IS_EMULATED.get_or_init(x86::emulates_pext);
        }
        false
    }

    /// See [`run_on`].
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.fast {
            // SAFETY: `fast` is set only where the instructions were detected.
            return unsafe { x86::run(work) };
        }
        work()
    }

    /// ORs the transferred bits of `source` into `target`.
    #[inline(always)]
    pub fn transfer(self, transfers: &Transfers, source: &[u64], target: &mut [u64]) {
        assert!(source.len() >= transfers.source_words && target.len() >= transfers.target_words);
        #[cfg(target_arch = "x86_64")]
        if self.fast {
            // SAFETY: BMI2 was detected, and the assertion covers every word that the list names.
            return unsafe { x86::transfer(&transfers.list, source, target) };
        }
        for transfer in &transfers.list {
            let (mut take, mut put) = (transfer.take, transfer.put);
            while take != 0 {
                let bit = source[usize::from(transfer.source)] >> take.trailing_zeros() & 1;
                target[usize::from(transfer.target)] |= bit << put.trailing_zeros();
                (take, put) = (take & (take - 1), put & (put - 1));
            }
        }
    }

    /// The greatest of `lanes`, and a bit for each lane that holds it.
    #[inline(always)]
    pub fn greatest(self, lanes: &[u32; 16]) -> (u32, u16) {
        #[cfg(target_arch = "x86_64")]
        if self.fast {
            // SAFETY: AVX2 was detected.
            return unsafe { x86::greatest(lanes) };
        }
        let greatest = lanes.iter().fold(0, |most, &lane| lane.max(most));
        (
            greatest,
            lanes
                .iter()
                .rfold(0, |bits, &lane| 2 * bits + u16::from(lane == greatest)),
        )
    }

    /// Turns eight bit planes into 64 bytes: bit `p` of byte `i` is bit `i` of `planes[p]`.
    #[inline(always)]
    pub fn interleave(self, planes: &[u64; 8]) -> [u8; 64] {
        #[cfg(target_arch = "x86_64")]
        if self.fast {
            // SAFETY: AVX2 was detected.
            return unsafe { x86::interleave(planes) };
        }
        let mut bytes = [0; 64];
        for (eighth, out) in bytes.chunks_exact_mut(8).enumerate() {
            let mut square = u64::from_le_bytes(planes.map(|plane| plane.to_le_bytes()[eighth]));
            // Transposes an 8x8 bit matrix by swapping ever larger off-diagonal squares.
            for (shift, mask) in [
                (7, 0x00AA_00AA_00AA_00AA),
                (14, 0x0000_CCCC_0000_CCCC),
                (28, 0xF0F0_F0F0),
            ] {
                let differing = (square ^ square >> shift) & mask;
                square ^= differing ^ differing << shift;
            }
            out.copy_from_slice(&square.to_le_bytes());
        }
        bytes
    }
}

/// Evaluates `$work`, and all that is inlined into it, with the instructions of `$cpu`.
macro_rules! run_on {
    ($cpu:expr, $work:expr $(,)?) => {
        $cpu.run(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use run_on;

/// Starts fetching `items[index]` into the cache. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint and cannot fault; SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch is a hint, which cannot fault and changes no register or memory.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

#[cfg(target_arch = "x86_64")]
fn has_fast_instructions() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_fast_instructions() -> bool {
    false
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::Transfer;

    /// AMD's processors before Zen 3, and Hygon's, take `pext` and `pdep` a bit at a time.
    pub fn emulates_pext() -> bool {
        const ZEN_3: u32 = 0x19;
        let (vendor, signature) = (__cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax);
        let family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
        matches!(&vendor, b"Auth" | b"Hygo") && family < ZEN_3
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    /// # Safety
    /// Every word that `list` names must lie within `source` and `target`.
    #[inline]
    #[target_feature(enable = "bmi2")]
    pub unsafe fn transfer(list: &[Transfer], source: &[u64], target: &mut [u64]) {
        for transfer in list {
            // SAFETY: the caller's promise.
            unsafe {
                let bits = _pext_u64(
                    *source.get_unchecked(usize::from(transfer.source)),
                    transfer.take,
                );
                *target.get_unchecked_mut(usize::from(transfer.target)) |=
                    _pdep_u64(bits, transfer.put);
            }
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn greatest(lanes: &[u32; 16]) -> (u32, u16) {
        let [low, high]: [__m256i; 2] = bytemuck::cast(*lanes);
        let most = _mm256_max_epu32(low, high);
        let most = _mm256_max_epu32(most, _mm256_permute2x128_si256::<1>(most, most));
        let most = _mm256_max_epu32(most, _mm256_shuffle_epi32::<0b0100_1110>(most));
        let most = _mm256_max_epu32(most, _mm256_shuffle_epi32::<0b1011_0001>(most));
        let bits =
            |half| _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(half, most))) as u16;
        (
            _mm256_cvtsi256_si32(most) as u32,
            bits(low) | bits(high) << 8,
        )
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn interleave(planes: &[u64; 8]) -> [u8; 64] {
        const EACH: i64 = 0x0101_0101_0101_0101;
        let own_bit = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
        let own_byte = [0, 4]
            .map(|i| _mm256_set_epi64x((i + 3) * EACH, (i + 2) * EACH, (i + 1) * EACH, i * EACH));
        let mut halves = [_mm256_setzero_si256(); 2];
        for &plane in planes.iter().rev() {
            let plane = _mm256_set1_epi64x(plane as i64);
            for (half, own_byte) in halves.iter_mut().zip(own_byte) {
                let bits = _mm256_and_si256(_mm256_shuffle_epi8(plane, own_byte), own_bit);
                // A true comparison is -1, so this doubles each byte and adds its bit.
                *half = _mm256_sub_epi8(
                    _mm256_add_epi8(*half, *half),
                    _mm256_cmpeq_epi8(bits, own_bit),
                );
            }
        }
        bytemuck::cast(halves)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_greatest_lanes_match_their_plain_twin(few: [u8; 16], scale: u32) {
            let lanes = few.map(|it| u32::from(it % 5).wrapping_mul(scale));
            let (greatest, bits) = Cpu::PORTABLE.greatest(&lanes);
            prop_assert_eq!(Some(&greatest), lanes.iter().max());
            prop_assert_eq!(Cpu::detect().greatest(&lanes), (greatest, bits));
        }

        #[test]
        fn interleaving_matches_its_definition(planes: [u64; 8]) {
            let byte = |i: usize| (0..8).map(|p| ((planes[p] >> i & 1) as u8) << p).sum();
            let expected: [u8; 64] = std::array::from_fn(byte);
            prop_assert_eq!(Cpu::PORTABLE.interleave(&planes), expected);
            prop_assert_eq!(Cpu::detect().interleave(&planes), expected);
        }

        #[test]
        fn transfers_match_their_plain_twin(source: [u64; 2], take: u64, turn in 0..64u32) {
            let transfer = Transfer { take, put: take.rotate_left(turn), source: 1, target: 2 };
            let transfers = Transfers::new(vec![transfer]);
            let (mut plain, mut fast) = ([0; 3], [0; 3]);
            Cpu::PORTABLE.transfer(&transfers, &source, &mut plain);
            Cpu::detect().transfer(&transfers, &source, &mut fast);
            prop_assert_eq!(plain, fast);
            prop_assert_eq!(plain[2].count_ones(), (source[1] & take).count_ones());
        }
    }
}
