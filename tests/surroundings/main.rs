//! The program among its surroundings: limits, shells, pipes, and folders that are shared.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

#[cfg(unix)]
mod advice;
mod builds;
mod limits;
#[cfg(target_os = "linux")]
mod locks;
#[cfg(unix)]
mod outputs;
mod seeds;
