//! The database folder: file names, locks, checkpoints, and the files that are open.

mod checkpoint;
mod checkpointer;
mod claim;
mod draft;
mod file_name;
mod folder;
mod owner;
mod positional;
mod stored_file;

pub use checkpoint::Checkpoint;
pub(crate) use checkpointer::Checkpointer;
pub(crate) use claim::Claim;
pub(crate) use draft::Draft;
pub(crate) use file_name::FileName;
pub use folder::Store;
pub use stored_file::StoredFile;
