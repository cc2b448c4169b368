//! Choosing and running the right algorithm for a position.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Once, OnceLock};

use super::batched_ida::{Automata, Deepening, Thresholds, route_by_colourings};
use super::blocks::{Aim, block_route};
use super::heuristic::bound_at_sight;
use super::heuristic::{Estimator, Heuristic, HeuristicKind, Manhattan, Rows};
use super::lookup::walk_downhill;
use super::meter::Meter;
use super::method::{Algorithm, Method};
use super::sources::Sources;
use super::space::Space;
use super::state::{State, with_state};
use super::textbook::{Descent, Style, astar, bfs, dfbnb, dfid, idastar};
use super::weight::{Weight, Weighted};
use crate::error::{Error, ErrorKind, Result, reject};
use crate::plan::FIRST_USE_SECONDS;
use crate::puzzle::{Cost, Goal, Position, Route, Solvability};
use crate::runtime::{Event, Permit};
use crate::tables::Table;

/// A table that takes longer than this to build is worth a short search, a probe, first.
pub(crate) const INSTANT_SECONDS: f64 = 0.1;
/// The nodes that all the probes for one goal may take: a few milliseconds.
const PROBE_NODES: u64 = 30_000;

/// The powers of two of the nodes that a search takes before it asks again for its patterns.
const EARNING_NODES: Range<u32> = 17..26;

/// All that the clones of one solver share.
pub(crate) struct Engine {
    pub sources: Sources,
    space: OnceLock<Space>,
    automata: Automata,
    probe_nodes: AtomicU64,
    warning: Once,
}

/// A search in progress. It ends with a route, a proof that there is none, or an error.
pub(crate) struct Search<'a, 'm> {
    pub engine: &'a Engine,
    pub start: &'a Position,
    pub meter: &'a mut Meter<'m>,
    /// The last to run.
    pub ran: Algorithm,
    /// In place of the engine's own.
    heuristic: Option<Arc<Heuristic>>,
}

impl Engine {
    pub fn new(sources: Sources) -> Self {
        Self {
            sources,
            space: OnceLock::new(),
            automata: Automata::default(),
            probe_nodes: PROBE_NODES.into(),
            warning: Once::new(),
        }
    }

    pub fn goal(&self) -> &Goal {
        &self.sources.goal
    }

    pub fn space(&self) -> &Space {
        self.space.get_or_init(|| Space::new(&self.sources.goal))
    }

    pub fn search<'a, 'm>(
        &'a self,
        start: &'a Position,
        meter: &'a mut Meter<'m>,
    ) -> Search<'a, 'm> {
        Search {
            engine: self,
            start,
            meter,
            ran: Algorithm::Lookup,
            heuristic: None,
        }
    }

    /// What the table or parity says, with no search.
    pub fn solvability(&self, table: Option<&Table>, start: &Position) -> Result<Solvability> {
        let Some(table) = table else {
            return Ok(self.goal().solvability(start));
        };
        let distance = table.distance(start)?;
        Ok(distance.map_or(Solvability::Unsolvable, |_| Solvability::Solvable))
    }

    pub fn least_cost(&self, start: &Position, meter: &mut Meter<'_>) -> Result<Option<Cost>> {
        match self.look_up(start, meter)? {
            Some((_, distance)) => Ok(distance),
            None => Ok(self.cheapest_route(start, meter)?.map(|route| route.cost())),
        }
    }

    /// The table and what it says, if it takes no time to have.
    pub fn look_up(
        &self,
        start: &Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Table, Option<Cost>)>> {
        let sources = &self.sources;
        sources.afresh_if_damaged(|| {
            let table = sources.table_for(start, INSTANT_SECONDS, meter)?;
            table
                .map(|table| table.distance(start).map(|found| (table, found)))
                .transpose()
        })
    }

    /// By its own algorithm, unless that would count moves where costs differ.
    pub fn cheapest_route(&self, start: &Position, meter: &mut Meter<'_>) -> Result<Option<Route>> {
        let own = self.sources.method.algorithm;
        self.search(start, meter)
            .route(own.filter(|&it| self.is_exact(it)))
    }

