//! Self-contained SVG pictures: of a position, or of a route with a board for each move.

use itertools::Itertools;

use super::elements::{INK, Point, centred_text, xml_text};
use super::scene::Scene;
use crate::puzzle::{Move, Position, Puzzle};

const PAGE_WIDTH: f64 = 1120.0;
const MARGIN: f64 = 20.0;
const CAPTION_HEIGHT: f64 = 26.0;

pub(crate) fn route_svg(
    puzzle: &Puzzle,
    start: &Position,
    moves: &[Move],
    written: impl Fn(Move) -> String,
) -> String {
    let (scene, frames) = (Scene::of(puzzle), moves.len() + 1);
    let pitch = scene.size() + Point(MARGIN, MARGIN + CAPTION_HEIGHT);
    let rows = frames.div_ceil(((PAGE_WIDTH / pitch.0) as usize).max(1));
    let columns = frames.div_ceil(rows);
    let size = Point(columns as f64 * pitch.0, rows as f64 * pitch.1) + Point(MARGIN, MARGIN);

    let (mut position, mut cost, mut body) = (*start, 0, String::new());
    for index in 0..frames {
        let step = moves.get(index).copied();

        let caption = match step.map(&written) {
            Some(written) => format!("{}. move {written}", index + 1),
            None => format!("goal, at cost {cost}"),
        };
        let x = MARGIN + (index % columns) as f64 * pitch.0;
        let y = MARGIN + (index / columns) as f64 * pitch.1 + CAPTION_HEIGHT;
        let above = Point(scene.size().0 / 2.0, -CAPTION_HEIGHT / 2.0);
        body += &format!("<g transform=\"translate({x:.0} {y:.0})\">\n");
        body += &centred_text(above, &caption, Point(scene.size().0, 14.0), INK);
        body += &scene.draw(&position, step);
        body += "</g>\n";
        if let Some(step) = step {
            (position, cost) = (position.after(step), cost + step.cost().get());
        }
    }
    document(
        puzzle,
        &format!("A route from {}", puzzle.format_position(start)),
        size,
        &body,
    )
}

pub(crate) fn position_svg(puzzle: &Puzzle, position: &Position) -> String {
    let (scene, top) = (
        Scene::of(puzzle),
        puzzle.name().map_or(0.0, |_| CAPTION_HEIGHT),
    );
    let above = Point(scene.size().0 / 2.0, -CAPTION_HEIGHT / 2.0);
    let caption = |name| centred_text(above, name, Point(scene.size().0, 14.0), INK);
    let caption = puzzle.name().map_or(String::new(), caption);
    let (corner, board) = (Point(MARGIN, MARGIN + top), scene.draw(position, None));
    let body = format!("<g transform=\"translate({corner})\">\n{caption}{board}</g>\n");
    let size = corner + scene.size() + Point(MARGIN, MARGIN);
    document(puzzle, &puzzle.format_position(position), size, &body)
}

fn document(puzzle: &Puzzle, subject: &str, Point(width, height): Point, body: &str) -> String {
    let title = xml_text(&puzzle.name().into_iter().chain([subject]).join(": "));
    let lines = puzzle
        .description()
        .map(|text| text.lines().map(xml_text).join(" "));
    let description = lines.map_or(String::new(), |text| format!("\n<desc>{text}</desc>"));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="system-ui, sans-serif" font-weight="600" text-anchor="middle" stroke-linejoin="round">
<title>{title}</title>{description}
<rect width="100%" height="100%" rx="10" fill="white"/>
{body}</svg>
"#
    )
}
