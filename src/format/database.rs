//! A database over any bytes, whose blocks are checked as they are first read.

use rustc_hash::FxHashMap;

use std::fmt::Display;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::description::Description;
use super::header::{BLOCK, Details, Extents, Flaw, Header, block_checksum};
use crate::error::{Error, Problem, Result};
use crate::index::{Encoding, Fingerprint, Rank};
use crate::runtime::{Context, map_together, prefetch};
use crate::sweep::Summary;

/// Long enough a stretch for a disk to read ahead in.
const BLOCKS_A_TASK: usize = 4096;

/// The contents of one database file, read in place. Cheap to clone.
///
/// ```
/// use slidebase::{Context, Cost, Database, Puzzle, Store, Table};
///
/// let cube = Puzzle::built_in("minus-cube")?;
/// let goal = cube.goal("mirror")?;
/// let bytes = Store::in_memory().table(&goal)?.database().as_bytes().to_vec();
///
/// let database = Database::from_bytes(bytes)?;
/// database.prove(&Context::new())?;
/// assert_eq!(Table::new(&database, &goal)?.distance(&cube.home())?, Some(Cost::new(18)));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("Database({:?})", self.path())]
pub struct Database(Arc<Opened>);

struct Opened {
    bytes: Box<dyn AsRef<[u8]> + Send + Sync + RefUnwindSafe>,
    header: Header,
    extents: Extents,
    /// A bit for each block that has passed its checksum.
    checked: Vec<AtomicU64>,
    has_failed: AtomicBool,
    origin: Origin,
}

/// Where a database came from, and the goal that it was opened for.
#[derive(derive_more::Constructor)]
pub(crate) struct Origin {
    pub path: PathBuf,
    pub goal: Option<String>,
}

impl Origin {
    pub fn damaged(&self, reason: impl Display) -> Error {
        Error::new(Problem::Damaged {
            path: self.path.clone(),
            goal: self.goal.clone(),
            reason: reason.to_string(),
        })
    }
}

impl Database {
    /// Checks the header alone. The rest is checked as it is read.
    pub fn from_bytes(
        bytes: impl AsRef<[u8]> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Result<Self> {
        Self::new(bytes, Origin::new("(memory)".into(), None))
    }

    pub(crate) fn new(
        bytes: impl AsRef<[u8]> + Send + Sync + RefUnwindSafe + 'static,
        origin: Origin,
    ) -> Result<Self> {
        let (header, extents) = Header::read(bytes.as_ref()).map_err(|flaw| match flaw {
            Flaw::Damage(reason) => origin.damaged(reason),
            Flaw::Newer(version) => {
                let path = origin.path.clone();
                Error::new(Problem::NewerFormat { path, version })
            }
        })?;
        Ok(Self(Arc::new(Opened {
            bytes: Box::new(bytes),
            checked: bytemuck::zeroed_vec(extents.blocks().div_ceil(64)),
            has_failed: false.into(),
            header,
            extents,
            origin,
        })))
    }

    /// The whole file.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        (*self.0.bytes).as_ref()
    }

    /// Where it is stored, or `(memory)`.
    pub fn path(&self) -> &Path {
        &self.0.origin.path
    }

    /// How many entries its tables have together.
    pub fn entries(&self) -> u64 {
        self.header().entries
    }

    /// What it is.
    pub fn description(&self) -> Description {
        let header = self.header().clone();
        Description {
            role: header.role,
            puzzle: header.puzzle,
            goal: header.goal,
            pieces: header.pieces,
            is_compact: header.encoding.is_compact(),
            metric: header.metric.unwrap_or_default(),
        }
    }

    /// Checks every byte against the checksums.
    pub fn verify(&self, context: &Context) -> Result<()> {
        let extents = self.0.extents;
        let padding = &self.as_bytes()[extents.checksums + 8 * extents.blocks()..extents.body];
        if padding.iter().any(|&byte| byte != 0) {
            return Err(self.damaged("the padding before its entries is not zero"));
        }
        let codes = self.codes(0);
        map_together(
            context,
            (0..extents.blocks()).step_by(BLOCKS_A_TASK),
            |first| {
                (first..extents.blocks().min(first + BLOCKS_A_TASK))
                    .try_for_each(|it| codes.check(it))
            },
        )?;
        self.details().map(drop)
    }

    pub(crate) fn header(&self) -> &Header {
        &self.0.header
    }

    pub(crate) fn details(&self) -> Result<Details> {
        let (offset, codes) = (self.header().details_offset(), self.codes(0));
        (offset / BLOCK..self.0.extents.blocks()).try_for_each(|block| codes.check(block))?;
        let details = Details::from_bytes(&codes.body[offset..]);
        details.ok_or_else(|| self.damaged("its details make no sense"))
    }

