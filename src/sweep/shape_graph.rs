//! The moves between shapes.

use crate::index::{Layout, Shape, ShapeId};
use crate::puzzle::CellSet;

/// A step to shape `next` that takes the piece in place `from` of the order to place `to`.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub next: ShapeId,
    pub from: u8,
    pub to: u8,
    /// Whether it goes on from where the edge before it ends, as part of one push.
    pub goes_on: bool,
    /// In a halved table, whether the shape that it leaves holds the odd orders.
    pub odd: Option<bool>,
}

/// One for each move from `shape`.
pub(crate) fn edges_of(layout: &Layout, shape: Shape) -> impl Iterator<Item = Edge> {
    let edge = move |occupied: &mut CellSet, (from, to)| {
        let before = std::mem::replace(occupied, occupied.moved(from, to));
        Some(Edge {
            next: layout.shape_id(*occupied, from),
            from: before.place_of(from) as u8,
            to: occupied.place_of(to) as u8,
            goes_on: before != shape.occupied,
            odd: layout.holds_odd_orders(before),
        })
    };
    layout
        .slides(shape)
        .flat_map(move |(from, to)| layout.graph().ray(from, to).scan(shape.occupied, edge))
}

/// Lists of varying length, stored end to end.
pub(crate) struct Jagged<T> {
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T> Default for Jagged<T> {
    fn default() -> Self {
        Self {
            starts: vec![0],
            items: Vec::new(),
        }
    }
}

impl<T> Jagged<T> {
    pub fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.items.extend(row);
        self.starts.push(self.items.len());
    }

    #[inline(always)]
    pub fn row(&self, number: usize) -> &[T] {
        &self.items[self.starts[number]..self.starts[number + 1]]
    }
}

impl<T, Row: IntoIterator<Item = T>> FromIterator<Row> for Jagged<T> {
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Self {
        let mut all = Self::default();
        rows.into_iter().for_each(|row| all.push(row));
        all
    }
}
