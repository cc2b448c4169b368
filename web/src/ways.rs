//! What one gesture can do: slide a piece, push a row of them, or drag a block as far as it goes.

use std::iter::successors;

use serde::Serialize;
use slidebase::board::{Cell, Layout, Piece};
use slidebase::{Move, Position, Puzzle};
use tsify::Tsify;

use crate::values::{Step, steps};

/// The moves that one gesture makes.
#[derive(Tsify, Serialize)]
pub struct Way {
    /// The cells of the piece that is touched.
    grabs: Vec<usize>,
    /// The blank cells that it fills.
    lands: Vec<usize>,
    steps: Vec<Step>,
    /// How far the piece goes, right and down.
    shift: [f64; 2],
    /// Whether other pieces go before it.
    pushes: bool,
    /// If it goes by one cell of a grid.
    direction: Option<&'static str>,
}

/// The shortest first.
pub fn ways(puzzle: &Puzzle, position: &Position) -> Vec<Way> {
    let layout = Layout::of(puzzle);
    let cells = |keep: &dyn Fn(Cell) -> bool| {
        Vec::from_iter(puzzle.cells().filter(|&it| keep(it)).map(Cell::index))
    };
    let at = |position: &Position, cell: Cell| position.pieces()[cell.index()];
    let way = |moves: Vec<Move>| {
        let (first, last, after) = (moves[0], moves[moves.len() - 1], position.after_all(&moves));
        let from = if puzzle.has_blocks() {
            first.from()
        } else {
            last.from()
        };
        Way {
            grabs: cells(&|cell| {
                cell == from || puzzle.has_blocks() && at(position, cell) == last.piece()
            }),
            lands: cells(&|cell| {
                at(position, cell) == Piece::BLANK && at(&after, cell) != Piece::BLANK
            }),
            steps: steps(&moves),
            shift: layout.way(from, last.to()),
            pushes: from != first.from(),
            direction: puzzle
                .grid()
                .and_then(|grid| Some(grid.direction(from, last.to())?.name())),
        }
    };
    let all = match puzzle.has_blocks() {
        true => journeys(puzzle, position),
        false => pushes(puzzle, position),
    };
    let mut ways = Vec::from_iter(all.into_iter().map(way));
    let length = |way: &Way| way.shift[0].abs() + way.shift[1].abs();
    ways.sort_by(|one, other| length(one).total_cmp(&length(other)));
    ways
}

/// For each block, the fewest moves to each place that it can reach while the others rest.
fn journeys(puzzle: &Puzzle, position: &Position) -> Vec<Vec<Move>> {
    let mut found = Vec::from_iter(puzzle.moves(position).map(|step| vec![step]));
    let mut next = 0;
    while let Some(journey) = found.get(next).cloned() {
        let first = journey[0];
        for step in puzzle
            .moves(&position.after_all(&journey))
            .filter(|it| it.piece() == first.piece())
        {
            let ends_there = |known: &Vec<Move>| {
                known
                    .last()
                    .is_some_and(|it| it.piece() == step.piece() && it.to() == step.to())
            };
            if step.to() != first.from() && !found.iter().any(ends_there) {
                found.push([&journey[..], &[step]].concat());
            }
        }
        next += 1;
    }
    found
}

/// Each move, alone and with the pieces in line behind it. A row that wraps has no end to push from.
fn pushes(puzzle: &Puzzle, position: &Position) -> Vec<Vec<Move>> {
    let longer = |row: &Vec<Move>| {
        let (grid, last) = (puzzle.grid().filter(|grid| !grid.wraps())?, *row.last()?);
        let way = grid.direction(last.from(), last.to())?;
        let follows = |next: &Move| {
            next.to() == last.from() && grid.step(next.from(), way) == Some(next.to())
        };
        Some(
            [
                &row[..],
                &[puzzle.moves(&position.after_all(row)).find(follows)?],
            ]
            .concat(),
        )
    };
    let steps = puzzle.moves(position).filter(|it| it.pushed() == 0);
    steps
        .flat_map(|step| successors(Some(vec![step]), longer))
        .collect()
}
