//! A table of blocks, asked by position.

use std::sync::Arc;

use crate::error::{Result, reject};
use crate::format::Database;
use crate::index::{BlockIndex, Rank};
use crate::puzzle::{BlockSet, Goal, Position, Route};

pub(crate) struct BlockTable {
    pub database: Database,
    pub index: Arc<dyn BlockIndex>,
    /// Gives its positions their names.
    pub set: BlockSet,
}

impl BlockTable {
    pub fn rank(&self, goal: &Goal, position: &Position) -> Result<Rank> {
        self.rank_set(goal, &goal.block_set(position)?)
    }

    fn rank_set(&self, goal: &Goal, set: &BlockSet) -> Result<Rank> {
        let own = || goal.puzzle().format_position(&goal.example());
        if set.spec != self.set.spec {
            reject!(
                "the table is for the blocks of {}, and the position has others; a solver serves any",
                own()
            );
        }
        let Some(rank) = self.index.rank(&set.placement) else {
            reject!(
                "the table holds only what {} can reach, and the position is not among that",
                own()
            );
        };
        Ok(rank)
    }

    /// From each placement takes the first move that lowers the distance by its own cost.
    pub fn route(&self, goal: &Goal, start: &Position) -> Result<Option<Route>> {
        let (set, codes) = (goal.block_set(start)?, self.database.codes(0));
        let (spec, mut placement, mut journeys) = (&set.spec, set.placement.clone(), Vec::new());
        let mut left = codes.code(self.rank_set(goal, &set)?)?;
        if codes.encoding.is_unreachable(left) {
            return Ok(None);
        }
        let (mut moves, mut next) = (Vec::new(), placement.clone());
        'walk: while left > 0 {
            spec.each_move(&placement, |block, to| moves.push((block, to)));
            for (block, to) in moves.drain(..) {
                spec.make(&placement, block, to, &mut next);
                let code = self
                    .index
                    .rank(&next)
                    .map(|rank| codes.code(rank))
                    .transpose()?;
                if let Some(rest) = left
                    .checked_sub(spec.kind_of(block).cost.into())
                    .filter(|&it| Some(it) == code)
                {
                    journeys.push((placement[block], to));
                    placement.copy_from_slice(&next);
                    left = rest;
                    continue 'walk;
                }
            }
            break;
        }
        match left == 0 && spec.is_goal(&placement) {
            true => Ok(Some(set.route(journeys, goal.puzzle().roster()))),
            false => Err(self.database.inconsistent()),
        }
    }
}
