//! Raising IDA*'s bound, and preparing each iteration with a care that grows with its size.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::best_first::BestFirst;
use super::bounds::Schedule;
use super::ends::End;
use super::iteration::{Harvest, Task};
use super::move_pruning::{Automata, Automaton};
use super::nodes::Node;
use super::sampling::Sample;
use super::small_board::SmallViews;
use super::views::{Root, Views};
use super::worker::Worker;
use crate::error::Result;
use crate::puzzle::{Cost, Position, Route};
use crate::runtime::map_together;
use crate::search::beam::Beam;
use crate::search::heuristic::{Additive, Rows};
use crate::search::meter::Meter;
use crate::search::sources::Sources;
use crate::tables::{BitReader, PatternDatabase};

/// How many nodes an iteration must be expected to generate for each lever to be worth its cost.
#[derive(Clone, Copy)]
pub(crate) struct Thresholds {
    /// Sharing it among threads.
    pub split: u64,
    /// Choosing the partitions and the end from a sample.
    pub sample: u64,
    /// Looking for a route with a beam first.
    pub beam: u64,
}

impl Thresholds {
    pub const MEASURED: Self = Self {
        split: 300_000,
        sample: 1_000_000,
        beam: 3_000_000,
    };

    /// How many subtrees an iteration is split into, of at `most` so many.
    pub fn subtrees(&self, expected: u64, most: impl Fn() -> u64, meter: &Meter) -> usize {
        if expected < self.split {
            return 1;
        }
        let wanted = (expected / NODES_A_SUBTREE).min(SUBTREES[1]);
        let least = SUBTREES[0] * meter.context().threads() as u64;
        wanted.max(least).min(most()).max(1) as usize
    }
}

/// How many partitions a search reads until a sample has chosen. More cost a short one more than they save.
const FIRST_VIEWS: usize = 4;
/// A small board's nodes are cheaper, and it has fewer partitions to choose from, so it samples this much later.
const SMALL_BOARD_DELAY: u64 = 6;
/// A sample is drawn again when the iterations have grown this much.
const RESAMPLING: u64 = 16;
/// The nodes of an iteration for each that a level of its sample follows, and the limits of those.
const NODES_A_SAMPLED_NODE: u64 = 30_000;
const SAMPLED_NODES: [u64; 2] = [50, 5_000];
/// The nodes of an iteration for each that the beam before it expands.
const NODES_A_BEAM_NODE: u64 = 100;
/// The nodes of an iteration for each of its subtrees, and the limits of those for each thread.
const NODES_A_SUBTREE: u64 = 2_000;
const SUBTREES: [u64; 2] = [1 << 10, 1 << 16];

/// A level may be four times too wide, with its parents beside it, in a list of twice its length.
pub(super) const LEVEL_MARGIN: u64 = 16;

pub(crate) struct Deepening<'a, 'm> {
    pub sources: &'a Sources,
    pub automata: &'a Automata,
    pub thresholds: Thresholds,
    pub meter: &'a mut Meter<'m>,
}

impl Deepening<'_, '_> {
    /// There must be a route, or an end to the positions that the patterns allow.
    pub fn route(&mut self, additive: &Arc<Additive>, start: &Position) -> Result<Option<Route>> {
        let known = self.meter.budget.known;
        let found = self.deepen(additive, start);
        self.automata
            .nodes_so_far
            .fetch_add(self.meter.generated, Relaxed);
        self.meter.budget.known = known;
        found
    }

    fn deepen(&mut self, additive: &Arc<Additive>, start: &Position) -> Result<Option<Route>> {
        let first = End::new(*start, additive.clone());
        let (mut end, mut ends, mut sample_from) = (first.clone(), None, self.thresholds.sample);
        let (mut schedule, mut best) = (None, None);
        // A caller that has a route already wants only the proof.
        let may_beam = self.meter.budget.known.is_none();
        loop {
            let views = Views::new(
                &end.additive,
                if ends.is_some() {
                    usize::MAX
                } else {
                    FIRST_VIEWS
                },
            );
            let Some(root) = views.root(&end.start)? else {
                return Ok(None);
            };
            self.meter
                .prove(Cost::new(views.greatest(&root.sums).0.into()));
            let proven = self.meter.proven().get() as u32;
            let schedule = schedule
                .get_or_insert_with(|| Schedule::new(proven, views.goal().has_equal_costs()));
            let tree = Tree::new(&views, &root);
            if tree.small.is_some() && ends.is_none() {
                sample_from = sample_from.saturating_mul(SMALL_BOARD_DELAY);
            }
            while schedule.expected < sample_from {
                let (bounds, expected) = (schedule.bounds, schedule.expected);
                // Taking the best nodes first does the work of a beam.
                if may_beam && tree.small.is_none() && expected >= self.thresholds.beam {
                    self.beam(&end, expected, bounds.deep, &mut best)?;
                }
                if cost_of(&best) <= self.meter.proven().get() as u32 {
                    return Ok(best);
                }
                let automaton = self
                    .automata
                    .earned_by(views.goal(), expected, self.meter)?;
                let most = || match tree.small.is_some() {
                    // Alone, it takes the best nodes of the whole tree first.
                    true if self.meter.context().threads() == 1 => 1,
                    _ => affordable(self.meter.memory(), &end),
                };
                let (ceiling, subtrees) = (
                    cost_of(&best),
                    self.thresholds.subtrees(expected, most, self.meter),
                );
                let task = Task {
                    bounds,
                    ceiling,
                    subtrees,
                };
                self.meter
                    .begin_iteration(Cost::new(bounds.full.into()), expected);
                let harvest = tree.search(task, automaton, self.meter)?;
                self.meter.end_iteration();
                if let Some(route) = harvest.best {
                    self.adopt(end.forward(route), &mut best);
                }
                let (findings, proven) = (harvest.findings, self.meter.proven().get() as u32);
                match harvest.failure {
                    Some(failure) if cost_of(&best) > proven => return Err(failure),
                    _ if cost_of(&best) <= proven.max(findings.beyond) => return Ok(best),
                    _ => {}
                }
                schedule.advance(findings.generated, findings.beyond, &findings.profile);
                self.meter.prove(Cost::new(findings.beyond.into()));
            }
            drop(views);
            let ends = match &ends {
                Some(ends) => ends,
                None => ends.insert(first.both(self.sources, self.meter.context())?),
            };
            let automaton =
                self.automata
                    .earned_by(&first.additive.goal, schedule.expected, self.meter)?;
            end = self.choose_end(ends, automaton, schedule)?;
            sample_from =
                RESAMPLING.saturating_mul(schedule.expected.max(sample_from / RESAMPLING + 1));
        }
    }

