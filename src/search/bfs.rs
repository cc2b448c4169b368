//! Breadth-first search, with a closed list and the goal test on generation. Finds the fewest
//! moves, which need not be the cheapest.
//!
//! A batch of nodes is expanded before any child is looked up, so that the cache misses overlap.
//! The order and the counts are those of one node at a time.

use std::ops::ControlFlow::{self, Break, Continue};

use super::explorer::{Explorer, Node};
use super::meter::{Halt, Meter};
use crate::puzzle::{Cost, Goal, Move, Piece, Position, Route};

/// How many nodes are expanded together.
const BATCH: usize = 32;

pub(super) fn search<E: Explorer>(
    goal: &Goal,
    (mut explorer, state): (E, E::State),
    meter: &mut Meter<'_>,
) -> Result<Option<Route>, Halt> {
    if explorer.is_goal(&state) {
        return Ok(Some(Route::default()));
    }
    let (root, most_moves) = (Node { state, parent: 0 }, explorer.most_moves().max(1));
    // `nodes[..next]` are closed and the rest are the queue.
    let (mut nodes, mut next) = (Vec::with_capacity(1024), 0);
    nodes.push(root);
    let mut room = vec![root; BATCH * most_moves + 1];
    let (mut level_end, mut bound) = (0, Cost::ZERO);
    while next < nodes.len() {
        if next == level_end {
            (level_end, bound) = (nodes.len(), bound + goal.least_cost());
            meter.prove(bound);
        }
        meter.show(|| {
            nodes[next..]
                .iter()
                .map(|node| explorer.unpack(&node.state))
                .collect()
        })?;
        let batch = (meter.allowance()? as usize / most_moves).clamp(1, BATCH);
        let end = level_end.min(next + batch);
        let count = generate(&explorer, &nodes[..end], next, &mut room);
        explorer.make_room(count, size_of_val(&root), meter)?;
        let kept = match keep_new(&mut explorer, &mut room[..count]) {
            Continue(kept) => kept,
            Break(place) => {
                meter.generated += place as u64 + 1;
                meter.expanded += u64::from(room[place].parent) + 1 - next as u64;
                nodes.push(room[place]);
                return Ok(Some(route_to_last(goal, &explorer, &nodes)));
            }
        };
        meter.generated += count as u64;
        meter.expanded += (end - next) as u64;
        if (nodes.len() + kept) / 1024 > nodes.len() / 1024 {
            meter.afford(size_of_val(&nodes[..]))?;
        }
        nodes.extend_from_slice(&room[..kept]);
        next = end;
    }
    Ok(None)
}

// The two stages stay out of line, where the compiler knows that their arguments do not overlap.

/// Writes the children of `nodes[first..]` to `room`, and counts them.
#[inline(never)]
fn generate<E: Explorer>(
    explorer: &E,
    nodes: &[Node<E::State>],
    first: usize,
    room: &mut [Node<E::State>],
) -> usize {
    let mut count = 0;
    for parent in first..nodes.len() {
        count += explorer.expand(nodes, parent, &mut room[count..]);
    }
    count
}

/// Moves the children that were not seen before to the front and counts them, or stops at a goal's place.
#[inline(never)]
fn keep_new<E: Explorer>(
    explorer: &mut E,
    children: &mut [Node<E::State>],
) -> ControlFlow<usize, usize> {
    let mut kept = 0;
    for place in 0..children.len() {
        let child = children[place];
        if explorer.is_goal(&child.state) {
            return Break(place);
        }
        // Writing always and keeping only if new spares an unpredictable branch.
        children[kept] = child;
        kept += usize::from(explorer.insert(child.state));
    }
    Continue(kept)
}

fn route_to_last<E: Explorer>(goal: &Goal, explorer: &E, nodes: &[Node<E::State>]) -> Route {
    let position = |node: usize| explorer.unpack(&nodes[node].state);
    let mut after = position(nodes.len() - 1);
    Route::traced(nodes.len() - 1, |node| {
        let parent = nodes[node].parent as usize;
        let before = position(parent);
        (
            parent,
            move_between(goal, &before, &std::mem::replace(&mut after, before)),
        )
    })
}

fn move_between(goal: &Goal, before: &Position, after: &Position) -> Move {
    let [was_blank, is_blank] = [before, after].map(|position| position.cells_of(Piece::BLANK));
    let [from, to] = [is_blank - was_blank, was_blank - is_blank]
        .map(|cells| cells.lowest().unwrap_or_default());
    let piece = before.at(from);
    Move::new(from, to, piece, goal.puzzle().pieces().cost(piece))
}
