//! A board: its links, the order in which they are tried, and its geometry if it is a grid.

use std::sync::OnceLock;

use super::{Cell, CellSet, Graph, MAX_CELLS, symmetry};
use crate::error::{Result, reject};

/// The way that a piece moves on a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
    Right,
    Left,
    Back,
    Front,
}

impl Direction {
    /// In the order that searches try them.
    pub const ALL: [Self; 6] = [
        Self::Up,
        Self::Down,
        Self::Right,
        Self::Left,
        Self::Back,
        Self::Front,
    ];

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    fn axis_and_step(self) -> (usize, isize) {
        [(1, -1), (1, 1), (0, 1), (0, -1), (2, -1), (2, 1)][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    /// Width, height and depth.
    pub size: [usize; 3],
    pub wrap: bool,
}

impl Grid {
    pub fn is_flat(&self) -> bool {
        self.size[2] == 1
    }

    /// Column, row and layer, from 0.
    pub fn coordinates(&self, cell: Cell) -> [usize; 3] {
        let ([width, height, _], i) = (self.size, cell.index());
        [i % width, i / width % height, i / (width * height)]
    }

    pub fn cell(&self, [x, y, z]: [usize; 3]) -> Cell {
        Cell::new(x + self.size[0] * (y + self.size[1] * z))
    }

    /// The next cell that way, unless it is off the board or the same cell.
    pub fn step(&self, from: Cell, direction: Direction) -> Option<Cell> {
        let (axis, step) = direction.axis_and_step();
        let (mut at, side) = (self.coordinates(from), self.size[axis] as isize);
        let next = at[axis] as isize + step;
        at[axis] = next.rem_euclid(side) as usize;
        (side > 1 && (self.wrap || (0..side).contains(&next))).then(|| self.cell(at))
    }

    /// The way from one cell to the next; where both ways round lead there, the direct one.
    pub fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        let leads = |grid: Self| {
            Direction::ALL
                .into_iter()
                .find(|&way| grid.step(from, way) == Some(to))
        };
        leads(Self {
            wrap: false,
            ..*self
        })
        .or_else(|| leads(*self))
    }

    /// The cells with the shortest side running fastest. Then a move passes the fewest other
    /// pieces in the order, and a 4x3 board shares its tables with a 3x4.
    fn cells_short_side_first(&self) -> Vec<Cell> {
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| self.size[axis]);
        let mut cells: Vec<Cell> = (0..self.size.iter().product()).map(Cell::new).collect();
        cells.sort_by_key(|&cell| {
            let at = self.coordinates(cell);
            [at[axes[2]], at[axes[1]], at[axes[0]]]
        });
        cells
    }
}

pub(crate) struct Board {
    grid: Option<Grid>,
    graph: Graph,
    /// Both ways of every link, in the order that moves are tried.
    links: Vec<(Cell, Cell)>,
    symmetries: OnceLock<Vec<Cell>>,
}

impl Board {
    pub fn grid_of(size: [usize; 3], wrap: bool) -> Result<Self> {
        let cells = size
            .iter()
            .fold(1_usize, |cells, &side| cells.saturating_mul(side));
        Self::check_cell_count(cells)?;
        let grid = Grid { size, wrap };
        let from_each = |from: Cell| {
            Direction::ALL
                .into_iter()
                .filter_map(move |way| Some((from, grid.step(from, way)?)))
        };
        Ok(Self::new(
            Some(grid),
            cells,
            (0..cells).map(Cell::new).flat_map(from_each),
        ))
    }

    pub fn linked(cells: usize, links: &[(Cell, Cell)]) -> Self {
        let mut both_ways: Vec<_> = links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        both_ways.sort();
        Self::new(None, cells, both_ways.into_iter())
    }

    pub fn check_cell_count(cells: usize) -> Result<()> {
        match cells {
            0 => reject!("the board has no cells; each side must be at least 1"),
            1..=MAX_CELLS => Ok(()),
            _ => reject!("the board has more than {MAX_CELLS} cells, which is the limit"),
        }
    }

    fn new(grid: Option<Grid>, cells: usize, links: impl Iterator<Item = (Cell, Cell)>) -> Self {
        let mut neighbours = vec![CellSet::EMPTY; cells];
        let is_new = |&(from, to): &(Cell, Cell)| {
            let known = neighbours[from.index()].contains(to);
            neighbours[from.index()] |= CellSet::of(to);
            !known
        };
        let links = links.filter(is_new).collect();
        Self {
            grid,
            graph: Graph::new(neighbours),
            links,
            symmetries: OnceLock::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.graph.len()
    }

    pub fn grid(&self) -> Option<Grid> {
        self.grid
    }

    pub fn flat_grid(&self) -> Option<Grid> {
        self.grid.filter(Grid::is_flat)
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.links.iter().copied()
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
            let images = symmetry::automorphisms(&self.graph.restricted_to(&order));
            images
                .into_iter()
                .map(|image| order[image.index()])
                .collect()
        });
        all.chunks_exact(self.len())
    }
}
