//! One board of a picture: its links and walls, and what is drawn in its cells.

use super::elements::{INK, Point, arrow, centred_text, circle, cube, curve, line, rectangle};
use super::layout::Layout;
use super::palette::colour_of;
use crate::puzzle::{Cell, CellSet, Direction, Move, Piece, Position, Puzzle, blocks_of};

/// The side of a tile.
const TILE: f64 = 40.0;
/// The same without the rim that rounds a block.
const CORE: f64 = 28.0;
/// The side of a cube, and the width of a marble.
const SOLID: f64 = 32.0;
/// From one tile's centre to the next.
const PITCH: f64 = 44.0;
/// The same for cubes.
const SOLID_PITCH: f64 = 54.0;
/// Tell apart the pieces that are not named after a colour.
const PAINTS: [&str; 8] = [
    "#2766d4", "#d7352f", "#23924a", "#dd6b10", "#7d44c4", "#0e8fa3", "#c42d96", "#7a6a3a",
];
const LINK: &str = r##"stroke="#c3cbd4" stroke-width="2""##;

#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// Tiles on a tray.
    Flat,
    /// Cubes, drawn apart, on a wire frame.
    Solid,
    /// Discs in rows or round a circle, joined by their links.
    Network,
}

pub(crate) struct Scene<'a> {
    puzzle: &'a Puzzle,
    look: Look,
    layout: Layout,
    centres: Vec<Point>,
    size: Point,
}

