//! Proving a table right with plain moves, none of the builder's maps among them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::database::Database;
use super::section::Section;
use crate::error::{Error, Result};
use crate::index::BlockIndex;
use crate::index::{Automaton, Layouts, Placement, Rank, Shape, Spec, plain_neighbours};
use crate::puzzle::{BlockSpec, Piece};
use crate::runtime::{Context, Event, map_together};
use crate::sweep::Summary;

/// How many entries a task of a proof takes; a whole number of bitmap words.
const TASK: u64 = 1 << 14;

#[derive(derive_more::Constructor)]
struct Proof<'a> {
    spec: &'a Spec,
    section: Section,
    shapes: Vec<Shape>,
    context: &'a Context,
}

/// A bit for each entry.
struct Marks(Vec<AtomicU64>);

impl Marks {
    fn has(&self, entry: u64) -> bool {
        self.0[entry as usize / 64].load(Relaxed) >> (entry % 64) & 1 == 1
    }

    /// Says whether the mark is new.
    fn add(&self, entry: u64) -> bool {
        let (word, bit) = (&self.0[entry as usize / 64], 1 << (entry % 64));
        !self.has(entry) && word.fetch_or(bit, Relaxed) & bit == 0
    }

    fn within(&self, range: std::ops::Range<u64>) -> impl Iterator<Item = u64> {
        let is_marked = |&first: &u64| self.0[first as usize / 64].load(Relaxed) != 0;
        let words = range.step_by(64).filter(is_marked);
        words.flat_map(|it| it..it + 64).filter(|&it| self.has(it))
    }
}

impl Proof<'_> {
    fn entries(&self) -> u64 {
        self.section.layout.entries()
    }

    fn no_marks(&self) -> Marks {
        Marks(bytemuck::zeroed_vec(self.entries().div_ceil(64) as usize))
    }

    fn goals(&self) -> Result<Marks> {
        let (goals, layout) = (self.no_marks(), &self.section.layout);
        layout.each_goal(self.spec, self.context, |Rank(goal)| _ = goals.add(goal))?;
        Ok(goals)
    }

    fn neighbours(&self, entry: u64) -> impl Iterator<Item = (Rank, Piece)> {
        let layout = &self.section.layout;
        let shape = self.shapes[(entry / layout.orders_per_shape()) as usize];
        let at: Placement = layout.placement(shape, entry % layout.orders_per_shape());
        layout
            .neighbours(shape, at)
            .filter_map(|(next, piece)| Some((layout.rank(&next)?, piece)))
    }

    /// Adds up `work` over all entries, a range at a time.
    fn in_tasks(&self, work: impl Fn(std::ops::Range<u64>) -> Result<u64> + Sync) -> Result<u64> {
        let starts = (0..self.entries().div_ceil(TASK)).map(|task| task * TASK);
        let task = |start: u64| work(start..self.entries().min(start + TASK));
        Ok(map_together(self.context, starts, task)?.into_iter().sum())
    }

    fn report(&self, done: u64) {
        let total = self.entries();
        self.context.report(Event::Proving { done, total });
    }

    /// Zero exactly at the goals, and elsewhere the least of move cost plus neighbour's distance.
    fn by_local_rule(&self) -> Result<Summary> {
        let (goals, encoding, done) = (self.goals()?, self.section.encoding, AtomicU64::new(0));
        let widened = |code| match encoding.is_unreachable(code) {
            true => u64::MAX,
            false => code.into(),
        };
        let distance = |entry: Rank| self.section.code(entry).map(widened);
        self.in_tasks(|range| {
            let len = range.end - range.start;
            for entry in range {
                let mut least = if goals.has(entry) { 0 } else { u64::MAX };
                for (next, piece) in self.neighbours(entry) {
                    let cost = self.spec.kinds[piece.kind()].cost;
                    least = least.min(distance(next)?.saturating_add(cost.into()));
                }
                if distance(Rank(entry))? != least {
                    return Err(wrong(&self.section.database, entry));
                }
            }
            self.report(done.fetch_add(len, Relaxed) + len);
            Ok(0)
        })?;
        self.section
            .codes()
            .survey(self.entries(), Summary::MAX_HARDEST)
    }

    /// A compact entry is only a remainder, so the rule is applied outwards from the goals.
    fn by_levels(&self) -> Result<Summary> {
        let (seen, mut frontier, encoding) = (self.goals()?, self.goals()?, self.section.encoding);
        let (mut summary, mut done) = (Summary::default(), 0);
        for depth in 0.. {
            let next = self.no_marks();
            let found = self.in_tasks(|range| {
                frontier.within(range).try_fold(0, |found, entry| {
                    if self.section.code(Rank(entry))? != encoding.code(depth) {
                        return Err(wrong(&self.section.database, entry));
                    }
                    self.neighbours(entry).for_each(|(Rank(neighbour), _)| {
                        _ = seen.add(neighbour) && next.add(neighbour)
                    });
                    Ok(found + 1)
                })
            })?;
            if found == 0 {
                break;
            }
            summary.histogram.push((depth, found));
            let hardest = frontier.within(0..self.entries());
            summary.hardest = hardest.take(Summary::MAX_HARDEST).collect();
            (frontier, done) = (next, done + found);
            self.report(done);
        }
        self.in_tasks(|range| {
            for entry in range.filter(|&entry| !seen.has(entry)) {
                if !encoding.is_unreachable(self.section.code(Rank(entry))?) {
                    return Err(wrong(&self.section.database, entry));
                }
            }
            Ok(0)
        })?;
        Ok(summary)
    }
}

