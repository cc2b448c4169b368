//! Bytes as text: UTF-8, or UTF-16 with a byte-order mark.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use crate::error::{Error, Result, reject};
use crate::wording::{quoted, shown};

/// The most text that is read whole: a puzzle file, a course file or a list of moves.
const MAX_FILE_BYTES: usize = 8 << 20;

/// Reads up to 8 MB of UTF-8, or of UTF-16 with a byte-order mark, for this crate's parsers. Other
/// bytes become U+FFFD, which they ignore in a comment and refuse elsewhere.
pub fn read_text(input: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    let mut input = DecodeReaderBytes::new(input).take(MAX_FILE_BYTES as u64 + 1);
    let read = input.read_to_end(&mut bytes);
    read.map_err(|cause| Error::io("read", Path::new(""), cause))?;
    check_file_size(bytes.len())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// As [`read_text`], with errors that name the file.
pub fn read_text_file(path: &Path) -> Result<String> {
    read_text(open_input(path)?).map_err(|error| error.at(shown(path)))
}

pub(crate) fn check_file_size(bytes: usize) -> Result<()> {
    if bytes > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        reject!("the text is larger than {limit} MB, which is the limit");
    }
    Ok(())
}

/// Refuses text that was in some other encoding. UTF-16 without its mark shows as NULs.
pub(crate) fn check_encoding(text: &str) -> Result<()> {
    if text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        let text = quoted(text);
        reject!("the text is not UTF-8 ({text}); save the file as UTF-8");
    }
    Ok(())
}

/// Opens a file that the user named, so that failure is a mistake in the input.
pub(crate) fn open_input(path: &Path) -> Result<File> {
    if path.is_dir() {
        reject!("{} is a folder; name a file in it", shown(path));
    }
    File::open(path).map_err(|cause| Error::not_opened(path, cause))
}
