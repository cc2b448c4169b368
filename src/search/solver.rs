//! The solver: routes and distances to one goal.

use std::sync::Arc;

use super::children::Children;
use super::engine::Engine;
use super::heuristic::Heuristic;
use super::meter::{Limits, Meter};
use super::method::Method;
use super::report::Report;
use super::routes::Routes;
use super::sources::Sources;
use super::verdict::Verdict;
use crate::error::{Error, Result};
use crate::plan::FIRST_USE_SECONDS;
use crate::puzzle::{Cost, Count, Distance, Goal, LowerBound, Position, Route};
use crate::runtime::Context;
use crate::store::Store;
use crate::tables::Table;
use crate::text::Attempt;
use std::cmp::Ordering;

/// Finds routes to one goal: from a complete table where there is one, else by search.
///
/// It opens its databases when it first needs them, and builds those that take about a second,
/// within its context's budget. Clones and threads may share it. A hard position also uses those
/// of the context's threads that are idle.
///
/// ```
/// use slidebase::{Algorithm, Context, Limits, Method, Puzzle, Solver, Store};
///
/// let marbles = Puzzle::built_in("marbles")?;
/// let (start, goal) = (marbles.position("RR_/BB_/GGX")?, marbles.goal("GG_/BRB/_RX")?);
/// let method = Method::new(Some(Algorithm::Bfs), None);
/// let solver = Solver::with_method(&Store::in_memory(), &goal, method, &Context::new());
///
/// let report = solver.solve(&start, Limits::default())?;
/// assert_eq!(report.outcome.route().unwrap().cost().get(), 48);
/// assert_eq!((report.optimal, report.generated), (false, 5340));
/// assert_eq!(solver.distance(&start, Limits::default())?.unwrap().get(), 41);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("Solver({:?}, {:?})", self.goal(), self.engine.sources.method)]
pub struct Solver {
    pub(crate) engine: Arc<Engine>,
    pub(crate) context: Context,
}

impl Solver {
    /// The fastest solver that is optimal. [`Self::with_context`] lets it be watched or cancelled.
    pub fn new(store: &Store, goal: &Goal) -> Result<Self> {
        Ok(Self::with_method(
            store,
            goal,
            Method::default(),
            &store.default_context,
        ))
    }

    /// A solver that searches as `method` says.
    pub fn with_method(store: &Store, goal: &Goal, method: Method, context: &Context) -> Self {
        let engine = Arc::new(Engine::new(Sources::new(store, goal, method)));
        let context = context.clone();
        Self { engine, context }
    }

    /// The same solver and databases, for calls with another deadline, listener or cancel flag.
    #[must_use]
    pub fn with_context(&self, context: &Context) -> Self {
        let (engine, context) = (self.engine.clone(), context.clone());
        Self { engine, context }
    }

    /// Its goal.
    pub fn goal(&self) -> &Goal {
        &self.engine.sources.goal
    }

    /// The complete table, if it is stored or can be built on first use.
    pub fn table(&self, limits: Limits) -> Result<Option<Table>> {
        let sources = &self.engine.sources;
        sources.table_for(
            &self.goal().example(),
            FIRST_USE_SECONDS,
            &mut self.meter(limits),
        )
    }

    /// Searches for a route from `start`.
    pub fn solve(&self, start: &Position, limits: Limits) -> Result<Report> {
        let mut meter = self.meter(limits);
        meter.weight = self.engine.sources.method.weight.unwrap_or_default();
        let mut search = self.engine.search(start, &mut meter);
        let (found, algorithm) = (
            search.route(self.engine.sources.method.algorithm),
            search.ran,
        );
        if let Ok(Some(route)) = &found
            && self.engine.is_exact(algorithm)
        {
            meter.prove_weighted(route.cost());
        }
        Report::new(found, algorithm, &meter)
    }

    /// The heuristic of its method, to use in a search of your own.
    pub fn heuristic(&self) -> Result<Arc<Heuristic>> {
        let mut meter = self.meter(Limits::default());
        self.engine
            .sources
            .heuristic(&self.goal().example(), &mut meter)
    }

    /// What its heuristic says of `start`, with no search; `None` if that shows that there is no route.
    pub fn estimate(&self, start: &Position) -> Result<Option<LowerBound>> {
        let estimate = || {
            self.engine
                .sources
                .heuristic(start, &mut self.meter(Limits::default()))?
                .lower_bound(start)
        };
        self.engine.sources.afresh_if_damaged(estimate)
    }