pub(crate) fn prove(database: &Database, context: &Context) -> Result<()> {
    database.verify(context)?;
    let details = database.details()?;
    let summary = match &details.specs[..] {
        [only] if let Some(spec) = BlockSpec::from_bytes(only) => {
            prove_blocks(database, &spec, context)
        }
        specs => prove_pieces(database, specs, context),
    };
    context.report(Event::Finished);
    let summary = summary?;
    if summary != details.summary || summary.max() != database.header().max {
        return Err(database.damaged("its histogram does not match its entries"));
    }
    Ok(())
}

fn prove_blocks(database: &Database, spec: &BlockSpec, context: &Context) -> Result<Summary> {
    let index = Automaton::new(spec, context.memory(), context)?;
    database.check_holds(spec.fingerprint(), index.entries())?;
    let (codes, total, done) = (database.codes(0), index.entries(), AtomicU64::new(0));
    let distance = |entry| {
        codes.code(entry).map(|it| {
            if codes.encoding.is_unreachable(it) {
                u64::MAX
            } else {
                it.into()
            }
        })
    };
    map_together(
        context,
        (0..total.div_ceil(TASK)).map(|task| task * TASK),
        |first| {
            let (end, mut neighbours) = (total.min(first + TASK), Vec::new());
            for entry in (first..end).map(Rank) {
                let mut least = if spec.is_goal(&index.unrank(entry)) {
                    0
                } else {
                    u64::MAX
                };
                plain_neighbours(&index, entry, &mut neighbours);
                for (next, cost) in neighbours.drain(..) {
                    least = least.min(distance(next)?.saturating_add(cost.into()));
                }
                if distance(entry)? != least {
                    return Err(wrong(database, entry.0));
                }
            }
            context.report(Event::Proving {
                done: done.fetch_add(end - first, Relaxed) + end - first,
                total,
            });
            Ok(())
        },
    )?;
    codes.survey(total, Summary::MAX_HARDEST)
}

fn wrong(database: &Database, entry: u64) -> Error {
    database.damaged(format!("entry {entry} does not follow from its neighbours"))
}

fn prove_pieces(database: &Database, specs: &[Vec<u8>], context: &Context) -> Result<Summary> {
    let specs = specs.iter().map(|bytes| Spec::from_bytes(bytes));
    let specs: Option<Vec<Spec>> = specs.collect();
    let listed = database.header().tables.iter().map(|table| table.0);
    let Some(specs) = specs.filter(|specs| specs.iter().map(Spec::fingerprint).eq(listed)) else {
        return Err(database.damaged("its tables are not those that its header lists"));
    };
    // A mark for the goals, or for what is seen and for two frontiers.
    let marks = if database.header().encoding.is_compact() {
        3.0
    } else {
        1.0
    };
    let (needed, available) = (database.entries() as f64 / 8.0 * marks, context.memory());
    if needed > available as f64 {
        let work = "a proof".into();
        return Err(Error::does_not_fit(work, false, needed, available));
    }
    let layouts = Layouts::default();
    let summaries = map_together(context, &specs, |spec| {
        let section = Section::new(database.clone(), spec, &layouts)?;
        let shapes = section.layout.shapes();
        let proof = Proof::new(spec, section, shapes, context);
        match proof.section.encoding.is_compact() {
            true => proof.by_levels(),
            false => proof.by_local_rule(),
        }
    });
    Ok(Summary::merged(summaries?))
}
