//! A mapped database file, whose blocks are checked as they are first read.

use std::fmt::Display;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::Mmap;

use super::format::{BLOCK, Details, Extents, Flaw, Header, Role, VERSION, block_checksum};
use crate::error::{Error, ErrorKind, Result, shown};
use crate::index::{Encoding, Fingerprint, Rank};
use crate::kernels::prefetch;

/// Where a database came from, for messages.
#[derive(Clone)]
pub(super) struct Origin {
    pub path: PathBuf,
    /// What to do if it is damaged.
    pub remedy: String,
}

impl Origin {
    fn damaged(&self, cause: impl Display) -> Error {
        Error::new(
            ErrorKind::Damaged,
            format!(
                "{} is damaged ({cause}); {}",
                shown(&self.path),
                self.remedy
            ),
        )
    }

    fn flawed(&self, flaw: Flaw) -> Error {
        let newer = |version: u32| {
            format!("format version {version}, newer than the {VERSION} that this slidebase reads")
        };
        match flaw {
            Flaw::Damage(cause) => self.damaged(cause),
            Flaw::Newer {
                version,
                intact: false,
            } => self.damaged(format!(
                "it claims {}, but its prefix fails its checksum",
                newer(version)
            )),
            Flaw::Newer {
                version,
                intact: true,
            } => {
                let (path, newer) = (shown(&self.path), newer(version));
                Error::new(
                    ErrorKind::NewerFormat,
                    format!("{path} has {newer}; upgrade slidebase, or use another --db-dir"),
                )
            }
        }
    }
}

pub(crate) struct Database {
    map: Mmap,
    header: Header,
    extents: Extents,
    /// A bit for each block that has passed its checksum.
    checked: Vec<AtomicU64>,
    entry_bits: u64,
    entry_mask: u32,
    origin: Origin,
}

impl Database {
    /// Maps the file, which must be the one with this fingerprint, if it exists.
    pub(super) fn open(origin: Origin, fingerprint: Fingerprint) -> Result<Option<Self>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        match std::fs::metadata(&origin.path) {
            Ok(found) if found.is_file() => {}
            // Opening a pipe would wait for ever.
            Ok(_) => return Err(origin.damaged("it is not a plain file")),
            Err(_) => return Ok(None),
        }
        match File::open(&origin.path).and_then(|file| map(&file)) {
            Ok(map) => Self::new(map, origin, fingerprint).map(Some),
            Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => Ok(None),
            Err(cause) => Err(Error::io("read", &origin.path, &cause)),
        }
    }

    pub(super) fn new(map: Mmap, origin: Origin, fingerprint: Fingerprint) -> Result<Self> {
        let (header, extents) = Header::read(&map).map_err(|flaw| origin.flawed(flaw))?;
        if header.fingerprint != fingerprint {
            return Err(origin.damaged("it holds another table than its name says"));
        }
        // A search reads a pattern all over; without this advice a cold file gets only small pages.
        #[cfg(target_os = "linux")]
        if header.role == Role::Pattern {
            map.advise(memmap2::Advice::HugePage).ok();
        }
        let checked = bytemuck::zeroed_vec(extents.blocks().div_ceil(64));
        let (entry_bits, entry_mask) = (header.encoding.bits().into(), header.encoding.all_ones());
        Ok(Self {
            map,
            header,
            extents,
            checked,
            entry_bits,
            entry_mask,
            origin,
        })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn path(&self) -> &Path {
        &self.origin.path
    }

    pub fn size(&self) -> u64 {
        self.map.len() as u64
    }

    #[cold]
    pub fn damaged(&self, cause: impl Display) -> Error {
        self.origin.damaged(cause)
    }

    /// The entries from number `first` on.
    #[inline(always)]
    pub fn entries(&self, first: u64) -> Entries<'_> {
        Entries {
            database: self,
            body: &self.map[self.extents.body..],
            checked: &self.checked,
            first_bit: first * self.entry_bits,
            bits: self.entry_bits,
            mask: self.entry_mask,
            encoding: self.header.encoding,
        }
    }

    fn check(&self, block: usize) -> Result<()> {
        self.entries(0).check(block)
    }

    #[cold]
    fn check_first_time(&self, block: usize) -> Result<()> {
        let bytes = &self.map[self.extents.body + block * BLOCK..];
        let bytes = &bytes[..bytes.len().min(BLOCK)];
        (0..BLOCK)
            .step_by(64)
            .for_each(|line| prefetch(bytes, line));
        if block_checksum(self.header.fingerprint, block, bytes)
            != self.map[self.extents.checksums + 8 * block..][..8]
        {
            return Err(self.damaged(format_args!("block {block} fails its checksum")));
        }
        self.checked[block / 64].fetch_or(1 << (block % 64), Relaxed);
        Ok(())
    }

    /// Checks every byte that opening did not.
    pub(super) fn check_all(&self) -> Result<()> {
        let padding =
            &self.map[self.extents.checksums + 8 * self.extents.blocks()..self.extents.body];
        if padding.iter().any(|&byte| byte != 0) {
            return Err(self.damaged("the padding before its entries is not zero"));
        }
        (0..self.extents.blocks()).try_for_each(|block| self.check(block))?;
        self.details().map(drop)
    }

    pub(super) fn details(&self) -> Result<Details> {
        let offset = self.header.details_offset();
        (offset / BLOCK..self.extents.blocks()).try_for_each(|block| self.check(block))?;
        Details::from_bytes(&self.map[self.extents.body + offset..])
            .ok_or_else(|| self.damaged("its details make no sense"))
    }
}

/// A run of entries, with all that a read needs in one place.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    database: &'a Database,
    body: &'a [u8],
    checked: &'a [AtomicU64],
    first_bit: u64,
    bits: u64,
    mask: u32,
    pub encoding: Encoding,
}

impl Entries<'_> {
    /// The stored bits of an entry, which must be one of the file's.
    #[inline(always)]
    pub fn code(&self, Rank(entry): Rank) -> Result<u32> {
        let bit = self.first_bit + entry * self.bits;
        let byte = (bit / 8) as usize;
        self.check(byte / BLOCK)?;
        let word = u32::from_le(bytemuck::pod_read_unaligned(&self.body[byte..byte + 4]));
        Ok(word >> (bit % 8) & self.mask)
    }

    #[inline(always)]
    pub fn prefetch(&self, Rank(entry): Rank) {
        prefetch(
            self.body,
            ((self.first_bit + entry * self.bits) / 8) as usize,
        );
    }

    #[inline(always)]
    fn check(&self, block: usize) -> Result<()> {
        if self.checked[block / 64].load(Relaxed) >> (block % 64) & 1 == 1 {
            Ok(())
        } else {
            self.database.check_first_time(block)
        }
    }
}

#[allow(unsafe_code)]
fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: a mapped file must not change. This crate only ever renames a new file over an old
    // one, which leaves existing maps as they are.
    unsafe { Mmap::map(file) }
}
