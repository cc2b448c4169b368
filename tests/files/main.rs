//! Database files: their format, damage to them, and builds that fail or race. Also bad input.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../oracle/mod.rs"]
mod oracle;

mod bad_input;
// Windows lets no other rank write a file that the leader has locked.
#[cfg(unix)]
mod checkpoints;
mod damage;
#[cfg(unix)]
mod folder;
mod format;
mod kinds;
mod puzzle_files;
#[cfg(unix)]
mod ranks;
mod reader;
mod reading;
mod seal;
mod text;
mod version_2;
