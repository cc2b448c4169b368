//! The SVG elements that boards are made of.

use derive_more::{Add, Display, Mul, Sub};
use unicode_width::UnicodeWidthStr;

use crate::wording::escaped;

pub(crate) const INK: &str = "#1f2933";

#[derive(Clone, Copy, Default, Add, Sub, Mul, Display)]
#[display("{_0:.0} {_1:.0}")]
pub(crate) struct Point(pub f64, pub f64);

impl Point {
    /// The same direction, at length 1.
    pub fn unit(self) -> Self {
        self * self.length().recip()
    }

    pub fn length(self) -> f64 {
        self.0.hypot(self.1)
    }
}

/// Text that stays text in XML, which forbids control characters even as references.
pub(crate) fn xml_text(text: &str) -> String {
    escaped(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// Centred text, as large as fits in `room`.
pub(crate) fn centred_text(Point(x, y): Point, words: &str, room: Point, fill: &str) -> String {
    // A guess at the reader's font: letters 0.62 as wide as they are high, centred 0.35 up.
    let size = room.1.min(room.0 / (0.62 * escaped(words).width() as f64));
    let (y, words) = (y + 0.35 * size, xml_text(words));
    format!(
        "<text x=\"{x:.0}\" y=\"{y:.0}\" font-size=\"{size:.1}\" fill=\"{fill}\">{words}</text>\n"
    )
}

pub(crate) fn rectangle(centre: Point, size: Point, paint: &str) -> String {
    let (Point(x, y), Point(width, height)) = (centre - size * 0.5, size);
    format!(
        "<rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" rx=\"6\" {paint}/>\n"
    )
}

pub(crate) fn circle(Point(x, y): Point, radius: f64, paint: &str) -> String {
    format!("<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{radius:.0}\" {paint}/>\n")
}

pub(crate) fn line(from: Point, to: Point, paint: &str) -> String {
    format!("<path d=\"M{from}L{to}\" {paint}/>\n")
}

/// A line that bows to its left by half of `bend`.
pub(crate) fn curve(from: Point, to: Point, bend: f64, paint: &str) -> String {
    let along = (to - from).unit();
    let pull = (from + to) * 0.5 + Point(along.1, -along.0) * bend;
    format!("<path d=\"M{from}Q{pull} {to}\" fill=\"none\" {paint}/>\n")
}

/// A cube whose front face, of this `side`, is centred on `centre`.
pub(crate) fn cube(centre: Point, side: f64, fill: &str) -> String {
    let (corner, depth) = (centre - Point(side, side) * 0.5, side / 4.0);
    let top = format!("M{corner}l{depth} -{depth}h{side}l-{depth} {depth}z");
    let right = format!("M{corner}m{side} 0l{depth} -{depth}v{side}l-{depth} {depth}z");
    format!(
        "<path d=\"M{corner}h{side}v{side}h-{side}z{top}{right}\" fill=\"{fill}\"/>\
         <path d=\"{top}\" fill=\"white\" opacity=\".35\"/><path d=\"{right}\" opacity=\".25\"/>\n"
    )
}

pub(crate) fn arrow(from: Point, tip: Point) -> String {
    let along = (tip - from).unit();
    let (neck, across) = (tip - along * 10.0, Point(along.1, -along.0) * 5.0);
    let (left, right) = (neck + across, neck - across);
    format!(
        "<path d=\"M{from}L{neck}M{left}L{tip}L{right}z\" fill=\"{INK}\" stroke=\"{INK}\" stroke-width=\"3\"/>\n"
    )
}
