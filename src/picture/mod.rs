//! Positions and routes as SVG pictures.

mod elements;
mod palette;
mod scene;
mod svg;
