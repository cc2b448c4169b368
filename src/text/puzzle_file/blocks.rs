//! The keys of a puzzle file that are about blocks.

use itertools::Itertools;
use toml::Spanned;

use super::document::Document;
use super::keys::PuzzleKeys;
use crate::error::Result;
use crate::puzzle::{BlockRules, Board, Metric, Position, Roster, Rules, Spelling, blocks_of};
use crate::spelling::same_word;
use crate::wording::escaped;

fn is_on(switch: &&Spanned<bool>) -> bool {
    *switch.get_ref()
}

impl Document {
    /// The board with the rules for blocks if the file asks for them, and how its cells are spelled.
    pub fn with_blocks(&self, board: Board, keys: &PuzzleKeys) -> Result<(Board, Spelling)> {
        let rails = keys.rails.as_ref().filter(is_on);
        let Some(blocks) = keys.blocks.as_ref().filter(is_on) else {
            const REMEDY: &str = "this is for blocks; add blocks = true";
            let stray = rails
                .map(|it| self.error(it, REMEDY))
                .or(keys.spelling.as_ref().map(|it| self.error(it, REMEDY)));
            return stray.map_or(Ok((board, Spelling::Plain)), Err);
        };
        let has_walls = keys
            .walls
            .as_ref()
            .is_some_and(|it| !it.get_ref().is_empty());
        let Some([width, height, _]) = board
            .flat_grid()
            .filter(|it| !it.wrap && !has_walls)
            .map(|it| it.size)
        else {
            return Err(self.error(blocks, "blocks need a flat board with a size, no wrap and no walls; write X for a cell that none may enter"));
        };
        let spelling = match &keys.spelling {
            None => Spelling::Blocks,
            Some(name) if same_word(name.get_ref(), "rush-hour") => Spelling::RushHour,
            Some(name) if same_word(name.get_ref(), "klotski") => Spelling::Klotski,
            Some(name) => return Err(self.expected(name, "\"klotski\" or \"rush-hour\"")),
        };
        let rules = BlockRules::new(width, height, Metric::Step, rails.is_some());
        Ok((board.with_rules(Rules::Blocks(rules)), spelling))
    }
}

/// What to tell the writer of a file that looks like blocks, and does not say whether it is.
pub(super) fn doubt_about_blocks(
    keys: &PuzzleKeys,
    board: &Board,
    roster: &Roster,
    home: &Position,
) -> Option<String> {
    board
        .flat_grid()
        .filter(|grid| !grid.wrap && keys.blocks.is_none())?;
    let shapes = blocks_of(home)
        .filter(|&(_, cells)| cells.len() > 1 && board.graph().regions(cells).count() == 1);
    let (one, other) = shapes
        .map(|(piece, _)| escaped(roster.name(piece)))
        .next_tuple()?;
    Some(format!(
        "the cells of {one} and of {other} are read as separate pieces; write blocks = true if each name is one block, or blocks = false if not"
    ))
}
