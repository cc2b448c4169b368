//! Marking someone's answer: its moves, and what it claims.

use std::fmt;

use rustc_hash::FxHashMap;

use super::engine::Engine;
use super::loss::Loss;
use super::meter::Meter;
use crate::error::Result;
use crate::puzzle::{Cost, Distance, Goal, Move, Position, Puzzle, Solvability};
use crate::text::Attempt;
use crate::wording::escaped;

/// All that there is to say of an [`Attempt`].
///
/// ```
/// use slidebase::{Limits, Puzzle, Solver, Store};
///
/// let puzzle = Puzzle::built_in("3x3")?;
/// let (goal, start) = (puzzle.default_goal()?, puzzle.position("123/456/_78")?);
/// let attempt = goal.attempt(&start, "7 8\nCost: 1", None);
/// let verdict = Solver::new(&Store::in_memory(), &goal)?.judge(&start, attempt, Limits::default())?;
/// assert_eq!(verdict.grade(), slidebase::answers::Grade::Wrong);
/// assert_eq!(verdict.findings(), ["wrong cost: it claims 1, but the moves cost 2"]);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// What was judged.
    pub attempt: Attempt,
    /// The least cost from the start.
    pub optimum: Distance,
    /// The cost of the best route that is known, which may be the attempt's own.
    pub upper_bound: Option<Cost>,
    /// The fewest moves from the start, if those were asked for in place of the least cost.
    pub fewest_moves: Option<usize>,
    /// The first move after which the best that was asked for is out of reach.
    pub first_loss: Option<Loss>,
    /// Every such move, if it is a [review](crate::Solver::review) and they were all proved. Together they add what
    /// the moves, and the best way on from where they end, cost beyond the least.
    pub losses: Option<Vec<Loss>>,
    /// In a review, the cost of a quick route, where the least cost was not proved at first.
    pub quick_cost: Option<Cost>,
    /// The line that a course's output lacks.
    pub(crate) lacks: Option<&'static str>,
    has_route: bool,
    puzzle: Puzzle,
}

/// The mark that an answer gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
pub enum Grade {
    /// Its route is proved to be the best, or it rightly says that there is none.
    #[display("optimal")]
    Optimal,
    /// It reaches the goal, but another route is better.
    #[display("not optimal")]
    NotOptimal,
    /// Its path is right, but as a course's output it lacks its `Num:` or its `Cost:` line.
    #[display("incomplete")]
    Incomplete,
    /// It misses the goal, or makes a claim that is proved false.
    #[display("wrong")]
    Wrong,
    /// Its text is no answer, or has two readings.
    #[display("unreadable")]
    Unreadable,
    /// Nothing is known against it, but a search reached its limit.
    #[display("undecided at the limit")]
    Undecided,
}

/// The cost of `moves` up to the goal, less any loops, if they pass it.
fn shortened_cost(goal: &Goal, start: &Position, moves: &[Move]) -> Option<Cost> {
    let (mut at, mut cost) = (*start, Cost::ZERO);
    let (mut least, mut steps) = (FxHashMap::from_iter([(at, cost)]), moves.iter());
    while !goal.contains(&at) {
        let &step = steps.next()?;
        at = at.after(step);
        let known = least.entry(at).or_insert(Cost::INFINITE);
        *known = (cost + step.cost()).min(*known);
        cost = *known;
    }
    Some(cost)
}

impl Verdict {
    pub(crate) fn unsolvable(puzzle: &Puzzle, attempt: Attempt) -> Self {
        Self {
            attempt,
            optimum: Distance::Infinite,
            upper_bound: None,
            has_route: false,
            fewest_moves: None,
            first_loss: None,
            losses: None,
            quick_cost: None,
            lacks: None,
            puzzle: puzzle.clone(),
        }
    }

