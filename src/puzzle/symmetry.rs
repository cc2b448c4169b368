//! The symmetries of a graph, found by backtracking.

use super::{Cell, CellSet, Graph};

// Any subset of the symmetries gives right answers, so the search may stop early. These limits
// decide which table a goal folds to: changing them would orphan stored files.
const MAX_SYMMETRIES: usize = 1024;
const MAX_STEPS: usize = 200_000;

/// Maps of the cells that keep every link, one after another, the identity first.
pub(super) fn automorphisms(graph: &Graph) -> Vec<Cell> {
    let identity: Vec<Cell> = graph.cells().into_iter().collect();
    // Each cell after a neighbour, so that few images are left to try.
    let spread = |part: CellSet| {
        graph
            .rings(part.into_iter().take(1).collect(), part)
            .flatten()
    };
    let mut search = Search {
        graph,
        order: graph.regions(graph.cells()).flat_map(spread).collect(),
        image: identity.clone(),
        found: identity,
        steps: 0,
    };
    search.extend(0, graph.cells());
    search.found
}

struct Search<'a> {
    graph: &'a Graph,
    order: Vec<Cell>,
    image: Vec<Cell>,
    found: Vec<Cell>,
    steps: usize,
}

impl Search<'_> {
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
        let candidates = self.order[..mapped]
            .iter()
            .fold(unused, |candidates, &earlier| {
                let near = self.graph.around(self.image[earlier.index()]);
                if around.contains(earlier) {
                    candidates & near
                } else {
                    candidates - near
                }
            });
        for image in candidates {
            if self.graph.around(image).len() == around.len() {
                self.image[cell.index()] = image;
                self.extend(mapped + 1, unused - CellSet::of(image));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::puzzle::Board;

    #[test]
    fn known_boards_have_their_known_groups() {
        let count = |size, wrap| Board::grid_of(size, wrap).unwrap().symmetries().len();
        assert_eq!(count([2, 2, 2], false), 48);
        assert_eq!(count([3, 3, 1], true), 72);
        assert_eq!(count([4, 3, 1], false), 4);
        assert_eq!(count([8, 8, 1], false), 8);
        assert_eq!(count([4, 4, 1], true), 384);
    }
}
