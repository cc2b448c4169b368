//! Boards and routes, drawn in the terminal.

use anstyle::{AnsiColor, Style};
use slidebase::wording::escaped;
use slidebase::{Cell, Grid, Move, Notation, Piece, Position, Puzzle};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;

/// How many columns a row of boards may take.
pub(crate) const PAGE_WIDTH: usize = 80;
const PLAIN: Style = Style::new();
const FAINT: Style = Style::new().dimmed();

/// A position, with the piece in `marked` set off.
pub(crate) fn draw_board(puzzle: &Puzzle, position: &Position, marked: Option<Cell>) -> Canvas {
    let names = puzzle.pieces().map(|piece| puzzle.piece_name(piece));
    let widest = names.map(|name| escaped(name).width()).max().unwrap_or(1);
    let sketch = Sketch::new(puzzle, position, marked, widest + 2);
    match puzzle.grid() {
        None => sketch.links(),
        Some(grid) if grid.size() == [2, 2, 2] => sketch.cube(grid),
        Some(grid) if grid.is_flat() => sketch.layer(grid, 0),
        Some(grid) => {
            let layer = |z| sketch.layer(grid, z).captioned(&format!("layer {}", z + 1));
            Canvas::tiled(&Vec::from_iter((0..grid.size()[2]).map(layer)), PAGE_WIDTH)
        }
    }
}

/// The start, and the position after each move.
pub(crate) fn draw_route(
    puzzle: &Puzzle,
    start: &Position,
    moves: &[Move],
    notation: Notation,
) -> Canvas {
    let mut position = *start;
    let mut frames = vec![draw_board(puzzle, start, None).captioned("start")];
    for (number, &step) in (1..).zip(moves) {
        position = position.after(step);
        let caption = escaped(&format!(
            "{number}: {}",
            puzzle.format_moves(&[step], notation)
        ));
        frames.push(draw_board(puzzle, &position, Some(step.to())).captioned(&caption));
    }
    Canvas::tiled(&frames, PAGE_WIDTH)
}

#[derive(derive_more::Constructor)]
struct Sketch<'a> {
    puzzle: &'a Puzzle,
    position: &'a Position,
    marked: Option<Cell>,
    cell_width: usize,
}

impl Sketch<'_> {
    /// One layer of a grid. Its rim is dashed if pieces can pass through.
    fn layer(&self, grid: Grid, z: usize) -> Canvas {
        let ([width, height, _], pitch) = (grid.size(), self.cell_width + 1);
        let mut canvas = Canvas::default();
        // 0 at the first line, 2 at the last and 1 between.
        let place = |line: usize, last: usize| usize::from(line > 0) + usize::from(line == last);
        for y in 0..=height {
            for x in 0..=width {
                let (down, across) = (place(y, height), place(x, width));
                let joint = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]][down][across];
                let (left, top) = (x * pitch, 2 * y);
                canvas.put((left, top), joint, FAINT);
                if x < width {
                    let line = ["─", "╌"][usize::from(grid.wraps() && down != 1)];
                    canvas.put((left + 1, top), &line.repeat(self.cell_width), FAINT);
                }
                if y < height {
                    let line = ["│", "╎"][usize::from(grid.wraps() && across != 1)];
                    canvas.put((left, top + 1), line, FAINT);
                }
            }
        }
        for cell in self.puzzle.cells() {
            let [x, y, layer] = grid.coordinates(cell);
            if layer == z {
                self.cell(&mut canvas, (x * pitch + 1, 2 * y + 1), cell);
            }
        }
        canvas
    }

    /// A wire frame with a cell at each corner, the first layer in front.
    fn cube(&self, grid: Grid) -> Canvas {
        const RISE: usize = 2;
        const HEIGHT: usize = 4;
        let middle = self.cell_width / 2;
        let (shift, width) = (middle + 3, 2 * middle + 10);
        let corner = |[x, y, z]: [usize; 3]| (x * width + z * shift, y * HEIGHT + (1 - z) * RISE);
        let mut canvas = Canvas::default();
        for (z, style) in [(1, FAINT), (0, PLAIN)] {
            let (left, top) = corner([0, 0, z]);
            for side in [0, 1] {
                for x in middle..middle + width {
                    canvas.put((left + x, top + side * HEIGHT), "─", style);
                }
                for y in 1..HEIGHT {
                    canvas.put((left + middle + side * width, top + y), "│", style);
                }
            }
        }
        for cell in self.puzzle.cells() {
            let at = grid.coordinates(cell);
            let (x, y) = corner(at);
            if at[2] == 0 {
                canvas.put((x + middle + shift / 2, y - 1), "╱", FAINT);
            }
            self.cell(&mut canvas, (x, y), cell);
        }
        canvas
    }

    /// A line for each cell, with the cells that it is linked to.
    fn links(&self) -> Canvas {
        let mut canvas = Canvas::default();
        for cell in self.puzzle.cells() {
            let neighbours = self.puzzle.neighbours(cell);
            let neighbours = Vec::from_iter(neighbours.map(|to| self.puzzle.format_cell(to)));
            let (y, name) = (cell.index(), self.puzzle.format_cell(cell));
            canvas.put((0, y), &format!("{name:>4}"), FAINT);
            self.cell(&mut canvas, (5, y), cell);
            if !neighbours.is_empty() {
                let links = format!("─ {}", neighbours.join(" "));
                canvas.put((6 + self.cell_width, y), &links, FAINT);
            }
        }
        canvas
    }

    fn cell(&self, canvas: &mut Canvas, at: (usize, usize), cell: Cell) {
        let piece = self.position.at(cell);
        if piece == Piece::BLOCKED {
            return canvas.put(at, &"▒".repeat(self.cell_width), FAINT);
        }
        let colour = self.puzzle.piece_colour(piece).map(terminal_colour);
        let (name, style) = match piece {
            Piece::BLANK => ("·".into(), FAINT),
            _ => (
                escaped(self.puzzle.piece_name(piece)),
                PLAIN.bold().fg_color(colour.map(Into::into)),
            ),
        };
        let padding = " ".repeat(self.cell_width.saturating_sub(name.width() + 2));
        // Brackets, unlike reversed colours, survive a pipe.
        let (open, close) = match self.marked == Some(cell) {
            true => ('[', ']'),
            false => (' ', ' '),
        };
        canvas.put(at, &format!("{padding}{open}{name}{close}"), style);
    }
}

fn terminal_colour(name: &str) -> AnsiColor {
    match name {
        "red" => AnsiColor::Red,
        "green" => AnsiColor::Green,
        "blue" => AnsiColor::Blue,
        "yellow" => AnsiColor::Yellow,
        "orange" => AnsiColor::BrightRed,
        "purple" => AnsiColor::Magenta,
        "magenta" => AnsiColor::BrightMagenta,
        _ => AnsiColor::Cyan,
    }
}
