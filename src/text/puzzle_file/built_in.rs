//! Finding a puzzle by its name, its size or its path.

use std::path::Path;

use itertools::Itertools;

use super::meaning::read_puzzle_file;
use crate::error::{Error, Result, reject};
use crate::puzzle::{
    Appearance, Board, Cell, Definition, GoalRule, Grid, Piece, Position, Puzzle, Roster,
    add_stages,
};
use crate::spelling::suggestion;
use crate::text::plain::plain;
use crate::text::position::{HOME, is_number, sides_of};
use crate::wording::quoted;

const EMBEDDED: [(&str, &str); 4] = [
    ("minus-cube", include_str!("../../../data/minus-cube.toml")),
    ("marbles", include_str!("../../../data/marbles.toml")),
    ("klotski", include_str!("../../../data/klotski.toml")),
    ("rush-hour", include_str!("../../../data/rush-hour.toml")),
];

const MAX_LABEL_LENGTH: usize = 32;
/// Longer text is not taken for a board that was given in place of a puzzle.
const MAX_BOARD_BYTES: usize = 4096;
pub(crate) const FALLBACK_LABEL: &str = "puzzle";

impl Puzzle {
    /// Whether it is numbered tiles, asked for by a size.
    pub(crate) fn is_named_by_size(&self) -> bool {
        self.goal_names().all(|name| name != HOME)
    }

    /// Its label, but `5x4` is not called `4x5`, whose goals are others.
    pub(crate) fn title(&self) -> String {
        match self.is_named_by_size() {
            true => sides_of(self.board()).iter().join("x"),
            false => self.label().into(),
        }
    }
}

pub(crate) fn find_built_in(argument: &str) -> Option<Result<Puzzle>> {
    let name = plain(argument).trim().to_lowercase();
    if let Some((label, text)) = EMBEDDED.iter().find(|(label, _)| *label == name) {
        return Some(read_puzzle_file(text, label, label));
    }
    let side = |word: &str| is_number(word).then(|| word.parse().unwrap_or(usize::MAX));
    let sides: Vec<usize> = name.split(['x', '×']).map(side).collect::<Option<_>>()?;
    let puzzle = (sides.len() > 1).then(|| numbered_tiles(sides))?;
    Some(puzzle.map_err(|error| error.at(format!("puzzle {}", quoted(argument)))))
}

/// Fails if `text`, given as a puzzle and called `name`, is a position of a built-in one.
pub(crate) fn refuse_position(text: &str, name: &str) -> Result<()> {
    let sizes = (2..=8).cartesian_product(2..=8);
    let sizes = sizes.map(|(width, height)| format!("{width}x{height}"));
    let fits = |candidate: &String| {
        Puzzle::built_in(candidate).is_ok_and(|puzzle| {
            let pieces = |position: &Position| position.inventory().pieces().collect_vec();
            let query = puzzle.query_in(text, name);
            query.is_ok_and(|query| pieces(query.start()) == pieces(&puzzle.home()))
        })
    };
    // A goal's name is a position of many puzzles.
    if text.len() > MAX_BOARD_BYTES || !text.contains(|c: char| c.is_numeric() || c == '_') {
        return Ok(());
    }
    let names = sizes.chain(EMBEDDED.map(|(name, _)| name.into()));
    match names.filter(fits).join(" or ").as_str() {
        "" => Ok(()),
        puzzles => reject!("{name} is a position, not a puzzle; put {puzzles} before it"),
    }
}

/// `4x4` for `15-puzzle`, `fifteen` or `puzzle15`.
fn size_called(name: &str) -> Option<String> {
    let name = name.to_lowercase().replace("puzzle", "");
    let tiles: usize = match name.trim_matches(['-', '_', ' ']) {
        "eight" => 8,
        "fifteen" => 15,
        number => number.parse().ok()?,
    };
    let side = (2..=8).find(|side| side * side - 1 == tiles)?;
    Some(format!("{side}x{side}"))
}

pub(crate) fn unknown_puzzle(name: &str, choices: &str) -> Error {
    let size = size_called(name);
    let remedy = match size
        .as_deref()
        .or(suggestion(name, EMBEDDED.map(|(name, _)| name)))
    {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None => format!("name {choices}"),
    };
    Error::input(format!("unknown puzzle {}", quoted(name))).advise(remedy)
}

/// The file's stem, reduced to what is safe in the name of another file.
pub(crate) fn label_for(path: &Path) -> String {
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
    let named = |(name, position): (&str, _)| (name.into(), GoalRule::AnyOf(vec![position]));
    let mut goals: Vec<(String, _)> = goals.into_iter().map(named).collect();
    add_stages(&mut goals, Grid { size, wrap: false }, &home);
    Ok(Puzzle::new(Definition {
        label: sides.iter().sorted().join("x"),
        roster: Roster::new((1..board.len()).map(|tile| tile.to_string()).collect()),
        board,
        home,
        built_goals: vec![goals[0].0.clone()],
        goals,
        every_goal: false,
        notes: Vec::new(),
        appearance: Appearance::default(),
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
