//! Spending a budget on ever better routes, and on a proof where one is near.

use std::sync::Arc;
use std::time::Duration;

use super::first_route::{HASTY_NODES, PATIENT_NODES, first_route};
use super::schedule::{PROOF_SHARE, Schedule, next_proof_share};
use crate::error::{ErrorKind, Result};
use crate::puzzle::{Cost, LowerBound, Position, Route, Rules, Solvability};
use crate::runtime::{Context, Permit};
use crate::search::beam::{Beam, Ranking};
use crate::search::engine::{Engine, INSTANT_SECONDS};
use crate::search::heuristic::bound_at_sight;
use crate::search::heuristic::{Additive, Heuristic};
use crate::search::lookup::walk_downhill;
use crate::search::meter::{GRACE, Limits, Meter};
use crate::search::method::Algorithm;
use crate::search::report::Report;

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Patterns may take one part in this many of the time.
const PATTERN_PARTS: u32 = 4;

struct Anytime<'a> {
    engine: &'a Engine,
    start: &'a Position,
    limits: Limits,
    meter: Meter<'a>,
    ranking: &'a Ranking,
    best: Option<Route>,
    improved: &'a mut dyn FnMut(&Route, LowerBound),
    schedule: Schedule,
}

impl Anytime<'_> {
    /// Succeeds only with a proof: that the best route is optimal, or that there is none.
    fn run(&mut self) -> Result<()> {
        let (engine, goal, start) = (self.engine, self.engine.goal(), self.start);
        let bound = bound_at_sight(goal, start)?;
        let Some(bound) = bound.filter(|_| goal.solvability(start) != Solvability::Unsolvable)
        else {
            return Ok(());
        };
        self.meter.prove(bound);
        let first = goal.contains(start).then(Route::default);
        first
            .or_else(|| first_route(goal, start, PATIENT_NODES))
            .into_iter()
            .for_each(|route| self.offer(route));
        if self.is_proved() {
            return Ok(());
        }
        if let Some(table) = engine
            .sources
            .table_for(start, INSTANT_SECONDS, &mut self.meter)?
        {
            let found = walk_downhill(&table, start, &mut self.meter)?;
            self.conclude(found);
            return Ok(());
        }
        let guide = self.heuristic()?;
        let heuristic = match engine
            .sources
            .planner(self.meter.context())
            .listed_colourings()?
        {
            Some(_) => engine.sources.open_heuristic(None, &mut self.meter)?,
            None => guide.clone(),
        };
        let guide = match goal.rules() {
            Rules::Lines => Arc::new(Additive::new(&goal.in_steps()?, vec![Vec::new()])),
            _ => guide.additive.clone(),
        };
        let Some(bound) = heuristic.lower_bound(start)? else {
            return Ok(());
        };
        self.meter.prove(bound.0);

        while !self.is_proved() {
            let before = self.spent();
            let is_worth_another = self.beam(&guide)?;
            self.schedule.end_beam(self.spent() - before);
            if !is_worth_another && self.prove(&heuristic, 1.0)?
                || self.schedule.wants_proof(self.spent(), self.gap())
                    && self.try_proof(&heuristic)?
            {
                break;
            }
        }
        Ok(())
    }

    /// Gives the optimal search a little time, and more while the bounds are close.
    fn try_proof(&mut self, heuristic: &Arc<Heuristic>) -> Result<bool> {
        let mut next = Some(PROOF_SHARE);
        while let Some(share) = next {
            if self.prove(heuristic, self.spent() + share)? {
                return Ok(true);
            }
            next = next_proof_share(share, self.spent(), self.gap());
        }
        Ok(false)
    }

    /// The caller's patterns, else those that can be opened or built in part of the time.
    fn heuristic(&mut self) -> Result<Arc<Heuristic>> {
        let (sources, context) = (&self.engine.sources, self.meter.context());
        if !sources.method.patterns.is_empty() {
            return sources.open_heuristic(None, &mut self.meter);
        }
        let hurried = context.clone().with_deadline_in(
            self.limits
                .time
                .map_or(Duration::MAX, |time| (time / PATTERN_PARTS).max(GRACE)),
        );
        let open = |context: &Context| sources.sums(&mut Meter::new(context, Limits::default()));
        self.meter.prepare(|_| match open(&hurried) {
            Err(error) if error.kind() == ErrorKind::GaveUp => {
                open(&context.clone().never_building())
            }
            opened => opened,
        })
    }

    /// The share of the budget that is gone.
    fn spent(&self) -> f64 {
        let nodes =
            self.meter.generated as f64 / self.limits.nodes.unwrap_or(u64::MAX).max(1) as f64;
        nodes.max(self.meter.share_of_time_spent())
    }

    /// How many cheapest moves lie between the bounds.
    fn gap(&self) -> u64 {
        let best = self.best.as_ref().map_or(Cost::INFINITE, Route::cost);
        (best.get() - self.meter.proven().get())
            .div_ceil(self.engine.goal().least_cost().get().max(1))
    }

    fn is_proved(&self) -> bool {
        self.gap() == 0
    }

    fn offer(&mut self, route: Route) {
        let route = self
            .engine
            .goal()
            .puzzle()
            .joined(self.start, route.moves());
        if route.cost() < self.best.as_ref().map_or(Cost::INFINITE, Route::cost) {
            (self.improved)(&route, LowerBound(self.meter.proven()));
            (self.meter.budget.known, self.best) = (Some(route.cost()), Some(route));
        }
    }

    fn conclude(&mut self, cheapest: Option<Route>) {
        if let Some(route) = cheapest {
            self.meter.prove(route.cost());
            self.offer(route);
        }
    }

    /// Runs the optimal search until the share `until` is spent, and says whether that settled it.
    fn prove(&mut self, heuristic: &Arc<Heuristic>, until: f64) -> Result<bool> {
        self.meter.renew()?;
        let share = (until.min(1.0) - self.spent()).max(0.0);
        let time = |all: Duration| Duration::try_from_secs_f64(all.as_secs_f64() * share).ok();
        let nodes = |all: u64| (all as f64 * share) as u64 + 1;
        let part = Limits::new(
            self.limits.time.and_then(time),
            self.limits.nodes.map(nodes),
        );
        // Threads would race to the node limit.
        let context = self.meter.context().clone();
        let context = if part.time.is_none() {
            context.with_threads(1)
        } else {
            context
        };
        let is_solvable = self.best.is_some()
            || self.engine.goal().solvability(self.start) == Solvability::Solvable;
        let mut search = self.engine.search(self.start, &mut self.meter);
        match search.run_aside(Meter::new(&context, part), heuristic.clone(), is_solvable) {
            Ok(cheapest) => {
                self.conclude(cheapest);
                Ok(true)
            }
            Err(error) if error.is_stop() => Ok(self.is_proved()),
            Err(error) => Err(error),
        }
    }

    /// Runs a beam as wide as the schedule allows. Says whether another could do better.
    fn beam(&mut self, additive: &Additive) -> Result<bool> {
        self.meter.renew()?;
        let (goal, space) = (self.engine.goal(), self.engine.space());
        let least = goal.least_cost().get().max(1);
        let known = self.best.as_ref().map_or(&[][..], Route::moves);
        let (skipped, is_longest_rest) = self.schedule.kept_moves(known.len(), self.spent());
        let prefix = Route(known[..skipped].to_vec());
        let rest = Route(known[skipped..].to_vec());
        let rest = self.best.is_some().then_some(rest);
        let ceiling = rest.as_ref().map_or(Cost::INFINITE, Route::cost);
        let most = rest.map_or(u64::MAX, |it| it.moves().len() as u64);
        let fewest = match goal.rules() {
            // The proof is weak there, but a good route has about a move for every two steps that tiles must go.
            Rules::Lines => additive.partitions[0].rest.total(self.start).unwrap_or(0) as u64 / 2,
            _ => self.meter.proven().get(),
        };
        let moves = [fewest / least, most];
        let (widest, expanded) = (
            Beam::widest(goal, additive, &self.meter),
            self.meter.expanded,
        );
        let allotment = self.schedule.allot(self.spent(), moves, widest);
        let start = self.start.after_all(prefix.moves());
        let Some(mut beam) = Beam::new(
            space,
            additive,
            self.ranking,
            &start,
            ceiling,
            (allotment.width, self.schedule.beams),
            &mut self.meter,
        )?
        else {
            return Ok(false);
        };
        let mut has_arrived = false;
        let stopped = loop {
            if let Some(found) = beam.best.take() {
                self.offer(Route([prefix.moves(), found.moves()].concat()));
                has_arrived = true;
            }
            let Some(estimate) = beam.estimate() else {
                break Ok(());
            };
            let nodes = self.meter.expanded - expanded;
            let (depth, estimate) = (beam.depth as u64, estimate.get() / least);
            let width = self
                .schedule
                .width(&allotment, self.spent(), nodes, depth, estimate);
            let allowed = self.meter.allowance();
            let advanced = allowed.and_then(|_| beam.advance(width, &mut self.meter));
            if advanced.is_err() {
                break advanced;
            }
        };
        // A beam that has stalled or run out of time has still done most of the work.
        if !has_arrived
            && let Some(end) =
                first_route(goal, &start.after_all(beam.approach.moves()), HASTY_NODES)
        {
            self.offer(Route(
                [prefix.moves(), beam.approach.moves(), end.moves()].concat(),
            ));
        }
        stopped?;
        Ok(match skipped {
            0 => beam.is_narrow && allotment.width < widest,
            // A beam that left no node out has also settled every later part of the route.
            _ => beam.is_narrow || !is_longest_rest,
        })
    }
}

