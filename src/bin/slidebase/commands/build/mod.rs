//! `slidebase build`

mod args;
mod command;
mod lines;

pub(crate) use args::Args;
pub(crate) use command::run;
