//! Files of positions: as people type them, as tables, or as JSON.

mod boards;
mod delimiter;
mod document;
mod format;
mod head;
mod json;
mod lines;
mod queue;
mod reader;
mod record;
mod table;
mod titles;
mod tokens;

pub use format::{BatchFormat, Columns};
pub use queue::QueryLine;
pub use reader::QueryReader;
