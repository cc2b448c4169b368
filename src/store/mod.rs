//! The database folder: file names, locks, and the files that are open.

mod claim;
mod file_name;
mod folder;
mod stored_file;

pub(crate) use claim::Claim;
pub(crate) use file_name::FileName;
pub use folder::Store;
pub use stored_file::StoredFile;