    /// Whether `algorithm` finds the least cost, and not just the fewest moves.
    pub fn is_exact(&self, algorithm: Algorithm) -> bool {
        !algorithm.counts_moves() || self.goal().has_equal_costs()
    }
}

impl Search<'_, '_> {
    /// By `algorithm`, else by weighted A* if there is a weight, else by the fastest that is optimal.
    pub fn route(&mut self, algorithm: Option<Algorithm>) -> Result<Option<Route>> {
        let sources = &self.engine.sources;
        sources.goal.check(self.start)?;
        sources.method.check(&sources.goal)?;
        let route = sources.afresh_if_damaged(|| self.attempt(algorithm));
        // A search that was stopped while it waited for its databases still has this to show.
        if route.as_ref().is_err_and(Error::is_stop) && self.meter.proven() == Cost::ZERO {
            self.meter
                .prove(bound_at_sight(&sources.goal, self.start)?.unwrap_or_default());
        }
        let lower = self.meter.proven().get();
        let upper = self.meter.cheapest_found.map(Cost::get);
        route.map_err(|error| error.with_lower_bound(lower).with_upper_bound(upper))
    }

    fn attempt(&mut self, algorithm: Option<Algorithm>) -> Result<Option<Route>> {
        let (engine, start) = (self.engine, self.start);
        let Sources { goal, method, .. } = &engine.sources;
        if *method == Method::default()
            && !goal.puzzle().has_blocks()
            && engine
                .sources
                .table_for(start, INSTANT_SECONDS, self.meter)?
                .is_none()
        {
            if goal.solvability(start) == Solvability::Unsolvable {
                return Ok(None);
            }
            if let Some(route) = self.probe()? {
                return Ok(Some(route));
            }
        }
        let table = engine
            .sources
            .table_for(start, FIRST_USE_SECONDS, self.meter)?;
        let is_weighted = self.meter.weight != Weight::default();
        if is_weighted && algorithm.is_some_and(|it| !it.takes_weight()) {
            reject!("a weight applies only to astar and idastar");
        }
        let algorithm = algorithm.or(is_weighted.then_some(Algorithm::AStar));
        let is_exact = matches!(method.heuristic, None | Some(HeuristicKind::Exact));
        if let Some(table) = &table
            && algorithm.map_or(is_exact, |algorithm| algorithm == Algorithm::Lookup)
        {
            return walk_downhill(table, start, self.meter);
        }
        if goal.puzzle().has_blocks() {
            return self.run_for_blocks(algorithm);
        }
        let is_solvable = match engine.solvability(table.as_ref(), start)? {
            _ if goal.contains(start) => return Ok(Some(Route::default())),
            Solvability::Unsolvable => return Ok(None),
            verdict => verdict == Solvability::Solvable,
        };
        let context = self.meter.context();
        if !is_solvable {
            let warn = || context.report(Event::MayNotEnd);
            engine.warning.call_once(warn);
        }
        let _permit = Permit::take(context);
        let ceiling = table.map(|table| table.ceiling());
        match algorithm {
            Some(algorithm) => self.run(algorithm, is_solvable, ceiling),
            None => self.run_until_patterns_are_earned(is_solvable),
        }
    }

    /// With no table and no heuristic, the searches that keep a closed list are all Dijkstra's.
    fn run_for_blocks(&mut self, algorithm: Option<Algorithm>) -> Result<Option<Route>> {
        let (sources, start) = (&self.engine.sources, self.start);
        let (goal, _permit) = (&sources.goal, Permit::take(self.meter.context()));
        let aim = match (algorithm, sources.method.heuristic) {
            (Some(Algorithm::Bfs), _) => Aim::FewestMoves,
            (None, _) | (Some(Algorithm::AStar), Some(HeuristicKind::None)) => Aim::Cheapest,
            (Some(algorithm), _) => {
                let table = sources.exact_for_blocks(start, self.meter)?;
                if table.distance(start)?.is_none() {
                    return Ok(None);
                }
                // Those searches keep a move without its path.
                let journeys = |route: Route| route.0.into_iter().map(|it| (it.from(), it.to()));
                let (set, found) = (
                    goal.block_set(start)?,
                    self.run(algorithm, true, Some(table.ceiling()))?,
                );
                return Ok(found.map(|route| set.route(journeys(route), goal.puzzle().roster())));
            }
        };
        self.ran = algorithm.unwrap_or(Algorithm::AStar);
        block_route(goal, start, aim, self.meter)
    }

