//! A checkpoint's file: a prefix, extents of the sweep's arrays, and a manifest that lists them.

use std::fs::File;
use std::io::ErrorKind::{NotFound, UnexpectedEof};
use std::path::Path;

use bincode::config;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::positional::read_at;
use crate::error::{Error, Result};
use crate::format::{Description, Origin};
use crate::index::Fingerprint;
use crate::runtime::{Context, map_together};
use crate::sweep::{Progress, Stretch};

/// Its last byte changes whenever a sweep's arrays change their meaning but keep their sizes.
const MAGIC: [u8; 8] = *b"\x89SDBCKP\x01";
/// The magic, where the manifest starts, and its checksum.
const PREFIX: usize = 24;
const MAX_MANIFEST: usize = 1 << 30;
pub(super) const MAX_EXTENT: usize = 2 << 20;

/// The saved state of a build that did not finish. Carrying out its plan goes on from there.
///
/// [`Store::checkpoints`](crate::Store::checkpoints) lists their files.
#[derive(derive_more::Debug)]
#[debug("Checkpoint({:?})", origin.path)]
pub struct Checkpoint {
    file: File,
    origin: Origin,
    len: u64,
    pub(super) checksum: u64,
    pub(super) manifest: Manifest,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub table: Fingerprint,
    pub description: Description,
    pub progress: Progress,
    /// By array and start. Whatever none of them holds is zero.
    pub extents: Vec<Extent>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Extent {
    pub array: u32,
    /// In the array, in bytes.
    pub start: u64,
    pub len: u32,
    /// In the file.
    pub offset: u64,
    pub checksum: u64,
}

impl Manifest {
    /// The file's prefix, and the bytes that end it from `offset` on.
    pub fn to_bytes(&self, offset: u64) -> (Vec<u8>, Vec<u8>) {
        let bytes = bincode::serde::encode_to_vec(self, config::legacy());
        let mut bytes = bytes.expect("plain data always encodes");
        bytes.extend(self.description.metric.name().bytes());
        let checksum = manifest_checksum(&bytes);
        (
            [MAGIC, offset.to_le_bytes(), checksum.to_le_bytes()].concat(),
            bytes,
        )
    }
}

/// The arrays are in the machine's byte order, so a machine with the other one must refuse them.
fn manifest_checksum(bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot_with_seed(1_u64.to_le(), bytes)
}

impl Checkpoint {
    /// What is being built.
    pub fn description(&self) -> &Description {
        &self.manifest.description
    }

    /// The distance that the build has reached, in units of the costs' common factor.
    pub fn depth(&self) -> u64 {
        self.manifest.progress.depth.into()
    }

    /// How many entries it has filled.
    pub fn done(&self) -> u64 {
        self.manifest.progress.done
    }

    /// The length of its file.
    pub fn disk(&self) -> u64 {
        self.len
    }

    /// Checks all that it holds against the checksums.
    pub fn verify(&self, context: &Context) -> Result<()> {
        map_together(context, &self.manifest.extents, |it| {
            self.read(it).map(drop)
        })
        .map(drop)
    }

    pub(crate) fn table(&self) -> Fingerprint {
        self.manifest.table
    }

    /// Checks the manifest, and that it is of the table and encoding that its name says.
    pub(super) fn open(path: &Path, table: Fingerprint, is_compact: bool) -> Result<Option<Self>> {
        let origin = Origin::new(path.to_owned(), None);
        // Opening a pipe would wait for ever.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(origin.damaged("it is not a plain file"));
        }
        // A build may put a newer one in its place at any moment, so the length is the open file's.
        let (len, file) = match File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)))
        {
            Err(cause) if cause.kind() == NotFound => return Ok(None),
            file => file.map_err(|cause| Error::io("read", path, cause))?,
        };
        let prefix = read(&file, &origin, 0, PREFIX)?;
        let (fields, _) = prefix.as_chunks::<8>();
        if fields[0] != MAGIC {
            return Err(origin.damaged("it is not a checkpoint of this version of slidebase"));
        }
        let [offset, checksum] = [fields[1], fields[2]].map(u64::from_le_bytes);
        let manifest_len = len.saturating_sub(offset).min(MAX_MANIFEST as u64) as usize;
        let bytes = read(&file, &origin, offset.min(len), manifest_len)?;
        if manifest_checksum(&bytes) != checksum {
            return Err(origin.damaged("its manifest fails its checksum"));
        }
        let limited = config::legacy().with_limit::<MAX_MANIFEST>();
        let decoded = bincode::serde::borrow_decode_from_slice::<Manifest, _>(&bytes, limited);
        let (mut manifest, used) =
            decoded.map_err(|_| origin.damaged("its manifest makes no sense"))?;
        manifest.description.metric = String::from_utf8_lossy(&bytes[used..])
            .parse()
            .unwrap_or_default();
        if (manifest.table, manifest.description.is_compact) != (table, is_compact) {
            return Err(origin.damaged("it is of another table than its name says"));
        }
        Ok(Some(Self {
            file,
            origin,
            len,
            checksum,
            manifest,
        }))
    }

    /// Copies what it holds of each stretch, whichever ranks wrote it.
    pub(super) fn fill(&self, stretches: Vec<Stretch<'_>>, context: &Context) -> Result<()> {
        let (extents, mut copies) = (&self.manifest.extents, Vec::new());
        for Stretch {
            array,
            mut start,
            mut bytes,
        } in stretches
        {
            let end = |it: &Extent| it.start.saturating_add(it.len.into());
            let first = extents.partition_point(|it| (it.array, end(it)) <= (array, start));
            for extent in extents[first..].iter().take_while(|it| it.array == array) {
                let gap = extent.start.saturating_sub(start);
                if gap >= bytes.len() as u64 {
                    break;
                }
                let skipped = start.saturating_sub(extent.start) as usize;
                let len = (extent.len as usize).saturating_sub(skipped);
                let taken = bytes.len().min(gap as usize + len);
                let part = bytes.split_off_mut(..taken).unwrap_or_default();
                copies.push((extent, skipped, &mut part[gap as usize..]));
                start += taken as u64;
            }
        }
        map_together(context, copies, |(extent, skipped, part)| {
            let bytes = self.read(extent)?;
            let held = bytes.get(skipped..skipped + part.len());
            part.copy_from_slice(held.ok_or_else(|| self.damaged("its extents overlap"))?);
            Ok(())
        })
        .map(drop)
    }

    pub(super) fn damaged(&self, reason: &str) -> Error {
        self.origin.damaged(reason)
    }

    fn read(&self, extent: &Extent) -> Result<Vec<u8>> {
        let len = MAX_EXTENT.min(extent.len as usize);
        let bytes = read(&self.file, &self.origin, extent.offset, len)?;
        match XxHash3_64::oneshot(&bytes) == extent.checksum {
            true => Ok(bytes),
            false => Err(self.damaged(&format!(
                "the bytes from {} fail their checksum",
                extent.offset
            ))),
        }
    }
}

fn read(file: &File, origin: &Origin, offset: u64, len: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; len];
    match read_at(file, offset, &mut bytes) {
        Ok(()) => Ok(bytes),
        Err(cause) if cause.kind() == UnexpectedEof => Err(origin.damaged("it is cut short")),
        Err(cause) => Err(Error::io("read", &origin.path, cause)),
    }
}
