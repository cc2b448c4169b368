//! Breadth-first search, with a closed list and the goal test on generation. Finds the fewest
//! moves, which need not be the cheapest.

use super::meter::{Halt, Meter};
use super::space::Space;
use super::state::State;
use super::state_map::StateMap;
use crate::puzzle::{Cost, Move, Route};

#[derive(Clone, Copy)]
struct Node<S> {
    state: S,
    parent: u32,
    step: Move,
}

pub(super) fn search<S: State>(
    space: &Space<S>,
    start: S,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>, Halt> {
    if space.is_goal(&start) {
        return Ok(Some(Route::default()));
    }
    let root = Node {
        state: start,
        parent: 0,
        step: Move::default(),
    };
    // `nodes[..next]` are closed and `nodes[next..end]` are the queue.
    let (mut nodes, mut end) = (vec![root], 1);
    let mut seen = StateMap::<S, ()>::new();
    seen.entry(start);
    let (mut next, mut level_end, mut depth) = (0, 0, 0);
    while next < end {
        if next == level_end {
            (level_end, depth) = (end, depth + 1);
            meter.prove(Cost::new(depth * space.least_cost().get()));
        }
        meter.show(|| {
            nodes[next..end]
                .iter()
                .map(|node| space.unpack(&node.state))
                .collect()
        })?;
        meter.expand()?;
        while !seen.has_room(space.most_moves()) {
            meter.afford(seen.bytes_to_grow() + seen.grown_capacity() * size_of::<Node<S>>())?;
            seen.grow();
        }
        if nodes.len() <= end + space.most_moves() {
            nodes.resize(end + space.most_moves() + 256, root);
        }
        let Node {
            state, step: last, ..
        } = nodes[next];
        let mut generated = 0;
        let found = space.each_move(&state, last, |step| {
            generated += 1;
            let child = Node {
                state: state.after(step),
                parent: next as u32,
                step,
            };
            if space.is_goal(&child.state) {
                return Err(step);
            }
            // Writing always and keeping only if new spares an unpredictable branch.
            nodes[end] = child;
            end += usize::from(seen.entry(child.state).1);
            Ok(())
        });
        meter.generated += generated;
        if let Err(step) = found {
            let mut route =
                Route::traced(next, |node| (nodes[node].parent as usize, nodes[node].step));
            route.0.push(step);
            return Ok(Some(route));
        }
        next += 1;
    }
    Ok(None)
}
