//! The questions that are asked of every row.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use slidebase::{Batch, Distance, ErrorKind, HeuristicKind, Method, Solver};

use crate::call::{Bounds, Call, Session};
use crate::failure::Result;
use crate::rows::Chunk;

const NO_ROUTE: i64 = -1;

/// Each row that reached a limit, and the lower bound that was proved for it.
type GaveUp = Vec<(usize, u64)>;
type Answers<'py, T> = (Bound<'py, PyArray1<T>>, GaveUp);

/// Whether the goal's complete table is stored, or was quick to build.
#[pyfunction]
pub(crate) fn open_table(session: &Session, bounds: Bounds, bar: Bound<'_, PyAny>) -> Result<bool> {
    if !session.has_table() {
        session.run(&bar, move |call| match call.solver.table(bounds.limits()) {
            Err(error) if error.kind() == ErrorKind::GaveUp => Ok(()),
            found => Ok(_ = found?.map(|table| call.table.set(table))),
        })?;
    }
    Ok(session.has_table())
}

/// Fails unless each row has its goal's pieces.
#[pyfunction]
pub(crate) fn validate(session: &Session, chunk: Chunk, bar: Bound<'_, PyAny>) -> Result<()> {
    session.run(&bar, move |call| {
        let goal = call.solver.goal();
        for (index, query) in chunk.queries(goal.puzzle())?.iter().enumerate() {
            call.context.check()?;
            query.goal_or(goal).map_err(|it| chunk.blame(index, it))?;
        }
        Ok(())
    })
}

#[pyfunction]
pub(crate) fn distances<'py>(
    session: &Session,
    chunk: Chunk,
    bounds: Bounds,
    bar: Bound<'py, PyAny>,
) -> Result<Answers<'py, i64>> {
    let (distances, gave_up) = session.ask(&bar, chunk, move |call, chunk| {
        let (mut distances, mut gave_up) = (vec![NO_ROUTE; chunk.size], GaveUp::new());
        // If this fails, the long way finds the row to blame, or a file that has been repaired.
        if let Some((table, rows)) = call.table.get().zip(chunk.plain_numbers())
            && let Ok(()) = table.distances_of_rows(rows, &mut distances, &call.context)
        {
            return Ok((distances, gave_up));
        }
        let queries = chunk.queries(call.solver.goal().puzzle())?;
        Batch::new(&call.solver).distances(&queries, bounds.limits(), |index, found| {
            match call.finish_row(chunk, index, Distance::of(found))? {
                Distance::Exactly(cost) => distances[index] = cost.get() as i64,
                Distance::AtLeast(bound) => gave_up.push((index, bound.get())),
                _ => distances[index] = NO_ROUTE,
            }

            Result::Ok(())
        })?;
        Ok((distances, gave_up))
    })?;
    Ok((distances.into_pyarray(bar.py()), gave_up))
}

#[pyfunction]
pub(crate) fn estimates<'py>(
    session: &Session,
    chunk: Chunk,
    heuristic: Option<&str>,
    bar: Bound<'py, PyAny>,
) -> Result<Answers<'py, i64>> {
    let kind = heuristic.map(str::parse::<HeuristicKind>).transpose()?;
    let work = move |call: &Call, chunk: &Chunk| {
        let (goal, method) = (call.solver.goal(), Method::new(None, kind));
        let chosen = kind.map(|_| Solver::with_method(&call.store, goal, method, &call.context));
        let solver = chosen.as_ref().unwrap_or(&call.solver);
        let mut estimates = Vec::with_capacity(chunk.size);
        Batch::new(solver).estimates(&chunk.queries(goal.puzzle())?, |index, bound| {
            let bound = call.finish_row(chunk, index, bound)?;
            estimates.push(bound.map_or(NO_ROUTE, |it| it.get() as i64));
            Result::Ok(())
        })?;
        Ok(estimates)
    };
    let estimates = match kind {
        // These may have to be built, whatever table there is.
        Some(HeuristicKind::Patterns) => session.run(&bar, move |call| work(call, &chunk))?,
        _ => session.ask(&bar, chunk, work)?,
    };
    Ok((estimates.into_pyarray(bar.py()), GaveUp::new()))
}

#[pyfunction]
pub(crate) fn optimal_moves<'py>(
    session: &Session,
    chunk: Chunk,
    bounds: Bounds,
    bar: Bound<'py, PyAny>,
) -> Result<Answers<'py, bool>> {
    let (cells, gave_up) = session.ask(&bar, chunk, move |call, chunk| {
        let puzzle = call.solver.goal().puzzle();
        let (width, mut gave_up) = (puzzle.cells().count(), GaveUp::new());
        let mut cells = vec![false; chunk.size * width];
        let children = |solver: &Solver, start: &_| solver.children(start, bounds.limits());
        Batch::new(&call.solver).answer(&chunk.queries(puzzle)?, children, |index, found| {
            let children = call.finish_row(chunk, index, found)?;
            for child in children.moves.iter().filter(|child| child.optimal) {
                cells[index * width + child.step.from().index()] = true;
            }
            let known = children.distance.exactly().unwrap_or_default().get();
            let bound = children.distance.bound().unwrap_or(known);
            gave_up.extend(children.gave_up().then_some((index, bound)));
            Result::Ok(())
        })?;
        Ok((cells, gave_up))
    })?;
    Ok((cells.into_pyarray(bar.py()), gave_up))
}
