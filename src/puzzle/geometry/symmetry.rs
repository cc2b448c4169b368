//! The symmetries of a graph, found by backtracking.

use super::cell::{Cell, CellSet};
use super::graph::Graph;

// Any subset of the symmetries gives right answers, so the search may stop early. These limits
// decide which table a goal folds to: changing them would orphan stored files.
const MAX_SYMMETRIES: usize = 1024;
const MAX_STEPS: usize = 200_000;

/// Maps of the cells that keep every link, one after another, the identity first.
pub(crate) fn automorphisms(graph: &Graph) -> Vec<Cell> {
    let identity: Vec<Cell> = graph.cells().into_iter().collect();
    // Each cell after a neighbour, so that few images are left to try.
    let spread = |part: CellSet| graph.rings(part.into_iter().take(1).collect(), part);
    let rings = graph.regions(graph.cells()).flat_map(spread);
    let mut search = Backtracker {
        graph,
        order: rings.flatten().collect(),
        image: identity.clone(),
        found: identity,
        steps: 0,
    };
    search.extend(0, graph.cells());
    search.found
}

struct Backtracker<'a> {
    graph: &'a Graph,
    order: Vec<Cell>,
    image: Vec<Cell>,
    found: Vec<Cell>,
    steps: usize,
}

impl Backtracker<'_> {
    fn extend(&mut self, mapped: usize, unused: CellSet) {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.found.len() >= MAX_SYMMETRIES * self.graph.len() {
            return;
        }
        let Some(&cell) = self.order.get(mapped) else {
            if self.image != self.found[..self.image.len()] {
                self.found.extend(&self.image);
            }
            return;
        };
        let around = self.graph.around(cell);
        let narrow = |left: CellSet, &earlier: &Cell| {
            let near = self.graph.around(self.image[earlier.index()]);
            match around.contains(earlier) {
                true => left & near,
                false => left - near,
            }
        };
        for image in self.order[..mapped].iter().fold(unused, narrow) {
            if self.graph.around(image).len() == around.len() {
                self.image[cell.index()] = image;
                self.extend(mapped + 1, unused - CellSet::of(image));
            }
        }
    }
}
