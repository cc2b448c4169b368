//! All of a puzzle's methods that read, write or draw. The others are in puzzle/definition.rs.

use itertools::Itertools;

use std::path::Path;

use super::encoding::read_text_file;
use super::moves::{Notation, needs_cells};
use super::plain::{content_lines, plain};
use super::position::{
    HOME, PositionReader, Query, QueryParser, Remark, is_number, only_position, piece_called,
};
use super::puzzle_file::{
    FALLBACK_LABEL, find_built_in, label_for, read_puzzle_file, refuse_position, unknown_puzzle,
};
use crate::error::{Result, reject};
use crate::picture::{colour_of, position_svg, route_svg};
use crate::puzzle::{Cell, Cost, Goal, Move, Partition, Piece, Position, Puzzle, Route};
use crate::wording::{counted, quoted, shown};

impl Puzzle {
    /// A [built-in](Self::built_in) puzzle, or else the puzzle file at that path.
    pub fn open(name_or_path: &str) -> Result<Self> {
        if let Some(puzzle) = find_built_in(name_or_path) {
            return puzzle;
        }
        let path = Path::new(name_or_path);
        if !path.exists() {
            refuse_position(name_or_path, &quoted(name_or_path))?;
            if !name_or_path.contains(['.', '/', '\\']) {
                let choices = "minus-cube, marbles, klotski, rush-hour, a size such as 4x4 or 2x2x3, or a puzzle file";
                return Err(unknown_puzzle(name_or_path, choices));
            }
        }
        Self::from_file_text(&read_text_file(path)?, path)
    }

    /// The puzzle that [`Self::open`] would give, with the same databases, if the file at `path`
    /// held `text`. Reads no file.
    ///
    /// ```
    /// let (text, path) = ("size = [3, 1]\nhome = 'AB_'", std::path::Path::new("gone/Row.toml"));
    /// assert_eq!(slidebase::Puzzle::from_file_text(text, path)?.label(), "row");
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn from_file_text(text: &str, path: &Path) -> Result<Self> {
        let name = shown(path);
        read_puzzle_file(text, &label_for(path), &name)
            .or_else(|error| refuse_position(text, &name).and(Err(error)))
    }

    /// `minus-cube`, `marbles`, `klotski`, `rush-hour`, or numbered tiles on a `WxH` or `WxHxD` board. Reads no file.
    pub fn built_in(name: &str) -> Result<Self> {
        let choices = "minus-cube, marbles, klotski, rush-hour, or a size such as 4x4 or 2x2x3";
        find_built_in(name).unwrap_or_else(|| Err(unknown_puzzle(name, choices)))
    }

