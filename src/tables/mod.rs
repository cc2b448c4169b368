//! Databases as a goal sees them: complete tables and pattern databases, asked by position.

mod pattern;
mod quick_reader;
mod table;

pub(crate) use pattern::{PatternDatabase, PatternIndex, PatternReader, Probe};
pub(crate) use quick_reader::{BitReader, Reader};
pub(crate) use table::LOOKUPS_AT_ONCE;
pub use table::Table;
