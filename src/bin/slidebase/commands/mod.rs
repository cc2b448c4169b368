//! One file for each command.

pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod clean;
pub(crate) mod completions;
pub(crate) mod distance;
pub(crate) mod estimate;
pub(crate) mod list;
pub(crate) mod man;
pub(crate) mod moves;
pub(crate) mod play;
pub(crate) mod positions;
pub(crate) mod run;
pub(crate) mod scramble;
mod selection;
pub(crate) mod show;
pub(crate) mod solve;
pub(crate) mod stats;
pub(crate) mod verify;
