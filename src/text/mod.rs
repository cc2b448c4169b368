//! Text in and out. docs/reading.md has the grammars, whose one rule is that a line which may hold
//! a position, moves or a goal is used or is an error.

mod batch;
mod encoding;
mod goal;
mod labels;
mod moves;
mod plain;
mod position;
mod puzzle;
mod puzzle_file;

pub use batch::{BatchFormat, Columns, QueryLine, QueryReader};
pub(crate) use encoding::{check_encoding, check_file_size};
pub use encoding::{read_text, read_text_file};
pub use moves::{Attempt, Convention, Notation};
pub(crate) use plain::{TextLine, content_lines, plain};
pub(crate) use position::{PositionReader, QueryGoal, piece_called, words};
pub use position::{Query, Remark};
