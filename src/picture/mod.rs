//! The layout of a board, and positions and routes as SVG pictures.

mod elements;
mod layout;
mod palette;
mod scene;
mod svg;

pub use layout::Layout;
