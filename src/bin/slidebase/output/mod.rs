//! Standard output, standard error, files and drawings.

mod answers;
mod canvas;
mod console;
mod draw;
mod files;
mod json;
mod network;
mod stdout;

pub(crate) use answers::{move_texts, setting, why_unsolvable};
pub(crate) use canvas::Canvas;
pub(crate) use console::{Console, span, write_stderr};
pub(crate) use draw::{PAGE_WIDTH, draw_board, draw_route, folded, heading};
pub(crate) use files::{
    check_is_no_input, check_svg_name, input_name, is_dash, is_stdout, read_input, write_file,
};
pub(crate) use json::{Digits, Object};
pub(crate) use stdout::{Output, fit_for_stdout};
