//! A puzzle: how it looks, and how its positions and goals are read and written.

use serde::Serialize;
use slidebase::answers::Solvability;
use slidebase::board::Piece;
use slidebase::{Goal, Metric, Position, Puzzle};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::layout::Layout;
use crate::values::Source;

/// A puzzle.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Rules {
    pub(crate) source: Source,
    pub(crate) puzzle: Puzzle,
}

/// What stays the same through all of a puzzle's games.
#[derive(Tsify, Serialize)]
pub struct Board {
    name: Option<String>,
    description: Option<String>,
    shape: String,
    notes: Vec<String>,
    goals: Vec<String>,
    metric: &'static str,
    /// Those that apply to it.
    metrics: Vec<&'static str>,
    /// The marks, then each kind of piece.
    contents: Vec<Content>,
    layout: Layout,
}

/// What a cell may hold.
#[derive(Tsify, Serialize)]
struct Content {
    name: String,
    #[tsify(type = r#""piece" | "blank" | "blocked" | "any""#)]
    kind: &'static str,
    cost: u64,
    colour: Option<&'static str>,
}

/// A goal, to show.
#[derive(Clone, Tsify, Serialize)]
pub struct Target {
    name: String,
    rule: String,
    /// One of the `templates` that meet it.
    cells: Vec<String>,
    templates: usize,
}

impl Target {
    /// It shows a template that `start` may reach, if there is one.
    pub(crate) fn of(goal: &Goal, start: Option<&Position>) -> Self {
        let may_reach =
            |goal: &Goal| start.is_some_and(|it| goal.solvability(it) != Solvability::Unsolvable);
        let is_in_reach = |template: &&Position| {
            goal.puzzle()
                .goal_of(template)
                .is_ok_and(|it| may_reach(&it))
        };
        let shown = may_reach(goal).then(|| goal.templates().iter().find(is_in_reach));
        Self {
            name: goal.name().into(),
            rule: goal.rule(),
            cells: cell_names(
                goal.puzzle(),
                shown.flatten().unwrap_or(&goal.templates()[0]),
            ),
            templates: goal.templates().len(),
        }
    }
}

/// The text of a start, understood.
#[derive(Tsify, Serialize)]
pub struct Start {
    position: String,
    cells: Vec<String>,
    /// If the text brings one of its own.
    goal: Option<String>,
    remark: Option<String>,
    /// What the puzzle's own goal asks of it.
    target: Option<Target>,
}

#[wasm_bindgen]
impl Rules {
    /// Opens a puzzle.
    #[wasm_bindgen(constructor)]
    pub fn new(source: Ts<Source>) -> Result<Self> {
        let mut source = source.to_rust()?;
        let puzzle = source.open()?;
        let is_own = source.metric.is_none() || source.open_plainly()?.metric() == puzzle.metric();
        source.metric = (!is_own).then(|| puzzle.metric().name().into());
        Ok(Self { source, puzzle })
    }

    /// Its names, pieces and geometry.
    pub fn board(&self) -> Result<Ts<Board>> {
        let puzzle = &self.puzzle;
        let marks = [
            (Piece::BLANK, "blank"),
            (Piece::BLOCKED, "blocked"),
            (Piece::ANY, "any"),
        ];
        let pieces = puzzle.pieces().map(|piece| (piece, "piece"));
        let content = |(piece, kind): (Piece, _)| Content {
            name: puzzle.piece_name(piece).into(),
            kind,
            cost: puzzle.piece_cost(piece).get(),
            colour: puzzle.piece_colour(piece),
        };
        let applies = |&&metric: &&Metric| {
            puzzle
                .with_metric(metric)
                .and_then(|it| it.default_goal())
                .is_ok()
        };
        let board = Board {
            name: puzzle.name().map(String::from),
            description: puzzle.description().map(String::from),
            shape: puzzle.shape(),
            notes: puzzle.notes().to_vec(),
            goals: puzzle.goal_names().map(String::from).collect(),
            metric: puzzle.metric().name(),
            metrics: Metric::ALL
                .iter()
                .filter(applies)
                .map(|it| it.name())
                .collect(),
            contents: marks.into_iter().chain(pieces).map(content).collect(),
            layout: Layout::of(puzzle),
        };
        Ok(board.into_ts()?)
    }

    /// Reads a goal's name or a board.
    pub fn goal(&self, text: &str) -> Result<Ts<Target>> {
        let goal = self.puzzle.goal(text);
        let goal = goal.or_else(|error| self.puzzle.goal_in(text, "goal").or(Err(error)))?;
        Ok(Target::of(&goal, None).into_ts()?)
    }

    /// Reads a position, `START -> GOAL`, or a file of one board or two.
    pub fn start(&self, text: &str) -> Result<Ts<Start>> {
        let puzzle = &self.puzzle;
        let query = match text.trim().contains('\n') {
            true => puzzle.query_in(text, "start")?,
            false => puzzle
                .query(text)
                .or_else(|error| puzzle.query_in(text, "start").or(Err(error)))?,
        };
        let goal = match query.has_goal() {
            true => Some(query.goal_or(&puzzle.default_goal()?)?.name().into()),
            false => None,
        };
        let own_goal = puzzle.default_goal()?.with_blocks_of(query.start());
        let start = Start {
            target: own_goal.ok().map(|it| Target::of(&it, Some(query.start()))),
            position: puzzle.format_position(query.start()),
            cells: cell_names(puzzle, query.start()),
            goal,
            remark: puzzle.remark_on(text).map(|remark| remark.to_string()),
        };
        Ok(start.into_ts()?)
    }

    /// The text of the position or goal that has these cells.
    pub fn write(&self, cells: Vec<String>) -> String {
        let text = cells.join(" ");
        self.puzzle
            .goal(&text)
            .map_or(text, |goal| goal.name().into())
    }

    /// The first and the last cell of some rectangles that cover a block.
    pub fn rectangles(&self, block: Vec<usize>) -> Vec<usize> {
        let cells = self.puzzle.cells().filter(|it| block.contains(&it.index()));
        let corners = slidebase::board::Layout::of(&self.puzzle).rectangles(cells);
        corners.into_iter().flatten().map(|it| it.index()).collect()
    }
}

pub fn cell_names(puzzle: &Puzzle, position: &Position) -> Vec<String> {
    let name = |&piece| puzzle.piece_name(piece).into();
    position.pieces().iter().map(name).collect()
}

/// The text of a file, however it was saved.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Result<String> {
    Ok(slidebase::reading::read_text(bytes)?)
}
