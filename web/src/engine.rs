//! The work that may take long: searching, counting and reviewing.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use slidebase::answers::{Child, LowerBound};
use slidebase::{
    Context, Cost, Database, Goal, Limits, Method, Position, Report, Route, Solver, Store,
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::notices::{Progress, Reporter};
use crate::values::{Found, Question, Step, Value};

/// A browser does not say how much is free, and ends a tab that takes too much.
const MEMORY: u64 = 800_000_000;
/// What each of the short searches before a long one may take.
const OPENING: Duration = Duration::from_secs(1);

/// A store in memory, and the work that uses it.
#[wasm_bindgen]
pub struct Engine {
    pub(crate) store: Store,
    reporter: Arc<Reporter>,
}

/// The end of a search.
#[derive(Tsify, Serialize)]
pub struct Solution {
    route: Option<Found>,
    /// The route is optimal if this is exact.
    distance: Value,
}

impl From<Report> for Solution {
    fn from(report: Report) -> Self {
        Self {
            route: report.outcome.route().map(|it| Found::of(it.moves())),
            distance: report.distance().into(),
        }
    }
}

/// A position's distance, and every move's, the best first.
#[derive(Tsify, Serialize)]
pub struct Exploration {
    distance: Value,
    moves: Vec<Appraisal>,
}

#[derive(Tsify, Serialize)]
struct Appraisal {
    step: Step,
    distance: Value,
    /// How much the move adds to the best total, if that is known: 0 for an optimal move.
    loss: Option<u64>,
}

/// The moves of a game that lost something.
#[derive(Tsify, Serialize)]
pub struct Review {
    /// Nothing, if they are too far from the goal to prove.
    losses: Option<Vec<Loss>>,
}

#[derive(Tsify, Serialize)]
struct Loss {
    /// The move's place in the line, from 0.
    index: usize,
    extra: u64,
    better: Option<String>,
}

#[wasm_bindgen]
impl Engine {
    /// An engine with no databases.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        let store = Store::in_memory();
        let reporter = Arc::new(Reporter::new(&store));
        Self { store, reporter }
    }

    /// Takes a database that another engine built.
    pub fn receive(&self, bytes: Vec<u8>) -> Result<()> {
        self.reporter.receive(Database::from_bytes(bytes)?);
        Ok(())
    }

    /// Sends the page the databases that it lacks.
    pub fn share(&self) {
        self.reporter.send_new_databases();
    }

    /// A cheapest route, unless that takes more than `seconds`. With no limit, quick routes come first,
    /// so that cancelling leaves one.
    pub fn solve(&self, question: Ts<Question>, seconds: Option<f64>) -> Result<Ts<Solution>> {
        let (solver, start) = self.open(question)?;
        if seconds.is_none() {
            let briefly = Limits::default().with_time(OPENING);
            solver.solve_quickly(&start, Limits::default().with_nodes(0), send_route)?;
            let report = solver.solve(&start, briefly)?;
            if report.distance().bound().is_none() {
                return Ok(Solution::from(report).into_ts()?);
            }
            solver.solve_quickly(&start, briefly, send_route)?;
        }
        Ok(Solution::from(solver.solve(&start, limits(seconds)?)?).into_ts()?)
    }

    /// The best route that `seconds` can find.
    #[wasm_bindgen(js_name = solveQuickly)]
    pub fn solve_quickly(&self, question: Ts<Question>, seconds: f64) -> Result<Ts<Solution>> {
        let (solver, start) = self.open(question)?;
        let report = solver.solve_quickly(&start, limits(Some(seconds))?, send_route)?;
        Ok(Solution::from(report).into_ts()?)
    }

    /// Finds the losses among `moves`, if `seconds` are enough.
    pub fn review(
        &self,
        question: Ts<Question>,
        moves: &str,
        notation: &str,
        seconds: f64,
    ) -> Result<Ts<Review>> {
        let (solver, start) = self.open(question)?;
        let attempt = solver
            .goal()
            .attempt(&start, moves, Some(notation.parse()?));
        let verdict = solver.review(&start, attempt, limits(Some(seconds))?)?;
        let loss = |loss: &slidebase::answers::Loss| Loss {
            index: loss.index,
            extra: loss.extra.get(),
            better: loss.better.map(|it| verdict.move_text(it)),
        };
        let losses = verdict
            .losses
            .as_ref()
            .map(|all| all.iter().map(loss).collect());
        Ok(Review { losses }.into_ts()?)
    }

    /// The value of every move, as far as `seconds` can tell.
    pub fn explore(&self, question: Ts<Question>, seconds: Option<f64>) -> Result<Ts<Exploration>> {
        let (solver, start) = self.open(question)?;
        let children = solver.children(&start, limits(seconds)?)?;
        let loss = |child: &Child| {
            let total = child.step.cost() + child.distance.exactly()?;
            total.get().checked_sub(children.distance.exactly()?.get())
        };
        let appraisal = |child: &Child| Appraisal {
            step: child.step.into(),
            distance: child.distance.into(),
            loss: loss(child),
        };
        let exploration = Exploration {
            distance: children.distance.into(),
            moves: children.moves.iter().map(appraisal).collect(),
        };
        Ok(exploration.into_ts()?)
    }

    /// How many routes cost at most `most`, or else how many are cheapest, in full.
    pub fn count(&self, question: Ts<Question>, most: Option<u32>) -> Result<String> {
        let (solver, start) = self.open(question)?;
        let most = most.map(|most| Cost::new(most.into()));
        let count = solver.count_routes(&start, most, Limits::default())?;
        Ok(count.to_string())
    }
}

impl Engine {
    /// Each job has its own, and so a whole budget for building on first use.
    pub(crate) fn context(&self) -> Context {
        let reporter = self.reporter.clone();
        let context = Context::new().with_memory(MEMORY);
        context.with_progress(move |event| reporter.report(event))
    }

    pub(crate) fn solver(&self, goal: &Goal, method: Method) -> Solver {
        Solver::with_method(&self.store, goal, method, &self.context())
    }

    pub(crate) fn open(&self, question: Ts<Question>) -> Result<(Solver, Position)> {
        let (goal, start) = question.to_rust()?.open()?;
        Ok((self.solver(&goal, Method::default()), start))
    }
}

fn send_route(route: &Route, bound: LowerBound) {
    let (route, bound) = (Found::of(route.moves()), bound.get());
    Progress::Improved { route, bound }.send();
}

pub fn limits(seconds: Option<f64>) -> Result<Limits> {
    let time = seconds.map(Duration::try_from_secs_f64).transpose()?;
    Ok(Limits::new(time, None))
}
