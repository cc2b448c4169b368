//! Blocks: pieces of several cells. A position paints each with its name, and tables keep only its anchor,
//! which is its first cell in reading order.

pub(super) mod rules;
pub(super) mod set;
pub(super) mod spec;
