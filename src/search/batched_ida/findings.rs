//! What a worker, or a whole iteration, has found.

use super::bounds::{Bounds, Profile};
use crate::puzzle::{Goal, Position, Route};

pub(crate) struct Findings {
    pub generated: u64,
    pub expanded: u64,
    /// The least total that was beyond the full bound.
    pub beyond: u32,
    /// The cheapest route, after its cost.
    pub arrival: Option<(u32, Route)>,
    pub profile: Profile,
}

impl Findings {
    pub fn new(bounds: Bounds) -> Self {
        Self {
            generated: 0,
            expanded: 0,
            beyond: u32::MAX,
            arrival: None,
            profile: Profile::new(bounds.full),
        }
    }

    /// Moves the counts of `other` into these.
    pub fn absorb(&mut self, other: &mut Self) {
        self.generated += std::mem::take(&mut other.generated);
        self.expanded += std::mem::take(&mut other.expanded);
        self.beyond = self.beyond.min(other.beyond);
        self.profile.absorb(&mut other.profile);
    }

    /// Keeps a route from `start`, if it is the cheapest so far that reaches the goal.
    #[cold]
    pub fn note_if_goal(&mut self, goal: &Goal, start: &Position, route: Route) {
        let cost = route.cost().get() as u32;
        if goal.contains(&start.after_all(route.moves()))
            && self.arrival.as_ref().is_none_or(|it| cost < it.0)
        {
            self.arrival = Some((cost, route));
        }
    }
}
