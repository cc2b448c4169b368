//! Folding goals by the board's symmetries and by renaming pieces of equal cost, so that goals
//! which differ only in those ways share one table.

mod all_goals;
mod frame;
mod goal_classes;
mod naming;
mod projection;

pub(crate) use all_goals::AllGoals;
pub(crate) use frame::{Frame, fold, fold_coloured};
pub(crate) use goal_classes::GoalClasses;
pub(crate) use naming::Naming;
