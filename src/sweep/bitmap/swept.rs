//! The table that a bitmap sweep works on.

use crate::index::{Encoding, Layout, Spec};

/// What a sweep fills, and which pieces its bitmaps order.
pub(super) struct Swept<'a> {
    pub spec: &'a Spec,
    /// The same, or without its filler.
    pub ordered: &'a Spec,
    /// Of `ordered`.
    pub layout: &'a Layout,
    /// Of a move that has no reinsertion.
    pub filler_cost: u16,
    /// With a filler, how many shapes here make one of the file's.
    pub markings: Option<usize>,
    pub compact: Option<Encoding>,
}