    /// Its mark.
    pub fn grade(&self) -> Grade {
        let misses = match self.attempt.claims_no_path {
            true => self.has_route,
            false => !self.attempt.reaches_goal,
        };
        match self.is_optimal() {
            _ if self.attempt.misread.is_some() => Grade::Unreadable,
            _ if misses || self.has_wrong_cost() => Grade::Wrong,
            _ if self.lacks.is_some() => Grade::Incomplete,
            Some(true) => Grade::Optimal,
            Some(false) => Grade::NotOptimal,
            None => Grade::Undecided,
        }
    }

    /// Whether it reaches the goal or rightly says that nothing does, and claims nothing false.
    /// None while its claim of no path is neither proved nor refuted.
    pub fn is_correct(&self) -> Option<bool> {
        match self.grade() {
            Grade::Undecided if self.attempt.claims_no_path => None,
            grade => Some(!matches!(
                grade,
                Grade::Wrong | Grade::Unreadable | Grade::Incomplete
            )),
        }
    }

    /// Whether its route is the best, or it rightly says that there is none. None while a search
    /// that reached its limit leaves that open.
    pub fn is_optimal(&self) -> Option<bool> {
        let (attempt, legal) = (&self.attempt, &self.attempt.legal);
        let is_open = matches!(self.optimum, Distance::AtLeast(_));
        match self.fewest_moves {
            _ if attempt.claims_no_path => (self.has_route || !is_open).then_some(!self.has_route),
            _ if !attempt.reaches_goal => Some(false),
            Some(fewest) => Some(legal.moves().len() == fewest),
            None if self.upper_bound < Some(legal.cost()) => Some(false),
            None => (!is_open).then_some(true),
        }
    }

    /// Whether it states a cost that is not that of its own legal moves, or `inf` for no path.
    pub fn has_wrong_cost(&self) -> bool {
        let is_legal = self.attempt.first_illegal().is_none();
        is_legal
            && self
                .attempt
                .claimed_cost
                .is_some_and(|it| it != self.true_cost())
    }

    fn true_cost(&self) -> f64 {
        match self.attempt.claims_no_path {
            true => f64::INFINITY,
            false => self.attempt.legal.cost().get() as f64,
        }
    }

    /// The number, from 1, of the move that is illegal, or else of the first that loses.
    pub fn first_mistake(&self) -> Option<usize> {
        let first_loss = self.first_loss.as_ref().map(|loss| loss.index + 1);
        self.attempt.first_illegal().or(first_loss)
    }

    /// The move to make in place of the first that loses, in the attempt's notation.
    pub fn better_move(&self) -> Option<String> {
        Some(self.move_text(self.first_loss.as_ref()?.better?))
    }

    /// What follows [`Attempt::legality`], as lines that are safe to print.
    pub fn findings(&self) -> Vec<String> {
        let claim = self.attempt.claimed_cost.filter(|_| self.has_wrong_cost());
        let claim = claim.map(|claim| match self.attempt.claims_no_path {
            true => format!("wrong cost: it claims {claim}, but no path costs inf"),
            false => format!(
                "wrong cost: it claims {claim}, but the moves cost {}",
                self.true_cost()
            ),
        });
        // A wrong answer is not called optimal.
        let quality = (claim.is_none() || self.is_optimal() != Some(true)).then(|| self.quality());
        let lack = self
            .lacks
            .map(|line| format!("incomplete: there is no {line} line"));
        let quick = self.quick_cost.filter(|_| self.optimum.bound().is_some());
        let quick = quick.map(|cost| {
            format!(
                "that is too far to prove; a quick route, which may not be optimal, costs {cost}"
            )
        });
        let losses = self
            .losses
            .as_deref()
            .unwrap_or(self.first_loss.as_slice())
            .iter()
            .map(|loss| self.loss_text(loss));
        claim
            .into_iter()
            .chain(lack)
            .chain(quality)
            .chain(quick)
            .chain(losses)
            .collect()
    }

