//! Databases as a goal sees them: complete tables and pattern databases, asked by position.

mod bit_reader;
mod blocks;
mod colouring;
mod pattern;
mod small_reader;
mod table;
mod walk;

pub(crate) use bit_reader::{BitReader, Reader};
pub(crate) use blocks::BlockTable;
pub(crate) use colouring::{ColouringReader, OrderRanker};
pub(crate) use pattern::{PatternDatabase, PatternIndex, PatternReader, Probe};
pub(crate) use small_reader::{SmallIndex, SmallReader, SmallRequest};
pub(crate) use table::Entries;
pub(crate) use table::LOOKUPS_AT_ONCE;
pub use table::Table;
pub(crate) use walk::indices;