impl<'a> Scene<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let (grid, layout) = (puzzle.board().grid(), Layout::of(puzzle));
        let look = match grid {
            Some(grid) if grid.is_flat() => Look::Flat,
            Some(_) => Look::Solid,
            None => Look::Network,
        };
        let scale = if look == Look::Solid {
            SOLID_PITCH
        } else {
            PITCH
        };
        let scaled = |[x, y]: [f64; 2]| Point(x, y) * scale;
        let border = match grid {
            // Arrows that wrap leave the board and need room outside it.
            Some(grid) if grid.wrap => Point(PITCH, PITCH),
            Some(_) if look == Look::Solid => Point(PITCH, SOLID),
            None => Point(36.0, 36.0),
            _ => Point(28.0, 28.0),
        };
        let centre = |cell| scaled(layout.centre(cell)) + border;
        Self {
            puzzle,
            look,
            centres: puzzle.cells().map(centre).collect(),
            size: scaled(layout.extent()) + border * 2.0,
            layout,
        }
    }

    pub fn size(&self) -> Point {
        self.size
    }

    /// The position, with an arrow for the move that is about to be made.
    pub fn draw(&self, position: &Position, step: Option<Move>) -> String {
        let mut svg = self.backdrop();
        let has_blocks = self.puzzle.has_blocks();
        let single = |piece: Piece| {
            if has_blocks && piece.is_piece() {
                Piece::BLANK
            } else {
                piece
            }
        };
        svg.extend(
            position
                .iter()
                .map(|(cell, piece)| self.cell(cell, single(piece))),
        );
        if has_blocks {
            svg += &self.blocks(position);
        }
        svg += &self.walls();
        svg.extend(step.map(|step| self.arrows(step)));
        svg
    }

    fn centre(&self, cell: Cell) -> Point {
        self.centres.get(cell.index()).copied().unwrap_or_default()
    }

    fn backdrop(&self) -> String {
        let board = self.puzzle.board();
        let Some(grid) = board.flat_grid() else {
            return (board.links().filter(|(from, to)| from < to))
                .map(|(from, to)| self.link(from, to))
                .collect();
        };
        let tray = Point(grid.size[0] as f64, grid.size[1] as f64) * PITCH + Point(6.0, 6.0);
        let dashes = if grid.wrap { "5 5" } else { "none" };
        let paint = format!(r#"fill="none" {LINK} stroke-dasharray="{dashes}""#);
        rectangle(self.size * 0.5, tray, &paint)
    }

    /// A straight line, unless that would seem to stop at a cell on the way.
    fn link(&self, from: Cell, to: Cell) -> String {
        let (from, to) = (self.centre(from), self.centre(to));
        let (along, length) = ((to - from).unit(), (to - from).length());
        let is_on_the_way = |&centre: &Point| {
            let Point(x, y) = centre - from;
            let (ahead, aside) = (x * along.0 + y * along.1, y * along.0 - x * along.1);
            (1.0..length - 1.0).contains(&ahead) && aside.abs() < SOLID / 2.0
        };
        match self.look == Look::Network && self.centres.iter().any(is_on_the_way) {
            true => curve(from, to, 1.9 * SOLID, LINK),
            false => line(from, to, LINK),
        }
    }

    /// On a solid board a wall is just a missing link.
    fn walls(&self) -> String {
        let paint = format!(r#"stroke="{INK}" stroke-width="5" stroke-linecap="round""#);
        let wall = |(cell, side): (Cell, Direction)| {
            let [x, y] = self.layout.step(side).unwrap_or_default();
            let out = Point(x, y) * (PITCH / 2.0);
            let (middle, half) = (self.centre(cell) + out, Point(out.1, out.0));
            line(middle - half, middle + half, &paint)
        };
        let walls = self.puzzle.walls().filter(|_| self.look == Look::Flat);
        walls.map(wall).collect()
    }

    fn cell(&self, cell: Cell, piece: Piece) -> String {
        let (pieces, centre) = (self.puzzle.roster(), self.centre(cell));
        let colour = colour_of(pieces, piece).map(|(_, paint)| paint);
        let fill = match piece {
            Piece::BLANK => "#edf0f4",
            Piece::BLOCKED => INK,
            _ => colour.unwrap_or(PAINTS[piece.kind() % PAINTS.len()]),
        };
        let paint = format!("fill=\"{fill}\"");
        let mut svg = match self.look {
            Look::Flat if colour.is_none() => rectangle(centre, Point(TILE, TILE), &paint),
            Look::Flat => self.cell(cell, Piece::BLANK) + &circle(centre, SOLID / 2.0, &paint),
            Look::Solid if piece == Piece::BLANK => circle(centre, 6.0, &format!("{paint} {LINK}")),
            Look::Solid => cube(centre, SOLID, fill),
            Look::Network => circle(centre, SOLID / 2.0, &paint),
        };
        if piece != Piece::BLANK {
            svg += &centred_text(centre, pieces.name(piece), Point(26.0, 18.0), "white");
        }
        svg
    }

    /// Each is one path, made of a rectangle for each of its squares, links and cells. Those that the goal places are red.
    fn blocks(&self, position: &Position) -> String {
        let goal = self
            .puzzle
            .first_goal_for(position)
            .filter(|it| it.only_position().is_none());
        let block = |(piece, cells): (Piece, CellSet)| {
            let is_placed = goal
                .as_ref()
                .is_some_and(|it| it.templates()[0].pieces().contains(&piece));
            let fill = if is_placed {
                PAINTS[1]
            } else {
                PAINTS[(2 + piece.kind() % (PAINTS.len() - 1)) % PAINTS.len()]
            };
            let parts = self
                .layout
                .rectangles(cells)
                .into_iter()
                .map(|[first, last]| {
                    let (corner, Point(width, height)) = (
                        self.centre(first) - Point(CORE, CORE) * 0.5,
                        self.centre(last) - self.centre(first) + Point(CORE, CORE),
                    );
                    format!("M{corner}h{width:.0}v{height:.0}h-{width:.0}z")
                });
            let (outline, rim) = (String::from_iter(parts), TILE - CORE);
            let label = centred_text(
                self.centre(cells.lowest().unwrap_or_default()),
                self.puzzle.piece_name(piece),
                Point(26.0, 18.0),
                "white",
            );
            format!(
                "<path d=\"{outline}\" fill=\"{fill}\" stroke=\"{fill}\" stroke-width=\"{rim}\"/>\n{label}"
            )
        };
        blocks_of(position).map(block).collect()
    }

    fn arrows(&self, step: Move) -> String {
        let (from, to) = (self.centre(step.from()), self.centre(step.to()));
        let (along, clear) = ((to - from).unit(), SOLID / 2.0 + 2.0);
        if self.layout.wraps(step.from(), step.to()) {
            arrow(from - along * clear, from - along * (PITCH - 2.0))
                + &arrow(to + along * (PITCH - 8.0), to)
        } else {
            let short = if self.look == Look::Solid { 8.0 } else { -4.0 };
            arrow(from + along * clear, to - along * short)
        }
    }
}
