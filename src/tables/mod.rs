//! Databases as a goal sees them: complete tables and pattern databases, asked by position.

mod bit_reader;
mod pattern;
mod table;

pub(crate) use bit_reader::{BitReader, Reader};
pub(crate) use pattern::{PatternDatabase, PatternIndex, PatternReader, Probe};
pub(crate) use table::LOOKUPS_AT_ONCE;
pub use table::Table;
