//! `slidebase solve --compare`: what each algorithm and heuristic takes for one position.

use std::time::Duration;

use clap::ValueEnum;

use super::args::{LimitArgs, Named};
use super::output::{Object, Output};
use super::question::{Question, Verdict};
use crate::error::{ErrorKind, Result};
use crate::search::{Algorithm, HeuristicKind, Limits, Outcome, Report, Solver};
use crate::units::grouped;

/// Blind searches would otherwise never end on most boards.
const DEFAULT_TIME: Duration = Duration::from_secs(2);

type Method = (Algorithm, Option<HeuristicKind>);

pub(super) struct Comparison<'a> {
    pub question: &'a Question<'a>,
    pub limits: &'a LimitArgs,
    pub json: bool,
}

impl Comparison<'_> {
    /// A row for each method, or for those with the algorithm and the heuristic that are given.
    pub fn print(
        &self,
        only: (Option<Algorithm>, Option<HeuristicKind>),
        out: &mut Output,
    ) -> Result<()> {
        let (session, mut is_answered) = (self.question.session, false);
        let is_wanted = |&(algorithm, heuristic): &Method| {
            only.0.is_none_or(|only| only == algorithm)
                && only.1.zip(heuristic).is_none_or(|(only, own)| only == own)
        };
        if !self.json {
            out.line(row([
                "algorithm",
                "heuristic",
                "cost",
                "moves",
                "generated",
                "seconds",
                "",
            ]))?;
        }
        for method in self.methods().into_iter().filter(is_wanted) {
            out.flush()?;
            session.store.monitor.check()?;
            let trial = match self.attempt(method) {
                Err(error) if error.kind() != ErrorKind::TooLarge => return Err(error),
                trial => trial,
            };
            is_answered |= (trial.as_ref())
                .is_ok_and(|(report, _)| !matches!(report.outcome, Outcome::GaveUp(_)));
            let names = (
                Named(method.0).name(),
                method.1.map(|kind| Named(kind).name()),
            );
            match self.json {
                true => out.line(
                    self.object(&trial)
                        .with("algorithm", names.0)
                        .with("heuristic", names.1),
                )?,
                false => out.line(line(&names.0, names.1.as_deref().unwrap_or("-"), &trial))?,
            }
        }
        if !is_answered {
            session.gave_up();
        }
        Ok(())
    }

    fn methods(&self) -> Vec<Method> {
        let mut methods = Vec::new();
        for &Named(algorithm) in Named::<Algorithm>::value_variants() {
            match algorithm {
                Algorithm::Lookup => methods.push((algorithm, Some(HeuristicKind::Exact))),
                Algorithm::Bfs | Algorithm::Dfid => methods.push((algorithm, None)),
                _ => {
                    let kinds = Named::<HeuristicKind>::value_variants().iter();
                    methods.extend(kinds.map(|kind| (algorithm, Some(kind.0))));
                }
            }
        }
        if self.question.solver().table().is_none() {
            methods.retain(|&(_, heuristic)| heuristic != Some(HeuristicKind::Exact));
        }
        methods
    }

    /// The search's report and its seconds.
    fn attempt(&self, (algorithm, heuristic): Method) -> Result<(Report, f64)> {
        let (store, goal) = (&self.question.session.store, self.question.solver().goal());
        let solver = Solver::using(store, goal, Some(algorithm), heuristic)?;
        let mut meter = solver.meter(match (self.limits.time_limit, self.limits.node_limit) {
            (None, None) => Limits::default().with_time(DEFAULT_TIME),
            _ => self.limits.limits(),
        });
        let report = solver.report(&self.question.start, &mut meter)?;
        Ok((report, meter.elapsed().as_secs_f64()))
    }

    fn object(&self, trial: &Result<(Report, f64)>) -> Object {
        match trial {
            Ok((report, seconds)) => (self.question.object(Verdict::from(&report.outcome)))
                .with("length", length(report))
                .with("optimal", report.optimal)
                .with("generated", report.generated)
                .with("expanded", report.expanded)
                .with("seconds", *seconds),
            Err(error) => Object::default()
                .with("position", self.question.position_text())
                .with("status", "error")
                .with("cost", ())
                .with("reason", error.to_string()),
        }
    }
}

fn length(report: &Report) -> Option<usize> {
    match &report.outcome {
        Outcome::Solved(route) => Some(route.moves().len()),
        _ => None,
    }
}

fn line(algorithm: &str, heuristic: &str, trial: &Result<(Report, f64)>) -> String {
    let Ok((report, seconds)) = trial else {
        return row([
            algorithm,
            heuristic,
            "-",
            "-",
            "-",
            "-",
            "needs more --memory",
        ]);
    };
    let (cost, remark) = match &report.outcome {
        Outcome::Solved(route) => (route.cost().to_string(), String::new()),
        Outcome::Unsolvable => ("inf".into(), "no path".into()),
        Outcome::GaveUp(bound) => ("-".into(), format!("gave up: {bound}")),
    };
    let moves = length(report).map_or("-".into(), |length| length.to_string());
    let (generated, seconds) = (grouped(report.generated as f64), format!("{seconds:.6}"));
    row([
        algorithm, heuristic, &cost, &moves, &generated, &seconds, &remark,
    ])
}

fn row(
    [
        algorithm,
        heuristic,
        cost,
        moves,
        generated,
        seconds,
        remark,
    ]: [&str; 7],
) -> String {
    let row = format!(
        "{algorithm:9}  {heuristic:9} {cost:>6} {moves:>6} {generated:>14} {seconds:>10}  {remark}"
    );
    row.trim_end().to_owned()
}
