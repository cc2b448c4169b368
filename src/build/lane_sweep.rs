//! The sweep for many small tables that differ only in their goals.
//!
//! Each table takes one byte lane of a vector, and every move is relaxed for all of them at once,
//! pass after pass until nothing changes (Bellman and Ford's algorithm).

use super::Summary;
use super::queue_sweep::UNREACHED;
use super::shape_graph::{Edge, Rows, edges_of};
use crate::index::{Layout, Rank, Spec, Steps};
use crate::kernels::Cpu;

pub(super) const LANES: usize = 32;

/// With fewer tables than this, the passes cost more than the lanes save.
const FEWEST_TABLES: usize = 4;
/// Larger tables would leave the cache on every pass.
const MOST_ENTRIES: u64 = 1 << 16;
/// Sums stop here, so it also stands for "unreached".
const FAR: u8 = u8::MAX;

type Lanes = [u8; LANES];

/// A table to fill.
pub(super) struct Job<'a> {
    pub spec: &'a Spec,
    pub layout: &'a Layout,
    pub distances: &'a mut [u32],
}

impl Job<'_> {
    /// Tables with the same key have the same moves.
    pub fn key(&self) -> (*const Layout, Vec<u16>) {
        (
            self.layout,
            self.spec.kinds.iter().map(|kind| kind.cost).collect(),
        )
    }
}

/// Fills up to [`LANES`] tables with one key, unless they do not suit or a distance outgrows a byte.
pub(super) fn sweep(jobs: &mut [Job<'_>], cpu: Cpu) -> Option<Summary> {
    let &Job { spec, layout, .. } = jobs.first()?;
    let max_cost = u8::try_from(spec.max_cost()).ok()?;
    if jobs.len() < FEWEST_TABLES || layout.entries() > MOST_ENTRIES || layout.is_halved() {
        return None;
    }
    let steps = layout.steps()?;
    let costs: Vec<Vec<u8>> = (0..layout.orders().len())
        .map(|place| {
            steps
                .kinds_at(place)
                .into_iter()
                .map(|kind| spec.kinds[usize::from(kind)].cost as u8)
                .collect()
        })
        .collect();

    let edges: Rows<Edge> = layout
        .shapes()
        .into_iter()
        .map(|shape| edges_of(layout, shape))
        .collect();

    let mut entries = vec![[FAR; LANES]; layout.entries() as usize];
    for (lane, job) in jobs.iter().enumerate() {
        layout.each_goal(job.spec, |Rank(goal)| entries[goal as usize][lane] = 0);
    }
    let mut before = Vec::new();
    while before != entries {
        before.clone_from(&entries);
        cpu.run(
            #[inline(always)]
            || relax(layout, &edges, steps, &costs, &mut entries),
        );
    }

    let mut counts = [0; 256];
    for (lane, job) in jobs.iter_mut().enumerate() {
        for (distance, lanes) in job.distances.iter_mut().zip(&entries) {
            counts[usize::from(lanes[lane])] += 1;
            *distance = if lanes[lane] == FAR {
                UNREACHED
            } else {
                lanes[lane].into()
            };
        }
    }
    let summary = Summary {
        histogram: (0..FAR.into())
            .zip(counts)
            .filter(|&(_, count)| count > 0)
            .collect(),
        hardest: Vec::new(),
    };
    // If no move from a reached entry can get to `FAR`, what stands there has no route.
    (summary.max() < u32::from(FAR - max_cost)).then_some(summary)
}

/// One pass over every move. `costs` has the cost of each place's piece, in each order.
#[inline(always)]
fn relax(
    layout: &Layout,
    edges: &Rows<Edge>,
    steps: &Steps,
    costs: &[Vec<u8>],
    entries: &mut [Lanes],
) {
    let orders = layout.orders_per_shape() as usize;
    for shape in 0..layout.shape_count() as usize {
        for edge in edges.row(shape) {
            let (from, to) = (usize::from(edge.from), usize::from(edge.to));
            let arrivals = steps.table(from, to).iter().zip(&costs[from]);
            for (entry, (&order, &cost)) in (shape * orders..).zip(arrivals) {
                let beyond = entries[edge.next.0 as usize * orders + usize::from(order)];
                for (known, beyond) in entries[entry].iter_mut().zip(beyond) {
                    *known = beyond.saturating_add(cost).min(*known);
                }
            }
        }
    }
}
