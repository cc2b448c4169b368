//! What long work runs on: its context, threads, memory and processor kernels.

mod context;
mod event;
mod first_use_budget;
mod kernels;
mod memory;
mod random;
mod threads;
mod zeroed;

pub use context::Context;
pub use event::Event;
pub(crate) use kernels::{Cpu, Transfer, Transfers, prefetch};
pub(crate) use random::Random;
pub(crate) use threads::{Seat, in_order, lock, map_together, together};
pub(crate) use zeroed::Zeroed;

pub(crate) fn tune(name: &str, default: f64) -> f64 {
    static ALL: std::sync::OnceLock<Vec<(String, f64)>> = std::sync::OnceLock::new();
    let all = ALL.get_or_init(|| {
        std::env::vars()
            .filter(|it| it.0.len() < 8)
            .filter_map(|(a, b)| Some((a, b.parse().ok()?)))
            .collect()
    });
    all.iter()
        .find(|it| it.0 == name)
        .map_or(default, |it| it.1)
}
