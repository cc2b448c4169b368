//! `slidebase solve`

use std::io::Write;
use std::path::PathBuf;

use slidebase::wording::{counted, grouped, shown};
use slidebase::{
    Algorithm, Batch, Cost, Goal, HeuristicKind, Method, Notation, Position, Problem, Puzzle,
    Report, Route, Solver, Table,
};

use super::compare::Comparison;
use crate::advice::option;
use crate::failure::{Failure, Result, reject};
use crate::input::{Input, LimitArgs, Printer, one_of};
use crate::output::{Distance, Object, Output, draw_route, is_stdout, write_file};
use crate::session::Session;

/// Print a cheapest route from each position to the goal, or no path
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase solve minus-cube \"5 _/1 3/4 2/7 6\"
  slidebase solve minus-cube home --goal diagonals --all --max-cost 10
  slidebase solve 3x3 867254301 --algorithm astar --heuristic manhattan
  slidebase solve minus-cube home --goal diagonals --show --svg route.svg
  slidebase solve marbles GBR/_G_/RBX --goal _RR/BB_/GGX --compare")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// How to search; bfs and dfid find the fewest moves [default: the fastest that is optimal]
    #[arg(long, ignore_case = true, value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    algorithm: Option<Algorithm>,
    /// What guides astar, idastar and dfbnb [default: exact if there is a table, else patterns]
    #[arg(long, ignore_case = true, value_parser = one_of(HeuristicKind::ALL, HeuristicKind::name))]
    heuristic: Option<HeuristicKind>,
    /// How to write moves [default: piece if all differ and there is one blank, else cell]
    #[arg(long, ignore_case = true, value_parser = one_of(Notation::ALL, Notation::name))]
    notation: Option<Notation>,
    /// Print every cheapest route, one a line
    #[arg(long)]
    all: bool,
    /// Print how many cheapest routes there are
    #[arg(long)]
    count: bool,
    /// With --all or --count, take every route that costs at most this
    #[arg(long, value_name = "N")]
    max_cost: Option<u64>,
    /// Draw the board after each move; with --json, on standard error
    #[arg(long, conflicts_with_all = ["all", "count"])]
    show: bool,
    /// Write an SVG picture of the route to this file; - is standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "count"])]
    svg: Option<PathBuf>,
    /// Tabulate what each algorithm and heuristic takes, for 2 seconds each unless a limit is given
    #[arg(long, conflicts_with_all = ["all", "count", "show", "svg"])]
    compare: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

/// The endings of pictures that are not SVG.
const OTHER_FORMATS: [&str; 10] = [
    "png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "pdf", "eps",
];

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let goal = session.open_goal(&args.input.target)?;
    args.check(&goal)?;
    let mut batch = Batch::new(&session.solver(&goal, args.method()));
    let mut printer = Printer::new(session, &goal, args.input.json);
    let answer = |solver: &Solver, start: &Position, out: &mut Output| {
        let notation = args
            .notation
            .unwrap_or_else(|| Notation::default_for(start));
        Question {
            args,
            session,
            solver,
            start,
            notation,
        }
        .answer(out)
    };
    args.input
        .each_group(&mut printer, args.why_only_one(), |group, printer| {
            let conclude =
                |index: usize, result: Result<Option<Distance>>, printer: &mut Printer<'_>| {
                    match result {
                        Ok(Some(distance)) => printer.remark(&group.queries[index], distance)?,
                        Ok(None) => {}
                        Err(failure) => printer.fail(group.origin(index), failure)?,
                    }
                    printer.carry_on()
                };
            if args.streams() || group.queries.len() == 1 {
                return group
                    .queries
                    .iter()
                    .enumerate()
                    .try_for_each(|(index, query)| {
                        let solver = batch.solver(query).map_err(Failure::from);
                        let result = solver
                            .and_then(|solver| answer(&solver, query.start(), &mut printer.out));
                        conclude(index, result, printer)
                    });
            }
            let held_back = |solver: &Solver, start: &Position| {
                let mut out = Output::held();
                Ok((answer(solver, start, &mut out), out))
            };
            batch.answer(
                &group.queries,
                held_back,
                |index, answered| match answered {
                    Ok((result, out)) => printer
                        .out
                        .append(&out)
                        .and_then(|()| conclude(index, result, printer)),
                    Err(error) => conclude(index, Err(error.into()), printer),
                },
            )
        })
}

