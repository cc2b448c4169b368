//! A game as text: its rules, the board, the moves, and the score.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use slidebase::wording::{counted, escaped, excerpt};
use slidebase::{Distance, Move};

use super::controls;
use super::game::Game;
use crate::output::{Canvas, PAGE_WIDTH, draw_board, folded, heading};

const GOOD: Style = AnsiColor::Green.on_default().bold();

/// What stays the same all through a game.
pub(crate) fn rules(game: &Game) -> String {
    let (goal, puzzle) = (game.goal(), game.goal().puzzle());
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
    match game.distances.as_ref().map(|it| it.distance) {
        _ if game.is_solved() => format!("{GOOD}solved{GOOD:#} in {effort}\n{}", score(game)),
        _ if game.least == Distance::Infinite => {
            format!("the goal cannot be reached ({effort} so far)")
        }
        Some(left) => format!("distance left: {left} ({effort} so far)"),
        None => format!("{effort} so far"),
    }
}

fn score(game: &Game) -> String {
    let (spent, least) = (game.spent().get(), game.least);
    let score = match least {
        Distance::Exactly(cost) if cost.get() < spent => {
            format!(
                "{}%, since the least cost is {cost}",
                100 * cost.get() / spent
            )
        }
        Distance::AtLeast(bound) if bound.get() < spent => {
            format!(
                "at least {}%, since the least cost is {bound}",
                100 * bound.get() / spent
            )
        }
        _ => "100%, optimal".into(),
    };
    match game.hints {
        0 => format!("score: {score}"),
        hints => format!("score: {score}, with {}", counted(hints, "hint")),
    }
}

fn options(game: &Game) -> Canvas {
    let keys = controls::keys(game);
    let entry = |(index, &step): (usize, &Move)| {
        let mut children = game.distances.iter().flat_map(|it| &it.moves);
        let (value, style) = match children.find(|child| child.step == step) {
            Some(child) if child.optimal => (format!(" leaves {} *", child.distance), GOOD),
            Some(child) => (format!(" leaves {}", child.distance), Style::new()),
            None => (String::new(), Style::new()),
        };
        let (key, name) = (keys.get(index).unwrap_or(&' '), game.move_text(step));
        let mut entry = Canvas::default();
        entry.put((0, 0), &format!("[{key}] {name}{value}"), style);
        entry
    };
    let entries: Vec<Canvas> = game.options.iter().enumerate().map(entry).collect();
    Canvas::tiled(&entries, PAGE_WIDTH)
}
