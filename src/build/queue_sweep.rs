//! The sweep for thin frontiers: widely spread costs, or few orders to a shape.
//!
//! It is Dijkstra's algorithm with a plain queue for each kind of piece in place of a heap.
//! Distances only grow, so each queue stays sorted, and memory does not depend on the costs.

use std::collections::VecDeque;

use super::Summary;
use super::shape_graph::{Edge, Rows, edges_of};
use crate::error::{Error, Result};
use crate::index::{Layout, Rank, Spec, reinsert};
use crate::monitor::{Event, Monitor};

pub(super) const UNREACHED: u32 = u32::MAX;

/// Tables smaller than this are done before anyone could read a report.
const REPORT_FROM: usize = 1 << 20;

/// How many entries are expanded between two visits to the queues.
const BATCH: usize = 64;

/// An entry that was given `distance`. Its order is ranked among all, even in a halved table.
#[derive(Clone, Copy, Default)]
struct Waiting {
    order: u64,
    shape: u32,
    distance: u32,
}

/// Fills `distances`, one for each entry.
pub(super) fn sweep(
    spec: &Spec,
    layout: &Layout,
    distances: &mut [u32],
    monitor: &Monitor,
) -> Result<Summary> {
    let orders = layout.orders();
    let Some(steps) = layout.steps() else {
        let unranked = |order: u64| orders.unrank(order);
        return run(
            spec,
            layout,
            distances,
            monitor,
            |edge| edge,
            unranked,
            |order, edge| {
                let mut next = *order;
                reinsert(&mut next, edge.from.into(), edge.to.into());
                (
                    edge.next.0,
                    orders.rank(&next).0,
                    order[usize::from(edge.from)].kind(),
                )
            },
        );
    };
    let kinds: Vec<Vec<u8>> = (0..orders.len())
        .map(|place| steps.kinds_at(place))
        .collect();
    let with_tables = |edge: Edge| {
        (
            edge.next.0,
            steps.table(edge.from.into(), edge.to.into()),
            &kinds[usize::from(edge.from)][..],
        )
    };
    run(
        spec,
        layout,
        distances,
        monitor,
        with_tables,
        |order| order as usize,
        |&order, &(shape, next, kinds)| (shape, next[order].into(), kinds[order].into()),
    )
}

/// `follow` takes an order as `open` gives it along an edge as `prepare` gives it, and returns
/// the next shape, the next order and the kind that moved.
fn run<E, O>(
    spec: &Spec,
    layout: &Layout,
    distances: &mut [u32],
    monitor: &Monitor,
    prepare: impl Fn(Edge) -> E,
    open: impl Fn(u64) -> O,
    follow: impl Fn(&O, &E) -> (u32, u64, usize),
) -> Result<Summary> {
    let shapes = layout.shapes();
    let edges: Rows<E> = shapes
        .iter()
        .map(|&shape| edges_of(layout, shape).map(&prepare))
        .collect();
    let (per_shape, halving) = (layout.orders_per_shape(), u32::from(layout.is_halved()));
    let entry =
        |shape: u32, order: u64| (u64::from(shape) * per_shape + (order >> halving)) as usize;
    let costs: Vec<u32> = spec.kinds.iter().map(|kind| kind.cost.into()).collect();

    distances.fill(UNREACHED);
    let mut queues = vec![VecDeque::new(); costs.len().max(1)];
    layout.each_goal(spec, |Rank(goal)| {
        if std::mem::replace(&mut distances[goal as usize], 0) != 0 {
            let placement = layout.placement(shapes[(goal / per_shape) as usize], goal % per_shape);
            let order = layout.orders().rank(&placement.order).0;
            queues[0].push_back(Waiting {
                order,
                shape: (goal / per_shape) as u32,
                distance: 0,
            });
        }
    });

    let (mut histogram, mut done) = (Vec::new(), 0);
    let mut current = [Waiting::default(); BATCH];
    let mut improved = vec![(Waiting::default(), 0); BATCH * layout.graph().link_count() + 1];
    while let Some(depth) = queues
        .iter()
        .filter_map(|queue| Some(queue.front()?.distance))
        .min()
    {
        monitor.check()?;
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
                let mut taken = 0;
                while taken < BATCH
                    && let Some(at) = queues[queue].pop_front_if(|next| next.distance == depth)
                {
                    current[taken] = at;
                    taken += usize::from(distances[entry(at.shape, at.order)] == depth);
                }
                let mut count = 0;
                for at in &current[..taken] {
                    let opened = open(at.order);
                    for edge in edges.row(at.shape as usize) {
                        let (shape, order, kind) = follow(&opened, edge);
                        let (known, distance) =
                            (&mut distances[entry(shape, order)], depth + costs[kind]);
                        improved[count] = (
                            Waiting {
                                order,
                                shape,
                                distance,
                            },
                            kind,
                        );
                        count += usize::from(distance < *known);
                        *known = distance.min(*known);
                    }
                }
                improved[..count]
                    .iter()
                    .for_each(|&(next, kind)| queues[kind].push_back(next));
                found += taken as u64;
                if taken < BATCH {
                    break;
                }
            }
        }
        if found > 0 {
            histogram.push((depth, found));
            done += found;
        }
        if distances.len() >= REPORT_FROM {
            monitor.report(Event::Level {
                depth: depth.into(),
                done,
                total: layout.entries(),
            });
        }
    }
    let mut summary = Summary {
        histogram,
        hardest: Vec::new(),
    };
    let max = summary.max();
    let hardest = (0..)
        .zip(&*distances)
        .filter(|&(_, &distance)| distance == max);
    summary
        .hardest
        .extend(hardest.map(|(entry, _)| entry).take(Summary::MAX_HARDEST));
    Ok(summary)
}
