//! Positions as numbers: `index = shape * orders + order`, and what a move does to each part.

mod blocks;
mod encoding;
mod filler;
mod fingerprint;
mod fold;
mod layout;
mod orders;
mod rank;
mod row_ranks;
mod shapes;
mod spec;
mod steps;
mod zones;

pub(crate) use blocks::{Anchors, Automaton, BlockIndex, Component, plain_neighbours};
pub(crate) use encoding::Encoding;
pub(crate) use filler::FillerIndex;
pub(crate) use fingerprint::Fingerprint;
pub(crate) use fold::{AllGoals, Frame, GoalClasses, Naming, fold, fold_coloured};
pub(crate) use layout::{Layout, Layouts, Placement};
pub(crate) use orders::{Orders, reinsert};
pub use rank::Rank;
pub(crate) use rank::ShapeId;
pub(crate) use row_ranks::{LANES, RowRanker};
pub(crate) use shapes::{Halves, Shape, SubsetRanks, rank as rank_set, unrank as unrank_set};
pub(crate) use spec::{Layering, Spec};
pub(crate) use steps::{OrderSteps, Selections};
pub(crate) use zones::{SmallZones, ZoneFinder, Zones};
