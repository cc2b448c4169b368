//! Drawing, listing and counting positions.

use crate::call::Bounds;
use crate::rows::Chunk;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use slidebase::wording::grouped;
use slidebase::{Cost, ErrorKind, Levels, Position, Positions, Stats, Table};

use crate::call::{Call, Session};
use crate::failure::{Failure, Result};

const NOT_UNIFORM: &str = "these scrambles are not uniform: nothing quick can list such positions, \
                           so they come from random walks";

/// What to draw: a seed, the least and the greatest distance, the moves of a walk, whether none may come twice, and a position to reach them from.
#[derive(FromPyObject)]
pub(crate) struct Draw(u64, Option<(u64, u64)>, Option<u64>, bool, Option<Chunk>);

#[pyfunction]
pub(crate) fn scramble<'py>(
    session: &Session,
    number: usize,
    draw: Draw,
    bounds: Bounds,
    bar: Bound<'py, PyAny>,
) -> Result<(Bound<'py, PyArray1<u8>>, Option<u64>)> {
    let Draw(seed, distances, walk, distinct, start) = draw;
    let (rows, unreached) = session.run(&bar, move |call| {
        let mut levels = Levels::new(number as u64);
        levels.distances = distances.map(|(first, last)| Cost::new(first)..=Cost::new(last));
        (levels.from, levels.distinct, levels.limits) =
            (lone(call, start)?, distinct, bounds.limits());
        levels.walk = walk;
        let mut scrambler = levels.scrambler(&call.solver, seed)?;
        if walk.is_none() && !scrambler.is_uniform() {
            call.progress.note(NOT_UNIFORM);
        }
        let mut unreached = None;
        let draws = (0..number).map_while(|_| match scrambler.draw() {
            Err(error) if error.kind() == ErrorKind::GaveUp => {
                unreached = scrambler.next_distance().map(Cost::get);
                None
            }
            drawn => Some(drawn),
        });
        Ok((gather(call, number as f64, draws)?, unreached))
    })?;
    Ok((rows.into_pyarray(bar.py()), unreached))
}

#[pyfunction]
pub(crate) fn positions<'py>(
    session: &Session,
    nearest: u64,
    farthest: u64,
    unique: bool,
    bar: Bound<'py, PyAny>,
) -> Result<Bound<'py, PyArray1<u8>>> {
    let rows = session.run(&bar, move |call| {
        let distances = Cost::new(nearest)..=Cost::new(farthest);
        let mut all = match farthest {
            u64::MAX => Positions::of(&table(call, None)?)
                .within(distances)
                .with_context(&call.context),
            _ => Positions::at(&call.store, call.solver.goal(), distances, &call.context)?,
        };
        let most = all.most()?;
        if unique {
            all = all.with_one_route();
        }
        let all = all.take(most as usize);
        gather(call, most, all.map(|found| Ok(found?.0)))
    })?;
    Ok(rows.into_pyarray(bar.py()))
}

/// Each distance with its count in digits, and the numbers of some of the hardest positions.
type Summary = (Vec<(u64, String)>, Vec<u8>);

#[pyfunction]
pub(crate) fn stats(
    session: &Session,
    hardest: usize,
    start: Option<Chunk>,
    bar: Bound<'_, PyAny>,
) -> Result<Summary> {
    session.run(&bar, move |call| {
        let stats = Stats::of(&table(call, lone(call, start)?)?, hardest)?;
        let rows = stats.histogram.iter();
        let histogram = rows.map(|(distance, count)| (distance.get(), count.to_string()));
        let hardest = stats.hardest.iter().map(|found| Ok(found.0));
        let hardest = gather(call, stats.hardest.len() as f64, hardest)?;
        Ok((histogram.collect(), hardest))
    })
}

fn lone(call: &Call, chunk: Option<Chunk>) -> Result<Option<Position>> {
    chunk.map_or(Ok(None), |it| {
        Ok(it.positions(call.solver.goal().puzzle())?.pop())
    })
}

fn table(call: &Call, start: Option<Position>) -> slidebase::Result<Table> {
    let (store, goal, context) = (&call.store, call.solver.goal(), &call.context);
    start.map_or_else(
        || Table::open_or_build(store, goal, context),
        |it| Table::within_reach(store, goal, &it, context),
    )
}

/// The numbers of at most `most` positions. It asks for all the memory first, to be refused at once.
fn gather(
    call: &Call,
    most: f64,
    positions: impl Iterator<Item = slidebase::Result<Position>>,
) -> Result<Vec<u8>> {
    let (puzzle, mut rows) = (call.solver.goal().puzzle(), Vec::new());
    let bytes = most * puzzle.cells().count() as f64;
    rows.try_reserve_exact(bytes as usize).map_err(|_| {
        let most = grouped(most);
        Failure::out_of_memory(format!("{most} rows do not fit in memory; ask for fewer"))
    })?;
    for (count, position) in (1..).zip(positions) {
        call.context.check()?;
        rows.extend(puzzle.numbers(&position?));
        call.progress.reach(count);
    }
    rows.shrink_to_fit();
    Ok(rows)
}
