//! The cost-bounded descent under IDA* and DFBnB. It allocates nothing for a node.

use super::heuristic::{Estimate, Estimator};
use super::meter::{Halt, Meter};
use super::space::Space;
use super::state::State;
use super::state_map::{Cheapest, StateMap};
use crate::error::Error;
use crate::puzzle::{Cost, Move, Route};

#[derive(Clone, Copy)]
pub(super) struct Node<S, M> {
    state: S,
    cost: Cost,
    estimate: Estimate<M>,
    depth: u32,
    step: Move,
}

impl<S, M> Node<S, M> {
    /// The least that a route through this node can cost.
    pub fn total(&self) -> Cost {
        self.cost + self.estimate.cost
    }
}

/// Which children a descent keeps, and in what order it takes them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// All of them, as generated: for listing every route.
    Listing,
    /// All of them, the least total first, then the smaller estimate, then the earlier.
    BestFirst,
    /// As `BestFirst`, but not those already reached as cheaply, as far as memory allows.
    /// With several blanks or cheap pieces, nearly all are repeats.
    WithoutRepeats,
}

pub(super) struct Descent<'a, S, E: Estimator> {
    space: &'a Space<S>,
    estimator: &'a E,
    style: Style,
    root: Node<S, E::Memo>,
    /// The next to take is last.
    stack: Vec<Node<S, E::Memo>>,
    /// The move into each node of the current branch, the root's included.
    branch: Vec<Move>,
    cheapest: StateMap<S, Cheapest>,
}

impl<'a, S: State, E: Estimator> Descent<'a, S, E> {
    pub fn new(
        space: &'a Space<S>,
        estimator: &'a E,
        (state, estimate): (S, Estimate<E::Memo>),
        style: Style,
    ) -> Self {
        let root = Node {
            state,
            cost: Cost::ZERO,
            estimate,
            depth: 0,
            step: Move::default(),
        };
        let mut descent = Self {
            space,
            estimator,
            style,
            root,
            stack: Vec::new(),
            branch: Vec::new(),
            cheapest: StateMap::new(),
        };
        descent.restart();
        descent
    }

    pub fn restart(&mut self) {
        self.stack.clear();
        self.stack.push(self.root);
        self.cheapest.clear();
        *self.cheapest.entry(self.root.state).0 = Cheapest(Cost::ZERO);
    }

    /// The memory that the stack may take before it next grows.
    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.stack[..]) + 2 * size_of_val(&self.branch[..])
    }

    pub fn root_total(&self) -> Cost {
        self.root.total()
    }

    #[inline(always)]
    pub fn pop(&mut self, meter: &mut Meter<'_>) -> Result<Option<Node<S, E::Memo>>, Halt> {
        if !self.stack.is_empty() {
            meter.show(|| {
                self.stack
                    .iter()
                    .rev()
                    .map(|node| self.space.unpack(&node.state))
                    .collect()
            })?;
        }
        Ok(self.stack.pop().inspect(|node| {
            self.branch.truncate(node.depth as usize);
            self.branch.push(node.step);
        }))
    }

    /// The route to `node`, which was just popped, if it is a goal.
    #[inline(always)]
    pub fn route_if_goal(&self, node: &Node<S, E::Memo>) -> Option<Route> {
        (node.estimate.cost == Cost::ZERO && self.space.is_goal(&node.state))
            .then(|| Route(self.branch[1..].to_vec()))
    }

    /// Stacks the children of `node` whose totals are within `bound`, and returns the least beyond it.
    #[inline(always)]
    pub fn expand(
        &mut self,
        node: &Node<S, E::Memo>,
        bound: Cost,
        meter: &mut Meter<'_>,
    ) -> Result<Cost, Halt> {
        meter.expand()?;
        let remembers = self.style == Style::WithoutRepeats && self.make_room(meter);
        let (first, mut beyond) = (self.stack.len(), Cost::INFINITE);
        self.space
            .each_move::<Error>(&node.state, node.step, |step| {
                meter.generated += 1;
                let estimate = self.estimator.after(&node.estimate, &node.state, step)?;
                let child = Node {
                    state: node.state.after(step),
                    cost: node.cost + step.cost(),
                    estimate,
                    depth: node.depth + 1,
                    step,
                };
                if child.total() > bound {
                    beyond = beyond.min(child.total());
                    return Ok(());
                }
                if remembers {
                    let (known, _) = self.cheapest.entry(child.state);
                    if known.0 <= child.cost {
                        return Ok(());
                    }
                    known.0 = child.cost;
                } else if self.style == Style::WithoutRepeats
                    && self.cheapest.get(&child.state).0 <= child.cost
                {
                    return Ok(());
                }
                let rank = |node: &Node<S, E::Memo>| (node.total(), node.estimate.cost);
                let mut place = self.stack.len();
                self.stack.push(child);
                while place > first
                    && (self.style == Style::Listing
                        || rank(&self.stack[place - 1]) <= rank(&child))
                {
                    self.stack.swap(place - 1, place);
                    place -= 1;
                }
                Ok(())
            })?;
        Ok(beyond)
    }

    #[inline(always)]
    fn make_room(&mut self, meter: &Meter<'_>) -> bool {
        while !self.cheapest.has_room(self.space.most_moves()) {
            if !meter.can_afford(self.cheapest.bytes_to_grow()) {
                return false;
            }
            self.cheapest.grow();
        }
        true
    }
}
