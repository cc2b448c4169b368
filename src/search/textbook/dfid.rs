//! Depth-first iterative deepening, with no position twice on a branch. Finds the fewest moves,
//! which need not be the cheapest.

use crate::error::{Error, Result};
use crate::puzzle::{Cost, Move, Route};
use crate::search::meter::Meter;
use crate::search::space::Space;
use crate::search::state::State;

pub(crate) fn dfid<S: State>(
    space: &Space,
    start: S,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>> {
    if space.is_goal(&start) {
        return Ok(Some(Route::default()));
    }
    let mut deepening = Deepening {
        space,
        branch: Vec::new(),
        moves: Vec::new(),
        untried: Vec::new(),
        was_cut_off: true,
    };
    let mut limit = 0;
    while std::mem::take(&mut deepening.was_cut_off) {
        limit += 1;
        meter.prove(Cost::new(limit as u64 * space.goal().least_cost().get()));
        if deepening.within(start, limit, meter)? {
            return Ok(Some(Route(deepening.moves)));
        }
    }
    Ok(None)
}

struct Deepening<'a, S> {
    space: &'a Space,
    branch: Vec<S>,
    /// The moves between the positions of the branch.
    moves: Vec<Move>,
    /// Moves not yet generated, the next one last, each with the depth that it starts from.
    untried: Vec<(usize, Move)>,
    was_cut_off: bool,
}

impl<S: State> Deepening<'_, S> {
    fn within(&mut self, start: S, limit: usize, meter: &mut Meter<'_>) -> Result<bool> {
        self.branch.clear();
        self.moves.clear();
        self.enter(start, Move::default(), meter)?;
        while let Some((depth, step)) = self.untried.pop() {
            meter.generated += 1;
            self.branch.truncate(depth + 1);
            self.moves.truncate(depth);
            self.moves.push(step);
            let child = self.branch[depth].after(step);
            if self.space.is_goal(&child) {
                return Ok(true);
            }
            // At the limit, the branch matters only until one new position proves that there is more.
            if depth + 1 == limit {
                self.was_cut_off = self.was_cut_off || !self.branch.contains(&child);
            } else if !self.branch.contains(&child) {
                self.enter(child, step, meter)?;
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn enter(&mut self, state: S, last: Move, meter: &mut Meter<'_>) -> Result<()> {
        let (depth, first) = (self.branch.len(), self.untried.len());
        self.branch.push(state);
        let cost = |at: usize| self.moves[..at].iter().map(|step| step.cost()).sum();
        let unpack = |at: usize| (self.space.unpack(&self.branch[at]), cost(at));
        meter.show(|| (0..=depth).rev().map(unpack).collect());
        meter.expand()?;
        self.space.each_move::<Error>(&state, last, |step| {
            self.untried.push((depth, step));
            Ok(())
        })?;
        self.untried[first..].reverse();
        Ok(())
    }
}
