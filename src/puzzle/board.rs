//! A board: its links, the order in which they are tried, and its geometry if it is a grid.

use std::sync::OnceLock;

use itertools::Itertools;

use super::geometry::cell::{Cell, CellSet, MAX_CELLS};
use super::geometry::graph::Graph;
use super::geometry::grid::Grid;
use super::geometry::symmetry::automorphisms;
use super::metric::Metric;
use super::rules::{MoveGenerator, Rules};
use crate::error::{Result, reject};
use crate::wording::counted;

#[derive(Clone)]
pub(crate) struct Board {
    grid: Option<Grid>,
    graph: Graph,
    /// Both ways of every link, in the order that moves are tried.
    links: Vec<(Cell, Cell)>,
    rules: Rules,
    moves: MoveGenerator,
    symmetries: OnceLock<Vec<Cell>>,
}

impl Board {
    pub fn grid_of(size: [usize; 3], wrap: bool) -> Result<Self> {
        let cells = size.into_iter().fold(1, usize::saturating_mul);
        Self::check_cell_count(cells)?;
        let grid = Grid { size, wrap };
        let link = |(from, &way)| Some((from, grid.step(from, way)?));
        let steps = (0..cells)
            .map(Cell::new)
            .cartesian_product(grid.directions());
        Ok(Self::new(Some(grid), cells, steps.filter_map(link)))
    }

    pub fn linked(cells: usize, links: &[(Cell, Cell)]) -> Self {
        let both_ways = links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        Self::new(None, cells, both_ways.sorted())
    }

    /// The same cells with only these of the links, tried in this order.
    pub fn with_links(&self, links: impl Iterator<Item = (Cell, Cell)>) -> Self {
        Self::new(self.grid, self.len(), links)
    }

    pub fn check_cell_count(cells: usize) -> Result<()> {
        match cells {
            0 => reject!("the board has no cells; each side must be at least 1"),
            1..=MAX_CELLS => Ok(()),
            _ => reject!("the board has more than {MAX_CELLS} cells, which is the limit"),
        }
    }

    pub fn check_length(&self, cells: usize) -> Result<()> {
        if cells != self.len() {
            reject!("expected {}, found {cells}", counted(self.len(), "cell"));
        }
        Ok(())
    }

    fn new(grid: Option<Grid>, cells: usize, links: impl Iterator<Item = (Cell, Cell)>) -> Self {
        let mut neighbours = vec![CellSet::EMPTY; cells];
        let links = links.unique().collect_vec();
        for &(from, to) in &links {
            neighbours[from.index()] |= CellSet::of(to);
        }
        let graph = Graph::new(neighbours);
        Self {
            grid,
            rules: Rules::Steps,
            moves: MoveGenerator::new(Rules::Steps, &graph, &links),
            graph,
            links,
            symmetries: OnceLock::new(),
        }
    }

    pub fn with_rules(&self, rules: Rules) -> Self {
        let grid = self.grid.filter(|_| rules == Rules::Lines);
        let graph = self
            .graph
            .clone()
            .with_lines(grid.iter().flat_map(Grid::lines));
        Self {
            rules,
            moves: MoveGenerator::new(rules, &graph, &self.links),
            graph,
            symmetries: OnceLock::new(),
            ..self.clone()
        }
    }

    pub fn len(&self) -> usize {
        self.graph.len()
    }

    pub fn grid(&self) -> Option<Grid> {
        self.grid
    }

    pub fn flat_grid(&self) -> Option<Grid> {
        self.grid.filter(|grid| grid.is_flat())
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.links.iter().copied()
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn moves(&self) -> &MoveGenerator {
        &self.moves
    }

    /// How many cells are written on one row.
    pub fn row_length(&self) -> usize {
        self.grid.map_or(self.len(), |grid| grid.size[0])
    }

    /// The ways to lay the board's cells out in a table, which all give the same graph.
    /// Each lists the board's cell for table cell 0, 1, 2...
    pub fn symmetries(&self) -> std::slice::ChunksExact<'_, Cell> {
        let all = self.symmetries.get_or_init(|| {
            let order = match self.grid {
                Some(grid) => grid.cells_short_side_first(),
                None => self.graph.cells().into_iter().collect(),
            };
            let graph = self.graph.restricted_to(&order);
            let images = automorphisms(&graph);
            let keeps_lines =
                |image: &&[Cell]| graph.lines().is_empty() || graph.restricted_to(image) == graph;
            let kept = images.chunks(self.len()).filter(keeps_lines);
            kept.flatten().map(|image| order[image.index()]).collect()
        });
        all.chunks_exact(self.len())
    }

    /// Its rules in `metric`, unless it does not apply there.
    pub fn rules_in(&self, metric: Metric) -> Result<Rules> {
        Ok(match (metric, self.grid) {
            (Metric::MultiTile, _) if self.rules.blocks().is_some() => reject!(
                "the metric mtm is for single tiles, but this puzzle has blocks; use step, line or piece"
            ),
            _ if let Some(mut rules) = self.rules.blocks() => {
                rules.metric = metric;
                Rules::Blocks(rules)
            }
            (Metric::Step, _) => Rules::Steps,
            (Metric::MultiTile, Some(grid)) if !grid.wrap => Rules::Lines,
            (Metric::MultiTile, Some(_)) => {
                reject!("the metric mtm needs rows that end, but this board wraps; use step")
            }
            (Metric::MultiTile, None) => {
                reject!(
                    "the metric mtm needs rows and columns, but this board has only links; use step"
                )
            }
            _ => reject!(
                "the metric {} is for blocks, but this puzzle's pieces are single cells; use step or mtm",
                metric.name()
            ),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
