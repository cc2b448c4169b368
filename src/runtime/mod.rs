//! What long work runs on: its context, threads, memory and processor kernels.

mod cluster;
mod context;
mod event;
mod first_use_budget;
mod kernels;
mod memory;
mod numbering;
mod random;
mod threads;
mod zeroed;

pub(crate) use cluster::Cluster;
pub use cluster::Network;
pub use context::Context;
pub use event::Event;
pub(crate) use kernels::{Cpu, Transfer, Transfers, prefetch, run_on};
#[cfg(target_os = "linux")]
pub(crate) use memory::spare_memory;
pub(crate) use memory::{has_ended, machine_name};
pub(crate) use numbering::Numbering;
pub(crate) use random::Random;
pub(crate) use threads::{Permit, both, in_order, lock, map_together, together};
pub(crate) use zeroed::Zeroed;
