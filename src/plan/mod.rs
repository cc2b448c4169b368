//! What to build for a goal, and building it: when asked, or on first use.

mod affinity;
mod assignment;
mod blocks;
mod building;
mod catalogue;
mod colourings;
mod first_use;
mod inspection;
mod partitions;
mod pattern_set;
mod planner;
mod recipe;
mod request;
mod sharing;

pub(crate) use blocks::refuse_patterns;
pub use building::Built;
pub(crate) use colourings::suits_colourings;
pub(crate) use first_use::FIRST_USE_SECONDS;
pub(crate) use planner::Planner;
pub use recipe::Recipe;
pub use request::{Plan, Request};
