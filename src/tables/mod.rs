//! Databases as a goal sees them: complete tables and pattern databases, asked by position.

mod pattern;
mod table;

pub(crate) use pattern::{PatternDatabase, PatternIndex, PendingShape};
pub(crate) use table::LOOKUPS_AT_ONCE;
pub use table::Table;
