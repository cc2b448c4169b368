//! How a beam judges a node.
//!
//! The patterns' sums alone make a beam bring the easy pieces home first, where they then stand in
//! the others' way. So it also leans toward the pieces that have far to go, and toward those that
//! belong far from the blank's end, as a person solving by hand would.

use crate::puzzle::{Cell, Goal, MAX_CELLS, Move, Piece};
use crate::runtime::{Random, tune};
use crate::search::heuristic::Manhattan;

/// How many of the heuristic's partitions a beam reads. More lookups cost more width than they gain.
pub(crate) const VIEWS: usize = 2;

/// What a unit of cost counts for in each view's sum.
const SCALE: f64 = 64.0;

pub(crate) struct Ranking {
    /// For each kind and cell, what that piece adds to a score.
    lean: Vec<[i64; MAX_CELLS]>,
    /// For each kind and cell, what that piece adds to a hash.
    keys: Vec<[u64; MAX_CELLS]>,
}

impl Ranking {
    pub fn new(goal: &Goal) -> Self {
        let (puzzle, example, manhattan) = (goal.puzzle(), goal.example(), Manhattan::of_all(goal));
        let blank = example.cells_of(Piece::BLANK).lowest().unwrap_or_default();
        let from_blank = puzzle
            .board()
            .graph()
            .steps_from(blank, goal.open_cells())
            .map(|steps| f64::from(steps % u8::MAX));
        let span = from_blank.into_iter().fold(1.0, f64::max);
        let (far, remote, power) = (tune("FAR", 0.1), tune("REMOTE", 0.5), tune("POW", 2.0));
        let (rp, near) = (tune("RP", 1.0), tune("NEAR", 0.0));
        let lean = |piece: Piece| {
            let cost = puzzle.piece_cost(piece).get() as f64;
            let remoteness = example
                .cells_of(piece)
                .lowest()
                .map_or(0.0, |end| from_blank[end.index()] / span);
            std::array::from_fn(|cell| {
                let steps = f64::from(manhattan.part(piece, Cell::new(cell)).unwrap_or(0)) / cost;
                let lean = far * steps.powf(power)
                    + (remote * steps + near * steps.min(1.0)) * remoteness.powf(rp);
                (lean * cost * SCALE * VIEWS as f64) as i64
            })
        };
        let mut random = Random(0);
        Self {
            lean: puzzle.pieces().map(lean).collect(),
            keys: puzzle
                .pieces()
                .map(|_| std::array::from_fn(|_| random.word()))
                .collect(),
        }
    }

    /// What `step` adds to a score, if it adds `rise` to the views' sums together.
    #[inline(always)]
    pub fn change(&self, step: Move, rise: i64) -> i64 {
        let lean = &self.lean[step.piece().kind()];
        // The cost so far counts for half, or cheap moves that lead nowhere would always win.
        let spent = step.cost().get() as i64 * VIEWS as i64 / 2;
        (rise + spent) * SCALE as i64 + lean[step.to().index()] - lean[step.from().index()]
    }

    #[inline(always)]
    pub fn hash_after(&self, hash: u64, step: Move) -> u64 {
        let keys = &self.keys[step.piece().kind()];
        hash ^ keys[step.from().index()] ^ keys[step.to().index()]
    }
}
