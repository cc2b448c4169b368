//! Placements of blocks as numbers: all of them by an automaton, or those that one can reach by a list.

mod automaton;
mod bytes;
mod component;
mod numbering;

pub(crate) use automaton::Automaton;
pub(crate) use component::{Anchors, Component};
pub(crate) use numbering::{BlockIndex, plain_neighbours};
