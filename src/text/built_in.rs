//! Finding a puzzle by its name, its size or its path.

use std::path::Path;

use itertools::Itertools;

use super::encoding::read_text_file;
use super::names::is_number;
use super::plain::plain;
use super::puzzle_file::read_puzzle_file;
use super::spelling::suggestion;
use crate::error::{Error, Result, reject};
use crate::puzzle::{Board, Cell, Definition, GoalRule, Grid, Piece, Position, Puzzle, Roster};
use crate::wording::{quoted, shown};

const EMBEDDED: [(&str, &str); 2] = [
    ("minus-cube", include_str!("../../data/minus-cube.toml")),
    ("marbles", include_str!("../../data/marbles.toml")),
];

const MAX_LABEL_LENGTH: usize = 32;
const FALLBACK_LABEL: &str = "puzzle";

impl Puzzle {
    /// A [built-in](Self::built_in) puzzle, or else the puzzle file at that path.
    pub fn open(name_or_path: &str) -> Result<Self> {
        if let Some(puzzle) = find_built_in(name_or_path) {
            return puzzle;
        }
        let path = Path::new(name_or_path);
        if !name_or_path.contains(['.', '/', '\\']) && !path.exists() {
            let choices = "minus-cube, marbles, a size such as 4x4 or 2x2x3, or a puzzle file";
            return Err(unknown_puzzle(name_or_path, choices));
        }
        read_puzzle_file(&read_text_file(path)?, &label_for(path), &shown(path))
    }

    /// `minus-cube`, `marbles`, or numbered tiles on a `WxH` or `WxHxD` board. Reads no file.
    pub fn built_in(name: &str) -> Result<Self> {
        let choices = "minus-cube, marbles, or a size such as 4x4 or 2x2x3";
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
}

fn find_built_in(argument: &str) -> Option<Result<Puzzle>> {
    let name = plain(argument).trim().to_lowercase();
    if let Some((label, text)) = EMBEDDED.iter().find(|(label, _)| *label == name) {
        return Some(read_puzzle_file(text, label, label));
    }
    let side = |word: &str| is_number(word).then(|| word.parse().unwrap_or(usize::MAX));
    let sides: Vec<usize> = name.split(['x', '×']).map(side).collect::<Option<_>>()?;
    let puzzle = (sides.len() > 1).then(|| numbered_tiles(sides))?;
    Some(puzzle.map_err(|error| error.at(format!("puzzle {}", quoted(argument)))))
}

fn unknown_puzzle(name: &str, choices: &str) -> Error {
    let remedy = match suggestion(name, EMBEDDED.map(|(name, _)| name)) {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None => format!("name {choices}"),
    };
    Error::input(format!("unknown puzzle {}", quoted(name))).advise(remedy)
}

/// The file's stem, reduced to what is safe in the name of another file.
fn label_for(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let parts = stem.split(|c: char| !c.is_ascii_alphanumeric());
    let mut label = parts.filter(|part| !part.is_empty()).join("-");
    label.make_ascii_lowercase();
    label.truncate(MAX_LABEL_LENGTH);
    match label.trim_end_matches('-') {
        "" => FALLBACK_LABEL.into(),
        label => label.into(),
    }
}

fn numbered_tiles(mut sides: Vec<usize>) -> Result<Puzzle> {
    let size = match sides[..] {
        [width, height] => [width, height, 1],
        [width, height, depth] => [width, height, depth],
        _ => reject!("a board has two or three sides; write WxH or WxHxD"),
    };
    let board = Board::grid_of(size, false)?;
    let tiles = (0..board.len() - 1).map(Piece::of_kind);
    let home = Position::of(tiles.clone().chain([Piece::BLANK]));
    let blank_first = Position::of([Piece::BLANK].into_iter().chain(tiles));
    let mut goals = vec![("blank-last", home), ("blank-first", blank_first)];
    if let Some(grid) = board.flat_grid() {
        goals.push(("snail", snail(grid, &home)));
        sides.truncate(2);
    }

    let named =
        |&(name, position): &(&str, Position)| (name.into(), GoalRule::AnyOf(vec![position]));
    Ok(Puzzle::new(Definition {
        label: sides.iter().sorted().join("x"),
        roster: Roster::new((1..board.len()).map(|tile| tile.to_string()).collect()),
        board,
        home,
        goals: goals.iter().map(named).collect(),
        built_goals: vec![goals[0].0.into()],
        every_goal: false,
        notes: Vec::new(),
    }))
}

/// The pieces of `home`, wound clockwise from the top left corner to the middle.
fn snail(grid: Grid, home: &Position) -> Position {
    let [width, height, _] = grid.size;
    let mut cells: Vec<Cell> = (0..home.len()).map(Cell::new).collect();
    cells.sort_by_key(|&cell| {
        let [x, y, _] = grid.coordinates(cell);
        let ring = x.min(y).min(width - 1 - x).min(height - 1 - y);
        let is_outward = y == ring || x == width - 1 - ring;
        let back = 2 * (width + height) - x - y;
        (ring, if is_outward { x + y } else { back })
    });
    let mut snail = *home;
    snail.deal(cells, home.pieces());
    snail
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_cannot_steer_a_path() {
        for (path, label) in [
            ("a/My Ring_2.toml", "my-ring-2"),
            ("..", "puzzle"),
            ("שלום.toml", "puzzle"),
        ] {
            assert_eq!(label_for(Path::new(path)), label);
        }
    }
}
