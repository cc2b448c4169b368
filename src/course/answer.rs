//! An exercise's output.txt: writing the course program's, and marking a student's.

use std::ops::ControlFlow;

use super::exercise::Exercise;
use crate::error::Result;
use crate::puzzle::{Cost, Definition, Move, Position, Puzzle, Roster};
use crate::runtime::Context;
use crate::search::{
    Algorithm, Grade, HeuristicKind, Limits, Loss, Meter, Method, Solver, Space, Verdict, bfs,
};
use crate::store::Store;
use crate::text::{Attempt, Notation};

/// A board in a search's open list.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OpenNode {
    /// The board.
    pub position: Position,
    /// The cost of the moves that led to it.
    pub g: Cost,
    /// The heuristic's value for it. BFS and DFID use none.
    pub h: Option<Cost>,
}

impl Exercise {
    /// The text of output.txt. If the exercise asks for it, `show` is given each open list, the
    /// board to be removed next first, until it breaks off.
    pub fn answer(
        &self,
        store: &Store,
        heuristic: Option<HeuristicKind>,
        limits: Limits,
        context: &Context,
        mut show: impl FnMut(&[OpenNode]) -> ControlFlow<()>,
    ) -> Result<String> {
        let (marbles, start, algorithm) = (self.goal.puzzle(), &self.start, Some(self.algorithm));
        let method = Method::new(algorithm, heuristic);
        let solver = Solver::with_method(store, &self.goal, method, context);
        // The search has opened the heuristic by now, and meets any error in it too.
        let is_informed = !self.algorithm.counts_moves();
        let estimate = |at| Some(is_informed.then(|| solver.estimate(&at))?.ok()??.0);
        let node = |&(position, g): &(Position, Cost)| OpenNode {
            position,
            g,
            h: estimate(position),
        };
        let mut watcher = |open: &[_]| show(&Vec::from_iter(open.iter().map(node)));
        let mut meter = Meter::new(context, limits);
        if self.with_open {
            meter.watcher = Some(&mut watcher);
        }
        let route = match self.goal.admits(start) {
            true => solver.engine.search(start, &mut meter).route(algorithm)?,
            false => None,
        };
        // Students compare BFS's count with their own, so it searches even when the answer is known.
        if route.is_none() && self.algorithm == Algorithm::Bfs && meter.expanded == 0 {
            let everywhere = Space::new(&marbles.goal_of(start)?).without_goal();
            bfs(&everywhere, *start, &mut meter)?;
        }
        let mut text = match &route {
            Some(route) => marbles.format_moves(route.moves(), Notation::Cell),
            None => "no path".into(),
        };
        let cost = route.map_or("inf".into(), |route| route.cost().to_string());
        text += &format!("\nNum: {}\nCost: {cost}", meter.generated);
        if self.with_time {
            text += &format!("\n{:.3} seconds", meter.elapsed().as_secs_f64());
        }
        Ok(text)
    }

    /// Judges an output: its path, its `Cost:` line and any claim of `no path`. BFS and DFID are
    /// asked for the fewest moves, and the others for the least cost. Its `Num:` line must
    /// be there, but is not judged.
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
        let lacks = match (attempt.counts_nodes, attempt.claimed_cost) {
            _ if attempt.misread.is_some() => None,
            (false, None) => Some("Num: or Cost:"),
            (false, _) => Some("Num:"),
            (_, cost) => cost.is_none().then_some("Cost:"),
        };
        let mut verdict = self.judge(store, attempt, limits, context)?;
        verdict.lacks = lacks.filter(|_| verdict.grade() != Grade::Wrong);
        Ok(verdict)
    }

    fn judge(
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
        // Nine cells take milliseconds, and a limit would leave the mark resting on the cost.
        let mut meter = solver.meter(Limits::default());
        let Some(shortest) = solver.engine.cheapest_route(start, &mut meter)? else {
            return Ok(verdict);
        };
        verdict.fewest_moves = Some(shortest.moves().len());
        let first_loss = solver
            .engine
            .losses(start, &moves, &shortest, 1, &meter)?
            .pop();
        verdict.first_loss = first_loss.map(|loss| Loss {
            better: loss.better.map(|step| costing(marbles, step)),
            ..loss
        });
        Ok(verdict)
    }
}
