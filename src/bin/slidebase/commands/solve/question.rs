//! One position's answer: a route, every route, or how many there are.

use crate::output::move_texts;
use itertools::Itertools;
use slidebase::answers::Iteration;
use slidebase::wording::{counted, grouped};
use slidebase::{
    Algorithm, Cost, Distance, Notation, Position, Problem, Puzzle, Report, Route, Solver, Table,
};

use super::args::Args;
use crate::failure::{Failure, Result};
use crate::output::{Object, Output, draw_route, is_stdout, setting, write_file, write_stderr};
use crate::session::Session;

/// One position put to one solver.
#[derive(derive_more::Constructor)]
pub(crate) struct Question<'a> {
    args: &'a Args,
    session: &'a Session,
    solver: &'a Solver,
    start: &'a Position,
    notation: Notation,
}

impl Question<'_> {
    /// Gives what is known of the distance, where there is no route to show.
    pub fn answer(&self, out: &mut Output) -> Result<Option<Distance>> {
        let (args, start) = (self.args, self.start);
        self.notation.check(self.puzzle(), start)?;
        let answered = match (args.count, args.all) {
            (true, _) => self.count(out),
            (_, true) => self.every_route(out),
            _ => return self.one_route(out),
        };
        match answered {
            Err(Failure::Library(error, _))
                if matches!(error.problem(), Problem::SearchOutOfMemory { .. }) =>
            {
                let thriftier = args.max_cost.map_or("", |_| ", or lower --max-cost");
                let remedy = format!("raise --memory{thriftier}");
                Err(Failure::advised(error, remedy))
            }
            Err(Failure::Library(error, _)) => self.without_route(Distance::of(Err(error))?, out),
            answered => answered,
        }
    }

    fn one_route(&self, out: &mut Output) -> Result<Option<Distance>> {
        let args = self.args;
        let (solver, limits) = (self.solver, args.limits.limits());
        let report = match args.quick {
            true => solver.solve_quickly(self.start, limits, |_, _| ())?,
            false => solver.solve(self.start, limits)?,
        };
        let (distance, route) = (report.distance(), report.outcome.route());
        match route {
            _ if args.input.json => out.line(self.report_object(&report))?,
            Some(route) if args.svg.as_deref().is_some_and(is_stdout) => {
                self.session.note(self.route_text(route))
            }
            Some(route) => out.line(self.route_text(route))?,
            None => {
                self.without_route(distance, out)?;
                self.session.note_route_in_hand(report.upper_bound);
            }
        }
        match route {
            Some(route) => self.illustrate(route, out)?,
            None if args.svg.is_some() => self
                .session
                .note("there is no route, so no picture was written"),
            None => {}
        }
        let is_alone = args.input.is_alone();
        if is_alone || report.algorithm != Algorithm::Lookup {
            out.flush()?;
        }
        if let Some(route) = route.filter(|_| !args.input.json && (is_alone || self.is_bounded())) {
            let setting = is_alone.then(|| setting(self.solver.goal()));
            let mut parts = [summary(route, &report)].into_iter().chain(setting);
            self.session.note(parts.join("; "));
        }
        Ok(route.is_none().then_some(distance))
    }

    /// Whether a route comes with a lower bound, and not a promise.
    fn is_bounded(&self) -> bool {
        self.args.quick || self.args.weight.is_some()
    }

    fn report_object(&self, report: &Report) -> Object {
        let route = report.outcome.route();
        let bound = route.filter(|_| self.is_bounded());
        let object = Object::of_report(report, self.solver.goal(), self.start)
            .with_any("lower_bound", bound.map(|_| report.lower_bound.get()))
            .with(
                "moves",
                route.map(|route| move_texts(self.puzzle(), route, self.notation)),
            )
            .with("optimal", report.optimal)
            .with("generated", report.generated)
            .with("expanded", report.expanded)
            .with("seconds", report.elapsed.as_secs_f64());
        if report.algorithm != Algorithm::IdaStar || self.args.quick {
            return object;
        }
        let each = |it: &Iteration| {
            Object::default()
                .with("bound", it.bound.get())
                .with("generated", it.generated)
                .with("expanded", it.expanded)
                .with("seconds", it.elapsed.as_secs_f64())
        };
        let iterations = Vec::from_iter(report.iterations.iter().map(each));
        object.with("iterations", iterations)
    }

    fn illustrate(&self, route: &Route, out: &mut Output) -> Result<()> {
        if self.args.show {
            let boards = draw_route(self.puzzle(), self.start, route.moves(), self.notation);
            match self.args.input.json {
                true => write_stderr(boards.to_string()),
                false => out.styled(format_args!("\n{boards}\n"))?,
            }
        }
        let (puzzle, moves) = (self.puzzle(), route.moves());
        let picture = || puzzle.picture(self.start, moves, self.notation);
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
        let is_slow = Table::open(&self.session.store, self.solver.goal())?.is_none();
        let mut is_empty = true;
        for route in routes {
            let route = route?;
            match self.args.input.json {
                true => out.line(
                    self.object(Distance::Exactly(route.cost()))
                        .with("moves", move_texts(self.puzzle(), &route, self.notation)),
                )?,
                false => out.line(self.route_text(&route))?,
            }
            if std::mem::take(&mut is_empty) || is_slow {
                out.flush()?;
            }
            out.check_reader()?;
        }
        if let Some(max) = max.filter(|_| is_empty) {
            let object = Object::of_status("over-max-cost", None, self.solver.goal(), self.start);
            match self.args.input.json {
                true => out.line(object.with("lower_bound", max.get().saturating_add(1)))?,
                false => out.line(format_args!("no route costs {max} or less"))?,
            }
        }
        Ok(None)
    }

    fn count(&self, out: &mut Output) -> Result<Option<Distance>> {
        let (max, limits) = (self.args.max_cost.map(Cost::new), self.args.limits.limits());
        let count = self.solver.count_routes(self.start, max, limits)?;
        let object = Object::of_question(self.solver.goal(), self.start);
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
        Object::of_answer(distance, self.solver.goal(), self.start)
    }

    fn route_text(&self, route: &Route) -> String {
        self.puzzle().format_moves(route.moves(), self.notation)
    }
}

fn summary(route: &Route, report: &Report) -> String {
    let quality = match report.algorithm.counts_moves() {
        _ if report.optimal => "optimal".into(),
        true => "the fewest, but perhaps not the cheapest".into(),
        false => format!("and the least cost is {}", report.lower_bound),
    };
    let moves = counted(route.moves().len(), "move");
    let mut text = format!("cost {} in {moves}, {quality}", route.cost());
    if report.algorithm != Algorithm::Lookup {
        let [generated, expanded] =
            [report.generated, report.expanded].map(|nodes| grouped(nodes as f64));
        let seconds = report.elapsed.as_secs_f64();
        text += &format!("; {generated} nodes generated, {expanded} expanded, {seconds:.3} s");
    }
    text
}