    /// Where first use has no time left for the patterns, searching earns it. So the search stops
    /// now and then to ask again, and does not crawl to its end without them.
    fn run_until_patterns_are_earned(&mut self, is_solvable: bool) -> Result<Option<Route>> {
        let sources = &self.engine.sources;
        for nodes in EARNING_NODES.map(|power| 1 << power) {
            let heuristic = sources.heuristic(self.start, self.meter)?;
            if sources.has_whole_heuristic() || !self.meter.context().may_build_unasked() {
                break;
            }
            let aside = self.meter.aside(self.meter.nodes_left().min(nodes));
            match self.run_aside(aside, heuristic, is_solvable) {
                Err(error) if error.is_stop() => self.meter.renew()?,
                found => return found,
            }
        }
        self.run_fastest(is_solvable)
    }

    /// Goes on with the proof within the limits of `aside`.
    pub fn run_aside(
        &mut self,
        mut aside: Meter,
        heuristic: Arc<Heuristic>,
        is_solvable: bool,
    ) -> Result<Option<Route>> {
        aside.prove(self.meter.proven());
        aside.budget.known = self.meter.budget.known;
        let mut search = self.engine.search(self.start, &mut aside);
        search.heuristic = Some(heuristic);
        let found = search.run_fastest(is_solvable);
        self.ran = search.ran;
        self.meter.absorb(&aside);
        found
    }

    fn run_fastest(&mut self, is_solvable: bool) -> Result<Option<Route>> {
        if is_solvable && self.engine.goal().inventory().blanks() == 1 {
            return self.run(Algorithm::IdaStar, true, None);
        }
        // A* sees repeats, and ends when the positions do; IDA* carries on where memory ends.
        match self.run(Algorithm::AStar, is_solvable, None) {
            Err(error) if error.kind() == ErrorKind::TooLarge => {
                self.meter.halve_memory();
                self.run(Algorithm::IdaStar, is_solvable, None)
            }
            result => result,
        }
    }

    /// Tries A* on Manhattan distance, so that an easy position waits for no database to be built.
    fn probe(&mut self) -> Result<Option<Route>> {
        let (engine, start) = (self.engine, self.start);
        let nodes = engine.probe_nodes.load(Relaxed);
        let planner = engine.sources.planner(self.meter.context());
        if nodes == 0 || planner.listed_partitions()?.is_some() {
            engine.probe_nodes.store(0, Relaxed);
            return Ok(None);
        }
        let manhattan = Manhattan::of_all(&engine.sources.goal);
        let mut aside = self.meter.aside(nodes);
        let mut probe = engine.search(start, &mut aside);
        let found = with_state!(engine.space(), start, S => probe.informed::<S>(Algorithm::AStar, &manhattan, false, None));
        let left = nodes.saturating_sub(aside.generated + 1);
        engine.probe_nodes.fetch_min(left, Relaxed);
        let route = found.ok().flatten();
        if route.is_some() {
            self.ran = Algorithm::AStar;
            (self.meter.generated, self.meter.expanded) = (aside.generated, aside.expanded);
        }
        self.meter.prove(aside.proven());
        Ok(route)
    }

