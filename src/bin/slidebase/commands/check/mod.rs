//! `slidebase check`

mod command;
mod course;
mod lines;
mod marks;

pub(crate) use command::{Args, run};
