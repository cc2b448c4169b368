//! The cost-bounded descent under IDA* and DFBnB. It allocates nothing for a node.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::state_map::StateMap;
use crate::error::{Error, Result};
use crate::puzzle::{Cost, Move, Route};
use crate::search::heuristic::{Estimator, Known};
use crate::search::meter::Meter;
use crate::search::space::Space;
use crate::search::state::State;

#[derive(Clone, Copy, derive_more::Constructor)]
pub(crate) struct Visit<S> {
    state: S,
    cost: Cost,
    estimate: Cost,
    depth: u32,
    step: Move,
}

impl<S> Visit<S> {
    /// The least that a route through this node can cost.
    pub fn total(&self) -> Cost {
        self.cost + self.estimate
    }
}

/// A cost as the table of repeats holds it: the cheaper the greater, so that 0 is "none yet".
#[inline(always)]
fn cheapness(cost: Cost) -> u64 {
    !cost.get()
}

/// Which children a descent keeps, and in what order it takes them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// All of them, as generated: for listing every route.
    Listing,
    /// All of them, the least total first, then the smaller estimate, then the earlier.
    BestFirst,
    /// As `BestFirst`, but not those already reached as cheaply, as far as memory allows.
    /// With several blanks or cheap pieces, nearly all are repeats.
    WithoutTranspositions,
}

pub(crate) struct Descent<'a, S, E: Estimator> {
    space: &'a Space,
    estimator: E,
    style: Style,
    root: Visit<S>,
    /// The nodes below `top` are waiting, the next to take last. The rest is room.
    stack: Vec<Visit<S>>,
    top: usize,
    /// By depth, the move into each node of the current branch; stale below its end.
    branch: Vec<Move>,
    /// The transposition table: the cheapest way yet to each state.
    transpositions: Option<StateMap<S, 1>>,
    /// Whether memory has stopped that from growing.
    is_full: bool,
}

impl<'a, S: State, E: Estimator> Descent<'a, S, E> {
    pub fn new(space: &'a Space, estimator: E, (state, estimate): (S, Cost), style: Style) -> Self {
        let root = Visit::new(state, Cost::ZERO, estimate, 0, Move::default());
        let mut descent = Self {
            space,
            estimator,
            style,
            root,
            stack: vec![root],
            top: 0,
            branch: vec![Move::default()],
            transpositions: (style == Style::WithoutTranspositions).then(StateMap::new),
            is_full: false,
        };
        descent.restart();
        descent
    }

    pub fn restart(&mut self) {
        (self.stack[0], self.top) = (self.root, 1);
        if let Some(cheapest) = &mut self.transpositions {
            cheapest.clear();
            cheapest.entry(self.root.state).0[0] = cheapness(Cost::ZERO);
            self.is_full = false;
        }
    }

    /// The memory that the stack may take before it next grows.
    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.stack[..])
            + 2 * size_of_val(&self.branch[..])
            + 2 * self.estimator.bytes()
    }

    pub fn root_total(&self) -> Cost {
        self.root.total()
    }

    #[inline(always)]
    pub fn pop(&mut self, meter: &mut Meter<'_>) -> Option<Visit<S>> {
        let top = self.top.checked_sub(1)?;
        let (waiting, space) = (&self.stack[..=top], self.space);
        let unpack = move |node: &Visit<S>| (space.unpack(&node.state), node.cost);
        meter.show(move || waiting.iter().rev().map(unpack).collect());
        let node = self.stack[top];
        (self.top, self.branch[node.depth as usize]) = (top, node.step);
        Some(node)
    }

    /// The route to `node`, which was just popped, if it is a goal.
    #[inline(always)]
    pub fn route_if_goal(&self, node: &Visit<S>) -> Option<Route> {
        (node.estimate == Cost::ZERO && self.space.is_goal(&node.state))
            .then(|| Route(self.branch[1..=node.depth as usize].to_vec()))
    }

    /// Stacks the children of `node` whose totals are within `bound`, and returns the least beyond it.
    #[inline(always)]
    pub fn expand(&mut self, node: &Visit<S>, bound: Cost, meter: &mut Meter<'_>) -> Result<Cost> {
        meter.expand()?;
        let (first, most) = (self.top, self.space.most_moves());
        if self.stack.len() <= first + most || self.branch.len() <= node.depth as usize + 1 {
            self.stack
                .resize(self.stack.len().max(first + 2 * most + 1), self.root);
            self.branch
                .resize(self.branch.len().max(node.depth as usize + 64), node.step);
        }
        // The heuristic knows the current branch, each node by its depth.
        let known = Known::new(node.depth as usize, node.estimate, &node.state);
        if let Some(number) = known.number.checked_sub(1) {
            self.estimator
                .enter(Known { number, ..known }, node.step, known.number)?;
        }
        let (children, estimator) = (&mut self.stack[first..], &self.estimator);
        let (mut generated, mut kept, mut beyond) = (0, 0, Cost::INFINITE);
        // Whether a child is within the bound is unpredictable, so this never branches on it.
        self.space.each_move::<Error>(
            &node.state,
            node.step,
            #[inline(always)]
            |step| {
                let estimate = estimator.peek(known, step)?;
                let (state, cost) = (node.state.after(step), node.cost + step.cost());
                let child = Visit::new(state, cost, estimate, node.depth + 1, step);
                children[kept] = child;
                (generated, kept) = (generated + 1, kept + usize::from(child.total() <= bound));
                let total = child.total();
                beyond = beyond.min(select_unpredictable(total <= bound, Cost::INFINITE, total));
                Ok(())
            },
        )?;
        meter.generated += generated;
        if self.transpositions.is_some() {
            kept = self.drop_transpositions(first..first + kept, meter);
        }
        self.top = first + kept;
        if kept > 1 {
            self.put_best_last(first);
        }
        Ok(beyond)
    }

    /// Moves the `children` that are the cheapest way yet to their states to the front, and counts them.
    #[inline(always)]
    fn drop_transpositions(&mut self, children: Range<usize>, meter: &Meter<'_>) -> usize {
        let (Some(cheapest), children, mut kept) =
            (&mut self.transpositions, &mut self.stack[children], 0)
        else {
            return 0;
        };
        self.is_full = self.is_full || cheapest.make_room(children.len(), 0, meter).is_err();
        for place in 0..children.len() {
            let child = children[place];
            let known = if self.is_full {
                &mut { cheapest.get(&child.state)[0] }
            } else {
                &mut cheapest.entry(child.state).0[0]
            };
            children[kept] = child;
            kept += usize::from(cheapness(child.cost) > *known);
            *known = cheapness(child.cost).max(*known);
        }
        kept
    }

    /// Orders the stack from `first` on, where the children lie as they were generated.
    #[inline(always)]
    fn put_best_last(&mut self, first: usize) {
        let children = &mut self.stack[first..self.top];
        let rank = |node: &Visit<S>| {
            u128::from(node.total().get()) << 64 | u128::from(node.estimate.get())
        };
        for next in 1..children.len() {
            let (child, mut place) = (children[next], next);
            while place > 0
                && (self.style == Style::Listing || rank(&children[place - 1]) <= rank(&child))
            {
                children[place] = children[place - 1];
                place -= 1;
            }
            children[place] = child;
        }
    }
}
