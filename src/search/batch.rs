//! Answering many queries in order, each perhaps with its own goal.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::heuristic::{Heuristic, MoveBounds};
use super::meter::Limits;
use super::method::Method;
use super::solver::Solver;
use super::sources::Sources;
use crate::error::Result;
use crate::index::{GoalClasses, Rank};
use crate::puzzle::{Cost, LowerBound, Position};
use crate::runtime::in_order;
use crate::tables::{LOOKUPS_AT_ONCE, Table};
use crate::text::{Attempt, Query, QueryGoal};

/// How many goals keep their solvers.
const MAX_SOLVERS: usize = 1024;
/// The same, once each may hold patterns of its own in memory.
const MAX_LADEN_SOLVERS: usize = 8;

/// How many queries that need no search go to a thread together.
const BRIEF_AT_ONCE: usize = 128;

/// Answers queries in order, with lookups overlapped and searches shared among the threads.
///
/// ```
/// use slidebase::{Batch, Error, Limits, Puzzle, Query, Solver, Store};
///
/// let cube = Puzzle::built_in("minus-cube")?;
/// let mut batch = Batch::new(&Solver::new(&Store::in_memory(), &cube.default_goal()?)?);
/// let queries = [Query::new(cube.position("mirror")?), cube.query("home -> diagonals")?];
///
/// let mut distances = Vec::new();
/// batch.distances(&queries, Limits::default(), |_, distance| {
///     distances.extend(distance?.map(|cost| cost.get()));
///     Ok::<(), Error>(())
/// })?;
/// assert_eq!(distances, [18, 7]);
/// # Ok::<(), Error>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("Batch({model:?})")]
pub struct Batch {
    model: Solver,
    /// By the goal's name; that of an unnamed goal is its position.
    solvers: FxHashMap<String, Solver>,

    /// Made when the first query brings a position as its goal.
    classes: Option<GoalClasses>,
    /// The default goal's table, then that of each class's leader.
    tables: Vec<Option<Table>>,
}

impl Batch {
    /// Queries with no goal of their own go to `model`, and the others to solvers like it.
    pub fn new(model: &Solver) -> Self {
        Self {
            model: model.clone(),
            solvers: FxHashMap::default(),

            classes: None,
            tables: Vec::new(),
        }
    }

    /// The solver for a query's goal. Fails unless the start has that goal's pieces.
    pub fn solver(&mut self, query: &Query) -> Result<Solver> {
        let goal = query.goal_or(self.model.goal())?;
        let serves = |solver: &&Solver| {
            solver.goal().name() == goal.name() && solver.goal().puzzle().is_clone_of(goal.puzzle())
        };
        let known = self.solvers.get(goal.name()).filter(serves);
        if let Some(solver) = Some(&self.model).filter(serves).or(known) {
            return Ok(solver.clone());
        }
        let has_overflowed = self.model.context.first_use().has_overflowed.load(Relaxed);
        let most = if has_overflowed {
            MAX_LADEN_SOLVERS
        } else {
            MAX_SOLVERS
        };
        if self.solvers.len() >= most {
            self.solvers.clear();
        }
        let Sources { store, method, .. } = &self.model.engine.sources;
        let solver = Solver::with_method(store, &goal, method.clone(), &self.model.context);
        self.solvers.insert(goal.name().to_owned(), solver.clone());
        Ok(solver)
    }

