//! Goals of the form "the numbers in these cells add up to this".

use super::{Cell, Inventory, MAX_GOALS, Piece, Pieces, Position};
use crate::error::{Result, reject};

/// The most partial placements to try before refusing a goal.
const MAX_STEPS: usize = 20_000_000;

pub(crate) struct Sums {
    pub total: i64,
    /// What a blank counts for.
    pub blank: i64,
    pub groups: Vec<Vec<Cell>>,
}

impl Sums {
    /// Every way to fill the groups' cells, with `?` elsewhere.
    pub fn templates(&self, home: &Position, pieces: &Pieces) -> Result<Vec<Position>> {
        let left = home.inventory();
        let mut values = vec![(Piece::BLANK, self.blank)];
        for piece in left.kinds().iter() {
            let Ok(value) = pieces.name(piece).parse::<i32>() else {
                reject!(
                    "a sum needs numbered pieces, but one is called {}",
                    pieces.name(piece)
                );
            };
            values.push((piece, value.into()));
        }
        if self
            .groups
            .iter()
            .flatten()
            .any(|&cell| home.at(cell) == Piece::BLOCKED)
        {
            reject!("a sum names a blocked cell; leave it out");
        }
        let template = Position::of(home.pieces().iter().map(|_| Piece::ANY));
        let mut search = Search {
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

struct Search<'a> {
    sums: &'a Sums,
    values: &'a [(Piece, i64)],
    left: Inventory,
    template: Position,
    found: Vec<Position>,
    steps: usize,
}

impl Search<'_> {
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
            return if sum == self.sums.total {
                self.fill(group + 1, 0, 0)
            } else {
                Ok(())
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
