//! The two ends that a search can start from.
//!
//! Moves can be undone at the same cost, so where the goal is one position, a route from it to the
//! start serves as well. The two trees may differ tenfold in size.

use std::sync::Arc;

use crate::error::Result;
use crate::puzzle::{Goal, Position, Route};
use crate::runtime::Context;
use crate::search::heuristic::Additive;
use crate::search::sources::Sources;

#[derive(Clone)]
pub(crate) struct End {
    pub start: Position,
    /// Toward the other end.
    pub additive: Arc<Additive>,
    pub is_reversed: bool,
}

impl End {
    /// This end, and the other if patterns are stored for it, each with all its partitions.
    pub fn both(&self, sources: &Sources, context: &Context) -> Result<Vec<Self>> {
        let goal = &self.additive.goal;
        let additive = sources
            .catalogue(goal, context)?
            .map_or(self.additive.clone(), Arc::new);
        let mut ends = vec![Self {
            additive,
            ..self.clone()
        }];
        if let Some(start) = goal.only_position() {
            let puzzle = goal.puzzle();
            let goal = Goal::new(
                puzzle,
                &puzzle.format_position(&self.start),
                vec![self.start],
            )?;
            let additive = sources.catalogue(&goal, context)?.map(Arc::new);
            ends.extend(additive.map(|additive| Self {
                start,
                additive,
                is_reversed: true,
            }));
        }
        Ok(ends)
    }

    /// A route from this end, as the caller wants it.
    pub fn forward(&self, route: Route) -> Route {
        match self.is_reversed {
            true => Route(route.0.iter().rev().map(|step| step.reversed()).collect()),
            false => route,
        }
    }
}
