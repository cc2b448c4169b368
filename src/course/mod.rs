//! The marbles course: its exercises, its program, and marking a student's.

mod answer;
mod class;
mod exercise;
mod generator;
mod move_order;

pub use answer::OpenNode;
pub use class::Sheet;
pub use exercise::Exercise;
pub use generator::ExerciseGenerator;
pub use move_order::MoveOrder;
