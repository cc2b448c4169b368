//! Answering many queries in order, each perhaps with its own goal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::meter::Limits;
use super::solver::Solver;
use super::sources::Sources;
use crate::error::{Error, ErrorKind, Result};
use crate::index::{GoalClasses, Rank};
use crate::puzzle::{Cost, Position};
use crate::runtime::in_order;
use crate::tables::{LOOKUPS_AT_ONCE, Table};
use crate::text::{Query, QueryGoal};

/// How many goals keep their solvers.
const MAX_SOLVERS: usize = 1024;

#[derive(derive_more::Debug)]
#[debug("Batch({model:?})")]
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
pub struct Batch {
    model: Solver,
    /// By the goal's name; that of an unnamed goal is its position.
    solvers: FxHashMap<String, Solver>,
    default_table: Option<Table>,
    /// Made when the first query brings a position as its goal.
    classes: Option<GoalClasses>,
    /// For each class of goal, the table of its leader.
    class_tables: Vec<Option<Table>>,
}

/// An entry that is on its way into the cache. There is none where parity rules a route out.
type Fetch = (Table, Option<Rank>);

impl Batch {
    /// Queries with no goal of their own go to `model`, and the others to solvers like it.
    pub fn new(model: &Solver) -> Self {
        Self {
            model: model.clone(),
            solvers: FxHashMap::default(),
            default_table: None,
            classes: None,
            class_tables: Vec::new(),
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
        if self.solvers.len() == MAX_SOLVERS {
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
        mut deliver: impl FnMut(usize, Result<T>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let abandoned = Arc::new(AtomicBool::new(false));
        let context = self.model.context.clone();
        let context = context.with_cancel_flag(abandoned.clone());
        let jobs = queries.iter().map(|query| self.solver(query)).enumerate();
        let answer = |(index, solver): (usize, Result<Solver>)| {
            let solver = solver.map(|solver| solver.with_context(&context));
            (
                index,
                solver.and_then(|it| work(&it, queries[index].start())),
            )
        };
        in_order(&context, jobs, answer, |(index, result)| {
            deliver(index, result).inspect_err(|_| abandoned.store(true, Relaxed))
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
        for some in queries.chunks(LOOKUPS_AT_ONCE) {
            let fetch = |query| self.fetch(query, limits).transpose();
            fetches.extend(some.iter().map_while(fetch));
            let needs_search = fetches.len() < some.len();
            for fetch in fetches.drain(..) {
                let distance = fetch.and_then(|(table, rank)| {
                    rank.map_or(Ok(None), |rank| table.distance_at(rank))
                });
                if distance.as_ref().err().map(Error::kind) == Some(ErrorKind::Damaged) {
                    // A solver opens the file again, which may have been repaired.
                    (self.default_table, self.class_tables) = (None, Vec::new());
                    return Ok(done);
                }
                deliver(done, distance)?;
                done += 1;
            }
            if needs_search {
                break;
            }
        }
        Ok(done)
    }

    /// None if the query's goal has no table.
    #[inline(always)]
    fn fetch(&mut self, query: &Query, limits: Limits) -> Result<Option<Fetch>> {
        let mut start = *query.start();
        let table = match (&query.goal, &mut self.classes) {
            (QueryGoal::Default, _) => self.default_table.as_ref(),
            (QueryGoal::Exact(goal), Some(classes)) => {
                let class = classes.fold(query.start(), goal, &mut start);
                class.and_then(|class| self.class_tables.get(class)?.as_ref())
            }
            _ => None,
        };
        match table.map(|table| (table, table.rank(&start))) {
            Some((table, Ok(rank))) => Ok(Some((table.clone(), rank))),
            // The long way also words an error in the query's own terms.
            _ => self.fetch_by_solver(query, limits),
        }
    }

    #[inline(never)]
    fn fetch_by_solver(&mut self, query: &Query, limits: Limits) -> Result<Option<Fetch>> {
        let Some(table) = self.solver(query)?.instant_table(limits)? else {
            return Ok(None);
        };
        match &query.goal {
            QueryGoal::Default => self.default_table = Some(table.clone()),
            QueryGoal::Exact(goal) => {
                let new = || GoalClasses::new(table.goal().puzzle());
                if let Some(class) = self.classes.get_or_insert_with(new).lead(goal) {
                    self.class_tables
                        .resize(self.class_tables.len().max(class + 1), None);
                    self.class_tables[class] = Some(table.clone());
                }
            }
            QueryGoal::Other(_) => {}
        }
        let rank = table.rank(query.start())?;
        Ok(Some((table, rank)))
    }
}
