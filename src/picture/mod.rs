//! The layout of a board, and positions and routes as SVG pictures.

mod elements;
mod layout;
mod palette;
mod scene;
mod svg;

pub use layout::Layout;
pub(crate) use palette::colour_of;
pub(crate) use svg::{position_svg, route_svg};
