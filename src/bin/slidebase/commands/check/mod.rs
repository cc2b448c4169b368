//! `slidebase check`

mod args;
mod command;
mod course;
mod lines;
mod marks;

pub(crate) use args::Args;
pub(crate) use command::run;
