//! Text in and out: puzzles, positions, batches and moves.

mod board_file;
mod built_in;
mod document;
mod encoding;
mod lines;
mod move_reader;
mod names;
mod notation;
mod partition;
mod plain;
mod position;
mod puzzle_file;
mod puzzle_keys;
mod query;
mod query_reader;
mod quick;
mod rows;
mod spelling;

pub(crate) use encoding::{check_encoding, check_file_size};
pub use encoding::{read_text, read_text_file};
pub use move_reader::Attempt;
pub(crate) use names::piece_called;
pub use notation::Notation;
pub(crate) use plain::{TextLine, content_lines, plain};
pub(crate) use position::PositionReader;
pub use query::Query;
pub(crate) use query::QueryGoal;
pub use query_reader::{QueryLine, QueryReader};
pub(crate) use rows::{characters, words};
pub(crate) use spelling::{spelled, suggestion, unknown};
