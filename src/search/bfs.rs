//! Breadth-first search, with a closed list and the goal test on generation. Finds the fewest
//! moves, which need not be the cheapest.

use super::explorer::Explorer;
use super::meter::{Halt, Meter};
use crate::puzzle::{Cost, Goal, Move, Position, Route};

#[derive(Clone, Copy)]
struct Node<S> {
    state: S,
    parent: u32,
    step: Move,
}

pub(super) fn search<E: Explorer>(
    goal: &Goal,
    (mut explorer, start): (E, E::State),
    meter: &mut Meter<'_>,
) -> Result<Option<Route>, Halt> {
    if explorer.is_goal(&start) {
        return Ok(Some(Route::default()));
    }
    let root = Node {
        state: start,
        parent: 0,
        step: Move::default(),
    };
    // `nodes[..next]` are closed and `nodes[next..end]` are the queue.
    let (mut nodes, mut next, mut end) = (vec![root], 0, 1);
    let (mut level_end, mut bound, least_cost) = (0, Cost::ZERO, goal.least_cost());
    while next < end {
        if next == level_end {
            (level_end, bound) = (end, bound + least_cost);
            meter.prove(bound);
        }
        meter.show(|| {
            nodes[next..end]
                .iter()
                .map(|node| explorer.unpack(&node.state))
                .collect()
        })?;
        meter.expand()?;
        let most_children = explorer.make_room(size_of_val(&root), meter)?;
        if nodes.len() <= end + most_children {
            meter.afford(size_of_val(&nodes[..]))?;
            nodes.resize(end + most_children + 256, root);
        }
        let (
            Node {
                state, step: last, ..
            },
            queue,
        ) = (nodes[next], &mut nodes[..]);
        let mut generated = 0;
        let found = explorer.expand(&state, last, |step, state, counts, is_new| {
            // Writing always and keeping only if new spares an unpredictable branch.
            queue[end] = Node {
                state,
                parent: next as u32,
                step,
            };
            (end, generated) = (end + usize::from(is_new), generated + u64::from(counts));
        });
        meter.generated += generated;
        if let Some(step) = found {
            let mut route =
                Route::traced(next, |node| (nodes[node].parent as usize, nodes[node].step));
            route.0.push(step);
            return Ok(Some(with_pieces(goal, explorer.unpack(&start), route)));
        }
        next += 1;
    }
    Ok(None)
}

/// Replays a route of which only the cells are known.
fn with_pieces(goal: &Goal, mut position: Position, mut route: Route) -> Route {
    for step in &mut route.0 {
        let piece = position.at(step.from());
        *step = Move::new(
            step.from(),
            step.to(),
            piece,
            goal.puzzle().pieces().cost(piece),
        );
        position = position.after(*step);
    }
    route
}
