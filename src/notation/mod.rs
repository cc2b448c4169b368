//! Text in and out: puzzles, positions, batches, moves and course files.

mod batch;
mod board_file;
mod catalogue;
mod course;
mod document;
mod lines;
mod move_reader;
mod moves;
mod names;
mod partition;
mod position;
#[cfg(test)]
mod properties;
mod puzzle_file;
mod query;
mod quick;
mod rows;
mod spelling;
mod stencil;
mod text;

pub(crate) use batch::Batch;
pub(crate) use course::{CourseFile, course_output};
pub(crate) use move_reader::{ReadMoves, read_moves};
pub use moves::Notation;
pub(crate) use partition::read_partition;
pub(crate) use query::{Query, QueryGoal, QueryParser};

pub(crate) use stencil::{Pair, Stencil};
pub(crate) use text::{read_text, read_text_from};
