//! The engine's answers against a plain solver's and against published ones.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../oracle/mod.rs"]
mod oracle;

mod blocks;
mod exploring;
mod good_routes;
mod heuristics;
mod large_boards;
mod levels;
mod library;
mod marbles;
mod minus_cube;
mod multi_tile;
mod patterns;
mod research;
mod reviews;
mod rows;
mod searches;
mod tables;