impl Args {
    fn check(&self, goal: &Goal) -> Result<()> {
        if self.max_cost.is_some() && !self.all && !self.count {
            reject!("--max-cost goes with --all or --count");
        }
        if (self.all || self.count)
            && self.algorithm.is_some_and(Algorithm::counts_moves)
            && !goal.has_equal_costs()
        {
            reject!(
                "--all and --count are about cost, but bfs and dfid count moves; leave out --algorithm"
            );
        }
        let Some(path) = &self.svg else {
            return Ok(());
        };
        let ending = path.extension().unwrap_or_default();
        if OTHER_FORMATS
            .iter()
            .any(|other| ending.eq_ignore_ascii_case(other))
        {
            let svg = option("--svg", &path.with_extension("svg").to_string_lossy());
            reject!(
                "--svg writes only SVG, which {} is not the name of; use {svg}",
                shown(path)
            );
        }
        if is_stdout(path) && (self.input.json || self.show) {
            reject!(
                "the picture would be mixed with the output of --json or --show; give --svg a file"
            );
        }
        Ok(())
    }

    fn method(&self) -> Method {
        Method::new(self.algorithm, self.heuristic)
    }

    /// Whether an answer may be too long to hold back, or its timings would suffer from company.
    fn streams(&self) -> bool {
        self.all && !self.count || self.compare
    }

    fn why_only_one(&self) -> Option<&str> {
        match self.compare {
            _ if self.svg.is_some() => Some("--svg takes one position"),
            _ if self.input.json || !self.streams() => None,
            true => Some("--compare takes one position unless --json is given"),
            false => Some("--all takes one position unless --json is given"),
        }
    }
}

/// One position put to one solver.
struct Question<'a> {
    args: &'a Args,
    session: &'a Session,
    solver: &'a Solver,
    start: &'a Position,
    notation: Notation,
}

