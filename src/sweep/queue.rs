//! The sweep for thin frontiers: widely spread costs, or few orders to a shape.
//!
//! It is Dijkstra's algorithm with a plain queue for each kind of piece in place of a heap.
//! Distances only grow, so each queue stays sorted, and memory does not depend on the costs.

use std::cell::OnceCell;
use std::collections::VecDeque;

use super::environment::{Environment, Progress, Stretch};
use super::shape_graph::{Edge, Jagged, edges_of};
use super::summary::Summary;
use crate::error::{Error, Result};
use crate::index::{Layout, Rank, Spec, reinsert};
use crate::puzzle::{MAX_CELLS, Piece};

const UNREACHED: u32 = u32::MAX;

/// Tables smaller than this are done before anyone could read a report.
const REPORT_FROM: usize = 1 << 20;

/// How many entries are expanded between two visits to the queues.
const BATCH: usize = 64;

/// An entry that was given `distance`. Its order is ranked among all, even in a halved table.
#[derive(Clone, Copy, Default, derive_more::Constructor)]
struct Queued {
    order: u64,
    shape: u32,
    distance: u32,
}

/// Where a move leads.
#[derive(Clone, Copy, derive_more::Constructor)]
struct Arrival {
    order: u64,
    kind: usize,
    cost: u32,
}

/// Fills `distances`, one for each entry.
pub(crate) fn sweep_queues(
    spec: &Spec,
    layout: &Layout,
    distances: &mut [u32],
    environment: Environment<'_>,
) -> Result<Summary> {
    let (orders, cost) = (layout.orders(), |kind: usize| spec.kinds[kind].cost);
    let Some(selections) = layout.selections() else {
        let follow = |order: &[Piece; MAX_CELLS], edge: &Edge| {
            let (mut next, kind) = (*order, order[usize::from(edge.from)].kind());
            reinsert(&mut next, edge.from.into(), edge.to.into());
            Arrival::new(orders.rank(&next).0, kind, cost(kind).into())
        };
        let open = |order| orders.unrank(order);
        return run(
            spec,
            layout,
            distances,
            environment,
            |edge| edge,
            open,
            follow,
        );
    };
    // For each pair of places and each order, all of an arrival in one load.
    let tables: Vec<OnceCell<Vec<[u16; 4]>>> = vec![OnceCell::new(); orders.len().pow(2)];
    let table = |edge: Edge| {
        let (from, to) = (usize::from(edge.from), usize::from(edge.to));

        &tables[from * orders.len() + to].get_or_init(|| {
            let mut table = vec![[0; 4]; orders.total() as usize];
            for (before, after, kind) in selections.steps(from, to) {
                table[before] = [after, kind as u16, cost(kind), 0];
            }
            table
        })[..]
    };
    let follow = |&order: &usize, table: &&[[u16; 4]]| {
        let [order, kind, cost, _] = table[order];
        Arrival::new(order.into(), kind.into(), cost.into())
    };
    let open = |order| order as usize;
    run(spec, layout, distances, environment, table, open, follow)
}

