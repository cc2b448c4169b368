//! Puzzles, by name or from a file.

mod blocks;
mod board;
mod built_in;
mod document;
mod keys;
mod meaning;

pub(crate) use built_in::{
    FALLBACK_LABEL, find_built_in, label_for, refuse_position, unknown_puzzle,
};
pub(crate) use meaning::read_puzzle_file;
