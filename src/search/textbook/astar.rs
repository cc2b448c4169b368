//! A*. Ties go to the smaller estimate, then to the earlier node.
//!
//! The heuristics are consistent, so a state is first taken by its cheapest route. Repeats are
//! therefore dropped when taken, not when generated, and most children are never hashed.

use rustc_hash::FxHashSet;

use super::open_list::{OpenList, Waiting};
use super::state_map::StateMap;
use crate::error::{Error, Result};
use crate::puzzle::{Cost, Position, Route, Slide};
use crate::runtime::prefetch;
use crate::search::heuristic::{Estimator, Known};
use crate::search::meter::Meter;
use crate::search::space::Space;
use crate::search::state::State;
use crate::search::weight::Weight;

/// How many places ahead in the open list a large search fetches what it will need.
const LOOKAHEAD: usize = 4;

#[derive(Clone, Copy, derive_more::Constructor)]
struct Taken<S> {
    state: S,
    cost: Cost,
    estimate: Cost,
    from: Waiting,
}

struct Lists<'a, S, E: Estimator> {
    space: &'a Space,
    estimator: &'a mut E,
    /// In the order that they were taken.
    nodes: Vec<Taken<S>>,
    closed: StateMap<S, 0>,
    open: OpenList,
}

/// The route costs at most `weight` times the optimum.
pub(crate) fn astar<S: State, E: Estimator>(
    space: &Space,
    estimator: &mut E,
    (state, estimate): (S, Cost),
    weight: Weight,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>> {
    let mut lists = Lists {
        space,
        estimator,
        nodes: Vec::new(),
        closed: StateMap::new(),
        open: OpenList::default(),
    };
    lists.closed.entry(state);
    let bytes_a_node = size_of::<Taken<S>>() + lists.estimator.bytes();
    let from = Waiting::new(0, Slide::default());
    let mut next = Some(Taken::new(state, Cost::ZERO, estimate, from));
    while let Some(node) = next {
        meter.show(|| lists.listing((node.state, node.cost)));
        let parent = lists.nodes.len() as u32;
        lists.nodes.push(node);
        if node.estimate == Cost::ZERO && space.is_goal(&node.state) {
            return Ok(Some(Route::traced(parent as usize, |node| {
                let from = lists.nodes[node].from;
                (from.parent as usize, space.priced(from.slide))
            })));
        }
        if weight == meter.weight {
            meter.prove_weighted(node.cost + weight.times(node.estimate));
        }
        meter.expand()?;
        space.each_move::<Error>(
            &node.state,
            space.priced(node.from.slide),
            #[inline(always)]
            |step| {
                let estimate = lists.estimator.peek(
                    Known::new(parent as usize, node.estimate, &node.state),
                    step,
                )?;
                let total = weight.priority(node.cost + step.cost(), estimate);
                let child = Waiting::new(parent, step.slide());
                lists.open.push(total, estimate, child);
                meter.generated += 1;
                Ok(())
            },
        )?;
        if parent.is_multiple_of(1024) {
            meter.afford(lists.bytes())?;
        }
        lists.closed.make_room(1, bytes_a_node, meter)?;
        next = lists.take()?;
    }
    Ok(None)
}

impl<S: State, E: Estimator> Lists<'_, S, E> {
    /// Closes the first child in the open list whose state is new.
    #[inline(always)]
    fn take(&mut self) -> Result<Option<Taken<S>>> {
        while let Some(from) = self.open.pop() {
            // A child leads to its parent, and that to its slot, so each is fetched a little earlier.
            if self.closed.is_large()
                && let Some(later) = self.open.upcoming(2 * LOOKAHEAD)
                && let Some(soon) = self.open.upcoming(LOOKAHEAD)
            {
                prefetch(&self.nodes, later.parent as usize);
                self.closed.prefetch(&self.state_of(soon));
            }
            let state = self.state_of(from);
            if self.closed.entry(state).1 {
                let before = &self.nodes[from.parent as usize];
                let step = self.space.priced(from.slide);
                let parent = Known::new(from.parent as usize, before.estimate, &state);
                let estimate = self.estimator.enter(parent, step, self.nodes.len());
                let cost = before.cost + step.cost();
                return Ok(Some(Taken::new(state, cost, estimate?, from)));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn state_of(&self, child: Waiting) -> S {
        let parent = &self.nodes[child.parent as usize];
        parent.state.after(self.space.priced(child.slide))
    }

    /// The open list as a textbook has it: `next` first, and no state twice or closed.
    fn listing(&self, next: (S, Cost)) -> Vec<(Position, Cost)> {
        let mut listed = FxHashSet::default();
        let cost_of = |child: Waiting| {
            self.nodes[child.parent as usize].cost + self.space.priced(child.slide).cost()
        };
        let children = self.open.in_order();
        let waiting = children.map(|child| (self.state_of(child), cost_of(child)));
        let new =
            waiting.filter(|(state, _)| !self.closed.contains(state) && listed.insert(*state));
        let unpack = |(state, cost)| (self.space.unpack(&state), cost);
        std::iter::once(next).chain(new).map(unpack).collect()
    }

    /// The memory in use, with room for the closed list to grow.
    fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + 6 * size_of::<S>() * self.nodes.len()
            + self.open.bytes()
            + self.estimator.bytes()
    }
}
