//! A side file that every rank and thread writes its own parts of.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::io::ErrorKind::{NotFound, UnexpectedEof};
use std::path::Path;

use super::claim::Claim;
use super::positional::{read_at, sync, write_at};
use crate::error::{Error, Result};
use crate::runtime::Cluster;

pub(crate) struct Draft<'a> {
    file: File,
    /// What it will be called, on this rank.
    target: &'a Path,
    cluster: &'a Cluster,
}

impl<'a> Draft<'a> {
    /// Opens the leader's claim on every rank. A random mark shows that they all see one file.
    pub fn open(claim: Option<&Claim>, target: &'a Path, cluster: &'a Cluster) -> Result<Self> {
        let draft = |file| Self {
            file,
            target,
            cluster,
        };
        if let Some(claim) = claim {
            let file = claim.file().try_clone();
            let draft = draft(file.map_err(|cause| Error::io("write", target, cause))?);
            if cluster.ranks() > 1 {
                let mark = RandomState::new().hash_one(target).to_le_bytes();
                draft.write_at(0, &mark)?;
                draft.sync()?;
                cluster.broadcast((claim.file_name(), mark))?;
            }
            return Ok(draft);
        }
        let (name, mark): (String, [u8; 8]) = cluster.broadcast(Default::default())?;
        let (path, mut found) = (target.with_file_name(name), [0; 8]);
        let file = File::options().read(true).write(true).open(&path);
        let cause = match file.and_then(|file| read_at(&file, 0, &mut found).map(|()| file)) {
            Ok(file) if found == mark => return Ok(draft(file)),
            Err(cause) if !matches!(cause.kind(), NotFound | UnexpectedEof) => cause,
            _ => io::Error::other("it is not the folder that rank 0 writes in"),
        };
        Err(Error::io("write in", path.parent().unwrap_or(&path), cause))
    }

    pub fn write_at(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        write_at(&self.file, offset, bytes).map_err(|cause| Error::io("write", self.target, cause))
    }

    /// Waits until the other ranks' parts are safely on the disk. The leader then publishes.
    pub fn close(self) -> Result<()> {
        if !self.cluster.is_leader() {
            self.sync()?;
        }
        // Where nothing can be synced, closing sends what was written.
        #[cfg_attr(target_family = "wasm", allow(clippy::drop_non_drop))]
        drop(self.file);
        self.cluster.wait_for_all()
    }

    fn sync(&self) -> Result<()> {
        sync(&self.file).map_err(|cause| Error::io("write", self.target, cause))
    }
}
