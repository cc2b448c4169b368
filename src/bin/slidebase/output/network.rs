//! Boards of links, drawn in the terminal.

use itertools::Itertools;

use super::canvas::Canvas;
use super::draw::{FAINT, PAGE_WIDTH, Sketch};

impl Sketch<'_> {
    /// In the rows that its home is typed in, if it has them.
    pub fn network(&self) -> Canvas {
        let places = self.puzzle.cells().map(|cell| self.puzzle.place(cell));
        match places.collect::<Option<Vec<_>>>() {
            Some(places) => self.rows(&places),
            None => self.links(),
        }
    }

    /// Links between near cells are lines, and the others are listed below.
    fn rows(&self, places: &[[usize; 2]]) -> Canvas {
        // Even, so that a slanting link has a column half way.
        let half_cell = (self.cell_width + 3).div_ceil(4) * 2;
        let (mut canvas, mut far) = (Canvas::default(), Vec::new());
        let corner = |[x, y]: [usize; 2]| (x * half_cell, 2 * y);
        let mut crossings = Vec::new();
        for from in self.puzzle.cells() {
            for to in self.puzzle.neighbours(from).filter(|&to| to > from) {
                let [(left, top), (right, bottom)] =
                    [from, to].map(|it| corner(places[it.index()]));
                let between = ((left + right + self.cell_width) / 2, top + 1);
                if top == bottom && to.index() == from.index() + 1 {
                    let start = left + self.cell_width;
                    canvas.put(
                        (start, top),
                        &"─".repeat(right.saturating_sub(start)),
                        FAINT,
                    );
                } else if bottom == top + 2 && left.abs_diff(right) <= 2 * half_cell {
                    let line = match right.cmp(&left) {
                        _ if crossings.contains(&between) => "╳",
                        std::cmp::Ordering::Less => "╱",
                        std::cmp::Ordering::Equal => "│",
                        std::cmp::Ordering::Greater => "╲",
                    };
                    canvas.put(between, line, FAINT);
                    crossings.push(between);
                } else {
                    far.push(
                        [from, to]
                            .map(|cell| self.puzzle.format_cell(cell))
                            .join("─"),
                    );
                }
            }
            self.cell(&mut canvas, corner(places[from.index()]), from);
        }
        for (line, links) in far.chunks(PAGE_WIDTH / 20).enumerate() {
            let label = if line == 0 { "also" } else { "    " };
            canvas.put(
                (0, canvas.height()),
                &format!("{label} {}", links.iter().join(" ")),
                FAINT,
            );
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
}
