//! Choosing and running the right algorithm for a goal.

use std::sync::{Once, OnceLock};

use num_bigint::BigUint;

use super::depth_first::{Descent, Style};
use super::explorer::Hashed;
use super::guide::Guide;
use super::heuristic::{Estimator, Heuristic, HeuristicKind, Source};
use super::meter::{Halt, Limits, Meter};
use super::parallel::{Automata, Seat};
use super::report::{Outcome, Report};
use super::routes::Routes;
use super::small_index::SmallIndex;
use super::space::Space;
use super::state::{State, with_state};
use super::{astar, bfs, count, dfbnb, dfid, idastar, lookup, parallel};
use crate::error::{ErrorKind, Result};
use crate::puzzle::{Cost, Goal, Judge, Position, Route, Solvability};
use crate::store::{Store, Table};

/// How much DFBnB's first, quick search for some route trusts the estimate.
const GREED: u64 = 4;

/// A way to find a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Walks downhill in the complete table.
    Lookup,
    /// Breadth-first search. Finds the fewest moves, which need not be the cheapest.
    Bfs,
    /// Depth-first iterative deepening. Finds the fewest moves, which need not be the cheapest.
    Dfid,
    /// A*.
    AStar,
    /// Iterative-deepening A*.
    IdaStar,
    /// Depth-first branch and bound.
    Dfbnb,
}

/// Finds routes to one goal: from a complete table where there is one, else by search.
///
/// Threads may share a solver. A hard position also uses those of the store's threads that are idle.
pub struct Solver {
    store: Store,
    goal: Goal,
    algorithm: Option<Algorithm>,
    kind: HeuristicKind,
    table: Option<Table>,
    // The rest waits until it is needed, so that a lookup or a parity answer stays instant.
    judge: OnceLock<Judge>,
    heuristic: OnceLock<Result<Heuristic>>,
    space: OnceLock<Space>,
    small_index: OnceLock<Option<SmallIndex>>,
    automata: Automata,
    warning: Once,
}

impl Solver {
    /// The fastest solver that is optimal. Builds what is missing only if that takes about a second.
    pub fn new(store: &Store, goal: &Goal) -> Result<Self> {
        Self::using(store, goal, None, None)
    }

    /// A solver with this algorithm or heuristic, and the best choice for whichever is `None`.
    pub fn using(
        store: &Store,
        goal: &Goal,
        algorithm: Option<Algorithm>,
        heuristic: Option<HeuristicKind>,
    ) -> Result<Self> {
        let needs_table =
            algorithm == Some(Algorithm::Lookup) || heuristic == Some(HeuristicKind::Exact);
        let table = if needs_table {
            Some(store.table(goal)?)
        } else {
            store.quick_table(goal)?
        };
        let kind = heuristic.unwrap_or(if table.is_some() {
            HeuristicKind::Exact
        } else {
            HeuristicKind::Patterns
        });
        Ok(Self {
            store: store.clone(),
            goal: goal.clone(),
            algorithm: algorithm.or((kind == HeuristicKind::Exact).then_some(Algorithm::Lookup)),
            kind,
            table,
            judge: OnceLock::new(),
            heuristic: OnceLock::new(),
            space: OnceLock::new(),
            small_index: OnceLock::new(),
            automata: Automata::default(),
            warning: Once::new(),
        })
    }

    /// Searches for a route from `start`.
    pub fn solve(&self, start: &Position, limits: Limits) -> Result<Report> {
        self.report(start, &mut self.meter(limits))
    }

