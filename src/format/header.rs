//! The bytes of a database file. `docs/format.md` describes them for other readers.

use bincode::config;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::description::Role;
use crate::error::Result;
use crate::index::{Encoding, Fingerprint};
use crate::puzzle::Metric;
use crate::sweep::Summary;

/// The newest. A file is written in the oldest that can hold it.
const VERSION: u32 = 2;
pub(crate) const BLOCK: usize = 4096;
const MAGIC: [u8; 8] = *b"\x89SDB\r\n\x1a\n";
const PREFIX: usize = 40;
const MAX_HEADER: usize = 1 << 26;
const MAX_DETAILS: usize = 1 << 30;

/// What a query needs on opening.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub fingerprint: Fingerprint,
    pub role: Role,
    pub encoding: Encoding,
    pub entries: u64,
    /// The greatest stored distance.
    pub max: u32,
    /// For people: what it was first built for.
    pub puzzle: String,
    pub goal: String,
    pub pieces: String,
    /// Each table's fingerprint, ascending, and first entry.
    pub tables: Vec<(Fingerprint, u64)>,
    /// Only version 2 has it: by name, after the rest.
    #[serde(skip)]
    pub metric: Option<Metric>,
}

/// What only some commands need, kept after the entries so that opening never reads it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Details {
    pub specs: Vec<Vec<u8>>,
    pub summary: Summary,
    pub partitions: Vec<Vec<u64>>,
}

/// Where the parts of a file lie: prefix, header, block checksums, zeros, body.
#[derive(Clone, Copy)]
pub(crate) struct Extents {
    pub checksums: usize,
    pub body: usize,
    pub body_len: usize,
}

/// Why a file cannot be opened.
pub(crate) enum Flaw {
    Damage(String),
    Newer(u32),
}

impl Extents {
    fn new(header_len: usize, body_len: usize) -> Self {
        let checksums = PREFIX + header_len;
        Self {
            checksums,
            body: (checksums + 8 * body_len.div_ceil(BLOCK)).next_multiple_of(BLOCK),
            body_len,
        }
    }

    pub fn blocks(&self) -> usize {
        self.body_len.div_ceil(BLOCK)
    }

    pub fn file_len(&self) -> usize {
        self.body + self.body_len
    }
}

/// Mixing in the number and the fingerprint catches a whole block that is in the wrong place.
pub(crate) fn block_checksum(fingerprint: Fingerprint, number: usize, block: &[u8]) -> [u8; 8] {
    (XxHash3_64::oneshot(block) ^ fingerprint.0.wrapping_add(number as u64)).to_le_bytes()
}

impl Header {
    /// Where the details start in the body.
    pub(crate) fn details_offset(&self) -> usize {
        self.encoding.bytes_for(self.entries).next_multiple_of(8) as usize
    }

    /// The prefix and the header, and the extents of the file that they start.
    pub(crate) fn to_bytes(&self, details_len: usize) -> (Vec<u8>, Extents) {
        let (version, header) = match self.metric {
            None => (1, encode(self, config::legacy())),
            Some(metric) => (VERSION, encode(&(self, metric.name()), config::legacy())),
        };
        let extents = Extents::new(header.len(), self.details_offset() + details_len);
        let mut bytes = MAGIC.to_vec();
        bytes.extend(version.to_le_bytes());
        bytes.extend((header.len() as u32).to_le_bytes());
        bytes.extend((extents.body_len as u64).to_le_bytes());
        bytes.extend(XxHash3_64::oneshot(&header).to_le_bytes());
        bytes.extend(XxHash3_64::oneshot(&bytes).to_le_bytes());
        bytes.extend(header);
        (bytes, extents)
    }

    /// Checks the prefix, the header and the length of `file`, and nothing that grows with it.
    pub(crate) fn read(file: &[u8]) -> Result<(Self, Extents), Flaw> {
        let damage = |cause: &str| Flaw::Damage(cause.to_owned());
        let Some(prefix) = file.first_chunk::<PREFIX>() else {
            let state = if file.is_empty() {
                "empty"
            } else {
                "cut short"
            };
            return Err(Flaw::Damage(format!("it is {state}")));
        };
        if prefix[..8] != MAGIC {
            return Err(damage("it does not start as a slidebase database does"));
        }
        let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        let number = |at: usize, len: usize| prefix[at..at + len].iter().rfold(0, append);
        let (version, intact) = (
            number(8, 4) as u32,
            XxHash3_64::oneshot(&prefix[..32]) == number(32, 8),
        );
        if !intact || version == 0 {
            return Err(damage("its prefix fails its checksum"));
        }
        if version > VERSION {
            return Err(Flaw::Newer(version));
        }
        let length = |at, len| number(at, len).min(usize::MAX as u64 / 3) as usize;
        let extents = Extents::new(length(12, 4), length(16, 8));
        let (expected, found) = (extents.file_len(), file.len());
        if expected != found {
            return Err(damage(&format!("expected {expected} bytes, found {found}")));
        }
        let bytes = &file[PREFIX..extents.checksums];
        if XxHash3_64::oneshot(bytes) != number(24, 8) {
            return Err(damage("its header fails its checksum"));
        }
        let limited = config::legacy().with_limit::<MAX_HEADER>();
        let with_metric = |(header, name): (Self, &str)| {
            Some(Self {
                metric: Some(name.parse().ok()?),
                ..header
            })
        };
        let header = match version {
            1 => decode(bytes, limited),
            _ => decode(bytes, limited).and_then(with_metric),
        };
        // Details take at least four bytes, so a four-byte read of the last entry stays in the body.
        let fits = |header: &Self| {
            header.entries < 1 << 56
                && header.encoding.bytes_for(header.entries) < extents.body_len as u64
                && header.details_offset() + 4 <= extents.body_len
        };
        let sensible = header.filter(fits).map(|header| (header, extents));
        sensible.ok_or_else(|| damage("its header makes no sense"))
    }
}

impl Details {
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self, config::standard())
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        decode(bytes, config::standard().with_limit::<MAX_DETAILS>())
    }
}

fn encode(value: &impl Serialize, config: impl config::Config) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, config).expect("plain data always encodes")
}

/// Borrowing makes a forged length fail against the slice, before anything is allocated.
fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8], config: impl config::Config) -> Option<T> {
    let (value, used) = bincode::serde::borrow_decode_from_slice(bytes, config).ok()?;
    (used == bytes.len()).then_some(value)
}
