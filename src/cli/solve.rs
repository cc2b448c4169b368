//! `slidebase solve`

use std::io::Write;
use std::path::PathBuf;

use super::args::{LimitArgs, Named};
use super::compare::Comparison;
use super::output::{Object, Output};
use super::queries::{self, Input, Task};
use super::question::{Question, Verdict};
use super::session::Session;
use super::{draw, files, svg};
use crate::error::{Result, reject};
use crate::notation::Notation;
use crate::puzzle::{Cost, Route};
use crate::search::{Algorithm, Halt, HeuristicKind, Outcome};
use crate::units::grouped;

/// Print a cheapest route from each position to the goal, or no path
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase solve minus-cube '5 _/1 3/4 2/7 6'
  slidebase solve minus-cube home --goal diagonals --all --max-cost 10
  slidebase solve 3x3 867254301 --algorithm astar --heuristic manhattan
  slidebase solve minus-cube home --goal diagonals --show --svg route.svg
  slidebase solve marbles GBR/_G_/RBX --goal _RR/BB_/GGX --compare")]
pub(super) struct Args {
    #[command(flatten)]
    input: Input,
    /// How to search; bfs and dfid find the fewest moves [default: the fastest that is optimal]
    #[arg(long, ignore_case = true)]
    algorithm: Option<Named<Algorithm>>,
    /// What guides astar, idastar and dfbnb [default: exact if there is a table, else patterns]
    #[arg(long, ignore_case = true)]
    heuristic: Option<Named<HeuristicKind>>,
    /// How to write moves [default: piece if all differ and there is one blank, else cell]
    #[arg(long, ignore_case = true)]
    notation: Option<Named<Notation>>,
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
    /// Write a picture of the route to this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "count"])]
    svg: Option<PathBuf>,
    /// Tabulate what each algorithm and heuristic takes, for 2 seconds each unless a limit is given
    #[arg(long, conflicts_with_all = ["all", "count", "show", "svg"])]
    compare: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, session: &Session) -> Result<()> {
    let goal = args.input.target.open()?;
    if args.max_cost.is_some() && !args.all && !args.count {
        reject!("--max-cost goes with --all or --count");
    }
    if (args.all || args.count)
        && matches!(
            args.algorithm,
            Some(Named(Algorithm::Bfs | Algorithm::Dfid))
        )
        && !goal.has_equal_costs()
    {
        reject!(
            "--all and --count are about cost, but bfs and dfid count moves; leave out --algorithm"
        );
    }
    queries::answer_all(&args.input, &goal, args, session)
}

impl Task for &Args {
    fn answer(&self, question: &Question<'_>, out: &mut Output) -> Result<()> {
        if self.compare {
            let comparison = Comparison {
                question,
                limits: &self.limits,
                json: self.input.json,
            };
            return comparison.print(self.method(), out);
        }
        let notation = match self.notation {
            Some(Named(notation)) => notation
                .check(question.solver().goal().puzzle(), &question.start)
                .map(|()| notation)?,
            None => Notation::default_for(&question.start),
        };
        let answer = Answer {
            args: self,
            question,
            notation,
        };
        match (self.count, self.all) {
            (true, _) => answer.count(out),
            (_, true) => answer.every_route(out),
            _ => answer.one_route(out),
        }
    }

    fn method(&self) -> (Option<Algorithm>, Option<HeuristicKind>) {
        (
            self.algorithm.map(|named| named.0),
            self.heuristic.map(|named| named.0),
        )
    }

    fn streams(&self) -> bool {
        // Timings would suffer from other searches running beside them.
        self.all && !self.count || self.compare
    }

    fn takes_one_position(&self) -> Option<&str> {
        if self.svg.is_some() {
            return Some("--svg takes one position");
        }
        (self.streams() && !self.input.json).then_some(match self.compare {
            true => "--compare takes one position unless --json is given",
            false => "--all takes one position unless --json is given",
        })
    }
}

struct Answer<'a> {
    args: &'a Args,
    question: &'a Question<'a>,
    notation: Notation,
}

