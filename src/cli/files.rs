//! The files that the user names for input and for results.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::error::{Error, Result, shown};
use crate::notation::{read_text, read_text_from};

/// Whether `path` stands for standard input or output.
pub(super) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call an input.
pub(super) fn input_name(path: &Path) -> String {
    match is_dash(path) {
        true => "standard input".into(),
        false => shown(path),
    }
}

pub(super) fn read(path: &Path) -> Result<String> {
    match is_dash(path) {
        true => read_text_from(io::stdin()).map_err(|error| error.at(input_name(path))),
        false => read_text(path),
    }
}

/// Writes `text`, so that a plain file holds either all of it or what it held before.
pub(super) fn replace(path: &Path, text: &str) -> Result<()> {
    try_replace(path, text).map_err(|cause| Error::io("write", path, &cause))
}

fn try_replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::symlink_metadata(path).ok();
    // Renaming would put a new file in the place of a link, a device or a protected file.
    if (old.as_ref()).is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return fs::write(path, text);
    }
    let draft = path.with_file_name(format!(".slidebase-{}.part", std::process::id()));
    let mut file = match File::create_new(&draft) {
        // A file may be writable in a folder that is not.
        Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => {
            return fs::write(path, text);
        }
        created => created?,
    };
    if let Some(old) = old {
        file.set_permissions(old.permissions()).ok();
    }
    let replaced = file
        .write_all(text.as_bytes())
        .and_then(|()| put_in_place(&draft, path));
    if replaced.is_err() {
        fs::remove_file(&draft).ok();
    }
    replaced
}

fn put_in_place(draft: &Path, path: &Path) -> io::Result<()> {
    // Renaming over a file makes ext4 write the new one out first, which takes longer than
    // all the rest of a course run. An exchange is as atomic, and does not.
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, draft, CWD, path, RenameFlags::EXCHANGE).is_ok() {
            return fs::remove_file(draft);
        }
    }
    fs::rename(draft, path)
}
