//! Zeroed arrays whose allocation can fail without aborting, in huge pages if they are large.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::error::{Error, Problem, Result};

const HUGE_PAGE: usize = 2 << 20;

pub(crate) enum Zeroed<T> {
    Heap(Vec<T>),
    /// With the number of bytes in use.
    Pages(MmapMut, usize),
}

impl<T: Pod> Zeroed<T> {
    pub fn new(len: usize) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>());
        let array = if bytes < HUGE_PAGE || cfg!(target_family = "wasm") {
            bytemuck::try_zeroed_vec(len).ok().map(Self::Heap)
        } else {
            huge_pages(bytes).map(|map| Self::Pages(map, bytes))
        };
        let bytes = bytes as u64;
        array.ok_or_else(|| Error::new(Problem::AllocationFailed { bytes }))
    }
}

fn huge_pages(bytes: usize) -> Option<MmapMut> {
    // The kernel aligns a mapping for huge pages only if it is a whole number of them.
    let map = MmapMut::map_anon(bytes.checked_next_multiple_of(HUGE_PAGE)?).ok()?;
    #[cfg(target_os = "linux")]
    map.advise(memmap2::Advice::HugePage).ok();
    Some(map)
}

impl<T: Pod> Deref for Zeroed<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            Self::Pages(map, bytes) => bytemuck::cast_slice(&map[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Zeroed<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            Self::Pages(map, bytes) => bytemuck::cast_slice_mut(&mut map[..*bytes]),
        }
    }
}

impl AsRef<[u8]> for Zeroed<u8> {
    fn as_ref(&self) -> &[u8] {
        self
    }
}
