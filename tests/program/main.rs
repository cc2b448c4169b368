//! The commands, among their surroundings: limits, shells, pipes, and folders that are shared. Also
//! the manual, and the layout of the source.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

#[cfg(unix)]
mod advice;
mod builds;
mod commands;
mod course;
#[cfg(unix)]
mod docs;
mod limits;
#[cfg(target_os = "linux")]
mod locks;
mod marking;
#[cfg(unix)]
mod outputs;
mod play;
mod rooms;
mod seeds;
#[cfg(unix)]
mod signals;
