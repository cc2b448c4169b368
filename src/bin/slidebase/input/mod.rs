//! Options, and the positions that they name.

mod options;
mod printer;
mod queries;

pub(crate) use options::{
    Common, LimitArgs, NOTATION_HELP, PatternArgs, Target, goal_named, one_of, parse_weight,
    partitions,
};
pub(crate) use printer::Printer;
pub(crate) use queries::{Group, Input};
