//! `slidebase solve`

mod args;
mod command;
mod compare;
mod question;

pub(crate) use args::Args;
pub(crate) use command::run;
