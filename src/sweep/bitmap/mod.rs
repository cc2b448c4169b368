//! The sweep that moves whole bitmaps of orders, and never ranks or unranks a position.

mod block_map;
mod blocks;
mod filler_sweep;
mod frontiers;
mod level;
mod order_maps;
mod planes;

pub(crate) use blocks::block_count;
pub(crate) use filler_sweep::{FillerCodes, sweep_with_filler};
pub(crate) use frontiers::sweep_bitmaps;
pub(crate) use planes::Planes;
