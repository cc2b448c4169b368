//! Verdicts as lines, JSON and exit codes, and counted.

use std::fmt;

use itertools::Itertools;
use slidebase::{Cost, Distance, Verdict};

use crate::output::Object;
use crate::session::{Exit, Session};

pub(crate) fn flag(verdict: &Verdict, session: &Session) {
    if verdict.attempt.misread.is_some() {
        session.flag(Exit::BadInput);
    } else if verdict.is_wrong() {
        session.flag(Exit::Failed);
    } else if let Distance::AtLeast(_) = verdict.optimum {
        session.flag(Exit::GaveUp);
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

pub(crate) fn object(verdict: &Verdict) -> Object {
    let attempt = &verdict.attempt;
    let is_false = verdict.has_wrong_cost() || attempt.claims_no_path && verdict.is_wrong();
    let reason = attempt
        .misread
        .as_ref()
        .map(ToString::to_string)
        .or(attempt.illegal.clone());
    let reason = reason.or_else(|| verdict.findings().into_iter().find(|_| is_false));
    let is_undecided = attempt.claims_no_path && matches!(verdict.optimum, Distance::AtLeast(_));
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
        .with("correct", (!is_undecided).then(|| !verdict.is_wrong()));
    if let Some(claim) = attempt.claimed_cost {
        let number = claim.is_finite().then(|| claim.to_string());
        object = object.with_raw("claimed_cost", number.as_deref().unwrap_or("null"));
    }
    if attempt.claims_no_path {
        object = object.with("claims_no_path", true);
    }
    if let Some(fewest) = verdict.fewest_moves {
        object = object.with("fewest_moves", fewest);
    }
    match verdict.optimum {
        Distance::AtLeast(bound) => object.with("lower_bound", bound.get()),
        _ => object,
    }
}

/// How many answers got each mark.
#[derive(Default)]
pub(crate) struct Tally {
    optimal: u64,
    longer: u64,
    undecided: u64,
    pub wrong: u64,
}

impl Tally {
    pub fn add(&mut self, verdict: &Verdict) {
        *match verdict.optimum {
            _ if verdict.is_wrong() => &mut self.wrong,
            _ if verdict.is_optimal() => &mut self.optimal,
            Distance::AtLeast(_) => &mut self.undecided,
            _ => &mut self.longer,
        } += 1;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            optimal,
            longer,
            undecided,
            wrong,
        } = self;
        write!(f, "{optimal} optimal, {longer} not optimal, {wrong} wrong")?;
        match undecided {
            0 => Ok(()),
            _ => write!(f, ", {undecided} undecided at the limit"),
        }
    }
}
