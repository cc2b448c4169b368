//! A board's layout, as the page takes it. A unit is the room of one piece.

use serde::Serialize;
use slidebase::Puzzle;
use slidebase::board::{Cell, Grid};
use tsify::Tsify;

#[derive(Clone, Copy, PartialEq, Eq, Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
enum Look {
    /// Tiles on a tray.
    Flat,
    /// Pieces of several cells, on a tray.
    Blocks,
    /// Cubes, drawn apart, on a wire frame.
    Solid,
    /// Discs in rows or round a circle, joined by their links.
    Network,
}

#[derive(Tsify, Serialize)]
pub struct Layout {
    look: Look,
    wraps: bool,
    width: f64,
    height: f64,
    spots: Vec<Spot>,
    /// Each in both directions.
    links: Vec<Link>,
    /// Each is a cell, and the way from its centre towards the wall.
    walls: Vec<(usize, [f64; 2])>,
    /// The corners of a solid board's front, top and right side.
    sides: Vec<[[f64; 2]; 4]>,
}

/// A cell.
#[derive(Tsify, Serialize)]
struct Spot {
    name: String,
    centre: [f64; 2],
    /// 0 is in front.
    layer: usize,
}

#[derive(Tsify, Serialize)]
struct Link {
    from: usize,
    to: usize,
    /// The way that a piece sets off, and how far. On a link that wraps, that is off the board.
    way: [f64; 2],
    wraps: bool,
    #[tsify(type = r#""up" | "down" | "left" | "right" | "front" | "back" | undefined"#)]
    direction: Option<&'static str>,
}

impl Layout {
    pub fn of(puzzle: &Puzzle) -> Self {
        let grid = puzzle.grid();
        let (look, margin) = match grid {
            _ if puzzle.has_blocks() => (Look::Blocks, 0.6),
            Some(grid) if !grid.is_flat() => (Look::Solid, 0.65),
            Some(grid) if grid.wraps() => (Look::Flat, 0.72),
            Some(_) => (Look::Flat, 0.6),
            None => (Look::Network, 0.75),
        };
        let layout = slidebase::board::Layout::of(puzzle);
        let centre = |cell| layout.centre(cell).map(|it| it + margin);
        let [width, height] = layout.extent().map(|it| it + 2.0 * margin);
        let spot = |cell| Spot {
            name: puzzle.format_cell(cell),
            centre: centre(cell),
            layer: grid.map_or(0, |grid| grid.coordinates(cell)[2]),
        };
        let link = |from: Cell, to: Cell| Link {
            from: from.index(),
            to: to.index(),
            way: layout.way(from, to),
            wraps: layout.wraps(from, to),
            direction: grid.and_then(|grid| Some(grid.direction(from, to)?.name())),
        };
        let links_from = |from| puzzle.neighbours(from).map(move |to| link(from, to));
        let wall = |(cell, side): (Cell, _)| Some((cell.index(), layout.step(side)?));
        let corner = |place| {
            let is_there = |&cell: &Cell| grid.is_some_and(|it| it.coordinates(cell) == place);
            puzzle.cells().find(is_there).map_or([0.0; 2], centre)
        };
        let sides = grid
            .filter(|_| look == Look::Solid)
            .into_iter()
            .flat_map(sides);
        Self {
            look,
            wraps: grid.is_some_and(|grid| grid.wraps()),
            width,
            height,
            spots: puzzle.cells().map(spot).collect(),
            links: puzzle.cells().flat_map(links_from).collect(),
            walls: puzzle.walls().filter_map(wall).collect(),
            sides: sides.map(|side| side.map(corner)).collect(),
        }
    }
}

fn sides(grid: Grid) -> [[[usize; 3]; 4]; 3] {
    let [x, y, z] = grid.size().map(|cells| cells - 1);
    let front = [[0, 0, 0], [x, 0, 0], [x, y, 0], [0, y, 0]];
    let top = [[0, 0, 0], [x, 0, 0], [x, 0, z], [0, 0, z]];
    let right = [[x, 0, 0], [x, y, 0], [x, y, z], [x, 0, z]];
    [front, top, right]
}
