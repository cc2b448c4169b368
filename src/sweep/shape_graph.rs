//! The moves between shapes.

use crate::index::{Layout, Shape, ShapeId};

/// A move to shape `next` that takes the piece in place `from` of the order to place `to`.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub next: ShapeId,
    pub from: u8,
    pub to: u8,
}

pub(crate) fn edges_of(layout: &Layout, shape: Shape) -> impl Iterator<Item = Edge> {
    layout.slides(shape).map(move |(from, to)| {
        let after = shape.occupied.moved(from, to);
        Edge {
            next: layout.shape_id(after, from),
            from: shape.occupied.place_of(from) as u8,
            to: after.place_of(to) as u8,
        }
    })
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