    /// Every cheapest route from `start`.
    pub fn optimal_routes(&self, start: &Position) -> Result<Routes<'_>> {
        let mut meter = self.meter(Limits::default());
        let bound = self.route_bound(start, None, &mut meter)?;
        self.routes(start, bound, meter)
    }

    /// Every route from `start` that costs at most `max`.
    pub fn routes_within(&self, start: &Position, max: Cost) -> Result<Routes<'_>> {
        let mut meter = self.meter(Limits::default());
        let bound = self.route_bound(start, Some(max), &mut meter)?;
        self.routes(start, bound, meter)
    }

    pub(crate) fn goal(&self) -> &Goal {
        &self.goal
    }

    pub(crate) fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    pub(crate) fn is_lookup(&self) -> bool {
        self.algorithm == Some(Algorithm::Lookup)
    }

    pub(crate) fn meter(&self, limits: Limits) -> Meter<'_> {
        Meter::new(&self.store, limits)
    }

    /// As [`Self::solve`], with a meter of the caller's.
    pub(crate) fn report(&self, start: &Position, meter: &mut Meter<'_>) -> Result<Report> {
        let outcome = match self.route(start, meter) {
            Ok(route) => route.map_or(Outcome::Unsolvable, Outcome::Solved),
            Err(Halt::Limit) => Outcome::GaveUp(meter.lower_bound()),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let counts_moves = matches!(self.algorithm, Some(Algorithm::Bfs | Algorithm::Dfid))
            && !self.goal.has_equal_costs();
        let optimal =
            matches!(&outcome, Outcome::Solved(route) if !counts_moves || route.moves().is_empty());
        Ok(Report {
            outcome,
            optimal,
            generated: meter.generated,
            expanded: meter.expanded,
        })
    }

    /// The cost that listed routes may have: `max`, else the optimum. None if there is no route.
    pub(crate) fn route_bound(
        &self,
        start: &Position,
        max: Option<Cost>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Cost>, Halt> {
        if self.solvability(start)? == Solvability::Unsolvable {
            return Ok(None);
        }
        let Some(max) = max else {
            let optimum = self.route(start, meter)?.map(|route| route.cost());
            meter.prove(optimum.unwrap_or_default());
            meter.thriftier = "";
            return Ok(optimum);
        };
        meter.thriftier = ", or lower --max-cost";
        meter.prove(
            self.heuristic()?
                .start(start)?
                .map_or(Cost::ZERO, |estimate| estimate.cost),
        );
        Ok(Some(max.min(Cost::INFINITE)))
    }

    pub(crate) fn routes<'a>(
        &'a self,
        start: &Position,
        bound: Option<Cost>,
        meter: Meter<'a>,
    ) -> Result<Routes<'a>> {
        let within = bound
            .map(|bound| self.heuristic().map(|heuristic| (heuristic, bound)))
            .transpose()?;
        Routes::new(self.space(), start, within, meter)
    }

    /// How many routes cost at most `max`, or else how many are cheapest.
    pub(crate) fn count(
        &self,
        start: &Position,
        max: Option<Cost>,
        meter: &mut Meter<'_>,
    ) -> Result<BigUint, Halt> {
        let Some(bound) = self.route_bound(start, max, meter)? else {
            return Ok(BigUint::ZERO);
        };
        let (heuristic, _seat) = (self.heuristic()?, Seat::take(&self.store));
        with_state!(start, S => count::routes_within::<S>(self.space(), heuristic, start, (bound, max.is_none()), meter))
    }

    /// Searches breadth-first through everything that `start` can reach, to count the nodes.
    pub(crate) fn exhaust(
        like: &Goal,
        start: &Position,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let own = Goal::new(like.puzzle(), "", vec![*start])?;
        with_state!(start, S => bfs::search(&own, Hashed::<S>::new(&Space::new(&own).without_goal(), start), meter).map(drop))
    }

    /// What the table or parity says, with no search.
    pub(crate) fn solvability(&self, start: &Position) -> Result<Solvability> {
        self.goal.check(start)?;
        Ok(match &self.table {
            Some(table) if table.distance(start)?.is_some() => Solvability::Solvable,
            Some(_) => Solvability::Unsolvable,
            None => self
                .judge
                .get_or_init(|| Judge::new(&self.goal))
                .verdict(start),
        })
    }

    fn space(&self) -> &Space {
        self.space.get_or_init(|| Space::new(&self.goal))
    }

    fn heuristic(&self) -> Result<&Heuristic> {
        let opened = self.heuristic.get_or_init(|| {
            let heuristic = Heuristic::new(&self.store, &self.goal, self.kind)?;
            if let (Source::Patterns(patterns), None) = (&heuristic.source, &self.table) {
                patterns
                    .upgrade
                    .iter()
                    .for_each(|command| self.store.recommend(command));
            }
            Ok(heuristic)
        });
        opened.as_ref().map_err(Clone::clone)
    }

    pub(crate) fn route(
        &self,
        start: &Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>, Halt> {
        if let (Some(Algorithm::Lookup), Some(table)) = (self.algorithm, &self.table) {
            return lookup::walk(table, start, meter);
        }
        let is_solvable = match self.solvability(start)? {
            _ if self.goal.contains(start) => return Ok(Some(Route::default())),
            Solvability::Unsolvable => return Ok(None),
            verdict => verdict == Solvability::Solvable,
        };
        if !is_solvable {
            let note = "on this board solvability cannot be decided in advance, so a search for an unsolvable position \
                        may not end; --time-limit bounds it";
            self.warning.call_once(|| self.store.monitor.note(note));
        }
        let _seat = Seat::take(&self.store);
        match self.algorithm {
            Some(Algorithm::Bfs) => self.breadth_first(start, meter),
            Some(Algorithm::Dfid) => {
                with_state!(start, S => dfid::search(self.space(), S::pack(start), meter))
            }
            Some(algorithm) => self.informed(algorithm, start, is_solvable, meter),
            None if is_solvable && self.goal.inventory().blanks() == 1 => {
                self.informed(Algorithm::IdaStar, start, true, meter)
            }
            // A* sees repeats, and ends when the positions do; IDA* carries on where memory ends.
            None => match self.informed(Algorithm::AStar, start, is_solvable, meter) {
                Err(Halt::Failed(error)) if error.kind() == ErrorKind::TooLarge => {
                    meter.halve_memory();
                    self.informed(Algorithm::IdaStar, start, is_solvable, meter)
                }
                result => result,
            },
        }
    }

    fn breadth_first(
        &self,
        start: &Position,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>, Halt> {
        let index = self.small_index.get_or_init(|| SmallIndex::new(&self.goal));
        match index.as_ref().and_then(|index| index.explore(start)) {
            Some(explorer) => bfs::search(&self.goal, explorer, meter),
            None => {
                with_state!(start, S => bfs::search(&self.goal, Hashed::<S>::new(self.space(), start), meter))
            }
        }
    }

    fn informed(
        &self,
        algorithm: Algorithm,
        start: &Position,
        is_solvable: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>, Halt> {
        let heuristic = self.heuristic()?;
        if meter.generated == 0 {
            meter.restart_clock();
        }
        match &heuristic.source {
            Source::Patterns(patterns)
                if algorithm == Algorithm::IdaStar && is_solvable && !meter.is_watched() =>
            {
                if let Some(guide) = Guide::new(&self.goal, patterns) {
                    return parallel::search(&self.goal, &guide, &self.automata, start, meter);
                }
            }
            Source::Manhattan(manhattan) => {
                return with_state!(start, S => self.generic::<S, _>(algorithm, manhattan, start, is_solvable, meter));
            }
            _ => {}
        }
        with_state!(start, S => self.generic::<S, _>(algorithm, heuristic, start, is_solvable, meter))
    }

    fn generic<S: State, E: Estimator>(
        &self,
        algorithm: Algorithm,
        estimator: &E,
        start: &Position,
        is_solvable: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>, Halt> {
        let Some(estimate) = estimator.start(start)? else {
            return Ok(None);
        };
        meter.prove(estimate.cost);
        let (space, root) = (self.space(), (S::pack(start), estimate));
        match algorithm {
            Algorithm::IdaStar => {
                let has_few_repeats =
                    is_solvable && self.goal.is_permutation() && self.goal.has_equal_costs();
                let style = if has_few_repeats {
                    Style::BestFirst
                } else {
                    Style::WithoutRepeats
                };
                idastar::search(Descent::new(space, estimator, root, style), meter)
            }
            Algorithm::Dfbnb => {
                // No distance is above the table's greatest, nor above the cost of any one route.
                let bound = match &self.table {
                    Some(table) => Some(table.ceiling()),
                    None => astar::search(space, estimator, root, GREED, meter)?
                        .map(|route| route.cost()),
                };
                bound.map_or(Ok(None), |bound| {
                    dfbnb::search(
                        Descent::new(space, estimator, root, Style::WithoutRepeats),
                        bound,
                        meter,
                    )
                })
            }
            _ => astar::search(space, estimator, root, 1, meter),
        }
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Solver")
            .field(&self.goal)
            .field(&self.algorithm)
            .field(&self.kind)
            .finish()
    }
}
