//! What every command says about a position's distance.

use slidebase::wording::escaped;
use slidebase::{Cost, Distance, Goal, Metric, Notation, Position, Puzzle, Report, Route};

use super::json::Object;
use crate::advice::option;

impl Object {
    /// The fields that every answer starts with.
    pub fn of_question(goal: &Goal, start: &Position) -> Self {
        let object = Self::default().with("position", goal.puzzle().format_position(start));
        object
            .with("goal", goal.name())
            .with("metric", goal.puzzle().metric().name())
    }

    pub fn of_status(status: &str, cost: Option<Cost>, goal: &Goal, start: &Position) -> Self {
        let object = Self::of_question(goal, start).with("status", status);
        object.with("cost", cost.map(Cost::get))
    }

    /// Those, and what else is known of a distance.
    pub fn of_answer(distance: Distance, goal: &Goal, start: &Position) -> Self {
        let object = |status| Self::of_status(status, distance.exactly(), goal, start);
        match distance {
            Distance::Exactly(_) => object("solved"),
            Distance::AtLeast(bound) => object("gave-up").with("lower_bound", bound.get()),
            _ => object("unsolvable").with("reason", why_unsolvable(goal, start)),
        }
    }

    /// The same for a search, whose `cost` is that of its route, be it the cheapest or not.
    pub fn of_report(report: &Report, goal: &Goal, start: &Position) -> Self {
        match report.outcome.route() {
            Some(route) => Self::of_answer(Distance::Exactly(route.cost()), goal, start),
            None => Self::of_answer(report.distance(), goal, start)
                .with_any("upper_bound", report.upper_bound.map(Cost::get)),
        }
    }
}

/// The goal and the shape that an answer depends on, for a summary.
pub(crate) fn setting(goal: &Goal) -> String {
    let (name, puzzle) = (escaped(goal.name()), goal.puzzle());
    let position = match goal.templates() {
        // A goal for blocks looks different from each start.
        [only] if !puzzle.has_blocks() => {
            Some(escaped(&puzzle.format_position(only))).filter(|text| *text != name)
        }
        _ => None,
    };
    let position = position.map_or(String::new(), |text| format!(" ({text})"));
    let metric = match puzzle.metric() {
        Metric::Step => String::new(),
        metric => format!(", metric {}", metric.name()),
    };
    format!("goal {name}{position}, board {}{metric}", puzzle.shape())
}

/// The reason, and which goal the user may have meant.
pub(crate) fn why_unsolvable(goal: &Goal, start: &Position) -> String {
    goal.why_unsolvable(start, |other| option("--goal", other.name()))
}

pub(crate) fn move_texts(puzzle: &Puzzle, route: &Route, notation: Notation) -> Vec<String> {
    route
        .moves()
        .chunks(1)
        .map(|step| puzzle.format_moves(step, notation))
        .collect()
}
