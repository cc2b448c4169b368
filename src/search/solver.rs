//! The solver: routes and distances to one goal.

use std::sync::Arc;

use super::engine::{Engine, INSTANT_SECONDS};
use super::meter::{Limits, Meter};
use super::method::{Algorithm, Method};
use super::report::Report;
use super::sources::Sources;
use crate::error::Result;
use crate::plan::FIRST_USE_SECONDS;
use crate::puzzle::{Cost, Goal, LowerBound, Position, Route};
use crate::runtime::Context;
use crate::store::Store;
use crate::tables::Table;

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
#[debug("Solver({:?}, {:?})", self.goal(), self.method())]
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
        sources.table(FIRST_USE_SECONDS, &mut self.meter(limits))
    }

    /// Searches for a route from `start`.
    pub fn solve(&self, start: &Position, limits: Limits) -> Result<Report> {
        let mut meter = self.meter(limits);
        meter.weight = self.method().weight.unwrap_or_default();
        let mut search = self.engine.search(start, &mut meter);
        let (found, algorithm) = (search.route(self.method().algorithm), search.ran);
        if let Ok(Some(route)) = &found
            && self.is_exact(algorithm)
        {
            meter.prove_weighted(route.cost());
        }
        Report::new(found, algorithm, &meter)
    }

    /// What its heuristic says of `start`, with no search; `None` if that shows that there is no route.
    pub fn estimate(&self, start: &Position) -> Result<Option<LowerBound>> {
        let sources = &self.engine.sources;
        sources.afresh_if_damaged(|| {
            sources
                .heuristic(&mut self.meter(Limits::default()))?
                .lower_bound(start)
        })
    }

    /// Whether `algorithm` finds the least cost, and not just the fewest moves.
    fn is_exact(&self, algorithm: Algorithm) -> bool {
        !algorithm.counts_moves() || self.goal().has_equal_costs()
    }

    /// The least cost from `start`, or `None` if there is no route. Giving up is an error that
    /// carries a lower bound, as it is for every call but [`Self::solve`].
    pub fn distance(&self, start: &Position, limits: Limits) -> Result<Option<Cost>> {
        self.least_cost(start, &mut self.meter(limits))
    }

    pub(crate) fn least_cost(
        &self,
        start: &Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Cost>> {
        match self.look_up(start, meter)? {
            Some((_, distance)) => Ok(distance),
            None => Ok(self.cheapest_route(start, meter)?.map(|route| route.cost())),
        }
    }

    /// The table and what it says, if it takes no time to have.
    pub(crate) fn look_up(
        &self,
        start: &Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Table, Option<Cost>)>> {
        let sources = &self.engine.sources;
        sources.afresh_if_damaged(|| {
            let table = sources.table(INSTANT_SECONDS, meter)?;
            table
                .map(|table| table.distance(start).map(|found| (table, found)))
                .transpose()
        })
    }

    /// By its own algorithm, unless that would count moves where costs differ.
    pub(crate) fn cheapest_route(
        &self,
        start: &Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>> {
        let algorithm = self.method().algorithm.filter(|&it| self.is_exact(it));
        self.engine.search(start, meter).route(algorithm)
    }

    pub(crate) fn method(&self) -> &Method {
        &self.engine.sources.method
    }

    pub(crate) fn meter(&self, limits: Limits) -> Meter<'_> {
        Meter::new(&self.context, limits)
    }
}
