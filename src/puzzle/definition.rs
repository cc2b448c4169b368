//! A puzzle: its board, its pieces and its named goals.

use std::sync::Arc;

use super::amounts::cost::Cost;
use super::board::Board;
use super::contents::pieces::Piece;
use super::contents::position::Position;
use super::contents::roster::Roster;
use super::contents::route::{Move, Route};
use super::geometry::cell::Cell;
use super::geometry::grid::{Direction, Grid};
use super::goal_rule::GoalRule;
use super::metric::Metric;
use super::rules::Rules;
use crate::error::{Result, reject};
use std::convert::Infallible;

/// A board, its pieces and their costs, and some named goals. Cheap to clone.
///
/// ```
/// let puzzle = slidebase::Puzzle::built_in("2x2")?;
/// let start = puzzle.position_from_numbers(&[1, 2, 0, 3])?;
/// let step = puzzle.moves(&start).last().unwrap();
/// assert_eq!(puzzle.piece_name(step.piece()), "3");
/// assert_eq!(puzzle.numbers(&start.after(step)), [1, 2, 3, 0]);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("Puzzle({:?})", self.label())]
pub struct Puzzle(Arc<Definition>);

/// Everything that a puzzle file says.
#[derive(Clone)]
pub(crate) struct Definition {
    pub label: String,
    pub board: Board,
    pub roster: Roster,
    pub home: Position,
    /// The first is the default.
    pub goals: Vec<(String, GoalRule)>,
    /// The names of the goals that are worth building.
    pub built_goals: Vec<String>,
    /// Whether its file asks for a table for each arrangement of the pieces.
    pub every_goal: bool,
    pub notes: Vec<String>,
    pub appearance: Appearance,
}

/// What a puzzle file says that no answer depends on.
#[derive(Clone, Default)]
pub(crate) struct Appearance {
    pub name: Option<String>,
    pub description: Option<String>,
    /// See [`Puzzle::place`].
    pub places: Vec<[usize; 2]>,
}

impl Puzzle {
    pub(crate) fn new(definition: Definition) -> Self {
        Self(Arc::new(definition))
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.0
    }

    pub(crate) fn board(&self) -> &Board {
        &self.0.board
    }

    pub(crate) fn roster(&self) -> &Roster {
        &self.0.roster
    }

    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// What the names of its database files start with.
    pub fn label(&self) -> &str {
        &self.0.label
    }

    /// The name that its file gives it.
    pub fn name(&self) -> Option<&str> {
        self.0.appearance.name.as_deref()
    }

    /// What its file says of it, perhaps on several lines.
    pub fn description(&self) -> Option<&str> {
        self.0.appearance.description.as_deref()
    }

    /// What whoever wrote its file should be told: the lines that were skipped, and a doubt about blocks.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The position that its file calls home, which is its default goal unless the file names another.
    pub fn home(&self) -> Position {
        self.0.home
    }