impl Question<'_> {
    /// Gives the distance, where it is part of the answer.
    fn answer(&self, out: &mut Output) -> Result<Option<Distance>> {
        let Self {
            args,
            session,
            solver,
            start,
            ..
        } = *self;
        if args.compare {
            let comparison = Comparison {
                session,
                goal: solver.goal(),
                start,
                limits: &args.limits,
                json: args.input.json,
            };
            return comparison.print(&args.method(), out).map(|()| None);
        }
        self.notation.check(self.puzzle(), start)?;
        let answered = match (args.count, args.all) {
            (true, _) => self.count(out),
            (_, true) => self.every_route(out),
            _ => return self.one_route(out).map(Some),
        };
        match answered {
            Err(Failure::Library(error, _))
                if matches!(error.problem(), Problem::SearchOutOfMemory { .. }) =>
            {
                let thriftier = if args.max_cost.is_some() {
                    ", or lower --max-cost"
                } else {
                    ""
                };
                Err(Failure::advised(
                    error,
                    format!("raise --memory{thriftier}"),
                ))
            }
            Err(Failure::Library(error, _)) => self.without_route(Distance::of(Err(error))?, out),
            answered => answered,
        }
    }

    fn one_route(&self, out: &mut Output) -> Result<Distance> {
        let args = self.args;
        let report = self.solver.solve(self.start, args.limits.limits())?;
        let (distance, route) = (Distance::from(&report.outcome), report.outcome.route());
        match route {
            _ if args.input.json => out.line(
                (self
                    .object(distance)
                    .with("moves", route.map(|route| self.move_texts(route))))
                .with("optimal", report.optimal)
                .with("generated", report.generated)
                .with("expanded", report.expanded)
                .with("seconds", report.elapsed.as_secs_f64()),
            )?,
            Some(route) if args.svg.as_deref().is_some_and(is_stdout) => {
                self.session.note(self.route_text(route))
            }
            Some(route) => out.line(self.route_text(route))?,
            None => self.without_route(distance, out).map(drop)?,
        }
        match route {
            Some(route) => self.illustrate(route, out)?,
            None if args.svg.is_some() => self
                .session
                .note("there is no route, so no picture was written"),
            None => {}
        }
        let is_alone =
            !args.input.json && args.input.positions.len() == 1 && args.input.file.is_none();
        if is_alone || report.algorithm != Algorithm::Lookup {
            out.flush()?;
        }
        if let Some(route) = route.filter(|_| is_alone) {
            self.session.note(summary(route, &report));
        }
        Ok(distance)
    }

    fn illustrate(&self, route: &Route, out: &mut Output) -> Result<()> {
        if self.args.show {
            let boards = draw_route(self.puzzle(), self.start, route.moves(), self.notation);
            match self.args.input.json {
                true => _ = write!(anstream::stderr().lock(), "{boards}"),
                false => out.styled(format_args!("\n{boards}\n"))?,
            }
        }
        let picture = || {
            self.puzzle()
                .picture(self.start, route.moves(), self.notation)
        };
        match &self.args.svg {
            Some(path) if is_stdout(path) => out.text(picture()),
            Some(path) => out.flush().and_then(|()| write_file(path, &picture())),
            None => Ok(()),
        }
    }

    fn every_route(&self, out: &mut Output) -> Result<Option<Distance>> {
        let (max, limits) = (self.args.max_cost.map(Cost::new), self.args.limits.limits());
        let routes = self.solver.routes(self.start, max, limits)?;
        if routes.is_unsolvable() {
            return self.without_route(Distance::Infinite, out);
        }
        let (mut is_empty, is_slow) = (
            true,
            Table::open(&self.session.store, self.solver.goal())?.is_none(),
        );
        for route in routes {
            let route = route?;
            match self.args.input.json {
                true => out.line(
                    self.object(Distance::Exactly(route.cost()))
                        .with("moves", self.move_texts(&route)),
                )?,
                false => out.line(self.route_text(&route))?,
            }
            if std::mem::take(&mut is_empty) || is_slow {
                out.flush()?;
            }
            out.check_reader()?;
        }
        if let Some(max) = max.filter(|_| is_empty) {
            let position = self.puzzle().format_position(self.start);
            self.session
                .note(format_args!("no route from {position} costs {max} or less"));
            if !self.args.input.json {
                out.line("no path")?;
            }
        }
        Ok(None)
    }

    fn count(&self, out: &mut Output) -> Result<Option<Distance>> {
        let max = self.args.max_cost.map(Cost::new);
        let count = self
            .solver
            .count_routes(self.start, max, self.args.limits.limits())?;
        let object = Object::default().with("position", self.puzzle().format_position(self.start));
        match self.args.input.json {
            true => out.line(object.with("count", count.to_string()))?,
            false => out.line(count)?,
        }
        out.flush().map(|()| None)
    }

    fn without_route(&self, distance: Distance, out: &mut Output) -> Result<Option<Distance>> {
        match distance {
            _ if self.args.input.json => out.line(self.object(distance))?,
            Distance::AtLeast(_) => out.line(format_args!("gave up: {distance}"))?,
            _ => out.line("no path")?,
        }
        Ok(Some(distance))
    }

    fn puzzle(&self) -> &Puzzle {
        self.solver.goal().puzzle()
    }

    fn object(&self, distance: Distance) -> Object {
        distance.object(self.solver.goal(), self.start)
    }

    fn route_text(&self, route: &Route) -> String {
        self.puzzle().format_moves(route.moves(), self.notation)
    }

    fn move_texts(&self, route: &Route) -> Vec<String> {
        let each = route.moves().chunks(1);
        each.map(|step| self.puzzle().format_moves(step, self.notation))
            .collect()
    }
}

fn summary(route: &Route, report: &Report) -> String {
    let quality = if report.optimal {
        "optimal"
    } else {
        "the fewest, but perhaps not the cheapest"
    };
    let mut text = format!(
        "cost {} in {}, {quality}",
        route.cost(),
        counted(route.moves().len(), "move")
    );
    if report.algorithm != Algorithm::Lookup {
        let [generated, expanded] =
            [report.generated, report.expanded].map(|nodes| grouped(nodes as f64));
        let seconds = report.elapsed.as_secs_f64();
        text += &format!("; {generated} nodes generated, {expanded} expanded, {seconds:.3} s");
    }
    text
}
