//! `slidebase play`

mod command;
mod controls;
mod game;
mod keyboard;
mod lines;
mod screen;
mod view;

pub(crate) use command::{Args, run};
