//! Verdicts as lines, JSON and exit codes, and counted.

use std::collections::HashMap;
use std::fmt;

use super::args::{Args, Findings};
use itertools::Itertools;
use slidebase::answers::{Grade, Loss, Stage};
use slidebase::{Cost, Distance, Goal, Position};

use crate::output::{Digits, Object};
use crate::session::{Exit, Session};

pub(crate) fn flag((verdict, stages): &Findings, session: &Session) {
    match (verdict.grade(), verdict.optimum) {
        (Grade::Unreadable, _) => session.flag(Exit::BadInput),
        (Grade::Wrong | Grade::Incomplete, _) => session.flag(Exit::Failed),
        (_, Distance::AtLeast(_)) => session.flag(Exit::GaveUp),
        _ if stages
            .iter()
            .flatten()
            .any(|it| it.optimum.bound().is_some()) =>
        {
            session.flag(Exit::GaveUp)
        }
        _ => {}
    }
}

pub(crate) fn object(
    args: &Args,
    (verdict, stages): &Findings,
    goal: &Goal,
    start: &Position,
) -> Object {
    let attempt = &verdict.attempt;
    let is_incomplete = verdict.grade() == Grade::Incomplete;
    let is_false = is_incomplete
        || verdict.has_wrong_cost()
        || attempt.claims_no_path && verdict.grade() == Grade::Wrong;
    let misread = attempt.misread.as_ref().map(ToString::to_string);
    let reason = misread.or(attempt.illegal.clone());
    let reason = reason.or_else(|| verdict.findings().into_iter().find(|_| is_false));
    let claim = |cost: f64| cost.is_finite().then_some(Digits(cost));
    let lower = verdict.optimum.bound();
    let loss = |loss: &Loss| {
        let played = verdict.move_text(attempt.legal.moves()[loss.index]);
        Object::default()
            .with("number", loss.index + 1)
            .with("move", played)
            .with("loses", loss.extra.get())
            .with("better", loss.better.map(|it| verdict.move_text(it)))
    };
    let stage = |stage: &Stage| {
        let object = Object::default()
            .with("goal", stage.goal.name())
            .with("cost", stage.cost.get())
            .with("optimal_cost", stage.optimum.exactly().map(Cost::get));
        let lower = stage.optimum.bound();
        object
            .with("reached", stage.is_reached)
            .with_any("lower_bound", lower)
            .with_any("upper_bound", lower.and(stage.upper_bound).map(Cost::get))
    };
    let losses = args.review.then(|| {
        verdict
            .losses
            .as_ref()
            .map(|it| Vec::from_iter(it.iter().map(loss)))
    });
    Object::of_question(goal, start)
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
        .with_any("claimed_cost", attempt.claimed_cost.map(claim))
        .with_any("claims_no_path", attempt.claims_no_path.then_some(true))
        .with_any("fewest_moves", verdict.fewest_moves)
        .with_any("lower_bound", lower)
        .with_any("upper_bound", lower.and(verdict.upper_bound).map(Cost::get))
        .with_any("incomplete", is_incomplete.then_some(true))
        .with_any("quick_cost", lower.and(verdict.quick_cost).map(Cost::get))
        .with_any("losses", losses)
        .with_any(
            "stages",
            stages
                .as_ref()
                .map(|it| Vec::from_iter(it.iter().map(stage))),
        )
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
        let rare = [Grade::Incomplete, Grade::Unreadable, Grade::Undecided].into_iter();
        let shown = [Grade::Optimal, Grade::NotOptimal, Grade::Wrong].into_iter();
        let shown = shown.chain(rare.filter(|&grade| count(grade) > 0));
        f.write_str(&shown.map(|it| format!("{} {it}", count(it))).join(", "))
    }
}