    /// `ceiling` is a cost that no distance exceeds.
    fn run(
        &mut self,
        algorithm: Algorithm,
        is_solvable: bool,
        ceiling: Option<Cost>,
    ) -> Result<Option<Route>> {
        let (engine, start) = (self.engine, self.start);
        self.ran = algorithm;
        match algorithm {
            Algorithm::Bfs => {
                return with_state!(engine.space(), start, S => bfs(engine.space(), S::pack(start), self.meter));
            }
            Algorithm::Dfid => {
                return with_state!(engine.space(), start, S => dfid(engine.space(), S::pack(start), self.meter));
            }
            _ => {}
        }
        let given = self.heuristic.clone();
        let heuristic =
            given.map_or_else(|| engine.sources.heuristic(self.start, self.meter), Ok)?;
        if algorithm == Algorithm::IdaStar && self.meter.weight != Weight::default() {
            return with_state!(engine.space(), start, S => self.weighted_idastar::<S>(&heuristic));
        }
        if let Some(manhattan) = heuristic.as_manhattan() {
            return with_state!(engine.space(), start, S => self.informed::<S>(algorithm, manhattan, is_solvable, ceiling));
        }
        let is_batched = algorithm == Algorithm::IdaStar
            && is_solvable
            && self.meter.watcher.is_none()
            && !engine.sources.method.plain
            && !heuristic.is_exact
            && heuristic.additive.whole.is_none()
            && engine.goal().inventory().blanks() == 1;
        if is_batched && heuristic.has_colourings() {
            let (additive, thresholds) = (&heuristic.additive, Thresholds::MEASURED);
            if let Some(route) =
                route_by_colourings(engine.space(), additive, start, thresholds, self.meter)?
            {
                return Ok(Some(route));
            }
        } else if is_batched {
            let (sources, automata, thresholds) =
                (&engine.sources, &engine.automata, Thresholds::MEASURED);
            let mut deepening = Deepening {
                sources,
                automata,
                thresholds,
                meter: self.meter,
            };
            return deepening.route(&heuristic.additive, start);
        }
        let additive = match algorithm {
            Algorithm::AStar if engine.sources.method.patterns.is_empty() => heuristic.for_astar(),
            _ => &heuristic.additive,
        };
        with_state!(engine.space(), start, S => self.informed::<S>(algorithm, Rows::new(additive), is_solvable, ceiling))
    }

    fn weighted_idastar<S: State>(&mut self, heuristic: &Heuristic) -> Result<Option<Route>> {
        let mut weighted = Weighted(Rows::new(&heuristic.additive), self.meter.weight);
        let Some(estimate) = weighted.start(self.start)? else {
            return Ok(None);
        };
        self.meter.prove(weighted.0.estimate(0));
        let root = (S::pack(self.start), estimate);
        let style = self.unless_plain(Style::WithoutTranspositions);
        idastar(
            Descent::new(self.engine.space(), weighted, root, style),
            self.meter,
        )
    }

    fn unless_plain(&self, style: Style) -> Style {
        if self.engine.sources.method.plain {
            Style::Listing
        } else {
            style
        }
    }

    fn informed<S: State>(
        &mut self,
        algorithm: Algorithm,
        mut estimator: impl Estimator,
        is_solvable: bool,
        ceiling: Option<Cost>,
    ) -> Result<Option<Route>> {
        let Some(estimate) = estimator.start(self.start)? else {
            return Ok(None);
        };
        let [best_first, without_transpositions] =
            [Style::BestFirst, Style::WithoutTranspositions].map(|it| self.unless_plain(it));
        let (space, meter) = (self.engine.space(), &mut *self.meter);
        let (goal, root) = (space.goal(), (S::pack(self.start), estimate));
        let descent = |estimator, style| Descent::new(space, estimator, root, style);
        meter.prove(estimate);
        match algorithm {
            Algorithm::IdaStar
                if is_solvable && goal.inventory().is_permutation() && goal.has_equal_costs() =>
            {
                idastar(descent(estimator, best_first), meter)
            }
            Algorithm::IdaStar => idastar(descent(estimator, without_transpositions), meter),
            Algorithm::Dfbnb => {
                let bound = match ceiling {
                    None => astar(space, &mut estimator, root, Weight::HASTY, meter)?
                        .map(|route| route.cost())
                        .inspect(|&cost| meter.note_route(cost)),
                    known => known,
                };
                bound.map_or(Ok(None), |bound| {
                    dfbnb(descent(estimator, without_transpositions), bound, meter)
                })
            }
            _ => astar(space, &mut estimator, root, meter.weight, meter),
        }
    }
}
