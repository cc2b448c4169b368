//! The work that may take long: searching, building and dealing.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use slidebase::answers::{Child, LowerBound};
use slidebase::{
    Context, Cost, Database, ErrorKind, Goal, Limits, Method, Position, Report, Route, Scrambler,
    Solver, Stats, Store, Table,
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::notices::{Progress, Reporter};
use crate::values::{Question, Step, Value, steps};

/// A browser does not say how much is free, and ends a tab that takes too much.
const MEMORY: u64 = 800_000_000;
const HARDEST_LISTED: usize = 20;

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

#[derive(Tsify, Serialize)]
struct Found {
    steps: Vec<Step>,
    cost: u64,
}

impl From<Report> for Solution {
    fn from(report: Report) -> Self {
        let found = |route: &Route| Found {
            steps: steps(route.moves()),
            cost: route.cost().get(),
        };
        Self {
            route: report.outcome.route().map(found),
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

/// How to choose a position.
#[derive(Tsify, Deserialize)]
#[serde(tag = "by", rename_all = "camelCase")]
pub enum Deal {
    Chance,
    Distance { amount: u64 },
    Walk { amount: u64 },
}

/// A complete table, counted.
#[derive(Tsify, Serialize)]
pub struct Census {
    /// Each distance, with its number of positions in full.
    histogram: Vec<(u64, String)>,
    total: String,
    hardest: Vec<String>,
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

    /// A cheapest route, unless that takes more than `seconds`.
    pub fn solve(&self, question: Ts<Question>, seconds: Option<f64>) -> Result<Ts<Solution>> {
        let (solver, start) = self.open(question)?;
        Ok(Solution::from(solver.solve(&start, limits(seconds)?)?).into_ts()?)
    }

    /// The best route that `seconds` can find.
    #[wasm_bindgen(js_name = solveQuickly)]
    pub fn solve_quickly(&self, question: Ts<Question>, seconds: f64) -> Result<Ts<Solution>> {
        let (solver, start) = self.open(question)?;
        let improved = |route: &Route, bound: LowerBound| {
            let (steps, cost, bound) = (steps(route.moves()), route.cost().get(), bound.get());
            Progress::Improved { steps, cost, bound }.send();
        };
        let report = solver.solve_quickly(&start, limits(Some(seconds))?, improved)?;
        Ok(Solution::from(report).into_ts()?)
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

    /// A position that can reach the question's goal.
    pub fn deal(&self, question: Ts<Question>, deal: Ts<Deal>, seed: u32) -> Result<String> {
        let ((goal, _), seed) = (question.to_rust()?.open()?, seed.into());
        let drawing =
            |distance| Scrambler::new(&self.store, &goal, distance, seed, &self.context());
        let mut scrambler = match deal.to_rust()? {
            Deal::Chance => drawing(None)?,
            Deal::Distance { amount } => match drawing(Some(Cost::new(amount))) {
                Err(error) if error.kind() == ErrorKind::TooLarge => {
                    return Err(JsError::new(&format!(
                        "{error}; deal by random moves instead"
                    )));
                }
                scrambler => scrambler?,
            },
            Deal::Walk { amount } => Scrambler::walking(&goal, amount, seed),
        };
        Ok(goal.puzzle().format_position(&scrambler.draw()?))
    }

    /// Counts the complete table of the question's goal. Unless it `may_take_long`, it makes do
    /// with a table that is there or takes a moment.
    pub fn census(
        &self,
        question: Ts<Question>,
        may_take_long: bool,
    ) -> Result<Option<Ts<Census>>> {
        let (solver, _) = self.open(question)?;
        let (goal, context) = (solver.goal(), self.context());
        let table = match solver.table(Limits::default())? {
            Some(table) => table,
            None if may_take_long => Table::open_or_build(&self.store, goal, &context)?,
            None => return Ok(None),
        };
        let stats = Stats::of(&table, HARDEST_LISTED)?;
        let (rows, hardest) = (stats.histogram.iter(), stats.hardest.iter());
        let census = Census {
            histogram: Vec::from_iter(rows.map(|(cost, count)| (cost.get(), count.to_string()))),
            total: stats.total().to_string(),
            hardest: Vec::from_iter(hardest.map(|it| goal.puzzle().format_position(&it.0))),
        };
        Ok(Some(census.into_ts()?))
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

    fn open(&self, question: Ts<Question>) -> Result<(Solver, Position)> {
        let (goal, start) = question.to_rust()?.open()?;
        Ok((self.solver(&goal, Method::default()), start))
    }
}

pub fn limits(seconds: Option<f64>) -> Result<Limits> {
    let time = seconds.map(Duration::try_from_secs_f64).transpose()?;
    Ok(Limits::new(time, None))
}
