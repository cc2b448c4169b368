//! A*. Ties go to the smaller estimate, then to the earlier node.
//!
//! The heuristics are consistent, so a state is first taken by its cheapest route. Repeats are
//! therefore dropped when taken, not when generated, and most children are never hashed.

use std::hint::select_unpredictable;

use rustc_hash::FxHashSet;

use super::heuristic::{Estimate, Estimator};
use super::meter::{Halt, Meter};
use super::open_list::{OpenList, Ticket, Waiting};
use super::space::Space;
use super::state::State;
use super::state_map::StateMap;
use crate::error::Error;
use crate::kernels::prefetch;
use crate::puzzle::{Cost, Position, Route};

/// How many places ahead in the open list a large search fetches what it will need.
const LOOKAHEAD: usize = 4;

#[derive(Clone, Copy)]
struct Node<S, M> {
    state: S,
    cost: Cost,
    ticket: Ticket,
    estimate: u32,
    memo: M,
}

struct Search<'a, S, E: Estimator> {
    space: &'a Space,
    estimator: &'a E,
    greed: u64,
    /// Those taken so far, in that order, and their states.
    nodes: Vec<Node<S, E::Memo>>,
    closed: StateMap<S, 0>,
    open: OpenList,
}

/// With `greed` 1 the route is the cheapest. More trusts the estimate more, to find some route soon.
pub(super) fn search<S: State, E: Estimator>(
    space: &Space,
    estimator: &E,
    (state, estimate): (S, Estimate<E::Memo>),
    greed: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>, Halt> {
    let open = OpenList::new(
        Cost::new(greed * estimate.cost.get()),
        (1 + greed) * space.greatest_cost().get(),
    );
    let mut search = Search {
        space,
        estimator,
        greed,
        nodes: Vec::with_capacity(256),
        closed: StateMap::new(),
        open,
    };
    search.closed.entry(state);
    let mut next = Some(Node {
        state,
        cost: Cost::ZERO,
        ticket: Ticket::default(),
        estimate: estimate.cost.get() as u32,
        memo: estimate.memo,
    });
    while let Some(node) = next {
        meter.show(|| search.listing(&node.state))?;
        search.nodes.push(node);
        if node.estimate == 0 && space.is_goal(&node.state) {
            return Ok(Some(search.route_to_last()));
        }
        if greed == 1 {
            meter.prove(search.open.total());
        }
        meter.expand()?;
        meter.generated += search.expand(&node)?;
        if search.nodes.len().is_multiple_of(1024) {
            meter.afford(search.bytes())?;
        }
        search.closed.make_room(1, size_of_val(&node), meter)?;
        next = search.take()?;
    }
    Ok(None)
}

impl<S, M: Copy> Node<S, M> {
    #[inline(always)]
    fn estimate(&self) -> Estimate<M> {
        Estimate {
            cost: Cost::new(self.estimate.into()),
            memo: self.memo,
        }
    }
}

impl<S: State, E: Estimator> Search<'_, S, E> {
    /// Puts the children of the last node taken in the open list, and counts them.
    #[inline(always)]
    fn expand(&mut self, node: &Node<S, E::Memo>) -> Result<u64, Error> {
        let (parent, before, is_large) = (
            self.nodes.len() as u32 - 1,
            self.open.pushed(),
            self.closed.is_large(),
        );
        self.space.each_move::<Error>(
            &node.state,
            self.open[node.ticket].slide.costing(Cost::ZERO),
            #[inline(always)]
            |step| {
                let estimate = self
                    .estimator
                    .after(&node.estimate(), &node.state, step)?
                    .cost
                    .get();
                let total = node.cost + step.cost() + Cost::new(self.greed * estimate);
                if is_large {
                    // Only a child that is taken soon is worth fetching. The parent is cached already.
                    let is_soon = total <= self.open.total();
                    self.closed.prefetch(&select_unpredictable(
                        is_soon,
                        node.state.after(step),
                        node.state,
                    ));
                }
                self.open.push(
                    total,
                    Waiting {
                        slide: step.slide(),
                        parent,
                        estimate: estimate as u32,
                    },
                );
                Ok(())
            },
        )?;
        Ok((self.open.pushed() - before) as u64)
    }

    /// Closes the first child in the open list whose state is new.
    #[inline(always)]
    fn take(&mut self) -> Result<Option<Node<S, E::Memo>>, Error> {
        while let Some(ticket) = self.open.pop() {
            if self.closed.is_large() {
                self.prefetch_upcoming();
            }
            let child = self.open[ticket];
            let (before, step) = (
                &self.nodes[child.parent as usize],
                self.space.priced(child.slide),
            );
            let state = before.state.after(step);
            if self.closed.entry(state).1 {
                let memo = self
                    .estimator
                    .after(&before.estimate(), &before.state, step)?
                    .memo;
                return Ok(Some(Node {
                    state,
                    cost: before.cost + step.cost(),
                    ticket,
                    estimate: child.estimate,
                    memo,
                }));
            }
        }
        Ok(None)
    }

    /// A child leads to its parent, and that to its slot, so each is fetched a little earlier.
    #[inline(always)]
    fn prefetch_upcoming(&self) {
        let [soon, later, last] = [1, 2, 3].map(|stage| self.open.upcoming(stage * LOOKAHEAD));
        if let (Some(soon), Some(later), Some(last)) = (soon, later, last) {
            self.open.prefetch(last);
            prefetch(&self.nodes, self.open[later].parent as usize);
            self.closed.prefetch(&self.state_of(soon));
        }
    }

    #[inline(always)]
    fn state_of(&self, ticket: Ticket) -> S {
        let child = self.open[ticket];
        self.nodes[child.parent as usize]
            .state
            .after(self.space.priced(child.slide))
    }

    fn route_to_last(&self) -> Route {
        Route::traced(self.nodes.len() - 1, |node| {
            let child = self.open[self.nodes[node].ticket];
            (child.parent as usize, self.space.priced(child.slide))
        })
    }

    /// The open list as a textbook has it: `next` first, and no state twice or closed.
    fn listing(&self, next: &S) -> Vec<Position> {
        let mut listed = FxHashSet::default();
        let waiting = self.open.in_order().map(|ticket| self.state_of(ticket));
        let states = waiting.filter(|state| !self.closed.contains(state) && listed.insert(*state));
        std::iter::once(*next)
            .chain(states)
            .map(|state| self.space.unpack(&state))
            .collect()
    }

    /// The memory in use, with room for the closed list to grow.
    fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + 6 * size_of::<S>() * self.nodes.len() + self.open.bytes()
    }
}
