//! The marbles course's program: input.txt to output.txt.

mod answer;
mod exercise;

pub use exercise::Exercise;
