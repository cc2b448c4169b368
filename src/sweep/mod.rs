//! Filling tables: the two sweeps, and a forecast of what they take.

mod bitmap;
mod filled;
mod forecast;
mod queue;
mod shape_graph;
mod summary;

pub(crate) use filled::Filled;
pub(crate) use forecast::Forecast;
pub(crate) use summary::Summary;