    /// Runs `work`, such as a call of [`Solver::solve`], on each query's solver and start. `deliver`
    /// gets each query's index and result in order, on any thread. If it fails, the rest stop.
    pub fn answer<T: Send, E: Send>(
        &mut self,
        queries: &[Query],
        work: impl Fn(&Solver, &Position) -> Result<T> + Sync,
        deliver: impl FnMut(usize, Result<T>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let work = |some: Range<usize>, solver: &Solver| each_start(&queries[some], solver, &work);
        let sources = &self.model.engine.sources;
        let are_lookups = sources.has_table() && sources.method == Method::default();
        self.share_out(queries, are_lookups, work, deliver)
    }

    /// As [`Self::answer`], for `work` such as [`Solver::judge`] that takes an attempt for each query.
    pub fn judge<T: Send, E: Send>(
        &mut self,
        queries: &[Query],
        attempts: &[Attempt],
        work: impl Fn(&Solver, &Position, Attempt) -> Result<T> + Sync,
        deliver: impl FnMut(usize, Result<T>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let judge = |one: Range<usize>, solver: &Solver| {
            vec![work(
                solver,
                queries[one.start].start(),
                attempts[one.start].clone(),
            )]
        };
        let queries = &queries[..queries.len().min(attempts.len())];
        self.share_out(queries, false, judge, deliver)
    }

    /// As [`Self::answer`] with [`Solver::estimate`].
    pub fn estimates<E: Send>(
        &mut self,
        queries: &[Query],
        deliver: impl FnMut(usize, Result<Option<LowerBound>>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let estimate = |some: Range<usize>, solver: &Solver| {
            let starts = Vec::from_iter(queries[some.clone()].iter().map(|it| *it.start()));
            together_or_singly(&starts, solver, Heuristic::lower_bounds)
        };
        self.share_out(queries, true, estimate, deliver)
    }

    /// For each position, its estimate and that after each of its moves; see [`Heuristic::lower_bounds_after_moves`](crate::Heuristic::lower_bounds_after_moves).
    pub fn estimates_after_moves<E: Send>(
        &mut self,
        positions: &[Position],
        deliver: impl FnMut(usize, Result<MoveBounds>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let queries = Vec::from_iter(positions.iter().copied().map(Query::new));
        self.share_out(
            &queries,
            true,
            |some, solver| {
                together_or_singly(
                    &positions[some],
                    solver,
                    Heuristic::lower_bounds_after_moves,
                )
            },
            deliver,
        )
    }

    fn share_out<T: Send, E: Send>(
        &mut self,
        queries: &[Query],
        is_brief: bool,
        work: impl Fn(Range<usize>, &Solver) -> Vec<Result<T>> + Sync,
        mut deliver: impl FnMut(usize, Result<T>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let abandoned = Arc::new(AtomicBool::new(false));
        let context = self.model.context.clone();
        let context = context.with_cancel_flag(abandoned.clone());
        let is_even = is_brief && !queries.iter().any(Query::has_goal);
        let together = if is_even { BRIEF_AT_ONCE } else { 1 };
        let job = |first: usize| match is_even {
            true => (first, Ok(self.model.clone())),
            false => (first, self.solver(&queries[first])),
        };
        let answer = |(first, solver): (usize, Result<Solver>)| {
            let some = first..queries.len().min(first + together);
            match solver {
                Ok(solver) => (first, work(some, &solver.with_context(&context))),
                Err(error) => (first, vec![Err(error)]),
            }
        };
        let jobs = (0..queries.len()).step_by(together).map(job);
        in_order(&context, jobs, answer, |(first, results)| {
            let delivered = (first..)
                .zip(results)
                .try_for_each(|it| deliver(it.0, it.1));
            delivered.inspect_err(|_| abandoned.store(true, Relaxed))
        })
    }

    /// As [`Self::answer`] with [`Solver::distance`], and far faster where there are tables.
    pub fn distances<E: Send>(
        &mut self,
        queries: &[Query],
        limits: Limits,
        mut deliver: impl FnMut(usize, Result<Option<Cost>>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let done = self.look_up(queries, limits, &mut deliver)?;
        let distance = |solver: &Solver, start: &Position| solver.distance(start, limits);
        self.answer(&queries[done..], distance, |index, result| {
            deliver(done + index, result)
        })
    }

    /// As [`Self::distances`], but only until a query needs a search. Says how many it answered.
    pub fn look_up<E>(
        &mut self,
        queries: &[Query],
        limits: Limits,
        mut deliver: impl FnMut(usize, Result<Option<Cost>>) -> Result<(), E>,
    ) -> Result<usize, E> {
        let (mut done, mut fetches) = (0, Vec::with_capacity(LOOKUPS_AT_ONCE));
        while done < queries.len() {
            let some = queries[done..].iter().take(LOOKUPS_AT_ONCE);
            fetches.extend(some.map_while(|query| self.fetch(query)));
            let first = done;
            for (table, rank) in fetches.drain(..) {
                let entry = self.tables[table].as_ref().zip(rank);
                let Ok(distance) = entry.map_or(Ok(None), |(table, rank)| table.distance_at(rank))
                else {
                    break;
                };
                deliver(done, Ok(distance))?;
                done += 1;
            }
            if done == first {
                // The long way opens a file that may have been repaired, and words any error.
                let Some(distance) = self.look_up_by_solver(&queries[done], limits).transpose()
                else {
                    break;
                };
                deliver(done, distance)?;
                done += 1;
            }
        }
        Ok(done)
    }

    /// Starts a query's entry on its way into the cache, if its table is at hand, and gives that
    /// table's number. There is no entry where parity rules a route out.
    #[inline(always)]
    fn fetch(&mut self, query: &Query) -> Option<(usize, Option<Rank>)> {
        let mut image;
        let (number, start) = match &query.goal {
            QueryGoal::Default => (0, query.start()),
            QueryGoal::Exact(goal) => {
                image = *query.start();
                let classes = self.classes.as_mut()?;
                (1 + classes.fold(query.start(), goal, &mut image)?, &image)
            }
            QueryGoal::Other(_) => return None,
        };
        Some((number, self.tables.get(number)?.as_ref()?.rank(start).ok()?))
    }

    /// None if the query's goal has no table.
    #[inline(never)]
    fn look_up_by_solver(&mut self, query: &Query, limits: Limits) -> Result<Option<Option<Cost>>> {
        let solver = self.solver(query)?;
        let Some((table, distance)) = solver
            .engine
            .look_up(query.start(), &mut solver.meter(limits))?
        else {
            return Ok(None);
        };
        let new = || GoalClasses::new(table.goal().puzzle());
        let number = match &query.goal {
            QueryGoal::Default => Some(0),
            QueryGoal::Exact(goal) if !table.goal().puzzle().has_blocks() => {
                let classes = self.classes.get_or_insert_with(new);
                classes.lead(goal).map(|class| class + 1)
            }
            _ => None,
        };
        if let Some(number) = number {
            self.tables.resize(self.tables.len().max(number + 1), None);
            self.tables[number] = Some(table);
        }
        Ok(Some(distance))
    }
}

fn each_start<T>(
    queries: &[Query],
    solver: &Solver,
    work: impl Fn(&Solver, &Position) -> Result<T>,
) -> Vec<Result<T>> {
    let checked = |start| {
        solver
            .goal()
            .check(start)
            .and_then(|()| work(solver, start))
    };
    queries.iter().map(|it| checked(it.start())).collect()
}

/// One by one if together they fail, which finds the start to blame, or if each has blocks that may need a heuristic of their own.
fn together_or_singly<T>(
    starts: &[Position],
    solver: &Solver,
    work: impl Fn(&Heuristic, &[Position]) -> Result<Vec<T>>,
) -> Vec<Result<T>> {
    let sources = &solver.engine.sources;
    let attempt = |starts: &[Position]| {
        sources.afresh_if_damaged(|| {
            work(
                &*sources.heuristic(&starts[0], &mut solver.meter(Limits::default()))?,
                starts,
            )
        })
    };
    let singly = |start: &Position| Ok(attempt(&[*start])?.swap_remove(0));
    match (!solver.goal().puzzle().has_blocks()).then(|| attempt(starts)) {
        Some(Ok(all)) => all.into_iter().map(Ok).collect(),
        _ => starts.iter().map(singly).collect(),
    }
}
