//! Puzzles, by name or from a file.

mod board;
mod built_in;
mod document;
mod keys;
mod meaning;
