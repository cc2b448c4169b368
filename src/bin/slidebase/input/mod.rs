//! Reading the positions that a command is given, and answering them in order.

mod file;
mod printer;
mod queries;

pub(crate) use file::FileArgs;
pub(crate) use printer::Printer;
pub(crate) use queries::{Group, Input, Source};
