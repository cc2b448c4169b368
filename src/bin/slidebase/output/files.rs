//! The files that the user names for input and for results.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use same_file::Handle;
use slidebase::Store;
use slidebase::reading::{read_text, read_text_file};
use slidebase::wording::shown;

use crate::advice::option;
use crate::failure::{Failure, Result, reject};
use crate::signals::with_abrupt_signals;

/// Whether `path` stands for standard input or output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call an input.
pub(crate) fn input_name(path: &Path) -> String {
    if is_dash(path) {
        "standard input".into()
    } else {
        shown(path)
    }
}

pub(crate) fn read_input(path: &Path) -> Result<String> {
    Ok(match is_dash(path) {
        true => read_text(io::stdin()).map_err(|error| error.at(input_name(path)))?,
        false => read_text_file(path)?,
    })
}

/// Whether `path` is `-`, or another name for where standard output goes.
pub(crate) fn is_stdout(path: &Path) -> bool {
    let is_same = || Ok::<_, io::Error>(Handle::from_path(path)? == Handle::stdout()?);
    // Opening a pipe to compare it would wait for its writer.
    is_dash(path)
        || path == Path::new("/dev/stdout")
        || path.is_file() && is_same().unwrap_or(false)
}

/// Refuses an output that is one of the files which a command reads: those named, standard input
/// and the databases.
pub(crate) fn check_is_no_input<'a>(
    (flag, output): (&str, &Path),
    inputs: impl IntoIterator<Item = &'a Path>,
    store: &Store,
) -> Result<()> {
    let Some(written) = plain_file(output, Handle::stdout) else {
        return Ok(());
    };
    let databases = store.files().unwrap_or_default();
    let named = inputs.into_iter().map(Path::to_owned).chain(["-".into()]);
    let mut inputs = named.chain(databases.iter().map(|it| it.path().to_owned()));
    match inputs.find(|it| plain_file(it, Handle::stdin).as_ref() == Some(&written)) {
        Some(input) => reject!(
            "{flag} would overwrite the input, {}; choose another file",
            input_name(&input)
        ),
        None => Ok(()),
    }
}

/// Opening a pipe to compare it would wait for its writer.
fn plain_file(path: &Path, dash: fn() -> io::Result<Handle>) -> Option<Handle> {
    let handle = match is_dash(path) {
        true => dash().ok()?,
        false => Handle::from_path(Some(path).filter(|it| it.is_file())?).ok()?,
    };
    let is_file = handle.as_file().metadata().ok()?.is_file();
    is_file.then_some(handle)
}

/// The endings of pictures that are not SVG.
const OTHER_FORMATS: [&str; 10] = [
    "png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "pdf", "eps",
];

pub(crate) fn check_svg_name(path: &Path) -> Result<()> {
    let ending = path.extension().unwrap_or_default();
    if OTHER_FORMATS
        .iter()
        .any(|it| ending.eq_ignore_ascii_case(it))
    {
        let svg = option("--svg", &path.with_extension("svg").to_string_lossy());
        let path = shown(path);
        reject!("--svg writes only SVG, which {path} is not the name of; use {svg}");
    }
    Ok(())
}

/// Writes `text` into the file itself, so that links, permissions and open editors keep it.
pub(crate) fn write_file(path: &Path, text: &str) -> Result<()> {
    let written = with_abrupt_signals(!path.is_file(), || overwrite(path, text.as_bytes()));
    written.map_err(|cause| Failure::cannot(&format!("write {}", shown(path)), &cause))
}

fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A descriptor such as /dev/stderr was opened by the shell, which chose whether to erase it.
    let is_descriptor = path.starts_with("/dev/fd")
        || path.starts_with("/proc")
        || path == Path::new("/dev/stderr");
    if is_descriptor || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return File::options().append(true).open(path)?.write_all(bytes);
    }
    let mut options = File::options();
    let mut file = options
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    // The part that needs new room goes first, so that a full disk leaves the old text intact.
    let old_len = file.seek(SeekFrom::End(0))?;
    let (head, tail) = bytes.split_at(bytes.len().min(old_len as usize));
    file.write_all(tail)
        .inspect_err(|_| _ = file.set_len(old_len))?;
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)
}
