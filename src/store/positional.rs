//! Reading and writing at an offset, from several threads at once, and syncing.

use std::fs::File;
use std::io;
#[cfg(not(unix))]
use std::io::{Read, Seek, Write};
#[cfg(unix)]
use std::os::unix::fs::FileExt;

#[cfg(unix)]
use rustix::io::Errno;

pub(super) fn read_at(file: &File, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
    #[cfg(unix)]
    return file.read_exact_at(bytes, offset);
    #[cfg(not(unix))]
    in_turn(file, offset, |mut file| file.read_exact(bytes))
}

pub(super) fn write_at(file: &File, offset: u64, bytes: &[u8]) -> io::Result<()> {
    #[cfg(unix)]
    return file.write_all_at(bytes, offset);
    #[cfg(not(unix))]
    in_turn(file, offset, |mut file| file.write_all(bytes))
}

/// Waits for the disk, unless the file system has no way to. The checksums still guard the file.
pub(super) fn sync(file: &File) -> io::Result<()> {
    let is_refused = |cause: &io::Error| {
        #[cfg(unix)]
        if let Some(Errno::NOTSUP | Errno::NOTTY) = Errno::from_io_error(cause) {
            return true;
        }
        matches!(
            cause.kind(),
            io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput
        )
    };
    file.sync_all().or_else(|cause| {
        if is_refused(&cause) {
            Ok(())
        } else {
            Err(cause)
        }
    })
}

#[cfg(not(unix))]
fn in_turn(
    mut file: &File,
    offset: u64,
    access: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    static CURSOR: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = crate::runtime::lock(&CURSOR);
    file.seek(io::SeekFrom::Start(offset))?;
    access(file)
}
