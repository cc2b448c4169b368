//! Directions as the columns of arrays.

use slidebase::board::Direction::{self, Back, Down, Front, Left, Right, Up};
use slidebase::board::Grid;
use slidebase::{Move, Notation, Puzzle};

use crate::failure::{Failure, Result};

/// The columns of an array of actions. A flat board has the first four.
const DIRECTIONS: [Direction; 6] = [Up, Down, Left, Right, Front, Back];

pub(crate) fn directions(puzzle: &Puzzle) -> &'static [Direction] {
    &DIRECTIONS[..puzzle.grid().map_or(0, |it| it.directions().len())]
}

/// The meaning of each column: the way that the tile goes, or the blank.
pub(crate) struct Actions {
    pub notation: Notation,
    grid: Option<Grid>,
    ways: &'static [Direction],
}

impl Actions {
    pub fn new(puzzle: &Puzzle, notation: &str) -> Result<Self> {
        let notation: Notation = notation.parse()?;
        if notation.opposite().is_none() {
            let remedy = r#"notation must be "tile-direction" or "blank-direction""#;
            return Err(Failure::bad_value(remedy.into()));
        }
        Ok(Self {
            notation,
            grid: puzzle.grid(),
            ways: directions(puzzle),
        })
    }

    pub fn len(&self) -> usize {
        self.ways.len()
    }

    /// Where both ways round a board lead to one cell, a move is two actions.
    pub fn is(&self, step: Move, action: usize) -> bool {
        let way = self.ways.get(action).map(|&it| {
            if self.notation == Notation::TileDirection {
                it
            } else {
                it.opposite()
            }
        });
        self.grid
            .zip(way)
            .and_then(|(grid, way)| grid.step(step.from(), way))
            == Some(step.to())
    }

    pub fn of(&self, step: Move) -> Option<usize> {
        (0..self.len()).find(|&action| self.is(step, action))
    }
}
