//! The distance after each legal move, with work shared between the moves.

use super::engine::Engine;
use super::meter::Meter;
use crate::error::Result;
use crate::puzzle::{Cost, Distance, LowerBound, Move, Position};

/// A position's distance, and what each move would make it.
///
/// ```
/// use slidebase::{Limits, Puzzle, Solver, Store};
///
/// let puzzle = Puzzle::built_in("3x3")?;
/// let solver = Solver::new(&Store::in_memory(), &puzzle.default_goal()?)?;
/// let children = solver.children(&puzzle.position("123/456/_78")?, Limits::default())?;
/// let best = children.moves[0];
/// assert_eq!(children.distance.to_string(), "2");
/// assert_eq!((puzzle.piece_name(best.step.piece()), best.optimal), ("7", true));
/// assert_eq!(children.moves[1].distance.to_string(), "3");
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Children {
    /// That of the position itself.
    pub distance: Distance,
    /// Every legal move, the best first: by its cost plus the distance after it.
    pub moves: Vec<Child>,
}

/// A legal move, and where it leads.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Child {
    /// The move.
    pub step: Move,
    /// The distance after it.
    pub distance: Distance,
    /// Whether it is proved to start a cheapest route.
    pub optimal: bool,
}

impl Children {
    /// Whether a search reached its limit, so that some distance is only a bound.
    pub fn gave_up(&self) -> bool {
        let is_open = |child: &Child| child.distance.bound().is_some();
        self.distance.bound().is_some() || self.moves.iter().any(is_open)
    }
}

impl Engine {
    pub fn children(&self, start: &Position, mut meter: Meter) -> Result<Children> {
        let mut best = None;
        let found = self.look_up(start, &mut meter).and_then(|found| {
            if let Some((_, distance)) = found {
                return Ok(distance);
            }
            let route = self.cheapest_route(start, &mut meter)?;
            best = route.as_ref().and_then(|it| it.moves().first().copied());
            Ok(route.map(|route| route.cost()))
        });
        let distance = Distance::of(found)?;
        let child = |step: Move| {
            // A move can be undone at its own cost, so it changes the distance by at most that.
            let least = Cost::new(distance.floor().get().saturating_sub(step.cost().get()));
            let after = match distance {
                Distance::Exactly(_) if best == Some(step) => Distance::Exactly(least),
                Distance::Exactly(cost) => {
                    let range = (least, cost + step.cost());
                    self.distance_within(&start.after(step), range, meter.aside(u64::MAX))?
                }
                Distance::AtLeast(_) => Distance::AtLeast(LowerBound(least)),
                Distance::Infinite => Distance::Infinite,
            };
            let total = after
                .exactly()
                .map(|rest| Distance::Exactly(step.cost() + rest));
            Ok(Child {
                step,
                distance: after,
                optimal: total == Some(distance),
            })
        };
        let moves = self.goal().puzzle().moves(start).map(child);
        let mut moves = moves.collect::<Result<Vec<_>>>()?;
        moves.sort_by_key(|it| (!it.optimal, it.step.cost() + it.distance.floor()));
        Ok(Children { distance, moves })
    }

    /// The distance of a position that has a route costing `most`, and none below `least`. Proving
    /// `most` ends the search, which saves IDA* its last and largest iteration.
    fn distance_within(
        &self,
        start: &Position,
        (least, most): (Cost, Cost),
        mut meter: Meter<'_>,
    ) -> Result<Distance> {
        meter.prove(least);
        meter.budget.known = Some(most);
        Ok(match Distance::of(self.least_cost(start, &mut meter))? {
            Distance::AtLeast(_) if meter.proven() >= most => Distance::Exactly(most),
            Distance::AtLeast(_) => Distance::AtLeast(LowerBound(meter.proven())),
            distance => distance,
        })
    }
}
