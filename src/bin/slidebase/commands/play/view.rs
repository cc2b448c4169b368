//! A game as text: the board, the distance left, and what each move would make it.

use anstyle::{AnsiColor, Style};
use slidebase::wording::{counted, excerpt};
use slidebase::{Cost, Move};

use super::controls;
use super::game::{Game, total_by};
use crate::output::{Canvas, Distance, PAGE_WIDTH, draw_board};

const GOOD: Style = AnsiColor::Green.on_default().bold();

pub(crate) fn view(game: &Game) -> String {
    format!("{}\n{}\n{}", boards(game), status(game), options(game))
}

/// The position, beside the goal if one board can show that.
fn boards(game: &Game) -> Canvas {
    let (goal, moved) = (game.goal(), game.played.last().map(|step| step.to()));
    let target = match goal.templates() {
        [only] => draw_board(goal.puzzle(), only, None).captioned("goal"),
        _ => Canvas::default().captioned(&format!("goal: {}", excerpt(goal.name(), 32))),
    };
    let position = draw_board(goal.puzzle(), &game.position, moved).captioned("position");
    Canvas::tiled(&[position, target], PAGE_WIDTH)
}

fn status(game: &Game) -> String {
    let moves = counted(game.played.len(), "move");
    let effort = format!("{moves}, cost {}", game.spent());
    match game.left {
        Distance::Exactly(Cost::ZERO) => format!("{GOOD}solved{GOOD:#} in {effort}"),
        Distance::Infinite => format!("the goal cannot be reached ({effort} so far)"),
        left => format!("distance left: {left} ({effort} so far)"),
    }
}

fn options(game: &Game) -> Canvas {
    let keys = controls::keys(game);
    let entry = |(index, &(step, rest)): (usize, &(Move, Distance))| {
        let is_best = total_by(step, rest).map(Distance::Exactly) == Some(game.left);
        let (mark, style) = match is_best {
            true => (" *", GOOD),
            false => ("", Style::new()),
        };
        let (key, name) = (keys.get(index).unwrap_or(&' '), game.move_text(step));
        let mut entry = Canvas::default();
        let text = format!("[{key}] {name} leaves {rest}{mark}");
        entry.put((0, 0), &text, style);
        entry
    };
    let entries: Vec<Canvas> = game.options.iter().enumerate().map(entry).collect();
    Canvas::tiled(&entries, PAGE_WIDTH)
}
