//! Reviewing a whole solve: every loss, and each stage beside its optimum.

use std::time::Duration;

use super::meter::Limits;
use super::solver::Solver;
use super::verdict::Verdict;
use crate::error::Result;
use crate::puzzle::{Cost, Distance, Goal, Move, Position};
use crate::text::Attempt;
use crate::wording::escaped;

/// On a board of more cells a proof may take hours, so with no limit given each gets this long.
const MOST_PROVABLE_CELLS: usize = 16;
const PROOF_TIME: Duration = Duration::from_secs(3);

/// One part of a solve, from where the last ended to where a goal is first met.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// What it is to reach.
    pub goal: Goal,
    /// What its moves cost: all that are left, if they never meet the goal.
    pub cost: Cost,
    /// Whether they meet it.
    pub is_reached: bool,
    /// The least cost from where it began.
    pub optimum: Distance,
    /// The cost of the best route that is known from there, which is a quick one unless the optimum is exact.
    pub upper_bound: Option<Cost>,
}

impl std::fmt::Display for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (name, cost, optimum) = (escaped(self.goal.name()), self.cost, self.optimum);
        let outcome = if self.is_reached {
            "cost"
        } else {
            "not reached after cost"
        };
        write!(f, "stage {name}: {outcome} {cost}; the least is {optimum}")?;
        match self.upper_bound.filter(|_| optimum.bound().is_some()) {
            Some(most) => write!(
                f,
                ", and a quick route, which may not be optimal, costs {most}"
            ),
            None => Ok(()),
        }
    }
}

impl Solver {
    /// As [`Self::judge`], with [every loss](Verdict::losses). Where the least cost is not proved, the
    /// [upper bound](Verdict::upper_bound) is that of a quick route. With no limits, a board of over 16 cells gets 3 seconds.
    ///
    /// ```
    /// use slidebase::{Limits, Puzzle, Solver, Store};
    ///
    /// let puzzle = Puzzle::built_in("3x3")?;
    /// let (goal, start) = (puzzle.default_goal()?, puzzle.position("123/456/_78")?);
    /// let attempt = goal.attempt(&start, "4 4 7 5 5 8", None);
    /// let verdict = Solver::new(&Store::in_memory(), &goal)?.review(&start, attempt, Limits::default())?;
    /// assert_eq!(Vec::from_iter(verdict.losses.unwrap().iter().map(|it| it.index)), [0, 3]);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn review(&self, start: &Position, attempt: Attempt, limits: Limits) -> Result<Verdict> {
        let mut verdict =
            self.engine
                .judge(start, attempt, true, self.meter(self.within_reason(limits)))?;
        if verdict.optimum.bound().is_some() {
            (verdict.optimum, verdict.quick_cost) =
                self.with_quick_route(start, verdict.optimum)?;
            verdict.upper_bound = verdict
                .upper_bound
                .into_iter()
                .chain(verdict.quick_cost)
                .min();
        }
        Ok(verdict)
    }

    /// Splits `moves` at each of `goals` in turn, and then its own. It stops after one that they do not reach.
    pub fn stages(
        &self,
        start: &Position,
        mut moves: &[Move],
        goals: &[Goal],
        limits: Limits,
    ) -> Result<Vec<Stage>> {
        let (store, mut start, mut stages) = (self.store(), *start, Vec::<Stage>::new());
        let goals = goals
            .split_last()
            .filter(|it| it.0.name() == self.goal().name())
            .map_or(goals, |it| it.1);
        let solvers = goals
            .iter()
            .map(|goal| Self::with_method(store, goal, Default::default(), &self.context));
        for (number, solver) in solvers.chain([self.clone()]).enumerate() {
            let (goal, is_last) = (solver.goal().clone(), number == goals.len());
            let path = std::iter::once(start).chain(moves.iter().scan(start, |at, &step| {
                *at = at.after(step);
                Some(*at)
            }));
            let arrival = path
                .enumerate()
                .find(|(count, at)| (!is_last || *count == moves.len()) && goal.contains(at));
            let (own, rest) = moves.split_at(arrival.map_or(moves.len(), |it| it.0));
            let mut optimum = Distance::of(solver.distance(&start, self.within_reason(limits)))?;
            let mut upper_bound = optimum.exactly();
            if optimum.bound().is_some() {
                (optimum, upper_bound) = solver.with_quick_route(&start, optimum)?;
            }
            stages.push(Stage {
                goal,
                cost: own.iter().map(|it| it.cost()).sum(),
                is_reached: arrival.is_some(),
                optimum,
                upper_bound,
            });
            let Some((_, end)) = arrival else { break };
            (start, moves) = (end, rest);
        }
        Ok(stages)
    }

    fn within_reason(&self, limits: Limits) -> Limits {
        let is_large = self.goal().open_cells().len() > MOST_PROVABLE_CELLS
            && !self.goal().puzzle().has_blocks();
        match (limits.time, limits.nodes) {
            (None, None) if is_large => limits.with_time(PROOF_TIME),
            _ => limits,
        }
    }

    /// What is known of the distance once a quick search has added to `known`, and the cost of its route.
    fn with_quick_route(
        &self,
        start: &Position,
        known: Distance,
    ) -> Result<(Distance, Option<Cost>)> {
        self.context.check()?;
        let report = self.solve_quickly(start, Limits::default(), |_, _| ())?;
        Ok(match (report.distance(), report.upper_bound) {
            (_, Some(cost)) if cost == known.floor() => (Distance::Exactly(cost), Some(cost)),
            (found, cost) => (
                if found.floor() >= known.floor() {
                    found
                } else {
                    known
                },
                cost,
            ),
        })
    }
}