    #[cold]
    pub(crate) fn damaged(&self, reason: impl Display) -> Error {
        self.0.has_failed.store(true, Relaxed);
        self.0.origin.damaged(reason)
    }

    /// Fails unless it is just this one table, with its distances written out.
    pub(crate) fn check_holds(&self, table: Fingerprint, entries: u64) -> Result<()> {
        let header = self.header();
        match header.tables == [(table, 0)]
            && header.entries == entries
            && !header.encoding.is_compact()
        {
            true => Ok(()),
            false => Err(self.damaged("it does not hold the table that it should")),
        }
    }

    pub(crate) fn inconsistent(&self) -> Error {
        self.damaged("its entries contradict each other")
    }

    /// Whether it has been found damaged, so that its file is worth opening again.
    pub(crate) fn has_failed(&self) -> bool {
        self.0.has_failed.load(Relaxed)
    }

    /// The entries from number `first` on.
    #[inline(always)]
    pub(crate) fn codes(&self, first: u64) -> Codes<'_> {
        let encoding = self.header().encoding;
        Codes {
            database: self,
            body: &self.as_bytes()[self.0.extents.body..],
            checked: &self.0.checked,
            first_bit: first * u64::from(encoding.bits()),
            bits: encoding.bits().into(),
            mask: encoding.all_ones(),
            encoding,
        }
    }

    #[cold]
    fn check_first_time(&self, block: usize) -> Result<()> {
        let (file, extents) = (self.as_bytes(), self.0.extents);
        let bytes = &file[extents.body + block * BLOCK..];
        let bytes = &bytes[..bytes.len().min(BLOCK)];
        (0..BLOCK).step_by(64).for_each(|at| prefetch(bytes, at));
        let stored = &file[extents.checksums + 8 * block..][..8];
        if block_checksum(self.header().fingerprint, block, bytes) != stored {
            return Err(self.damaged(format_args!("block {block} fails its checksum")));
        }
        self.0.checked[block / 64].fetch_or(1 << (block % 64), Relaxed);
        Ok(())
    }
}

/// A run of entries, with all that a read needs in one place.
#[derive(Clone, Copy)]
pub(crate) struct Codes<'a> {
    database: &'a Database,
    body: &'a [u8],
    checked: &'a [AtomicU64],
    first_bit: u64,
    bits: u64,
    mask: u32,
    pub encoding: Encoding,
}

impl Codes<'_> {
    /// The stored bits of an entry, which must be one of the file's.
    #[inline(always)]
    pub fn code(&self, Rank(entry): Rank) -> Result<u32> {
        let bit = self.first_bit + entry * self.bits;
        let byte = (bit / 8) as usize;
        self.check(byte / BLOCK)?;
        let word = u32::from_le(bytemuck::pod_read_unaligned(&self.body[byte..byte + 4]));
        Ok(word >> (bit % 8) & self.mask)
    }

    /// As [`Self::code`], where the file is one table of a bit an entry.
    #[inline(always)]
    pub fn bit(&self, Rank(entry): Rank) -> Result<u32> {
        self.check((entry / 8) as usize / BLOCK)?;
        Ok(u32::from(self.body[(entry / 8) as usize]) >> (entry % 8) & 1)
    }

    #[inline(always)]
    pub fn prefetch_bit(&self, Rank(entry): Rank) {
        prefetch(self.body, (entry / 8) as usize);
    }

    /// Whether [`Self::bit`] serves.
    pub fn are_bits(&self) -> bool {
        self.encoding == Encoding::Bit && self.first_bit == 0
    }

    #[inline(always)]
    pub fn prefetch(&self, Rank(entry): Rank) {
        let bit = self.first_bit + entry * self.bits;
        prefetch(self.body, (bit / 8) as usize);
    }

    #[inline(always)]
    fn check(&self, block: usize) -> Result<()> {
        match self.checked[block / 64].load(Relaxed) >> (block % 64) & 1 {
            1 => Ok(()),
            _ => self.database.check_first_time(block),
        }
    }

    /// Reads every entry of a table that is not compact, and lists up to `hardest` of the hardest.
    pub(crate) fn survey(&self, entries: u64, hardest: usize) -> Result<Summary> {
        let (mut counts, mut summary, mut max) =
            (FxHashMap::<u32, u64>::default(), Summary::default(), 0);
        for entry in 0..entries {
            let depth = self.code(Rank(entry))?;
            if !self.encoding.is_unreachable(depth) {
                *counts.entry(depth).or_default() += 1;
                if depth > max {
                    max = depth;
                    summary.hardest.clear();
                }
                summary
                    .hardest
                    .extend((depth == max && summary.hardest.len() < hardest).then_some(entry));
            }
        }
        summary.histogram.extend(counts);
        summary.histogram.sort_unstable();
        Ok(summary)
    }
}