    fn quality(&self) -> String {
        let best = match (self.fewest_moves, self.optimum, self.upper_bound) {
            (Some(fewest), ..) => format!("the fewest moves are {fewest}"),
            (_, bound @ Distance::AtLeast(_), Some(most)) => {
                format!("the least cost is {bound} and at most {most}")
            }
            (_, optimum, _) => format!("the least cost is {optimum}"),
        };
        match (self.is_optimal(), self.optimum) {
            (Some(true), Distance::Infinite) => "right: there is none".into(),
            (_, Distance::Infinite) => "no moves can reach the goal from this position".into(),
            (Some(false), _) if self.attempt.claims_no_path => {
                format!("wrong: there is one, and {best}")
            }
            (Some(true), _) if self.fewest_moves.is_some() => "optimal: the fewest moves".into(),
            (Some(true), _) => "optimal".into(),
            (Some(false), _) if self.attempt.reaches_goal => format!("not optimal: {best}"),
            (_, bound @ Distance::AtLeast(_)) if self.quick_cost.is_none() => {
                format!("gave up: {bound}")
            }
            _ => best,
        }
    }

    fn loss_text(
        &self,
        &Loss {
            index,
            extra,
            better,
        }: &Loss,
    ) -> String {
        let played = self.attempt.legal.moves().get(index);
        let played = played.map_or(String::new(), |&step| self.move_text(step));
        let better = better.map(|step| format!("{} is better", self.move_text(step)));
        let advice = better.as_deref().unwrap_or("the goal had been reached");
        let unit = match (self.fewest_moves, extra == Cost::new(1)) {
            (None, _) => "",
            (_, true) => " move",
            _ => " moves",
        };
        escaped(&format!(
            "move {} ({played}) loses {extra}{unit}; {advice}",
            index + 1
        ))
    }

    /// A move in the attempt's notation.
    pub fn move_text(&self, step: Move) -> String {
        self.puzzle.format_moves(&[step], self.attempt.notation)
    }
}

impl Engine {
    pub fn judge(
        &self,
        start: &Position,
        attempt: Attempt,
        is_review: bool,
        mut meter: Meter,
    ) -> Result<Verdict> {
        let mut verdict = Verdict::unsolvable(self.goal().puzzle(), attempt);
        let own = verdict.attempt.legal.moves();
        let shortened = shortened_cost(&self.sources.goal, start, own);
        let best = self.cheapest_route(start, &mut meter);
        let found = meter.cheapest_found.filter(|_| best.is_err());
        if let Ok(Some(best)) = &best {
            // The least cost stays known, even if the first loss is not found in time.
            let losses = self.losses(
                start,
                own,
                best,
                if is_review { usize::MAX } else { 1 },
                &meter,
            );
            let losses = losses
                .map(Some)
                .or_else(|error| error.is_stop().then_some(None).ok_or(error))?;
            verdict.first_loss = losses.iter().flatten().next().cloned();
            verdict.losses = losses.filter(|_| is_review);
        }
        let upper_bound = found.into_iter().chain(shortened).min();
        verdict.optimum = match Distance::of(best.map(|it| it.map(|route| route.cost())))? {
            Distance::AtLeast(bound) if Some(bound.0) == upper_bound => Distance::Exactly(bound.0),
            optimum => optimum,
        };
        verdict.upper_bound = verdict.optimum.exactly().or(upper_bound);
        verdict.has_route = verdict.upper_bound.is_some()
            || self.goal().solvability(start) == Solvability::Solvable;
        Ok(verdict)
    }
}

/// The whole verdict on one line.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (attempt, mut parts) = (&self.attempt, vec![self.attempt.legality()]);
        parts.extend(attempt.misread.as_ref().map_or(self.findings(), |_| vec![]));
        let reading = format!("read as {}", attempt.notation.name());
        parts.extend(attempt.is_guessed.then_some(reading));
        f.write_str(&parts.join("; "))
    }
}
