//! Boards and routes, drawn in the terminal.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use slidebase::board::{Cell, Direction, Grid, Piece};
use slidebase::wording::escaped;
use slidebase::{Move, Notation, Position, Puzzle};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;

/// How many columns a row of boards may take.
pub(crate) const PAGE_WIDTH: usize = 80;
const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dimmed();

/// A position, with the piece in `marked` set off.
pub(crate) fn draw_board(puzzle: &Puzzle, position: &Position, marked: Option<Cell>) -> Canvas {
    let names = puzzle.pieces().map(|piece| puzzle.piece_name(piece));
    let widest = names.map(|name| escaped(name).width()).max().unwrap_or(1);
    let sketch = Sketch::new(puzzle, position, marked, widest + 2);
    match puzzle.grid() {
        None => sketch.network(),
        Some(grid) if grid.size() == [2, 2, 2] && puzzle.walls().count() == 0 => sketch.cube(grid),
        Some(grid) if grid.is_flat() => sketch.layer(grid, 0),
        Some(grid) => {
            let layer = |z| sketch.layer(grid, z).captioned(&format!("layer {}", z + 1));
            let mut layers =
                Canvas::tiled(&Vec::from_iter((0..grid.size()[2]).map(layer)), PAGE_WIDTH);
            let behind = puzzle.walls().filter(|wall| wall.1 == Direction::Back);
            let cells = behind.map(|(cell, _)| puzzle.format_cell(cell)).join(" ");
            if !cells.is_empty() {
                layers.put(
                    (0, layers.height()),
                    &format!("walls behind {cells}"),
                    FAINT,
                );
            }
            layers
        }
    }
}

/// The puzzle's name and description, each line with its end, if it has them.
pub(crate) fn heading(puzzle: &Puzzle) -> String {
    let name = puzzle
        .name()
        .map(|name| format!("{BOLD}{}{BOLD:#}\n", escaped(name)));
    let lines = puzzle.description().into_iter().flat_map(str::lines);
    name.into_iter()
        .chain(lines.map(|line| folded(&escaped(line))))
        .collect()
}

/// A paragraph in lines that fit the page, each with its end.
pub(crate) fn folded(text: &str) -> String {
    let join = |line: String, word: String| match line.width() + word.width() < PAGE_WIDTH {
        true => Ok(line + " " + &word),
        false => Err((line, word)),
    };
    let lines = text.split_whitespace().map(String::from).coalesce(join);
    lines.map(|line| line + "\n").collect()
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
pub(super) struct Sketch<'a> {
    pub puzzle: &'a Puzzle,
    position: &'a Position,
    marked: Option<Cell>,
    pub cell_width: usize,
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
        if self.puzzle.has_blocks() {
            self.join_blocks(&mut canvas, grid);
        }
        for (cell, side) in self.puzzle.walls() {
            let [x, y, layer] = grid.coordinates(cell);
            let (left, top, across) = (x * pitch, 2 * y, "━".repeat(self.cell_width));
            match side {
                _ if layer != z => {}
                Direction::Up => canvas.put((left + 1, top), &across, BOLD),
                Direction::Down => canvas.put((left + 1, top + 2), &across, BOLD),
                Direction::Left => canvas.put((left, top + 1), "┃", BOLD),
                Direction::Right => canvas.put((left + pitch, top + 1), "┃", BOLD),
                _ => {}
            }
        }
        canvas
    }

    /// Rubs out the lines within each block, and makes the joints fit those that are left.
    fn join_blocks(&self, canvas: &mut Canvas, grid: Grid) {
        const JOINTS: [&str; 16] = [
            " ", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼",
        ];
        let ([width, height, _], pitch) = (grid.size(), self.cell_width + 1);
        let at = |x: usize, y: usize| {
            (x < width && y < height).then(|| self.position.pieces()[y * width + x])
        };
        let are_apart =
            |one: Option<Piece>, other| one != other || one.is_some_and(|it| !it.is_piece());
        for (x, y) in (0..=width).cartesian_product(0..=height) {
            let (left, up) = (x.wrapping_sub(1), y.wrapping_sub(1));
            let [a, b, c, d] = [at(left, up), at(x, up), at(left, y), at(x, y)];
            let lines = [(a, b), (c, d), (a, c), (b, d)].map(|(one, other)| are_apart(one, other));
            canvas.put(
                (x * pitch, 2 * y),
                JOINTS[lines.iter().rfold(0, |all, &it| 2 * all + usize::from(it))],
                FAINT,
            );
            if d.is_some() && !lines[1] {
                canvas.put((x * pitch, 2 * y + 1), " ", PLAIN);
            }
            if d.is_some() && !lines[3] {
                canvas.put((x * pitch + 1, 2 * y), &" ".repeat(self.cell_width), PLAIN);
            }
        }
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

    pub fn cell(&self, canvas: &mut Canvas, at: (usize, usize), cell: Cell) {
        let piece = self.position.at(cell);
        if piece == Piece::BLOCKED {
            return canvas.put(at, &"▒".repeat(self.cell_width), FAINT);
        }
        let colour = self.puzzle.piece_colour(piece).map(terminal_colour);
        let (name, style) = match piece {
            Piece::BLANK => ("·".into(), FAINT),
            _ if self.puzzle.has_blocks()
                && piece.is_piece()
                && self.position.pieces()[..cell.index()].contains(&piece) =>
            {
                (String::new(), PLAIN)
            }
            _ => (
                escaped(self.puzzle.piece_name(piece)),
                BOLD.fg_color(colour.map(Into::into)),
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