impl Engine {
    pub fn solve_quickly(
        &self,
        start: &Position,
        mut limits: Limits,
        context: &Context,
        improved: &mut dyn FnMut(&Route, LowerBound),
    ) -> Result<Report> {
        self.goal().check(start)?;
        self.sources.method.check(self.goal())?;
        if limits.time.is_none() && !self.sources.method.patterns.is_empty() {
            // The caller's own patterns are worth a wait that the default second would cut short.
            let mut patient = Meter::new(context, Limits::default());
            self.sources.open_heuristic(None, &mut patient)?;
        }
        limits.time = limits
            .time
            .or(limits.nodes.is_none().then_some(DEFAULT_TIME));
        if self.goal().puzzle().has_blocks() {
            // Nothing guides a beam there, so the best route is the optimal one or none.
            let mut meter = Meter::new(context, limits);
            let found = self.cheapest_route(start, &mut meter);
            for route in found.iter().flatten() {
                meter.prove(route.cost());
                improved(route, LowerBound(route.cost()));
            }
            return Report::new(found, Algorithm::AStar, &meter);
        }
        let mut anytime = Anytime {
            engine: self,
            start,
            limits,
            meter: Meter::new(context, limits),
            ranking: &Ranking::new(&self.goal().in_steps()?),
            best: None,
            improved,
            schedule: Schedule::new(),
        };
        let _permit = Permit::take(context);
        let ended = self.sources.afresh_if_damaged(|| anytime.run());
        let found = match (anytime.best, ended) {
            (Some(route), Err(error)) if error.is_stop() || error.kind() == ErrorKind::TooLarge => {
                Ok(Some(route))
            }
            (best, ended) => ended.map(|()| best),
        };
        Report::new(found, Algorithm::IdaStar, &anytime.meter)
    }
}
