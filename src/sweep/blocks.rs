//! The sweep for blocks: Dijkstra's algorithm, with a list of entries for each distance.
//!
//! The threads only read the table, and each lists the entries that its moves would improve. Those lists are
//! then applied in turn, so nothing is atomic and the result is the same on any number of threads.

use std::collections::BTreeMap;
use std::ops::Not;

use bytemuck::Pod;

use super::environment::{Environment, Progress, Stretch};
use super::summary::Summary;
use crate::error::{Error, Result};
use crate::index::{BlockIndex, Rank};
use crate::runtime::{in_order, map_together, prefetch};

/// How many entries a thread expands at a time, and how many all of them do before their lists are applied.
const TASK: usize = 1 << 10;
const ROUND: usize = 1 << 18;
/// How many entries are expanded before their neighbours are read, so that the cache misses overlap.
const BATCH: usize = 64;
/// Tables smaller than this are done before anyone could read a report.
const REPORT_FROM: u64 = 1 << 20;

/// An entry in memory. All its bits are set until it is reached.
pub(super) trait Depth:
    Pod + Ord + Into<u32> + TryFrom<u32> + Not<Output = Self> + Send + Sync
{
}

impl Depth for u16 {}
impl Depth for u32 {}

/// Fills `depths`, one for each entry.
pub(super) fn sweep_blocks<D: Depth>(
    index: &dyn BlockIndex,
    depths: &mut [D],
    environment: Environment<'_>,
) -> Result<Summary> {
    let (mut progress, mut waiting) = start(index, depths, environment)?;
    let mut hardest = Vec::new();
    while let Some((depth, mut entries)) = waiting.pop_first() {
        entries.retain(|&entry| {
            index.spec().max_cost() == 1 || depths[entry as usize].into() == depth
        });
        entries.sort_unstable();
        for (number, round) in entries.chunks(ROUND).enumerate() {
            // One distance of a huge table takes minutes.
            if number > 0 {
                environment.context.report_sweep(
                    depth,
                    progress.done + (number * ROUND) as u64,
                    index.entries(),
                );
            }
            let known = &*depths;
            let improved = map_together(environment.context, round.chunks(TASK), |some| {
                Ok(expand(index, known, some, depth))
            })?;
            for found in improved {
                for (turn, &(entry, distance)) in found.iter().enumerate() {
                    prefetch(
                        depths,
                        found.get(turn + BATCH).map_or(0, |it| it.0 as usize),
                    );
                    let stored = u32::try_from(distance)
                        .ok()
                        .and_then(|it| D::try_from(it).ok());
                    let stored = stored
                        .filter(|&it| it != !D::zeroed())
                        .ok_or_else(too_far::<D>)?;
                    if stored < depths[entry as usize] {
                        depths[entry as usize] = stored;
                        waiting.entry(stored.into()).or_default().push(entry);
                    }
                }
            }
        }
        if !entries.is_empty() {
            progress.reach(depth, entries.len() as u64);
            hardest = entries.into_iter().take(Summary::MAX_HARDEST).collect();
        }
        if index.entries() >= REPORT_FROM {
            environment.report(&progress, index.entries());
        }
        // A sweep that goes on from a checkpoint must still meet its hardest entries.
        if waiting.iter().any(|(&depth, entries)| {
            entries
                .iter()
                .any(|&it| depths[it as usize].into() == depth)
        }) && let Some(checkpoints) = environment.checkpoint_due()?
        {
            checkpoints.save(&progress, as_stretches(depths));
        }
    }
    Ok(Summary {
        histogram: progress.histogram,
        hardest,
    })
}

/// The neighbours of `entries` that they bring nearer, each with its new distance.
fn expand<D: Depth>(
    index: &dyn BlockIndex,
    depths: &[D],
    entries: &[u64],
    depth: u32,
) -> Vec<(u64, u64)> {
    let (mut improved, mut neighbours) = (Vec::new(), Vec::new());
    for batch in entries.chunks(BATCH) {
        index.neighbours(batch, &mut neighbours);
        neighbours
            .iter()
            .for_each(|&(Rank(next), _)| prefetch(depths, next as usize));
        let reached = neighbours
            .drain(..)
            .map(|(Rank(next), cost)| (next, u64::from(depth) + u64::from(cost)));
        improved.extend(reached.filter(|&(next, distance)| {
            depths[next as usize] == !D::zeroed() || distance < depths[next as usize].into().into()
        }));
    }
    improved
}

/// Sets `depths` from a checkpoint or else from the goals, and lists the entries that are yet to be expanded.
fn start<D: Depth>(
    index: &dyn BlockIndex,
    depths: &mut [D],
    environment: Environment<'_>,
) -> Result<(Progress, BTreeMap<u32, Vec<u64>>)> {
    let (afresh, mut waiting) = (
        Progress::new(vec![index.entries()]),
        BTreeMap::<_, Vec<_>>::new(),
    );
    if let Some((checkpoints, progress)) = environment.last_checkpoint(&afresh.layout)? {
        checkpoints.restore(as_stretches(depths))?;
        for (entry, &depth) in (0..)
            .zip(&*depths)
            .filter(|it| *it.1 != !D::zeroed() && (*it.1).into() > progress.depth)
        {
            waiting.entry(depth.into()).or_default().push(entry);
        }
        return Ok((progress, waiting));
    }
    let parts = (0..).step_by(16 * TASK).zip(depths.chunks_mut(16 * TASK));
    let mark_goals = |(first, part): (u64, &mut [D])| {
        environment.context.check()?;
        if first >= REPORT_FROM {
            environment.context.report_sweep(0, 0, index.entries());
        }
        part.fill(!D::zeroed());
        let goals = index.goals(first..first + part.len() as u64);
        goals
            .iter()
            .for_each(|goal| part[(goal - first) as usize] = D::zeroed());
        Ok(goals)
    };
    // A seventh of all placements may be goals, so their list is never held twice.
    let all = waiting.entry(0).or_default();
    in_order(
        environment.context,
        parts,
        mark_goals,
        |goals: Result<Vec<u64>>| goals.map(|it| all.extend(it)),
    )?;
    Ok((afresh, waiting))
}

fn as_stretches<D: Depth>(depths: &mut [D]) -> Vec<Stretch<'_>> {
    vec![Stretch::new(0, 0, bytemuck::cast_slice_mut(depths))]
}

fn too_far<D: Depth>() -> Error {
    let most = (!D::zeroed()).into() - 1;
    Error::too_large(format!(
        "distances pass {most}, the limit of this table; use smaller costs or longer moves"
    ))
}
