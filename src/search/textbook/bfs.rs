//! Breadth-first search, with a closed list and the goal test on generation. Finds the fewest
//! moves, which need not be the cheapest.
//!
//! A batch of nodes is expanded before any child is looked up, so that the cache misses overlap.
//! The order and the counts are those of one node at a time.

use super::state_map::StateMap;
use crate::error::{Error, Result};
use crate::puzzle::{Cost, Route, Slide};
use crate::search::meter::Meter;
use crate::search::space::Space;
use crate::search::state::State;

/// How many nodes are expanded together.
const PARENTS_AT_ONCE: usize = 32;

#[derive(Clone, Copy, derive_more::Constructor)]
struct Reached<S> {
    state: S,
    parent: u32,
    slide: Slide,
}

pub(crate) fn bfs<S: State>(
    space: &Space,
    state: S,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>> {
    if space.is_goal(&state) {
        return Ok(Some(Route::default()));
    }
    let mut closed = StateMap::<S, 0>::new();
    closed.entry(state);
    // `nodes[..next]` have been expanded and the rest are the queue.
    let mut nodes = vec![Reached::new(state, 0, Slide::default())];
    let (mut next, mut level_end, mut children) = (0, 0, Vec::new());
    let mut bound = Cost::ZERO;
    while next < nodes.len() {
        if next == level_end {
            level_end = nodes.len();
            bound = bound + space.goal().least_cost();
            meter.prove(bound);
        }
        let link = |node: usize| (nodes[node].parent as usize, space.priced(nodes[node].slide));
        let unpack = |at: usize| {
            (
                space.unpack(&nodes[at].state),
                Route::traced(at, link).cost(),
            )
        };
        meter.show(|| (next..nodes.len()).map(unpack).collect());
        let batch =
            (meter.allowance()? as usize / space.most_moves().max(1)).clamp(1, PARENTS_AT_ONCE);
        let end = level_end.min(next + batch);
        for (parent, node) in (next as u32..).zip(&nodes[next..end]) {
            space.each_move::<Error>(
                &node.state,
                space.priced(node.slide),
                #[inline(always)]
                |step| {
                    let state = node.state.after(step);
                    closed.prefetch(&state);
                    children.push(Reached::new(state, parent, step.slide()));
                    Ok(())
                },
            )?;
        }
        closed.make_room(children.len(), size_of::<Reached<S>>(), meter)?;
        for child in children.drain(..) {
            meter.generated += 1;
            if !closed.entry(child.state).1 {
                continue;
            }
            nodes.push(child);
            if space.is_goal(&child.state) {
                meter.expanded += u64::from(child.parent) + 1 - next as u64;
                let link =
                    |node: usize| (nodes[node].parent as usize, space.priced(nodes[node].slide));
                return Ok(Some(Route::traced(nodes.len() - 1, link)));
            }
        }
        meter.expanded += (end - next) as u64;
        next = end;
    }
    Ok(None)
}
