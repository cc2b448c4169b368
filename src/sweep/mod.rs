//! Filling tables: the two sweeps, and a forecast of what they take.

mod bitmap;
mod blocks;
mod environment;
mod filled;
mod forecast;
mod queue;
mod rank_forecast;
mod shape_graph;
mod summary;

pub(crate) use environment::{Checkpoints, Environment, Progress, Stretch};
pub(crate) use filled::Filled;
pub(crate) use forecast::{Forecast, can_be_shared};
pub(crate) use summary::Summary;
