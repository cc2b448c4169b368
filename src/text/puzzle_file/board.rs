//! The board of a puzzle file, and how it is drawn.

use itertools::Itertools;
use toml::Spanned;

use super::document::Document;
use super::keys::{Numbers, PuzzleKeys};
use crate::error::{Error, Result};
use crate::puzzle::{Appearance, Board, Cell, MAX_CELLS};
use crate::text::plain::{content_lines, plain};
use crate::text::position::Splitter;

const MAX_NAME_LENGTH: usize = 64;
const MAX_DESCRIPTION_LENGTH: usize = 2000;

impl Document {
    pub fn board(&self, keys: &PuzzleKeys) -> Result<Board> {
        const TOGETHER: &str =
            "cells and links go together, as in cells = 3 and links = [[1, 2], [2, 3]]";
        let side = |item| Ok(self.number(item, 1..=MAX_CELLS as i64)? as usize);
        let wrap = keys.wrap.as_ref().filter(|wrap| *wrap.get_ref());
        match (&keys.size, &keys.cells, &keys.links) {
            (Some(size), None, None) => {
                let sides: Vec<_> = size.get_ref().iter().map(side).collect::<Result<_>>()?;
                let forms = "[width, height] or [width, height, depth]";
                let sides = match sides[..] {
                    [width, height] => [width, height, 1],
                    [width, height, depth] => [width, height, depth],
                    _ => return Err(self.expected(size, forms)),
                };
                let grid = Board::grid_of(sides, wrap.is_some());
                let walls = keys.walls.as_ref().map_or(&[][..], |walls| walls.get_ref());
                self.walled(grid.map_err(|error| self.locate(size, error))?, walls)
            }
            (None, Some(cells), Some(links)) => {
                if let Some(wrap) = wrap {
                    let message = "only a board with a size can wrap; add the links that you mean";
                    return Err(self.error(wrap, message));
                }
                if let Some(walls) = &keys.walls {
                    let message = "only a board with a size has walls; leave those links out";
                    return Err(self.error(walls, message));
                }
                let count = side(cells)?;
                let link = |pair| self.pair(pair, count);
                let links: Vec<_> = links.get_ref().iter().map(link).collect::<Result<_>>()?;
                Ok(Board::linked(count, &links))
            }
            (None, None, None) => Err(missing("size", "size = [3, 3]")),
            (Some(size), ..) => {
                Err(self.error(size, "give either size, or cells and links, but not both"))
            }
            (None, Some(cells), None) => Err(self.error(cells, TOGETHER)),
            (None, None, Some(links)) => Err(self.error(links, TOGETHER)),
        }
    }

    /// A grid without the links that walls cross.
    fn walled(&self, grid: Board, walls: &[Numbers]) -> Result<Board> {
        let wall = |pair: &Numbers| {
            let (a, b) = self.pair(pair, grid.len())?;
            match grid.graph().around(a).contains(b) {
                true => Ok([(a, b), (b, a)]),
                false => Err(self.expected(pair, "a wall between two neighbouring cells")),
            }
        };
        let barred: Vec<_> = walls.iter().map(wall).flatten_ok().collect::<Result<_>>()?;
        Ok(grid.with_links(grid.links().filter(|link| !barred.contains(link))))
    }

    fn pair(&self, pair: &Numbers, count: usize) -> Result<(Cell, Cell)> {
        let cells = distinct_cells(pair.get_ref().iter().map(|cell| *cell.get_ref()), count);
        let what = || format!("two different cells from 1 to {count}");
        let ends = cells.and_then(|cells| cells.into_iter().collect_tuple());
        ends.ok_or_else(|| self.expected(pair, what()))
    }

    pub fn appearance(&self, keys: &PuzzleKeys, board: &Board, home: &str) -> Result<Appearance> {
        let text = |item: &Option<Spanned<String>>, limit: usize| match item {
            Some(item) if item.get_ref().chars().count() > limit => {
                Err(self.expected(item, format!("at most {limit} characters")))
            }
            _ => Ok(item
                .iter()
                .map(|it| it.get_ref().trim().to_owned())
                .find(|it| !it.is_empty())),
        };
        Ok(Appearance {
            name: text(&keys.name, MAX_NAME_LENGTH)?,
            description: text(&keys.description, MAX_DESCRIPTION_LENGTH)?,
            places: places(board, &plain(home)).unwrap_or_default(),
        })
    }
}

/// Where the cells of a board of links lie, if `home` has rows: as typed if each row has a line
/// of its own, else centred.
fn places(board: &Board, home: &str) -> Option<Vec<[usize; 2]>> {
    let (lines, may_touch) = (Vec::from_iter(content_lines(home)), true);
    let rows = Splitter { board, may_touch }.rows(&lines);
    // Twice the column of a cell's middle.
    let middle = |cell: &&str| {
        let before = &home[..cell.as_ptr().addr() - home.as_ptr().addr()];
        let line = before.rsplit('\n').next().unwrap_or(before);
        2 * line.chars().count() + cell.chars().count()
    };
    let typed = Vec::from_iter(
        rows.iter()
            .map(|row| row.0.iter().map(middle).collect_vec()),
    );
    let gaps = typed
        .iter()
        .flat_map(|row| row.windows(2).map(|pair| pair[1] - pair[0]));
    let (pitch, left) = (gaps.min().unwrap_or(4), *typed.iter().flatten().min()?);
    let half_cells = |middle: usize| (4 * (middle - left) + pitch) / (2 * pitch);
    let is_typed = rows.len() == lines.len()
        && typed
            .iter()
            .flatten()
            .all(|&it| half_cells(it) < 2 * MAX_CELLS);
    let longest = typed.iter().map(Vec::len).max()?;
    let places = typed.iter().enumerate().flat_map(|(y, row)| {
        row.iter()
            .enumerate()
            .map(move |(x, &middle)| match is_typed {
                true => [half_cells(middle), y],
                false => [longest - row.len() + 2 * x, y],
            })
    });
    let has_rows = board.grid().is_none() && rows.len() > 1;
    Some(places.collect_vec()).filter(|places| has_rows && places.len() == board.len())
}

pub(crate) fn missing(key: &str, example: &str) -> Error {
    Error::input(format!("{key} is missing; add a line such as {example}")).on_line(1)
}

/// The cells with these numbers, if they all differ and lie from 1 to `count`.
pub(crate) fn distinct_cells(
    numbers: impl IntoIterator<Item = i64>,
    count: usize,
) -> Option<Vec<Cell>> {
    let is_on_board = |number: &i64| (1..=count as i64).contains(number);
    let cell = |number| is_on_board(&number).then(|| Cell::new(number as usize - 1));
    let cells: Vec<Cell> = numbers.into_iter().map(cell).collect::<Option<_>>()?;
    cells.iter().all_unique().then_some(cells)
}
