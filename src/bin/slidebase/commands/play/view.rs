//! A game as text: its rules, the board, the moves, and the score.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use slidebase::wording::{counted, escaped, excerpt};
use slidebase::{Distance, Move};

use super::controls;
use super::sitting::Sitting;
use crate::output::{Canvas, PAGE_WIDTH, draw_board, folded, heading};

const GOOD: Style = AnsiColor::Green.on_default().bold();

/// What stays the same all through a game.
pub(crate) fn rules(sitting: &Sitting) -> String {
    let (goal, puzzle) = (sitting.goal(), sitting.goal().puzzle());
    let cost = |piece| {
        format!(
            "{} costs {}",
            escaped(puzzle.piece_name(piece)),
            puzzle.piece_cost(piece)
        )
    };
    let mut rules = folded(&format!("to win: {}", goal.rule()));
    if !goal.has_equal_costs() {
        rules += &folded(&format!("moving {}", puzzle.pieces().map(cost).join(", ")));
    }
    heading(puzzle) + &rules + "\n"
}

pub(crate) fn view(sitting: &Sitting) -> String {
    format!(
        "{}\n{}\n{}",
        boards(sitting),
        status(sitting),
        options(sitting)
    )
}

/// The position, beside the goal if one board can show that.
fn boards(sitting: &Sitting) -> Canvas {
    let (goal, game) = (sitting.goal(), &sitting.game);
    let moved = game.line().0.last().map(|step| step.to());
    let target = match goal.templates() {
        [only] => draw_board(goal.puzzle(), only, None).captioned("goal"),
        _ => Canvas::default().captioned(&format!("goal: {}", excerpt(goal.name(), 32))),
    };
    let position = draw_board(goal.puzzle(), &game.position(), moved).captioned("position");
    Canvas::tiled(&[position, target], PAGE_WIDTH)
}

fn status(sitting: &Sitting) -> String {
    let moves = counted(sitting.game.line().0.len(), "move");
    let effort = format!("{moves}, cost {}", sitting.game.spent());
    match sitting.distances.as_ref().map(|it| it.distance) {
        _ if let Some(score) = sitting.game.score() => {
            let help = format!(", with {}", counted(sitting.hints, "hint"));
            let help = if sitting.hints > 0 { &*help } else { "" };
            format!("{GOOD}solved{GOOD:#} in {effort}\nscore: {score}{help}")
        }
        _ if sitting.least == Distance::Infinite => {
            format!("the goal cannot be reached ({effort} so far)")
        }
        Some(left) => format!("distance left: {left} ({effort} so far)"),
        None => format!("{effort} so far"),
    }
}

fn options(sitting: &Sitting) -> Canvas {
    let keys = controls::keys(sitting);
    let entry = |(index, &step): (usize, &Move)| {
        let mut children = sitting.distances.iter().flat_map(|it| &it.moves);
        let (value, style) = match children.find(|child| child.step == step) {
            Some(child) if child.optimal => (format!(" leaves {} *", child.distance), GOOD),
            Some(child) => (format!(" leaves {}", child.distance), Style::new()),
            None => (String::new(), Style::new()),
        };
        let (key, name) = (keys.get(index).unwrap_or(&' '), sitting.move_text(step));
        let mut entry = Canvas::default();
        entry.put((0, 0), &format!("[{key}] {name}{value}"), style);
        entry
    };
    let entries: Vec<Canvas> = sitting.options().iter().enumerate().map(entry).collect();
    Canvas::tiled(&entries, PAGE_WIDTH)
}
