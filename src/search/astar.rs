//! A*. Ties go to the smaller estimate, then to the earlier node.

use std::convert::Infallible;

use super::heuristic::{Estimate, Estimator};
use super::meter::{Halt, Meter};
use super::open_list::OpenList;
use super::space::Space;
use super::state::State;
use super::state_map::StateMap;
use crate::error::Error;
use crate::kernels::prefetch;
use crate::puzzle::{Cost, Move, Route};

/// How many expansions ahead a large search fetches what it will need.
const LOOKAHEAD: usize = 3;

#[derive(Clone, Copy)]
struct Node<S, M> {
    state: S,
    cost: Cost,
    estimate: Estimate<M>,
    step: Move,
    parent: u32,
    /// Whether a cheaper way to its state has been found since.
    is_outdone: bool,
}

/// With `greed` 1 the route is the cheapest. More trusts the estimate more, to find some route soon.
pub(super) fn search<S: State, E: Estimator>(
    space: &Space<S>,
    estimator: &E,
    (state, estimate): (S, Estimate<E::Memo>),
    greed: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>, Halt> {
    let mut nodes = Vec::with_capacity(512);
    nodes.push(Node {
        state,
        cost: Cost::ZERO,
        estimate,
        step: Move::default(),
        parent: 0,
        is_outdone: false,
    });
    let mut open = OpenList::new(
        Cost::new(greed * estimate.cost.get()),
        (1 + greed) * space.greatest_cost().get(),
    );
    let mut cheapest = StateMap::<S, u32>::new();
    cheapest.entry(state);
    while let Some(number) = open.peek() {
        let node = nodes[number];
        if node.is_outdone {
            open.pop();
            continue;
        }
        meter.show(|| {
            let waiting = open
                .in_order()
                .map(|number| &nodes[number])
                .filter(|node| !node.is_outdone);
            waiting.map(|node| space.unpack(&node.state)).collect()
        })?;
        open.pop();
        if node.estimate.cost == Cost::ZERO && space.is_goal(&node.state) {
            return Ok(Some(Route::traced(number, |node| {
                (nodes[node].parent as usize, nodes[node].step)
            })));
        }
        if greed == 1 {
            meter.prove(open.total());
        }
        meter.expand()?;
        // Some states get a second, cheaper node, and each node a place in the open list.
        cheapest.make_room(space.most_moves(), size_of_val(&node) * 3 / 2, meter)?;
        if cheapest.is_large()
            && let Some(soon) = open.upcoming(LOOKAHEAD)
        {
            prefetch(&nodes, open.upcoming(3 * LOOKAHEAD).unwrap_or(0));
            let Node {
                state, step: last, ..
            } = nodes[soon];
            let Ok(()) = space.each_move::<Infallible>(&state, last, |step| {
                cheapest.prefetch(&state.after(step));
                Ok(())
            });
        }
        let mut generated = 0;
        space.each_move::<Error>(
            &node.state,
            node.step,
            #[inline(always)]
            |step| {
                generated += 1;
                let (state, cost) = (node.state.after(step), node.cost + step.cost());
                let (known, is_new) = cheapest.entry(state);
                if !is_new {
                    let rival = &mut nodes[*known as usize];
                    if rival.cost <= cost {
                        return Ok(());
                    }
                    rival.is_outdone = true;
                }
                *known = nodes.len() as u32;
                let estimate = estimator.after(&node.estimate, &node.state, step)?;
                open.push(
                    cost + Cost::new(greed * estimate.cost.get()),
                    estimate.cost,
                    nodes.len(),
                );
                nodes.push(Node {
                    state,
                    cost,
                    estimate,
                    step,
                    parent: number as u32,
                    is_outdone: false,
                });
                Ok(())
            },
        )?;
        meter.generated += generated;
    }
    Ok(None)
}
