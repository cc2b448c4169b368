//! What a search has to tell.

use std::time::Duration;

use super::meter::{Iteration, Meter};
use super::method::Algorithm;
use crate::error::Result;
use crate::puzzle::{Cost, Distance, LowerBound, Route};

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It found this route.
    Solved(Route),
    /// It proved that there is no route.
    Unsolvable,
    /// It reached a limit or was cancelled, having proved only this much.
    GaveUp(LowerBound),
}

impl Outcome {
    /// The route, if one was found.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Solved(route) => Some(route),
            _ => None,
        }
    }
}

/// A search's outcome and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The route, or why there is none.
    pub outcome: Outcome,
    /// Whether the route is proved to be the cheapest.
    pub optimal: bool,
    /// How many nodes were generated, repeats included and the start not.
    pub generated: u64,
    /// How many nodes were expanded.
    pub expanded: u64,
    /// The algorithm that ran last, or [`Algorithm::Lookup`] if none was needed.
    pub algorithm: Algorithm,
    /// How long it took, opening and building databases aside.
    pub elapsed: Duration,
    /// No route costs less. For an optimal route it is that route's cost.
    pub lower_bound: LowerBound,
    /// The cost of the best route that was found, also by a search that then gave up.
    pub upper_bound: Option<Cost>,
    /// Those of IDA*, the last perhaps unfinished.
    pub iterations: Vec<Iteration>,
}

impl Report {
    /// What it proves of the distance. A route gives that only if it is [optimal](Self::optimal).
    pub fn distance(&self) -> Distance {
        match &self.outcome {
            Outcome::Solved(route) if self.optimal => Distance::Exactly(route.cost()),
            Outcome::Unsolvable => Distance::Infinite,
            _ => Distance::AtLeast(self.lower_bound),
        }
    }

    pub(crate) fn new(
        found: Result<Option<Route>>,
        algorithm: Algorithm,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let lower_bound = LowerBound(meter.proven());
        let outcome = match found {
            Ok(route) => route.map_or(Outcome::Unsolvable, Outcome::Solved),
            Err(error) if error.is_stop() => Outcome::GaveUp(lower_bound),
            Err(error) => return Err(error),
        };
        Ok(Self {
            optimal: outcome
                .route()
                .is_some_and(|route| route.cost() <= meter.proven()),
            upper_bound: outcome.route().map(Route::cost).or(meter.cheapest_found),
            outcome,
            generated: meter.generated,
            expanded: meter.expanded,
            algorithm,
            elapsed: meter.elapsed(),
            lower_bound,
            iterations: meter.iterations(),
        })
    }
}
