//! Finding the depths of many compact patterns at once.
//!
//! A compact entry tells only whether a neighbour is lower, so a depth is the length of a walk downhill.
//! Each step waits for memory, and walks that go side by side wait together.

use itertools::Itertools;

use std::hint::select_unpredictable;

use super::pattern::{PatternDatabase, PatternIndex, PatternReader, Probe};
use crate::error::Result;
use crate::puzzle::{Cell, CellSet, Position};
use crate::runtime::{Cpu, run_on};

/// About how many lookups keep the memory busy. Few walks each try several moves to reach it.
const LOOKUPS_AT_ONCE: usize = 24;

struct Walk<'a> {
    reader: &'a PatternReader<'a>,
    /// Which of the indices it finds.
    number: usize,
    /// With a depth that is right only beside its neighbours'.
    at: PatternIndex,
    zone: CellSet,
    /// The pieces beside the zone whose moves are not all tried, and where the lowest may still go.
    movable: CellSet,
    targets: CellSet,
    has_descended: bool,
}

/// For each position in turn, its index in each pattern; none where those pieces cannot reach the goal.
pub(crate) fn indices(
    readers: &[PatternReader],
    positions: &[Position],
) -> Result<Vec<Option<PatternIndex>>> {
    let (mut indices, mut walks) = (Vec::new(), Vec::new());
    for (position, reader) in positions.iter().cartesian_product(readers) {
        let PatternDatabase { section, frame } = reader.pattern;
        let placement = frame.place(|cell| position.at(cell));
        let order = section.layout.orders().rank(&placement.order).0 as u32;
        let index = |depth| PatternIndex {
            occupied: placement.occupied,
            order,
            depth,
        };
        if !section.encoding.is_compact() || section.layout.move_tables().1.is_none() {
            indices.push(section.depth(&placement)?.map(index));
            continue;
        }
        let top = section.relative_depth(&placement)?.map(index);
        walks.extend(top.map(|at| Walk::new(reader, indices.len(), at, placement.blank)));
        indices.push(top.map(|_| index(0)));
    }
    run_on!(Cpu::detect(), descend(walks, &mut indices))?;
    Ok(indices)
}

/// Adds each walk's steps to the depth of its index.
#[inline(always)]
fn descend(mut walks: Vec<Walk>, indices: &mut [Option<PatternIndex>]) -> Result<()> {
    let mut probes: Vec<(usize, Probe)> = Vec::new();
    while !walks.is_empty() {
        let tries = LOOKUPS_AT_ONCE.div_ceil(walks.len());
        for (place, walk) in walks.iter_mut().enumerate() {
            walk.has_descended = false;
            for _ in 0..tries {
                let Some(probe) = walk.try_next() else { break };
                probes.push((place, probe));
            }
        }
        for (place, probe) in &mut probes {
            walks[*place].reader.locate(probe);
        }
        for (place, mut probe) in probes.drain(..) {
            let walk = &mut walks[place];
            if !walk.has_descended && walk.reader.read(&mut probe)? < 0 {
                *walk = Walk::new(walk.reader, walk.number, probe.index, probe.blank);
                let (section, found) = (
                    &walk.reader.pattern.section,
                    indices[walk.number].get_or_insert_default(),
                );
                found.depth += 1;
                if found.depth > section.longest_walk() {
                    return Err(section.inconsistent());
                }
            }
        }
        // Only a goal has no lower neighbour.
        walks.retain(|walk| !walk.movable.is_empty());
    }
    Ok(())
}

impl<'a> Walk<'a> {
    #[inline(always)]
    fn new(reader: &'a PatternReader<'a>, number: usize, at: PatternIndex, blank: Cell) -> Self {
        let layout = &*reader.pattern.section.layout;
        let (zone, movable) = layout.zone_and_rim(at.occupied, blank);
        Self {
            reader,
            number,
            at,
            zone,
            movable,
            targets: CellSet::EMPTY,
            has_descended: true,
        }
    }

    #[inline(always)]
    fn try_next(&mut self) -> Option<Probe> {
        let (from, graph) = (
            self.movable.lowest()?,
            self.reader.pattern.section.layout.graph(),
        );
        let all = graph.around(from) & self.zone;
        let targets = select_unpredictable(self.targets.is_empty(), all, self.targets);
        let to = targets.lowest()?;
        self.targets = targets - CellSet::of(to);
        self.movable.0 ^= u64::from(self.targets.is_empty()) << from.index();
        Some(self.reader.slide(self.at, from, to, |_| 0))
    }
}
