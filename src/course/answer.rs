//! Solving an exercise, and writing the course program's output.txt.

use std::ops::ControlFlow;

use super::exercise::Exercise;
use crate::error::Result;
use crate::puzzle::{Cost, Position};
use crate::runtime::Context;
use crate::search::{Algorithm, Engine, HeuristicKind, Limits, Meter, Method, Sources, Space, bfs};
use crate::store::Store;
use crate::text::Notation;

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
        let engine = Engine::new(Sources::new(store, &self.goal, method));
        // The search has opened the heuristic by now, and meets any error in it too.
        let estimate = |position: &Position| {
            let heuristic = engine.sources.heuristic(&mut Meter::new(context, limits));
            Some(heuristic.ok()?.lower_bound(position).ok()??.0)
        };
        let node = |&(position, g): &(Position, Cost)| OpenNode {
            position,
            g,
            h: Some(&position)
                .filter(|_| !self.algorithm.counts_moves())
                .and_then(estimate),
        };
        let mut watcher = |open: &[_]| show(&Vec::from_iter(open.iter().map(node)));
        let mut meter = Meter::new(context, limits);
        if self.with_open {
            meter.watcher = Some(&mut watcher);
        }
        let route = match self.goal.admits(start) {
            true => engine.search(start, &mut meter).route(algorithm)?,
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
}