impl Answer<'_> {
    fn one_route(&self, out: &mut Output) -> Result<()> {
        let (Self { args, question, .. }, solver) = (self, self.question.solver());
        let mut meter = solver.meter(args.limits.limits());
        let report = solver.report(&question.start, &mut meter)?;
        let seconds = meter.elapsed().as_secs_f64();
        drop(meter);
        let verdict = Verdict::from(&report.outcome);
        question.remark(verdict);
        let route = match &report.outcome {
            Outcome::Solved(route) => Some(route),
            _ => None,
        };
        if args.input.json {
            let object = question
                .object(verdict)
                .with("moves", route.map(|route| self.move_texts(route)))
                .with("optimal", report.optimal);
            out.line(
                object
                    .with("generated", report.generated)
                    .with("expanded", report.expanded)
                    .with("seconds", seconds),
            )?;
        } else if let Some(route) = route {
            out.line(self.route_text(route))?;
        } else {
            self.unanswered(verdict, out)?;
        }
        let Some(route) = route else {
            if args.svg.is_some() {
                question
                    .session
                    .note("there is no route, so no picture was written");
            }
            return Ok(());
        };
        self.illustrate(route, out)?;
        if !args.input.json && args.input.positions.len() == 1 && args.input.file.is_none() {
            out.flush()?;
            let [generated, expanded] =
                [report.generated, report.expanded].map(|nodes| grouped(nodes as f64));
            let (cost, moves) = (
                route.cost(),
                crate::error::counted(route.moves().len(), "move"),
            );
            let quality = if report.optimal {
                "optimal"
            } else {
                "the fewest, but perhaps not the cheapest"
            };
            let work = if solver.is_lookup() {
                String::new()
            } else {
                format!("; {generated} nodes generated, {expanded} expanded, {seconds:.3} s")
            };
            question
                .session
                .note(format_args!("cost {cost} in {moves}, {quality}{work}"));
        }
        Ok(())
    }

    fn illustrate(&self, route: &Route, out: &mut Output) -> Result<()> {
        let (puzzle, start) = (self.question.solver().goal().puzzle(), &self.question.start);
        if self.args.show {
            let boards = draw::route(puzzle, start, route.moves(), self.notation);
            if self.args.input.json {
                write!(anstream::stderr().lock(), "{boards}").ok();
            } else {
                out.styled(format_args!("\n{boards}\n"))?;
            }
        }
        if let Some(path) = &self.args.svg {
            out.flush()?;
            files::replace(
                path,
                &svg::picture(puzzle, start, route.moves(), self.notation),
            )?;
        }
        Ok(())
    }

    fn every_route(&self, out: &mut Output) -> Result<()> {
        let (Self { args, question, .. }, solver) = (self, self.question.solver());
        let mut meter = solver.meter(args.limits.limits());
        let bound =
            match solver.route_bound(&question.start, args.max_cost.map(Cost::new), &mut meter) {
                Ok(Some(bound)) => bound,
                Ok(None) => return self.conclude(Verdict::Unsolvable, out),
                Err(halt) => return self.halted(halt, meter.lower_bound().get(), out),
            };
        let (mut routes, mut is_empty) =
            (solver.routes(&question.start, Some(bound), meter)?, true);
        loop {
            match routes.advance() {
                Ok(Some(route)) if args.input.json => {
                    let object = question.object(Verdict::Solved(route.cost().get()));
                    out.line(object.with("moves", self.move_texts(&route)))?;
                }
                Ok(Some(route)) => out.line(self.route_text(&route))?,
                Ok(None) => break,
                Err(halt) => return self.halted(halt, routes.meter.lower_bound().get(), out),
            }
            if std::mem::take(&mut is_empty) || solver.table().is_none() {
                out.flush()?;
            }
        }
        if is_empty {
            question.session.note(format_args!(
                "no route from {} costs {bound} or less",
                question.position_text()
            ));
            if !args.input.json {
                out.line("no path")?;
            }
        }
        Ok(())
    }

    fn count(&self, out: &mut Output) -> Result<()> {
        let (Self { args, question, .. }, solver) = (self, self.question.solver());
        let mut meter = solver.meter(args.limits.limits());
        match solver.count(&question.start, args.max_cost.map(Cost::new), &mut meter) {
            Ok(count) if args.input.json => out.line(
                Object::default()
                    .with("position", question.position_text())
                    .with("count", count.to_string()),
            ),
            Ok(count) => out.line(count),
            Err(halt) => self.halted(halt, meter.lower_bound().get(), out),
        }
    }

    fn halted(&self, halt: Halt, bound: u64, out: &mut Output) -> Result<()> {
        match halt {
            Halt::Limit => self.conclude(Verdict::GaveUp(bound), out),
            Halt::Failed(error) => Err(error),
        }
    }

    fn conclude(&self, verdict: Verdict, out: &mut Output) -> Result<()> {
        self.question.remark(verdict);
        if self.args.input.json {
            out.line(self.question.object(verdict))
        } else {
            self.unanswered(verdict, out)
        }
    }

    fn unanswered(&self, verdict: Verdict, out: &mut Output) -> Result<()> {
        match verdict {
            Verdict::GaveUp(bound) => out.line(format_args!("gave up: at least {bound}")),
            _ => out.line("no path"),
        }
    }

    fn route_text(&self, route: &Route) -> String {
        self.question
            .solver()
            .goal()
            .puzzle()
            .route_text(route.moves(), self.notation)
    }

    fn move_texts(&self, route: &Route) -> Vec<String> {
        let puzzle = self.question.solver().goal().puzzle();
        route
            .moves()
            .iter()
            .map(|&step| puzzle.move_text(step, self.notation))
            .collect()
    }
}
