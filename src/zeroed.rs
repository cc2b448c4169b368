//! Large zeroed arrays that ask for huge pages, and whose allocation can fail without aborting.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::error::{Error, Result};
use crate::units;

pub(crate) struct Zeroed<T> {
    map: MmapMut,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Zeroed<T> {
    pub fn new(len: usize) -> Result<Self> {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = len.saturating_mul(size_of::<T>()).max(1);
        // The kernel aligns a mapping for huge pages only if it is a whole number of them.
        let rounded = bytes.checked_next_multiple_of(if bytes < HUGE_PAGE { 1 } else { HUGE_PAGE });
        let map = MmapMut::map_anon(rounded.unwrap_or(bytes)).map_err(|cause| {
            let size = units::size(bytes as f64);
            Error::too_large(format!(
                "not enough memory for another {size} ({cause}); set --memory lower"
            ))
        })?;
        #[cfg(target_os = "linux")]
        map.advise(memmap2::Advice::HugePage).ok();
        Ok(Self {
            map,
            len,
            items: PhantomData,
        })
    }
}

impl<T: Pod> Deref for Zeroed<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Zeroed<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map[..self.len * size_of::<T>()])
    }
}
