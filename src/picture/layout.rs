//! Where a board's cells and links lie in any drawing of it.

use itertools::Itertools;

use std::f64::consts::TAU;

use crate::puzzle::{Cell, CellSet, Direction, Grid, Puzzle};

/// From a cube to the one behind it. Each has a column of the drawing to itself, so none is hidden.
const BEHIND: [f64; 2] = [1.0, -0.84];
/// From one disc to the next on a board of links, which leaves room to see the links.
const DISC_PITCH: f64 = 1.5;
/// A circle of fewer discs is as large as one of this many.
const SMALLEST_CIRCLE: f64 = 5.0;

/// Where a drawing puts a board's cells. A point is `[right, down]`, in rooms of one piece.
///
/// A solid grid's layers are drawn apart. A board of links has its rows, or else is a circle.
///
/// ```
/// let puzzle = slidebase::Puzzle::built_in("marbles")?;
/// let (layout, cells) = (slidebase::board::Layout::of(&puzzle), Vec::from_iter(puzzle.cells()));
/// assert_eq!((layout.centre(cells[5]), layout.extent()), ([2.0, 1.0], [2.0, 2.0]));
/// assert!(layout.wraps(cells[0], cells[2]) && layout.way(cells[0], cells[2]) == [-1.0, 0.0]);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layout {
    grid: Option<Grid>,
    centres: Vec<[f64; 2]>,
}

impl Layout {
    /// That of the puzzle's board.
    pub fn of(puzzle: &Puzzle) -> Self {
        let (grid, cells) = (puzzle.grid(), puzzle.cells().count() as f64);
        let place = |cell: Cell| match (grid, puzzle.place(cell)) {
            (Some(grid), _) => project(grid, grid.coordinates(cell).map(|at| at as f64)),
            (_, Some([half_cells, row])) => {
                [half_cells as f64 / 2.0, row as f64].map(|it| it * DISC_PITCH)
            }
            _ => {
                let (sine, cosine) = (TAU * cell.index() as f64 / cells).sin_cos();
                [sine, -cosine].map(|it| it * cells.max(SMALLEST_CIRCLE) * DISC_PITCH / TAU)
            }
        };
        let places = Vec::from_iter(puzzle.cells().map(place));
        let [left, top] =
            [0, 1].map(|axis| places.iter().map(|it| it[axis]).fold(f64::MAX, f64::min));
        let centres = places.iter().map(|[x, y]| [x - left, y - top]).collect();
        Self { grid, centres }
    }

    /// The centre of a cell. The least of each coordinate is 0.
    pub fn centre(&self, cell: Cell) -> [f64; 2] {
        self.centres.get(cell.index()).copied().unwrap_or_default()
    }

    /// The greatest of each coordinate of the centres.
    pub fn extent(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.centres.iter().map(|it| it[axis]).fold(0.0, f64::max))
    }

    /// One step in this direction, on a grid.
    pub fn step(&self, direction: Direction) -> Option<[f64; 2]> {
        let step = match direction {
            Direction::Up => [0.0, -1.0, 0.0],
            Direction::Down => [0.0, 1.0, 0.0],
            Direction::Left => [-1.0, 0.0, 0.0],
            Direction::Right => [1.0, 0.0, 0.0],
            Direction::Front => [0.0, 0.0, -1.0],
            Direction::Back => [0.0, 0.0, 1.0],
        };
        Some(project(self.grid?, step))
    }

    /// The way that a piece sets off along a link, and how far.
    pub fn way(&self, from: Cell, to: Cell) -> [f64; 2] {
        let step = self
            .grid
            .and_then(|grid| self.step(grid.direction(from, to)?));
        step.unwrap_or(self.straight(from, to))
    }

    /// Whether a link leaves the board and comes back on its other side.
    pub fn wraps(&self, from: Cell, to: Cell) -> bool {
        let (way, straight) = (self.way(from, to), self.straight(from, to));
        way[0] * straight[0] + way[1] * straight[1] < 0.0
    }

    fn straight(&self, from: Cell, to: Cell) -> [f64; 2] {
        [0, 1].map(|axis| self.centre(to)[axis] - self.centre(from)[axis])
    }

    /// The first and the last cell of some rectangles that together cover a block, and all that lies between its cells.
    pub fn rectangles(&self, block: impl IntoIterator<Item = Cell>) -> Vec<[Cell; 2]> {
        let cells = CellSet::from_iter(block);
        let next = |cell: Cell, way| self.grid?.step(cell, way).filter(|&it| cells.contains(it));
        let from = |cell: Cell| match (next(cell, Direction::Right), next(cell, Direction::Down)) {
            (Some(right), Some(_)) if let Some(corner) = next(right, Direction::Down) => {
                vec![[cell, corner]]
            }
            (right, down) => vec![[cell, right.unwrap_or(cell)], [cell, down.unwrap_or(cell)]],
        };
        cells.into_iter().flat_map(from).dedup().collect()
    }
}

fn project(grid: Grid, [column, row, layer]: [f64; 3]) -> [f64; 2] {
    let pitch = grid.size()[2] as f64;
    [
        column * pitch + layer * BEHIND[0],
        row * pitch + layer * BEHIND[1],
    ]
}
