//! A*. Ties go to the smaller estimate, then to the earlier node.

use std::collections::BTreeMap;

use super::heuristic::{Estimate, Estimator};
use super::meter::{Halt, Meter};
use super::space::Space;
use super::state::State;
use super::state_map::{Cheapest, StateMap};
use crate::error::Error;
use crate::puzzle::{Cost, Move, Route};

#[derive(Clone, Copy)]
struct Node<S, M> {
    state: S,
    cost: Cost,
    estimate: Estimate<M>,
    parent: u32,
    step: Move,
}

/// A node's estimate above its number, so that the least is the one to take among equal totals.
type Ticket = u64;

/// The open list, sorted only as far as it must be. A child with its parent's total has a smaller
/// estimate than anything else waiting, so the lowest total is a stack and no heap is needed.
#[derive(Default)]
struct Open {
    total: Cost,
    /// The next to take is last.
    lowest: Vec<Ticket>,
    higher: BTreeMap<Cost, Vec<Ticket>>,
}

impl Open {
    #[inline(always)]
    fn push(&mut self, total: Cost, estimate: Cost, node: usize) {
        let ticket = estimate.get().min(u32::MAX.into()) << 32 | node as u64;
        if total > self.total {
            return self.higher.entry(total).or_default().push(ticket);
        }
        let place = self
            .lowest
            .iter()
            .rposition(|&other| other > ticket)
            .map_or(0, |place| place + 1);
        self.lowest.insert(place, ticket);
    }

    /// Brings up the next total if the lowest is used up, and says whether any node is left.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        if self.lowest.is_empty()
            && let Some(next) = self.higher.pop_first()
        {
            (self.total, self.lowest) = next;
            self.lowest.sort_unstable_by(|a, b| b.cmp(a));
        }
        !self.lowest.is_empty()
    }

    fn in_order(&self) -> impl Iterator<Item = usize> {
        let sorted = |tickets: &Vec<Ticket>| {
            let mut tickets = tickets.clone();
            tickets.sort_unstable();
            tickets.into_iter().map(|ticket| ticket as u32 as usize)
        };
        std::iter::once(&self.lowest)
            .chain(self.higher.values())
            .flat_map(sorted)
    }
}

/// With `greed` 1 the route is the cheapest. More trusts the estimate more, to find some route soon.
pub(super) fn search<S: State, E: Estimator>(
    space: &Space<S>,
    estimator: &E,
    (start, estimate): (S, Estimate<E::Memo>),
    greed: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>, Halt> {
    let mut nodes = vec![Node {
        state: start,
        cost: Cost::ZERO,
        estimate,
        parent: 0,
        step: Move::default(),
    }];
    let (mut open, mut cheapest) = (Open::default(), StateMap::<S, Cheapest>::new());
    open.push(estimate.cost, estimate.cost, 0);
    *cheapest.entry(start).0 = Cheapest(Cost::ZERO);
    while open.advance() {
        let is_current = |node: &&Node<S, E::Memo>| cheapest.get(&node.state).0 == node.cost;
        let number = open.lowest[open.lowest.len() - 1] as u32 as usize;
        let Some(&node) = Some(&nodes[number]).filter(is_current) else {
            open.lowest.pop();
            continue;
        };
        meter.show(|| {
            open.in_order()
                .map(|number| &nodes[number])
                .filter(is_current)
                .map(|node| space.unpack(&node.state))
                .collect()
        })?;
        open.lowest.pop();
        if node.estimate.cost == Cost::ZERO && space.is_goal(&node.state) {
            return Ok(Some(Route::traced(number, |node| {
                (nodes[node].parent as usize, nodes[node].step)
            })));
        }
        if greed == 1 {
            meter.prove(open.total);
        }
        meter.expand()?;
        while !cheapest.has_room(space.most_moves()) {
            // Some states get a second, cheaper node.
            let expected = cheapest.grown_capacity().max(2 * nodes.len());
            meter.afford(
                cheapest.bytes_to_grow() + expected * (size_of_val(&node) + size_of::<Ticket>()),
            )?;
            cheapest.grow();
        }
        space.each_move::<Error>(&node.state, node.step, |step| {
            meter.generated += 1;
            let (state, cost) = (node.state.after(step), node.cost + step.cost());
            let (known, _) = cheapest.entry(state);
            if cost < known.0 {
                known.0 = cost;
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
                    parent: number as u32,
                    step,
                });
            }
            Ok(())
        })?;
    }
    Ok(None)
}
