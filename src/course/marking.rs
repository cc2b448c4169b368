//! Marking a student's output.txt.

use super::exercise::Exercise;
use crate::error::Result;
use crate::puzzle::{Definition, Move, Puzzle, Roster};
use crate::runtime::Context;
use crate::search::{Algorithm, Limits, Loss, Method, Solver, Verdict};
use crate::store::Store;
use crate::text::Attempt;

impl Exercise {
    /// Judges an output: its path, its `Cost:` line and any claim of `no path`. BFS and DFID are
    /// asked for the fewest moves, and the others for the least cost. `Num` is not judged.
    ///
    /// ```
    /// use slidebase::{Context, Exercise, Limits, Store};
    ///
    /// let exercise = Exercise::parse("BFS\nno time\nno open\nR__/___/___\nGoal:\n_R_/___/___", "")?;
    /// let attempt = exercise.goal.attempt(&exercise.start, "no path\nNum: 8\nCost: inf", None);
    /// let verdict = exercise.mark(&Store::in_memory(), attempt, Limits::default(), &Context::new())?;
    /// assert_eq!(verdict.findings(), ["wrong: there is one, and the fewest moves are 1"]);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn mark(
        &self,
        store: &Store,
        attempt: Attempt,
        limits: Limits,
        context: &Context,
    ) -> Result<Verdict> {
        let (marbles, start) = (self.goal.puzzle(), &self.start);
        if !self.goal.admits(start) {
            return Ok(Verdict::unsolvable(marbles, attempt));
        }
        let solver = Solver::with_method(store, &self.goal, Method::default(), context);
        let mut verdict = solver.judge(start, attempt, limits)?;
        if !self.algorithm.counts_moves() {
            return Ok(verdict);
        }
        // The fewest moves are the least cost of a puzzle in which every move costs 1.
        let unweighted = Puzzle::new(Definition {
            roster: Roster::new(marbles.roster().names().to_vec()),
            every_goal: false,
            ..marbles.definition().clone()
        });
        let costing =
            |puzzle: &Puzzle, step: Move| step.slide().costing(puzzle.piece_cost(step.piece()));
        let moves = verdict.attempt.legal.moves().iter();
        let moves = Vec::from_iter(moves.map(|&step| costing(&unweighted, step)));
        let store = Store::in_memory();
        let goal = unweighted.goal_of(&self.goal.example())?;
        let method = Method::new(Some(Algorithm::Bfs), None);
        let context = context.clone().never_building();
        let solver = Solver::with_method(&store, &goal, method, &context);
        let mut meter = solver.meter(limits);
        let Some(shortest) = solver.cheapest_route(start, &mut meter)? else {
            return Ok(verdict);
        };
        verdict.fewest_moves = Some(shortest.moves().len());
        let first_loss = solver.first_loss(start, &moves, &shortest, &meter)?;
        verdict.first_loss = first_loss.map(|loss| Loss {
            better: loss.better.map(|step| costing(marbles, step)),
            ..loss
        });
        Ok(verdict)
    }
}