    /// The puzzle that the text of a puzzle file defines.
    ///
    /// ```
    /// let ring = slidebase::Puzzle::from_toml("size = [4, 1]\nwrap = true\nhome = 'ABC_'")?;
    /// assert_eq!(ring.moves(&ring.home()).count(), 2);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self> {
        read_puzzle_file(text, FALLBACK_LABEL, FALLBACK_LABEL)
    }

    /// Reads a position: cells in reading order, or the name of a goal that has just one position.
    ///
    /// ```
    /// let puzzle = slidebase::Puzzle::built_in("2x2")?;
    /// assert_eq!(puzzle.position("1 2/3 _")?, puzzle.position("[[1, 2], [3, 0]]")?);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn position(&self, text: &str) -> Result<Position> {
        let text = plain(text);
        match self.goal_rule(&text) {
            Some((name, rule)) => only_position(&self.named_goal(name, rule)?),
            None => self.read_cells(&text, PositionReader::exact),
        }
    }

    /// Reads a goal: one of the puzzle's names, or a position in which `?` matches anything.
    pub fn goal(&self, text: &str) -> Result<Goal> {
        let text = plain(text);
        match self.goal_rule(&text) {
            Some((name, rule)) => self.named_goal(name, rule),
            None => self.goal_of(&self.read_cells(&text, PositionReader::template)?),
        }
    }

    /// The goal that applies where none is given.
    pub fn default_goal(&self) -> Result<Goal> {
        let (name, rule) = &self.definition().goals[0];
        self.named_goal(name, rule)
    }

    /// Reads `START`, or `START -> GOAL`.
    pub fn query(&self, text: &str) -> Result<Query> {
        QueryParser::for_one(self).parse(text.as_bytes())
    }

    /// Reads the text of a file that holds one position. A second board below `Goal state:`, as in
    /// a course's input.txt, is its goal. `name` is what errors call the text.
    ///
    /// ```
    /// let puzzle = slidebase::Puzzle::built_in("2x2")?;
    /// let query = puzzle.query_in("Task 1\n1 2\nx 3\nGoal state:\nx 2\n1 3", "task.txt")?;
    /// assert_eq!(query.goal_or(&puzzle.default_goal()?)?.name(), "_ 2/1 3");
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn query_in(&self, text: &str, name: &str) -> Result<Query> {
        self.only_query(text, name, false)
    }

    /// As [`Self::query_in`], but gives the goal: the second board, or else the only one.
    pub fn goal_in(&self, text: &str, name: &str) -> Result<Goal> {
        let query = self.only_query(text, name, true)?;
        let own = query.own_goal(self);
        own.unwrap_or_else(|| self.goal_of(query.start()))
    }

    /// What whoever wrote `text`, which reads as a [query](Self::query), should be told.
    pub fn remark_on(&self, text: &str) -> Option<Remark> {
        let [width, height, _] = self.board().flat_grid()?.size;
        // Only a size given as a name leaves doubt about which side comes first.
        let is_named_by_size = self.is_named_by_size();
        let text = plain(text);
        let lines = Vec::from_iter(content_lines(text.split("->").next()?));
        let reader = PositionReader::of(self);
        let is_flat = || reader.splitter.rows(&lines).len() == 1 && reader.is_sound(&lines);
        (is_named_by_size && width != height && width.min(height) > 1 && is_flat())
            .then_some(Remark::Shape(width, height))
    }

    /// Reads patterns written as `1,2,3/4,5,6` or `1-3/4-6`.
    pub fn partition(&self, text: &str) -> Result<Partition> {
        let pattern = |text: &str| {
            let words = text
                .split([',', ';', ' ', '\t'])
                .filter(|word| !word.is_empty());
            words
                .map(|word| self.pieces_in_range(word))
                .flatten_ok()
                .collect()
        };
        let partition: Partition = plain(text).split('/').map(pattern).collect::<Result<_>>()?;
        self.check_disjoint(&partition)?;
        Ok(partition)
    }

    /// The goals that its file says are worth building.
    pub fn goals_to_build(&self) -> Result<Vec<Goal>> {
        let home = self.definition().every_goal.then_some(HOME);
        let named = self.definition().built_goals.iter().map(String::as_str);
        let names = home.into_iter().chain(named);
        names.map(|name| self.goal(name)).collect()
    }

    /// The goal of reaching `position`.
    pub fn goal_of(&self, position: &Position) -> Result<Goal> {
        self.board().check_length(position.len())?;
        let is_foreign = |piece: Piece| piece.is_piece() && self.piece_cost(piece) == Cost::ZERO;
        if !position.cells_where(is_foreign).is_empty() {
            reject!("the position has pieces of another puzzle");
        }
        Goal::new(self, &self.format_position(position), vec![*position])
    }

    /// Writes a position so that [`Self::position`] reads it back: `6 7/2 3/5 _/1 4`, `RR_/BB_/GGX`.
    pub fn format_position(&self, position: &Position) -> String {
        let pieces = self.roster();
        // A `>` that touched a `-` would read as an arrow.
        let is_letter = |name: &String| !is_number(name) && name != ">";
        let spaced = !(pieces.are_single_characters() && pieces.names().iter().all(is_letter));
        let mut text = String::with_capacity(3 * position.len());
        for row in position.pieces().chunks(self.board().row_length()) {
            for (column, &piece) in row.iter().enumerate() {
                if spaced && column > 0 {
                    text.push(' ');
                }
                text += pieces.name(piece);
            }
            text.push('/');
        }
        text.pop();
        text
    }

    /// Writes a route by its pieces (`5 1 4`) if they all differ and there is one blank, else by
    /// its cells (`(1,1):R:(1,3)--(3,1):G:(1,1)`).
    pub fn format_route(&self, route: &Route) -> String {
        let notation = match !self.has_blocks() && needs_cells(route.moves()) {
            true => Notation::Cell,
            false => self.notation_for(&self.home()),
        };
        self.format_moves(route.moves(), notation)
    }

    /// Writes moves in a notation that [suits](Notation::check) them.
    pub fn format_moves(&self, moves: &[Move], notation: Notation) -> String {
        let name = |step: &Move| self.roster().name(step.piece());
        let by_cells = |step: &Move| {
            let [from, to] = [step.from(), step.to()].map(|cell| self.format_cell(cell));
            format!("{from}:{}:{to}", name(step))
        };
        match notation {
            Notation::Piece => moves.iter().map(name).join(" "),
            Notation::Block => moves.iter().map(|&step| self.block_text(step)).join(" "),
            Notation::Cell => moves.iter().map(by_cells).join("--"),
            Notation::TileDirection => self.direction_text(moves.iter().copied()),
            Notation::BlankDirection => {
                self.direction_text(moves.iter().map(|step| step.reversed()))
            }
        }
    }

    /// `(row,column)`, `(layer,row,column)` or `(cell)`, from 1.
    pub fn format_cell(&self, cell: Cell) -> String {
        let Some(grid) = self.board().grid() else {
            return format!("({})", cell.index() + 1);
        };
        let [column, row, layer] = grid.coordinates(cell).map(|coordinate| coordinate + 1);
        match grid.is_flat() {
            true => format!("({row},{column})"),
            false => format!("({layer},{row},{column})"),
        }
    }

    /// What follows the word "board": `4 wide and 3 high`, or `of 7 linked cells`.
    pub fn shape(&self) -> String {
        match self.grid().map(|grid| grid.size()) {
            Some([width, height, 1]) => format!("{width} wide and {height} high"),
            Some([width, height, depth]) => format!("{width} wide, {height} high and {depth} deep"),
            None => format!("of {}", counted(self.board().len(), "linked cell")),
        }
    }

    /// The colour, such as `red`, that a piece is named after, if every piece is named after one.
    ///
    /// ```
    /// for (home, colour) in [("Red B _", Some("blue")), ("A B _", None)] {
    ///     let puzzle = slidebase::Puzzle::from_toml(&format!("size = [3, 1]\nhome = '{home}'"))?;
    ///     assert_eq!(puzzle.piece_colour(puzzle.home().pieces()[1]), colour);
    /// }
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn piece_colour(&self, piece: Piece) -> Option<&'static str> {
        colour_of(self.roster(), piece).map(|(word, _)| word)
    }

    /// An SVG picture of `start` and of the position after each move.
    ///
    /// ```
    /// let cube = slidebase::Puzzle::built_in("minus-cube")?;
    /// assert!(cube.picture(&cube.home(), &[], slidebase::Notation::Piece).starts_with("<svg"));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn picture(&self, start: &Position, moves: &[Move], notation: Notation) -> String {
        route_svg(self, start, moves, |step| {
            self.format_moves(&[step], notation)
        })
    }

    /// An SVG picture of one position, below the puzzle's name if it has one.
    ///
    /// ```
    /// let puzzle = slidebase::Puzzle::from_toml("name = 'Q&A'\nsize = [3, 1]\nhome = 'QA_'")?;
    /// assert!(puzzle.position_picture(&puzzle.home()).contains(">Q&amp;A</text>"));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn position_picture(&self, position: &Position) -> String {
        position_svg(self, position)
    }

    /// Patterns that overlap would count a move twice, and the answer could then be too expensive.
    pub(crate) fn check_disjoint(&self, partition: &Partition) -> Result<()> {
        let pieces = partition.iter().flat_map(|pattern| pattern.iter());
        if let Some(piece) = pieces.duplicates().next() {
            let name = self.piece_name(piece);
            reject!("piece {name} is in two patterns of one partition; they must not overlap");
        }
        Ok(())
    }

    /// One piece, or all those from one to another.
    fn pieces_in_range(&self, word: &str) -> Result<impl Iterator<Item = Piece>> {
        let called = |name| piece_called(self.roster(), name);
        let (first, last) = match word.split_once(['-', '–']) {
            Some((first, last)) if called(word).is_err() => (called(first)?, called(last)?),
            _ => (called(word)?, called(word)?),
        };
        Ok(self
            .pieces()
            .filter(move |piece| (first.min(last)..=first.max(last)).contains(piece)))
    }
}
