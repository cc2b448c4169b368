//! `slidebase play`

mod command;
mod controls;
mod keyboard;
mod lines;
mod screen;
mod sitting;
mod view;

pub(crate) use command::{Args, run};
