//! The geometry of a rectangular board.

use itertools::Itertools;

use super::cell::{Cell, CellSet};
use crate::spelling::{spelled, unknown};

/// The way that a piece moves on a [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// To the row before.
    Up,
    /// To the next row.
    Down,
    /// To the next column.
    Right,
    /// To the column before.
    Left,
    /// To the layer before; the first is in front.
    Front,
    /// To the next layer.
    Back,
}

// In the order that searches try them.
spelled!(Direction, "direction" {
    Up => "up", Down => "down", Right => "right", Left => "left", Front => "front", Back => "back",
});

impl Direction {
    /// The way that the blank goes when a piece goes this way.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    fn axis_and_step(self) -> (usize, isize) {
        [(1, -1), (1, 1), (0, 1), (0, -1), (2, -1), (2, 1)][self as usize]
    }
}

/// Cells in columns, rows and layers.
///
/// ```
/// use slidebase::board::Direction;
/// use slidebase::Puzzle;
///
/// let puzzle = Puzzle::built_in("4x3")?;
/// let (grid, step) = (puzzle.grid().unwrap(), puzzle.moves(&puzzle.home()).next().unwrap());
/// assert_eq!(grid.coordinates(step.from()), [3, 1, 0]);
/// assert_eq!(grid.direction(step.from(), step.to()), Some(Direction::Down));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) size: [usize; 3],
    pub(crate) wrap: bool,
}

impl Grid {
    /// Width, height and depth.
    pub fn size(&self) -> [usize; 3] {
        self.size
    }

    /// Whether opposite edges are linked.
    pub fn wraps(&self) -> bool {
        self.wrap
    }

    /// Whether it has just one layer.
    pub fn is_flat(&self) -> bool {
        self.size[2] == 1
    }

    /// The ways that its pieces go: four, or six if it has layers.
    pub fn directions(&self) -> &'static [Direction] {
        &Direction::ALL[..if self.is_flat() { 4 } else { 6 }]
    }

    /// Column, row and layer, from 0.
    pub fn coordinates(&self, cell: Cell) -> [usize; 3] {
        let ([width, height, _], i) = (self.size, cell.index());
        [i % width, i / width % height, i / (width * height)]
    }

    fn cell(&self, [x, y, z]: [usize; 3]) -> Cell {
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
        let all = Direction::ALL.iter().copied();
        let ways = all.filter(|&way| self.step(from, way) == Some(to));
        let goes_round = |way: &Direction| (way.axis_and_step().1 > 0) != (to > from);
        ways.min_by_key(goes_round)
    }

    /// The cells with the shortest side running fastest. Then a move passes the fewest other
    /// pieces in the order, and a 4x3 board shares its tables with a 3x4.
    pub(crate) fn cells_short_side_first(&self) -> Vec<Cell> {
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| self.size[axis]);
        let mut cells: Vec<Cell> = (0..self.size.iter().product()).map(Cell::new).collect();
        cells.sort_by_key(|&cell| {
            let at = self.coordinates(cell);
            [at[axes[2]], at[axes[1]], at[axes[0]]]
        });
        cells
    }

    /// Its rows, its columns and the lines through its layers.
    pub(crate) fn lines(&self) -> impl Iterator<Item = CellSet> {
        let cells = (0..self.size.iter().product()).map(Cell::new);
        let ways = [Direction::Right, Direction::Down, Direction::Back];
        let firsts = cells
            .cartesian_product(ways)
            .filter(|&(cell, way)| self.step(cell, way.opposite()).is_none());
        firsts.map(|(first, way)| {
            std::iter::successors(Some(first), |&cell| self.step(cell, way)).collect()
        })
    }
}
