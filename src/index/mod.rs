//! Positions as numbers: `index = shape * orders + order`, and what a move does to each part.

mod encoding;
mod fold;
mod goal_classes;
mod layout;
mod orders;
mod projection;
mod shapes;
mod spec;
mod steps;
mod zones;

pub(crate) use encoding::Encoding;
pub(crate) use fold::{Frame, Naming, fold};
pub(crate) use goal_classes::{AllGoals, GoalClasses};
pub(crate) use layout::{Layout, Layouts, Placement};
pub(crate) use orders::{Orders, reinsert};
pub(crate) use shapes::{Shape, SubsetRanks};
pub(crate) use spec::{Fingerprint, Kind, Layering, Spec};
pub(crate) use steps::{Selections, Steps};
pub(crate) use zones::{Record, Zones};

/// An entry's number in its table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(pub u64);

/// A shape's number in its table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShapeId(pub u32);

impl ShapeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
