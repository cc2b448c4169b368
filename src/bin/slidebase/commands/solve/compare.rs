//! `slidebase solve --compare`: what each algorithm and heuristic takes, and on average.

use std::time::Duration;

use slidebase::wording::{counted, escaped, grouped};
use slidebase::{
    Algorithm, Distance, ErrorKind, Goal, HeuristicKind, Limits, Method, Outcome, Position, Report,
};

use super::args::Args;
use crate::failure::Result;
use crate::input::Printer;
use crate::options::LimitArgs;
use crate::output::{Object, Output};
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

/// An algorithm and its heuristic.
type Rival = (Algorithm, Option<HeuristicKind>);

/// How many positions a rival solved, and its sums of cost, moves, nodes and seconds for those.
type Totals = (usize, [f64; 4]);

pub(crate) fn run(args: &Args, goal: &Goal, session: &Session) -> Result<()> {
    let (only, json) = (args.method(goal)?, args.input.json);
    let mut means = Vec::from_iter(Algorithm::pairings().map(|rival| (rival, Totals::default())));
    let (mut printer, mut count) = (Printer::new(session, goal, json), 0);
    args.input
        .each_group(&mut printer, None, |group, printer| {
            for (index, query) in group.queries.iter().enumerate() {
                let (goal, start) = match query.goal_or(goal) {
                    Ok(goal) => (goal, query.start()),
                    Err(error) => {
                        printer.fail(group.origin(index), error.into())?;
                        continue;
                    }
                };
                if !json && count + group.queries.len() > 1 {
                    let gap = if count > 0 { "\n" } else { "" };
                    let position = goal.puzzle().format_position(start);
                    printer.out.line(format_args!(
                        "{gap}{} -> {}",
                        escaped(&position),
                        escaped(goal.name())
                    ))?;
                }
                count += 1;
                Comparison::new(session, &goal, start, &args.limits, json).print(
                    &only,
                    &mut means,
                    &mut printer.out,
                )?;
            }
            Ok(())
        })?;
    if count > 1 && !json {
        print_means(&means, count, &mut printer.out)?;
    }
    printer.out.flush()
}

fn print_means(means: &[(Rival, Totals)], count: usize, out: &mut Output) -> Result<()> {
    out.line(format_args!(
        "\nmeans of {}\n{}",
        counted(count, "position"),
        row(HEADINGS)
    ))?;
    for &((algorithm, heuristic), (solved, sums)) in means.iter().filter(|it| it.1.0 > 0) {
        let [cost, moves, generated, seconds] = sums.map(|sum| sum / solved as f64);
        let remark = match solved == count {
            true => String::new(),
            false => format!("of the {solved} that it solved"),
        };
        out.line(row([
            algorithm.name(),
            heuristic.map_or("-", HeuristicKind::name),
            &format!("{cost:.1}"),
            &format!("{moves:.1}"),
            &grouped(generated),
            &format!("{seconds:.6}"),
            &remark,
        ]))?;
    }
    Ok(())
}

#[derive(derive_more::Constructor)]
struct Comparison<'a> {
    session: &'a Session,
    goal: &'a Goal,
    start: &'a Position,
    limits: &'a LimitArgs,
    json: bool,
}

impl Comparison<'_> {
    /// A row for each method, or for those with the algorithm and the heuristic that are given.
    fn print(&self, only: &Method, means: &mut [(Rival, Totals)], out: &mut Output) -> Result<()> {
        let limits = match (self.limits.time_limit, self.limits.node_limit) {
            (None, None) => Limits::default().with_time(DEFAULT_TIME),
            _ => self.limits.limits(),
        };
        let solver = |method| self.session.solver(self.goal, method);
        let has_table =
            match solver(Method::new(only.algorithm, only.heuristic)).table(self.limits.limits()) {
                Err(error) if error.kind() == ErrorKind::GaveUp => false,
                _ if self.goal.puzzle().has_blocks() => true,
                table => table?.is_some(),
            };
        let is_wanted = |(algorithm, heuristic): Rival| {
            only.algorithm.is_none_or(|only| only == algorithm)
                && only.heuristic.zip(heuristic).is_none_or(|(a, b)| a == b)
                && Method::new(None, heuristic).check(self.goal).is_ok()
                && (has_table || heuristic != Some(HeuristicKind::Exact))
        };
        if !self.json {
            out.line(row(HEADINGS))?;
        }
        let mut is_answered = false;
        for &mut ((algorithm, heuristic), ref mut means) in
            means.iter_mut().filter(|it| is_wanted(it.0))
        {
            out.flush()?;
            out.check_reader()?;
            self.session.context.check()?;
            let mut method = Method::new(Some(algorithm), heuristic);
            (method.plain, method.mirror) = (only.plain, only.mirror);
            if heuristic == Some(HeuristicKind::Patterns) {
                method.patterns = only.patterns.clone();
            }
            let solver = solver(method);
            let trial = match solver.solve(self.start, limits) {
                Err(error) if error.kind() != ErrorKind::TooLarge => return Err(error.into()),
                trial => trial,
            };
            let report = trial.as_ref().ok();
            report.and_then(|report| add(means, report));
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
            Ok(report) => Object::of_report(report, self.goal, self.start)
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

fn add((solved, sums): &mut Totals, report: &Report) -> Option<()> {
    let (cost, moves) = (report.outcome.route()?.cost().get(), length(report)?);
    let seconds = report.elapsed.as_secs_f64();
    let more = [cost as f64, moves as f64, report.generated as f64, seconds];
    (*solved, *sums) = (*solved + 1, std::array::from_fn(|it| sums[it] + more[it]));
    Some(())
}

fn length(report: &Report) -> Option<usize> {
    report.outcome.route().map(|route| route.moves().len())
}

fn line(algorithm: &str, heuristic: &str, report: Option<&Report>) -> String {
    let Some(report) = report else {
        let remark = "needs more --memory";
        return row([algorithm, heuristic, "-", "-", "-", "-", remark]);
    };
    let (cost, remark) = match (report.outcome.route(), report.distance()) {
        (Some(route), _) => (route.cost().to_string(), String::new()),
        (_, Distance::Infinite) => ("inf".into(), "no path".into()),
        (_, bound) => ("-".into(), format!("gave up: {bound}")),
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
