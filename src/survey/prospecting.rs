//! Finding positions at an exact distance with no table: walk away from the goal, and prove how far that went.
//!
//! Only whether a walk ended too near or too far steers the next. So a seed's positions do not depend on the
//! heuristic, or on which of several routes a search finds.

use std::cmp::Ordering;

use crate::error::{Error, Result};
use crate::puzzle::{Cost, Goal, Move, Piece, Position};
use crate::runtime::{Context, Random};
use crate::search::{Limits, Manhattan, Meter, Solver};

/// A walk of this many times the distance has forgotten the goal. A longer one climbs from there, by Manhattan distance.
const FREE_WALK: u64 = 4;
/// A walk that ends too far takes a longer search to rule out, so it counts for this many that end too near.
const OVERSHOOT_WEIGHT: u32 = 3;
/// What share of its length the next walk gains after one that ended too near.
const GROWTH: u64 = 24;
/// A distance is out of reach once walks are this long, or so many in a row have missed.
const LONGEST_WALK: u64 = 100_000;
const MOST_MISSES: usize = 20_000;

pub(super) struct Prospector {
    solver: Solver,
    /// Of single steps.
    manhattan: Manhattan,
    /// How many more moves than the distance needs the next walk makes.
    surplus: u64,
}

impl Prospector {
    /// It starts with walks as long as those that suited the `last` distance.
    pub fn new(solver: &Solver, last: Option<&Self>) -> Result<Self> {
        Ok(Self {
            solver: solver.clone(),
            manhattan: Manhattan::of_all(&solver.goal().in_steps()?),
            surplus: last.map_or(0, |it| it.surplus),
        })
    }

    /// Gives up at the limits, or if no walk comes to that distance.
    pub fn find(
        &mut self,
        distance: Cost,
        random: &mut Random,
        limits: Limits,
        context: &Context,
    ) -> Result<Position> {
        let (solver, mut meter) = (
            self.solver.with_context(context),
            Meter::new(context, limits),
        );
        for _ in 0..MOST_MISSES {
            meter.renew()?;
            let position = self.walk(distance, random, context)?;
            let change = 1
                + (distance.get() / solver.goal().least_cost().get().max(1) + self.surplus)
                    / GROWTH;
            match solver.compare_distance(&position, distance, &mut meter)? {
                Ordering::Equal => return Ok(position),
                Ordering::Less if self.surplus > LONGEST_WALK => break,
                Ordering::Less => self.surplus += change,
                Ordering::Greater => {
                    self.surplus = self
                        .surplus
                        .saturating_sub(u64::from(OVERSHOOT_WEIGHT) * change)
                }
            }
        }
        Err(Error::stopped(false, 0))
    }

    fn walk(&self, distance: Cost, random: &mut Random, context: &Context) -> Result<Position> {
        let goal = self.solver.goal();
        let (mut position, mut last) = (any_goal_position(goal, random), Move::default());
        let (mut spent, mut moves, mut extra) = (Cost::ZERO, 0, 0);
        let (height, mut highest) = (|it: &Position| self.manhattan.total(it), (None, position));
        // An even surplus keeps the parity that the distance has.
        while spent < distance || extra < self.surplus / 2 * 2 {
            let is_climbing = extra > (FREE_WALK - 1) * moves;
            let mut onwards = goal.puzzle().moves_after(&position, last);
            if onwards.is_empty() {
                onwards.extend(goal.puzzle().moves(&position));
            }
            let tries =
                std::iter::from_fn(|| random.pick(&onwards)).take(1 + usize::from(is_climbing));
            let Some(step) =
                tries.max_by_key(|&it| is_climbing.then(|| height(&position.after(it))))
            else {
                break;
            };
            *(if spent < distance {
                &mut moves
            } else {
                &mut extra
            }) += 1;
            (position, last, spent) = (position.after(step), step, spent + step.cost());
            if !is_climbing || extra % 2 == 0 && height(&position) >= highest.0 {
                highest = (height(&position).filter(|_| is_climbing), position);
            }
            if (moves + extra) % 4096 == 0 {
                context.check()?;
            }
        }
        Ok(highest.1)
    }
}

pub(super) fn any_goal_position(goal: &Goal, random: &mut Random) -> Position {
    let template = random.pick(goal.templates()).unwrap_or(goal.example());
    let (mut position, open) = (goal.completed(template), template.cells_of(Piece::ANY));
    let mut pieces = Vec::from_iter(open.into_iter().map(|cell| position.at(cell)));
    random.shuffle(&mut pieces);
    position.deal(open, &pieces);
    position
}
