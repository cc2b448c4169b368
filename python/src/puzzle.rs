//! A puzzle's rules: all that needs no goal and no database.

use std::path::Path;

use crate::actions::{Actions, directions};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use slidebase::reading::read_text_file;
use slidebase::{Metric, Notation, Position, Puzzle};

use crate::failure::Result;
use crate::rows::Chunk;

/// The text of the puzzle file that `name` names, if it names one and no built-in puzzle.
#[pyfunction]
pub(crate) fn read_puzzle_file(name: &str) -> Result<Option<String>> {
    let path = Path::new(name);
    let is_file = Puzzle::built_in(name).is_err() && path.exists();
    Ok(is_file.then(|| read_text_file(path)).transpose()?)
}

#[pyclass(frozen, module = "slidebase._native")]
pub(crate) struct Rules(pub Puzzle);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (name, text, metric=None))]
    fn new(name: &str, text: Option<&str>, metric: Option<&str>) -> Result<Self> {
        let puzzle = match text {
            Some(text) => Puzzle::from_file_text(text, Path::new(name))?,
            None => Puzzle::open(name)?,
        };
        let metric = metric.map_or(Ok(puzzle.metric()), str::parse);
        Ok(Self(
            metric
                .and_then(|it| puzzle.with_metric(it))
                .map_err(|it| it.at("metric"))?,
        ))
    }

    #[getter]
    fn metric(&self) -> &str {
        self.0.metric().name()
    }

    #[getter]
    fn label(&self) -> &str {
        self.0.label()
    }

    #[getter]
    fn notes(&self) -> &[String] {
        self.0.notes()
    }

    #[getter]
    fn shape(&self) -> Vec<usize> {
        match self.0.grid().map(|grid| grid.size()) {
            Some([width, height, 1]) => vec![height, width],
            Some([width, height, depth]) => vec![depth, height, width],
            None => vec![self.0.cells().count()],
        }
    }

    #[getter]
    fn goals(&self) -> Vec<&str> {
        self.0.goal_names().collect()
    }

    #[getter]
    fn home(&self) -> Vec<u8> {
        self.0.numbers(&self.0.home())
    }

    #[getter]
    fn directions(&self) -> Vec<&'static str> {
        directions(&self.0).iter().map(|way| way.name()).collect()
    }

    fn encode(&self, py: Python<'_>, chunk: Chunk) -> Result<Vec<u8>> {
        let positions = py.detach(|| chunk.positions(&self.0))?;
        Ok(positions.iter().flat_map(|it| self.0.numbers(it)).collect())
    }

    fn decode(&self, chunk: Chunk) -> Result<Vec<String>> {
        let text = |position| self.0.format_position(position);
        Ok(chunk.positions(&self.0)?.iter().map(text).collect())
    }

    /// For every legal move: the row that it is from, its cost, and the numbers after it.
    fn children(&self, chunk: Chunk) -> Result<(Vec<usize>, Vec<u64>, Vec<u8>)> {
        let (mut parents, mut costs, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        for (parent, position) in chunk.positions(&self.0)?.iter().enumerate() {
            for step in self.0.moves(position) {
                parents.push(parent);
                costs.push(step.cost().get());
                rows.extend(self.0.numbers(&position.after(step)));
            }
        }
        Ok((parents, costs, rows))
    }

    /// For each row and direction, whether it is a legal move of a piece whose cell is `marked`.
    fn actions<'py>(
        &self,
        py: Python<'py>,
        chunk: Chunk,
        marked: &[u8],
        notation: &str,
    ) -> Result<Bound<'py, PyArray1<bool>>> {
        let columns = Actions::new(&self.0, notation)?;
        let actions = py.detach(|| {
            let (positions, mut actions) = (chunk.positions(&self.0)?, Vec::new());
            let marks = marked.chunks(self.0.cells().count());
            for (row, (position, marks)) in positions.iter().zip(marks).enumerate() {
                let suits = columns.notation.check(&self.0, position);
                suits.map_err(|error| chunk.blame(row, error))?;
                let moves = self.0.moves(position);
                let moves = Vec::from_iter(moves.filter(|it| marks[it.from().index()] != 0));
                let is_legal = |action| moves.iter().any(|&it| columns.is(it, action));
                actions.extend((0..columns.len()).map(is_legal));
            }
            Result::Ok(actions)
        })?;
        Ok(actions.into_pyarray(py))
    }

    /// The numbers of each row after its action, which moves one tile or none.
    fn step<'py>(
        &self,
        py: Python<'py>,
        chunk: Chunk,
        actions: &[u8],
        notation: &str,
    ) -> Result<Bound<'py, PyArray1<u8>>> {
        let columns = Actions::new(&self.0, notation)?;
        let rows = py.detach(|| {
            let mut rows = Vec::new();
            for (row, (position, &action)) in
                chunk.positions(&self.0)?.iter().zip(actions).enumerate()
            {
                columns
                    .notation
                    .check(&self.0, position)
                    .map_err(|error| chunk.blame(row, error))?;
                let step = self
                    .0
                    .moves(position)
                    .find(|&it| it.pushed() == 0 && columns.is(it, action.into()));
                rows.extend(self.0.numbers(&position.after_all(step.as_slice())));
            }
            Result::Ok(rows)
        })?;
        Ok(rows.into_pyarray(py))
    }

    /// Whether each direction is at most one move from home.
    #[getter]
    fn has_actions(&self) -> bool {
        self.0.metric() == Metric::Step
            && Notation::TileDirection
                .check(&self.0, &self.0.home())
                .is_ok()
            && self
                .0
                .grid()
                .is_some_and(|it| !it.wraps() || !it.size().contains(&2))
    }

    fn position_picture(&self, text: &str) -> Result<String> {
        Ok(self.0.position_picture(&self.0.position(text)?))
    }

    /// Of the route through the chunk's positions.
    fn route_picture(&self, chunk: Chunk, notation: &str) -> Result<String> {
        let positions = chunk.positions(&self.0)?;
        let step = |pair: &[Position]| {
            self.0
                .moves(&pair[0])
                .find(|&it| pair[0].after(it) == pair[1])
        };
        let moves = Vec::from_iter(positions.windows(2).filter_map(step));
        Ok(self.0.picture(&positions[0], &moves, notation.parse()?))
    }
}
