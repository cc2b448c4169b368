//! The sweep that moves whole bitmaps of orders, and never ranks or unranks a position.

mod block_map;
mod blocks;
mod filler_sweep;
mod frontiers;
mod halo;
mod level;
mod order_maps;
mod planes;
mod pushes;
mod saving;
mod setup;
mod shares;
mod swept;
mod task;

pub(crate) use blocks::block_count;
pub(crate) use filler_sweep::{FillerCodes, sweep_with_filler};
pub(crate) use halo::round_bytes;
pub(crate) use planes::Planes;
pub(crate) use setup::sweep_bitmaps;
pub(crate) use shares::Cut;
