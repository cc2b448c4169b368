//! Marking someone's answer: its moves, and what it claims.

use super::meter::Limits;
use super::review::Loss;
use super::solver::Solver;
use crate::error::Result;
use crate::puzzle::{Cost, Distance, Move, Position, Puzzle};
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
/// assert_eq!(verdict.grade(), slidebase::Grade::Wrong);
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
    /// The fewest moves from the start, if those were asked for in place of the least cost.
    pub fewest_moves: Option<usize>,
    /// The first move after which the best that was asked for is out of reach.
    pub first_loss: Option<Loss>,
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

impl Solver {
    /// Judges an attempt from `start`, within the limits of [`Self::review`].
    pub fn judge(&self, start: &Position, attempt: Attempt, limits: Limits) -> Result<Verdict> {
        let mut verdict = Verdict::unsolvable(self.goal().puzzle(), attempt);
        let review = self.review(start, verdict.attempt.legal.moves(), limits);
        verdict.first_loss = review.iter().flatten().find_map(|it| it.first_loss.clone());
        verdict.optimum = Distance::of(review.map(|review| review.map(|it| it.optimum)))?;
        Ok(verdict)
    }
}

impl Verdict {
    pub(crate) fn unsolvable(puzzle: &Puzzle, attempt: Attempt) -> Self {
        Self {
            attempt,
            optimum: Distance::Infinite,
            fewest_moves: None,
            first_loss: None,
            puzzle: puzzle.clone(),
        }
    }

    /// Its mark.
    pub fn grade(&self) -> Grade {
        let misses = match self.attempt.claims_no_path {
            true => self.optimum.exactly().is_some(),
            false => !self.attempt.reaches_goal,
        };
        match self.optimum {
            _ if self.attempt.misread.is_some() => Grade::Unreadable,
            _ if misses || self.has_wrong_cost() => Grade::Wrong,
            _ if self.is_optimal() => Grade::Optimal,
            Distance::AtLeast(_) => Grade::Undecided,
            _ => Grade::NotOptimal,
        }
    }

    /// Whether it reaches the goal or rightly says that nothing does, and claims nothing false.
    /// None while its claim of no path is neither proved nor refuted.
    pub fn is_correct(&self) -> Option<bool> {
        match self.grade() {
            Grade::Undecided if self.attempt.claims_no_path => None,
            grade => Some(!matches!(grade, Grade::Wrong | Grade::Unreadable)),
        }
    }

    /// Whether its route is proved to be the best, or it rightly says that there is none.
    pub fn is_optimal(&self) -> bool {
        let Attempt {
            legal,
            reaches_goal,
            claims_no_path,
            ..
        } = &self.attempt;
        match self.fewest_moves {
            _ if *claims_no_path => self.optimum == Distance::Infinite,
            Some(fewest) => *reaches_goal && legal.moves().len() == fewest,
            None => *reaches_goal && self.optimum == Distance::Exactly(legal.cost()),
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
        let quality = (claim.is_none() || !self.is_optimal()).then(|| self.quality());
        let loss = self.first_loss.as_ref().map(|loss| self.loss_text(loss));
        claim.into_iter().chain(quality).chain(loss).collect()
    }

    fn quality(&self) -> String {
        let best = match self.fewest_moves {
            Some(fewest) => format!("the fewest moves are {fewest}"),
            None => format!("the least cost is {}", self.optimum),
        };
        match self.optimum {
            Distance::Infinite if self.attempt.claims_no_path => "right: there is none".into(),
            Distance::Infinite => "no moves can reach the goal from this position".into(),
            bound @ Distance::AtLeast(_) => format!("gave up: {bound}"),
            _ if self.attempt.claims_no_path => format!("wrong: there is one, and {best}"),
            _ if self.is_optimal() && self.fewest_moves.is_some() => {
                "optimal: the fewest moves".into()
            }
            _ if self.is_optimal() => "optimal".into(),
            _ if self.attempt.reaches_goal => format!("not optimal: {best}"),
            _ => best,
        }
    }

    fn loss_text(&self, &Loss { index, extra, .. }: &Loss) -> String {
        let played = self.attempt.legal.moves().get(index);
        let played = played.map_or(String::new(), |&step| self.move_text(step));
        let better = self.better_move().map(|step| format!("{step} is better"));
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

    fn move_text(&self, step: Move) -> String {
        self.puzzle.format_moves(&[step], self.attempt.notation)
    }
}
