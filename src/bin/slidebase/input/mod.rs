//! Options, and the positions that they name.

mod arguments;
mod file;
mod options;
mod printer;
mod queries;

pub(crate) use arguments::{goal_named, misread_moves, moves_named, query_named};
pub(crate) use file::FileArgs;
pub(crate) use options::{
    Common, LimitArgs, NOTATION_HELP, PatternArgs, Target, one_of, parse_range, parse_seconds,
    parse_weight, partitions,
};
pub(crate) use printer::Printer;
pub(crate) use queries::{Group, Input, Source};
