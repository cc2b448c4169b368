//! The questions that are asked of every row.

use crate::actions::Actions;
use crate::call::Choices;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use slidebase::answers::LowerBound;
use slidebase::{Batch, Distance, ErrorKind, Solver};

use crate::call::{Bounds, Session};
use crate::failure::Result;
use crate::rows::Chunk;

const NO_ROUTE: i64 = -1;

/// Each row that reached a limit, and the lower bound that was proved for it.
type GaveUp = Vec<(usize, u64)>;
type Answers<'py, T> = (Bound<'py, PyArray1<T>>, GaveUp);

/// Whether the goal's complete table is stored, or was quick to build.
#[pyfunction]
pub(crate) fn open_table(session: &Session, bounds: Bounds, bar: Bound<'_, PyAny>) -> Result<bool> {
    if session.has_table().is_none() {
        session.run(&bar, move |call| match call.solver.table(bounds.limits()) {
            Err(error) if error.kind() == ErrorKind::GaveUp => Ok(()),
            found => Ok(_ = call.table.set(found?)),
        })?;
    }
    Ok(session.has_table() == Some(true))
}

/// Fails unless each row has its goal's pieces.
#[pyfunction]
pub(crate) fn validate(session: &Session, chunk: Chunk, bar: Bound<'_, PyAny>) -> Result<()> {
    session.ask(&bar, Choices::default(), chunk, move |call, chunk| {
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
    let (distances, gave_up) =
        session.ask(&bar, Choices::default(), chunk, move |call, chunk| {
            let (mut distances, mut gave_up) = (vec![NO_ROUTE; chunk.size], GaveUp::new());
            // If this fails, the long way finds the row to blame, or a file that has been repaired.
            if let Some((table, rows)) = call
                .table
                .get()
                .and_then(Option::as_ref)
                .zip(chunk.plain_numbers())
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
    choices: Choices,
    bar: Bound<'py, PyAny>,
) -> Result<Answers<'py, i64>> {
    let estimates = session.ask(&bar, choices, chunk, move |call, chunk| {
        let mut estimates = Vec::with_capacity(chunk.size);
        Batch::new(&call.solver).estimates(
            &chunk.queries(call.solver.goal().puzzle())?,
            |index, bound| {
                estimates.push(number(call.finish_row(chunk, index, bound)?));
                Result::Ok(())
            },
        )?;
        Ok(estimates)
    })?;
    Ok((estimates.into_pyarray(bar.py()), GaveUp::new()))
}

#[pyfunction]
pub(crate) fn optimal_moves<'py>(
    session: &Session,
    chunk: Chunk,
    bounds: Bounds,
    bar: Bound<'py, PyAny>,
) -> Result<Answers<'py, bool>> {
    let (cells, gave_up) = session.ask(&bar, Choices::default(), chunk, move |call, chunk| {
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

fn number(bound: Option<LowerBound>) -> i64 {
    bound.map_or(NO_ROUTE, |it| it.get() as i64)
}

/// Each row's estimate, and for every legal move: its row, its column, its cost, the estimate and the numbers after it.
type Children<'py> = ([Bound<'py, PyArray1<i64>>; 5], Bound<'py, PyArray1<u8>>);

/// With a `notation`, a move's column is its direction. With none it is its place among those of its row.
#[pyfunction]
pub(crate) fn children<'py>(
    session: &Session,
    chunk: Chunk,
    choices: Choices,
    notation: Option<String>,
    bar: Bound<'py, PyAny>,
) -> Result<Children<'py>> {
    let (columns, numbers) = session.ask(&bar, choices, chunk, move |call, chunk| {
        let (puzzle, mut columns, mut numbers) = (
            call.solver.goal().puzzle(),
            [const { Vec::new() }; 5],
            Vec::new(),
        );
        let (positions, actions) = (
            chunk.positions(puzzle)?,
            notation
                .as_deref()
                .map(|it| Actions::new(puzzle, it))
                .transpose()?,
        );
        Batch::new(&call.solver).estimates_after_moves(&positions, |row, found| {
            let (own, moves) = call.finish_row(chunk, row, found)?;
            columns[0].push(number(own));
            for (place, (step, bound)) in moves.into_iter().enumerate() {
                let column = actions.as_ref().and_then(|it| it.of(step)).unwrap_or(place);
                let values = [
                    row as i64,
                    column as i64,
                    step.cost().get() as i64,
                    number(bound),
                ];
                columns[1..]
                    .iter_mut()
                    .zip(values)
                    .for_each(|(all, value)| all.push(value));
                numbers.extend(puzzle.numbers(&positions[row].after(step)));
            }
            Result::Ok(())
        })?;
        Ok((columns, numbers))
    })?;
    Ok((
        columns.map(|it| it.into_pyarray(bar.py())),
        numbers.into_pyarray(bar.py()),
    ))
}
