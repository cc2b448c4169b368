//! Named goals as a puzzle defines them: lists, and sums over groups of cells.

use super::contents::pieces::{Inventory, Piece};
use super::contents::position::Position;
use super::contents::roster::Roster;
use super::geometry::cell::Cell;
use super::geometry::grid::Grid;
use crate::error::{Result, reject};

/// The most partial placements to try before refusing a goal.
const MAX_STEPS: usize = 20_000_000;

/// The most templates that a list or a sum may stand for.
pub(crate) const MAX_GOALS: usize = 100_000;

/// A named goal as its puzzle defines it.
#[derive(Clone)]
pub(crate) enum GoalRule {
    AnyOf(Vec<Position>),
    Sum(SumRule),
}

/// Gives a grid the goals `first-row`, `fringe` and `two-rows`, with which people start to solve it, unless
/// those names are taken. The fringe is the first row, column and layer.
pub(crate) fn add_stages(goals: &mut Vec<(String, GoalRule)>, grid: Grid, home: &Position) {
    let in_row: &dyn Fn([usize; 3]) -> bool = &|[_, y, z]| y + z == 0;
    let in_fringe = &|[x, y, z]: [usize; 3]| x == 0 || y == 0 || z == 0 && !grid.is_flat();
    for (name, is_placed) in [
        ("first-row", in_row),
        ("fringe", in_fringe),
        ("two-rows", &|[_, y, z]| y < 2 && z == 0),
    ] {
        let wanted = |(cell, piece): (Cell, Piece)| {
            let stays = piece.is_piece() && is_placed(grid.coordinates(cell));
            if stays || piece == Piece::BLOCKED {
                piece
            } else {
                Piece::ANY
            }
        };
        if !goals
            .iter()
            .any(|(known, _)| known.eq_ignore_ascii_case(name))
        {
            let template = Position::of(home.iter().map(wanted));
            goals.push((name.into(), GoalRule::AnyOf(vec![template])));
        }
    }
}

/// "The numbers in each of these groups of cells add up to this."
#[derive(Clone)]
pub(crate) struct SumRule {
    pub total: i64,
    /// What a blank counts for.
    pub blank: i64,
    pub groups: Vec<Vec<Cell>>,
}

impl SumRule {
    /// Every way to fill the groups' cells, with `?` elsewhere.
    pub fn templates(&self, home: &Position, pieces: &Roster) -> Result<Vec<Position>> {
        let left = home.inventory();
        let mut values = vec![(Piece::BLANK, self.blank)];
        for piece in left.kinds().iter() {
            // The puzzle file's reader has made sure that they are numbers.
            let value = pieces.name(piece).parse::<i64>();
            values.extend(value.map(|value| (piece, value)));
        }
        let template = Position::of(home.pieces().iter().map(|_| Piece::ANY));
        let mut search = Filler {
            sums: self,
            values: &values,
            left,
            template,
            found: Vec::new(),
            steps: 0,
        };
        search.fill(0, 0, 0)?;
        Ok(search.found)
    }
}

struct Filler<'a> {
    sums: &'a SumRule,
    values: &'a [(Piece, i64)],
    left: Inventory,
    template: Position,
    found: Vec<Position>,
    steps: usize,
}

impl Filler<'_> {
    /// Fills group `group` from its cell `filled` on, then the later groups.
    fn fill(&mut self, group: usize, filled: usize, sum: i64) -> Result<()> {
        self.steps += 1;
        if self.found.len() > MAX_GOALS || self.steps > MAX_STEPS {
            reject!(
                "the sum allows too many placements (the limit is {MAX_GOALS}); name fewer cells"
            );
        }
        let Some(cells) = self.sums.groups.get(group) else {
            self.found.push(self.template);
            return Ok(());
        };
        let Some(&cell) = cells.get(filled) else {
            return match sum == self.sums.total {
                true => self.fill(group + 1, 0, 0),
                false => Ok(()),
            };
        };
        let (shared, is_last) = (self.template.at(cell), filled + 1 == cells.len());
        for &(piece, value) in self.values {
            if piece == shared {
                self.fill(group, filled + 1, sum + value)?;
            } else if shared == Piece::ANY
                && self.left[piece] > 0
                && (!is_last || sum + value == self.sums.total)
            {
                self.left[piece] -= 1;
                self.template.put(cell, piece);
                self.fill(group, filled + 1, sum + value)?;
                self.template.put(cell, Piece::ANY);
                self.left[piece] += 1;
            }
        }
        Ok(())
    }
}