    /// The least cost from `start`, or `None` if there is no route. Giving up is an error that
    /// carries a lower bound, as it is for every call but [`Self::solve`].
    pub fn distance(&self, start: &Position, limits: Limits) -> Result<Option<Cost>> {
        self.engine.least_cost(start, &mut self.meter(limits))
    }

    /// A cheapest route from `start`, or `None` if there is no route.
    pub fn route(&self, start: &Position, limits: Limits) -> Result<Option<Route>> {
        self.engine.cheapest_route(start, &mut self.meter(limits))
    }

    /// Every cheapest route from `start`, whatever the algorithm.
    pub fn optimal_routes(&self, start: &Position) -> Result<Routes<'_>> {
        self.routes(start, None, Limits::default())
    }

    /// Every route that costs at most `max`, or else every cheapest one, until a limit is reached.
    pub fn routes(
        &self,
        start: &Position,
        max: Option<Cost>,
        limits: Limits,
    ) -> Result<Routes<'_>> {
        self.engine.routes(start, max, self.meter(limits))
    }

    /// How many [`Self::routes`] there are, without listing them.
    pub fn count_routes(
        &self,
        start: &Position,
        max: Option<Cost>,
        limits: Limits,
    ) -> Result<Count> {
        self.engine.count_routes(start, max, self.meter(limits))
    }

    /// The distance after each legal move from `start`. Without a table this takes a search for
    /// each move, but short ones. They share the time limit and each have the node limit.
    pub fn children(&self, start: &Position, limits: Limits) -> Result<Children> {
        self.engine.children(start, self.meter(limits))
    }

    /// Judges an attempt from `start`, in several searches, which share the time limit and each have
    /// the node limit.
    pub fn judge(&self, start: &Position, attempt: Attempt, limits: Limits) -> Result<Verdict> {
        self.engine.judge(start, attempt, false, self.meter(limits))
    }

    /// A good route within the limits, or within a second if there are none, with a proven
    /// [lower bound](Report::lower_bound). It returns early once the route is proved optimal, and with
    /// the best so far if it is cancelled. `improved` is told of each better route.
    ///
    /// Any solvable position of a grid with no walls or blocked cells gets a route. With only a limit on nodes, and
    /// the same databases and memory, the route is the same on any number of threads. The report names
    /// IDA*, which gives the bound, whatever found the route.
    ///
    /// ```
    /// use slidebase::{Context, Limits, Puzzle, Scrambler, Solver, Store};
    ///
    /// let (store, goal) = (Store::in_memory(), Puzzle::built_in("5x5")?.default_goal()?);
    /// let start = Scrambler::new(&store, &goal, None, 1, &Context::new())?.draw()?;
    /// let limits = Limits::default().with_nodes(100_000);
    /// let report = Solver::new(&store, &goal)?.solve_quickly(&start, limits, |route, bound| {
    ///     println!("{} moves, {bound}", route.cost());
    /// })?;
    /// assert!(goal.contains(&start.after_all(report.outcome.route().unwrap().moves())));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn solve_quickly(
        &self,
        start: &Position,
        limits: Limits,
        mut improved: impl FnMut(&Route, LowerBound),
    ) -> Result<Report> {
        self.engine
            .solve_quickly(start, limits, &self.context, &mut improved)
    }

    pub(crate) fn store(&self) -> &Store {
        &self.engine.sources.store
    }

    pub(crate) fn meter(&self, limits: Limits) -> Meter<'_> {
        Meter::new(&self.context, limits)
    }

    /// How the distance of `start`, which has a route, compares with `wanted`. It searches no further than that takes.
    pub(crate) fn compare_distance(
        &self,
        start: &Position,
        wanted: Cost,
        meter: &mut Meter<'_>,
    ) -> Result<Ordering> {
        let mut trial = meter.aside(meter.nodes_left());
        trial.budget.known = Some(wanted + Cost::new(1));
        let found = Distance::of(self.engine.least_cost(start, &mut trial))?;
        meter.generated += trial.generated;
        match found {
            Distance::AtLeast(_) if trial.proven() <= wanted => {
                meter.renew().and(Err(Error::stopped(false, 0)))
            }
            Distance::Exactly(cost) => Ok(cost.cmp(&wanted)),
            _ => Ok(Ordering::Greater),
        }
    }
}
