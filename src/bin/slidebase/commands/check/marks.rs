//! Verdicts as lines, JSON and exit codes, and counted.

use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;
use slidebase::{Cost, Distance, Goal, Grade, Position, Verdict};

use crate::output::{Digits, Object};
use crate::session::{Exit, Session};

pub(crate) fn flag(verdict: &Verdict, session: &Session) {
    match (verdict.grade(), verdict.optimum) {
        (Grade::Unreadable, _) => session.flag(Exit::BadInput),
        (Grade::Wrong, _) => session.flag(Exit::Failed),
        (_, Distance::AtLeast(_)) => session.flag(Exit::GaveUp),
        _ => {}
    }
}

/// The whole verdict on one line.
pub(crate) fn line(verdict: &Verdict) -> String {
    let attempt = &verdict.attempt;
    let notation = attempt
        .is_guessed
        .then(|| format!("read as {}", attempt.notation.name()));
    let findings = verdict
        .findings()
        .into_iter()
        .filter(|_| attempt.misread.is_none());
    [attempt.legality()]
        .into_iter()
        .chain(findings)
        .chain(notation)
        .join("; ")
}

pub(crate) fn object(verdict: &Verdict, goal: &Goal, start: &Position) -> Object {
    let attempt = &verdict.attempt;
    let is_false =
        verdict.has_wrong_cost() || attempt.claims_no_path && verdict.grade() == Grade::Wrong;
    let reason = attempt
        .misread
        .as_ref()
        .map(ToString::to_string)
        .or(attempt.illegal.clone());
    let reason = reason.or_else(|| verdict.findings().into_iter().find(|_| is_false));
    let mut object = Object::default()
        .with("legal", attempt.first_illegal().is_none())
        .with("reaches_goal", attempt.reaches_goal)
        .with("cost", attempt.legal.cost().get())
        .with("optimal_cost", verdict.optimum.exactly().map(Cost::get))
        .with("first_mistake", verdict.first_mistake())
        .with("optimal", verdict.is_optimal())
        .with(
            "first_loss",
            verdict.first_loss.as_ref().map(|it| it.index + 1),
        )
        .with("better", verdict.better_move())
        .with("reason", reason)
        .with("notation", attempt.notation.name())
        .with("correct", verdict.is_correct())
        .with("unreadable", attempt.misread.is_some())
        .with("position", goal.puzzle().format_position(start))
        .with("goal", goal.name());
    if let Some(claim) = attempt.claimed_cost {
        object = object.with("claimed_cost", claim.is_finite().then_some(Digits(claim)));
    }
    if attempt.claims_no_path {
        object = object.with("claims_no_path", true);
    }
    if let Some(fewest) = verdict.fewest_moves {
        object = object.with("fewest_moves", fewest);
    }
    match verdict.optimum {
        Distance::AtLeast(bound) => object
            .with("lower_bound", bound.get())
            .with_upper_bound(verdict.upper_bound),
        _ => object,
    }
}

/// How many answers got each mark.
#[derive(Default)]
pub(crate) struct Tally(HashMap<Grade, u64>);

impl Tally {
    pub fn add(&mut self, grade: Grade, count: u64) {
        *self.0.entry(grade).or_default() += count;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |grade| self.0.get(&grade).copied().unwrap_or(0);
        let rare = [Grade::Unreadable, Grade::Undecided].into_iter();
        let shown = [Grade::Optimal, Grade::NotOptimal, Grade::Wrong].into_iter();
        let shown = shown.chain(rare.filter(|&grade| count(grade) > 0));
        f.write_str(&shown.map(|it| format!("{} {it}", count(it))).join(", "))
    }
}