    fn adopt(&mut self, route: Route, best: &mut Option<Route>) {
        let known = &mut self.meter.budget.known;
        *known = Some(known.map_or(route.cost(), |cost| cost.min(route.cost())));
        self.meter.note_route(route.cost());
        *best = Some(route);
    }

    /// The end and the partitions with which the next iteration should be quickest.
    fn choose_end(
        &mut self,
        ends: &[End],
        automaton: &Automaton,
        schedule: &mut Schedule,
    ) -> Result<End> {
        let (bound, meter) = (schedule.bounds.full, &*self.meter);
        let budget = &meter.budget;
        let nodes = meter.generated;
        let proven = meter.proven();
        let memory = meter.memory();
        let choices = map_together(budget.context, ends, |end| {
            let affordable = affordable(memory / ends.len() as u64, end);
            let width = (schedule.expected / NODES_A_SAMPLED_NODE)
                .clamp(SAMPLED_NODES[0], SAMPLED_NODES[1])
                .min(affordable + 1);
            let mut budget = budget.clone();
            let sample = Sample::draw(end, automaton, bound, width as usize, &mut || {
                budget.renew(nodes, proven).map(drop)
            })?;
            Ok(sample.choose(&end.additive))
        })?;
        let quickest = (0..ends.len())
            .min_by(|&a, &b| choices[a].time.total_cmp(&choices[b].time))
            .unwrap_or(0);
        let (end, choice) = (&ends[quickest], &choices[quickest]);
        schedule.expect_to_expand(choice.nodes);
        Ok(end.with(end.additive.select(choice.partitions.iter().copied())))
    }

    /// Looks for a better route, likely to cost about `bound`, in a small share of the next iteration's time.
    fn beam(
        &mut self,
        end: &End,
        expected: u64,
        bound: u32,
        best: &mut Option<Route>,
    ) -> Result<()> {
        let (goal, additive) = (&end.additive.goal, &*end.additive);
        let levels = u64::from(bound) / goal.least_cost().get().max(1);
        let width = (expected / NODES_A_BEAM_NODE / levels.max(1)) as usize;
        let width = width.clamp(1, Beam::widest(goal, additive, self.meter));
        let ceiling = best.as_ref().map_or(Cost::INFINITE, Route::cost);
        let (space, ranking) = end.space_and_ranking();
        let Some(mut beam) = Beam::new(
            space,
            additive,
            ranking,
            &end.start,
            ceiling,
            (width, bound.into()),
            self.meter,
        )?
        else {
            return Ok(());
        };
        while beam.estimate().is_some() {
            self.meter.allowance()?;
            beam.advance(width, self.meter)?;
        }
        if let Some(route) = beam.best {
            self.adopt(end.forward(route), best);
        }
        Ok(())
    }
}

/// A start, and the views that a search reads from it.
pub(super) struct Tree<'a> {
    pub views: &'a Views<'a>,
    pub root: &'a Root,
    pub small: Option<SmallViews<'a>>,
}

impl<'a> Tree<'a> {
    pub fn new(views: &'a Views<'a>, root: &'a Root) -> Self {
        let small = SmallViews::new(views, root);
        Self { views, root, small }
    }

    /// Runs an iteration in the fastest node loop that suits the patterns.
    pub fn search(&self, task: Task, automaton: &Automaton, meter: &mut Meter) -> Result<Harvest> {
        let (Self { views, root, small }, bounds) = (self, task.bounds);
        if let Some(small) = small.as_ref().filter(|it| it.can_search(bounds.full)) {
            return task.run(&|| BestFirst::new(small.batch(automaton), bounds), meter);
        }
        let patterns = views.patterns.iter().map(|it| &it.database);
        if let Some(readers) = patterns
            .clone()
            .map(BitReader::new)
            .collect::<Option<Vec<_>>>()
        {
            return task.run(
                &|| Worker::new(views, &readers, automaton, root, bounds),
                meter,
            );
        }
        let readers = Vec::from_iter(patterns.map(PatternDatabase::reader));
        task.run(
            &|| Worker::new(views, &readers, automaton, root, bounds),
            meter,
        )
    }
}

/// How many nodes a level may be planned to have.
fn affordable(memory: u64, end: &End) -> u64 {
    let bytes = Rows::new(&end.additive).bytes_a_row() + size_of::<Node>();
    memory / (LEVEL_MARGIN * bytes as u64)
}

fn cost_of(route: &Option<Route>) -> u32 {
    route.as_ref().map_or(u32::MAX, |it| it.cost().get() as u32)
}