/// `follow` takes an order as `open` gives it along an edge as `prepare` gives it.
fn run<E, O>(
    spec: &Spec,
    layout: &Layout,
    distances: &mut [u32],
    environment: Environment<'_>,
    prepare: impl Fn(Edge) -> E,
    open: impl Fn(u64) -> O,
    follow: impl Fn(&O, &E) -> Arrival,
) -> Result<Summary> {
    let shapes = layout.shapes();
    let (per_shape, halving) = (layout.orders_per_shape(), u32::from(layout.is_halved()));
    let entry =
        |shape: u32, order: u64| (u64::from(shape) * per_shape + (order >> halving)) as usize;
    let prepared = |edge: Edge| (edge.next.0, edge.goes_on, prepare(edge));
    let row = |&shape| edges_of(layout, shape).map(prepared);
    let edges: Jagged<(u32, bool, E)> = shapes.iter().map(row).collect();

    let queued = |entry: u64, distance: u32| {
        let placement = layout.placement(shapes[(entry / per_shape) as usize], entry % per_shape);
        let order = layout.orders().rank(&placement.order).0;
        Queued::new(order, (entry / per_shape) as u32, distance)
    };
    let mut queues = vec![VecDeque::new(); spec.kinds.len()];
    let (mut progress, pending) = start(spec, layout, distances, environment, queued)?;
    queues.push(pending);

    let mut current = [Queued::default(); BATCH];
    let mut improved = vec![(0, 0, 0); BATCH * layout.graph().link_count() + 1];
    let next_depth = |queue: &VecDeque<Queued>| Some(queue.front()?.distance);
    while let Some(depth) = queues.iter().filter_map(next_depth).min() {
        if depth >= UNREACHED - spec.max_cost() {
            return Err(Error::too_large(
                "distances pass 4,294,967,294, the limit of a table; use smaller costs",
            ));
        }
        // Whether an entry is stale, or a neighbour improves, cannot be predicted. So each is
        // written to a list in any case, and the list only grows if it should.
        let mut found = 0;
        for queue in 0..queues.len() {
            loop {
                environment.context.check()?;
                let mut taken = 0;
                while taken < BATCH
                    && let Some(at) = queues[queue].pop_front_if(|next| next.distance == depth)
                {
                    current[taken] = at;
                    taken += usize::from(distances[entry(at.shape, at.order)] == depth);
                }
                let mut count = 0;
                for at in &current[..taken] {
                    let (opened, mut last) = (open(at.order), at.order);
                    for (shape, goes_on, edge) in edges.row(at.shape as usize) {
                        let Arrival { order, kind, cost } = match goes_on {
                            true => follow(&open(last), edge),
                            false => follow(&opened, edge),
                        };
                        last = order;
                        let known = &mut distances[entry(*shape, order)];
                        let distance = depth + cost;
                        improved[count] = (order, *shape, kind as u32);
                        count += usize::from(distance < *known);
                        *known = distance.min(*known);
                    }
                }
                for &(order, shape, kind) in &improved[..count] {
                    let distance = depth + u32::from(spec.kinds[kind as usize].cost);
                    queues[kind as usize].push_back(Queued::new(order, shape, distance));
                }
                found += taken as u64;
                if taken < BATCH {
                    break;
                }
            }
        }
        progress.reach(depth, found);
        if distances.len() >= REPORT_FROM {
            environment.report(&progress, layout.entries());
        }
        if found > 0
            && let Some(checkpoints) = environment.checkpoint_due()?
        {
            checkpoints.save(&progress, as_stretches(distances));
        }
    }
    let histogram = progress.histogram;
    let max = histogram.last().map(|&(depth, _)| depth);
    let farthest = (0..).zip(&*distances).filter(|it| Some(*it.1) == max);
    let hardest = Vec::from_iter(farthest.map(|it| it.0).take(Summary::MAX_HARDEST));
    Ok(Summary { histogram, hardest })
}

/// Sets `distances` from a checkpoint or else from the goals, and queues what is yet to be expanded.
fn start(
    spec: &Spec,
    layout: &Layout,
    distances: &mut [u32],
    environment: Environment<'_>,
    queued: impl Fn(u64, u32) -> Queued,
) -> Result<(Progress, VecDeque<Queued>)> {
    let (mut pending, afresh) = (VecDeque::new(), Progress::new(vec![layout.entries()]));
    let Some((checkpoints, progress)) = environment.last_checkpoint(&afresh.layout)? else {
        distances.fill(UNREACHED);
        layout.each_goal(spec, environment.context, |Rank(goal)| {
            if std::mem::replace(&mut distances[goal as usize], 0) != 0 {
                pending.push_back(queued(goal, 0));
            }
        })?;
        return Ok((afresh, pending));
    };
    checkpoints.restore(as_stretches(distances))?;
    let is_open =
        |&(_, &distance): &(u64, &u32)| distance > progress.depth && distance != UNREACHED;
    let open = (0..).zip(&*distances).filter(is_open);
    pending.extend(open.map(|(entry, &distance)| queued(entry, distance)));
    pending
        .make_contiguous()
        .sort_unstable_by_key(|it| it.distance);
    Ok((progress, pending))
}

fn as_stretches(distances: &mut [u32]) -> Vec<Stretch<'_>> {
    vec![Stretch::new(0, 0, bytemuck::cast_slice_mut(distances))]
}