    /// The names of its goals, the default first.
    pub fn goal_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.goals.iter().map(|(name, _)| name.as_str())
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.board().graph().cells().into_iter()
    }

    /// The cells that are linked to `cell`.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<'_> {
        let links = self.board().links();
        links.filter_map(move |(from, to)| (from == cell).then_some(to))
    }

    /// The board's geometry, unless it is given by links.
    pub fn grid(&self) -> Option<Grid> {
        self.board().grid()
    }

    /// Each cell of a grid that has a wall on one side, and that side. A wall is met from both.
    pub fn walls(&self) -> impl Iterator<Item = (Cell, Direction)> + use<'_> {
        let sides_of = |cell| Direction::ALL.iter().map(move |&way| (cell, way));
        self.cells().flat_map(sides_of).filter(|&(cell, way)| {
            let next = self.grid().and_then(|grid| grid.step(cell, way));
            next.is_some_and(|next| !self.board().graph().around(cell).contains(next))
        })
    }

    /// Where to draw a cell of a board of links whose home is typed in rows: how many half cells
    /// from the left, and its row.
    ///
    /// ```
    /// let file = "cells = 3\nlinks = [[1, 2], [2, 3], [3, 1]]\nhome = 'A/B _'";
    /// let triangle = slidebase::Puzzle::from_toml(file)?;
    /// let places = Vec::from_iter(triangle.cells().filter_map(|cell| triangle.place(cell)));
    /// assert_eq!(places, [[1, 0], [0, 1], [2, 1]]);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn place(&self, cell: Cell) -> Option<[usize; 2]> {
        self.0.appearance.places.get(cell.index()).copied()
    }

    /// Each kind of piece: the numbered ones by value, then the others by alphabet.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + use<> {
        (0..self.roster().names().len()).map(Piece::of_kind)
    }

    /// The piece's name, or `_`, `X` or `?`.
    pub fn piece_name(&self, piece: Piece) -> &str {
        self.roster().name(piece)
    }

    /// What moving the piece costs; nothing, if it is no piece of this puzzle.
    pub fn piece_cost(&self, piece: Piece) -> Cost {
        self.roster().cost(piece)
    }

    /// A number for each cell: 0 for a blank, 255 for a blocked cell and 254 for a goal's `?`.
    /// Pieces that are all named from 1 to 253 give their names; others count from 1 in the order
    /// of [`Self::pieces`].
    pub fn numbers(&self, position: &Position) -> Vec<u8> {
        let number = |&piece| self.roster().number(piece);
        position.pieces().iter().map(number).collect()
    }

    /// The reverse of [`Self::numbers`], for a position without `?`.
    pub fn position_from_numbers(&self, numbers: &[u8]) -> Result<Position> {
        self.board().check_length(numbers.len())?;
        let position = Position::of(numbers.iter().map(|&number| self.roster().numbered(number)));
        if let Some(cell) = position.cells_of(Piece::ANY).lowest() {
            let (cell, number) = (cell.index() + 1, numbers[cell.index()]);
            reject!("cell {cell} holds {number}, which is no piece");
        }
        if let Some(rules) = self.board().rules().blocks() {
            rules.check(&position, Some(&self.0.home), self.roster())?;
        }
        Ok(position)
    }

    /// Whether the cells of one name are one block, and not so many pieces that are alike.
    pub fn has_blocks(&self) -> bool {
        self.board().rules().blocks().is_some()
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.board().rules().metric()
    }

    /// The same puzzle with its moves counted another way, unless that metric does not apply to it.
    pub fn with_metric(&self, metric: Metric) -> Result<Self> {
        let mut definition = self.definition().clone();
        definition.board = self.board().with_rules(self.board().rules_in(metric)?);
        Ok(Self::new(definition))
    }

    /// Each legal move, piece by piece in reading order: up, down, right, left.
    pub fn moves(&self, position: &Position) -> impl Iterator<Item = Move> + use<> {
        self.moves_after(position, Move::default()).into_iter()
    }

    /// Those that neither undo `last` nor belong with it.
    pub(crate) fn moves_after(&self, position: &Position, last: Move) -> Vec<Move> {
        let (mut moves, blanks) = (Vec::new(), position.cells_of(Piece::BLANK));
        let keep = |step: Move| {
            moves.extend((step.cost() > Cost::ZERO).then_some(step));
            Ok::<_, Infallible>(())
        };
        let Ok(()) = self.board().moves().each(
            |cell| position.at(cell),
            blanks,
            last,
            self.roster().costs(),
            keep,
        );
        moves
    }

    /// Legal `moves` from `start`, with each run that this metric counts as one move made one.
    pub(crate) fn joined(&self, start: &Position, moves: &[Move]) -> Route {
        let (mut route, mut before, mut now) = (Vec::<Move>::new(), *start, *start);
        let direction = |step: Move| self.grid()?.direction(step.from(), step.to());
        for &step in moves {
            let next = now.after(step);
            let goes_on = |&last: &Move| match self.metric() {
                Metric::Step => false,
                Metric::MultiTile => direction(last) == direction(step),
                Metric::Line => {
                    last.piece() == step.piece()
                        && (last.to() > last.from()) == (step.to() > step.from())
                }
                Metric::Piece => last.piece() == step.piece(),
            };
            let whole = route
                .last()
                .copied()
                .filter(goes_on)
                .and_then(|_| self.moves(&before).find(|&it| before.after(it) == next));
            match whole {
                Some(_) => _ = route.pop(),
                None => before = now,
            }
            route.push(whole.unwrap_or(step));
            now = next;
        }
        Route(route)
    }
}

impl Definition {
    /// Whether one file holds a table for each arrangement of the pieces.
    pub fn has_every_goal(&self) -> bool {
        self.every_goal && self.board.rules() == Rules::Steps
    }
}
