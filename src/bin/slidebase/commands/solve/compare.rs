//! `slidebase solve --compare`: what each algorithm and heuristic takes for one position.

use std::time::Duration;

use slidebase::wording::grouped;
use slidebase::{
    Algorithm, ErrorKind, Goal, HeuristicKind, Limits, Method, Outcome, Position, Report,
};

use crate::failure::Result;
use crate::input::LimitArgs;
use crate::output::{Distance, Object, Output};
use crate::session::{Exit, Session};

/// Blind searches would otherwise never end on most boards.
const DEFAULT_TIME: Duration = Duration::from_secs(2);
const HEADINGS: [&str; 7] = [
    "algorithm",
    "heuristic",
    "cost",
    "moves",
    "generated",
    "seconds",
    "",
];

#[derive(derive_more::Constructor)]
pub(crate) struct Comparison<'a> {
    pub session: &'a Session,
    pub goal: &'a Goal,
    pub start: &'a Position,
    pub limits: &'a LimitArgs,
    pub json: bool,
}

impl Comparison<'_> {
    /// A row for each method, or for those with the algorithm and the heuristic that are given.
    pub fn print(&self, only: &Method, out: &mut Output) -> Result<()> {
        let limits = match (self.limits.time_limit, self.limits.node_limit) {
            (None, None) => Limits::default().with_time(DEFAULT_TIME),
            _ => self.limits.limits(),
        };
        let solver = |method| self.session.solver(self.goal, method);
        let has_table =
            match solver(Method::new(only.algorithm, only.heuristic)).table(self.limits.limits()) {
                Err(error) if error.kind() == ErrorKind::GaveUp => false,
                table => table?.is_some(),
            };
        let is_wanted = |&(algorithm, heuristic): &(Algorithm, Option<HeuristicKind>)| {
            only.algorithm.is_none_or(|only| only == algorithm)
                && only.heuristic.zip(heuristic).is_none_or(|(a, b)| a == b)
                && (has_table || heuristic != Some(HeuristicKind::Exact))
        };
        if !self.json {
            out.line(row(HEADINGS))?;
        }
        let mut is_answered = false;
        for (algorithm, heuristic) in methods().filter(is_wanted) {
            out.flush()?;
            out.check_reader()?;
            self.session.context.check()?;
            let mut method = Method::new(Some(algorithm), heuristic);
            method.plain = only.plain;
            if heuristic == Some(HeuristicKind::Patterns) {
                method.patterns = only.patterns.clone();
            }
            let solver = solver(method);
            let trial = match solver.solve(self.start, limits) {
                Err(error) if error.kind() != ErrorKind::TooLarge => return Err(error.into()),
                trial => trial,
            };
            let report = trial.as_ref().ok();
            is_answered |= report.is_some_and(|it| !matches!(it.outcome, Outcome::GaveUp(_)));
            let (algorithm, heuristic) = (algorithm.name(), heuristic.map(HeuristicKind::name));
            let object = self.object(&trial).with("algorithm", algorithm);
            match self.json {
                true => out.line(object.with("heuristic", heuristic))?,
                false => out.line(line(algorithm, heuristic.unwrap_or("-"), report))?,
            }
        }
        if !is_answered {
            self.session.flag(Exit::GaveUp);
        }
        Ok(())
    }

    fn object(&self, trial: &slidebase::Result<Report>) -> Object {
        match trial {
            Ok(report) => Distance::from(&report.outcome)
                .object(self.goal, self.start)
                .with("length", length(report))
                .with("optimal", report.optimal)
                .with("generated", report.generated)
                .with("expanded", report.expanded)
                .with("seconds", report.elapsed.as_secs_f64()),
            Err(error) => {
                let position = self.goal.puzzle().format_position(self.start);
                Object::of_error(&position, self.session.advisor.explain(error, None))
            }
        }
    }
}

fn methods() -> impl Iterator<Item = (Algorithm, Option<HeuristicKind>)> {
    Algorithm::ALL.iter().flat_map(|&algorithm| {
        let heuristics = match algorithm {
            Algorithm::Lookup => vec![Some(HeuristicKind::Exact)],
            _ if algorithm.counts_moves() => vec![None],
            _ => HeuristicKind::ALL.iter().copied().map(Some).collect(),
        };
        std::iter::repeat(algorithm).zip(heuristics)
    })
}

fn length(report: &Report) -> Option<usize> {
    report.outcome.route().map(|route| route.moves().len())
}

fn line(algorithm: &str, heuristic: &str, report: Option<&Report>) -> String {
    let Some(report) = report else {
        let remark = "needs more --memory";
        return row([algorithm, heuristic, "-", "-", "-", "-", remark]);
    };
    let (cost, remark) = match Distance::from(&report.outcome) {
        Distance::Exactly(cost) => (cost.to_string(), String::new()),
        Distance::Infinite => ("inf".into(), "no path".into()),
        bound => ("-".into(), format!("gave up: {bound}")),
    };
    let moves = length(report).map_or("-".into(), |length| length.to_string());
    let generated = grouped(report.generated as f64);
    let seconds = format!("{:.6}", report.elapsed.as_secs_f64());
    row([
        algorithm, heuristic, &cost, &moves, &generated, &seconds, &remark,
    ])
}

fn row(cells: [&str; 7]) -> String {
    let [method, guide, cost, moves, nodes, time, remark] = cells;
    let row =
        format!("{method:9}  {guide:9} {cost:>6} {moves:>6} {nodes:>14} {time:>10}  {remark}");
    row.trim_end().to_owned()
}
