//! One position, goal or query, read and written.

mod decoration;
mod likeness;
mod names;
mod query;
mod reader;
mod remark;
mod rows;
mod tidy;
mod written;

pub(crate) use names::{find_piece, is_number, piece_called, pieces_among};
pub use query::Query;
pub(crate) use query::{QueryGoal, QueryParser};
pub(crate) use reader::PositionReader;
pub use remark::Remark;
pub(crate) use rows::{Splitter, characters, sides, sides_of, words};
pub(crate) use written::{HOME, only_position, position_lines};
