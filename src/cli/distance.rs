//! `slidebase distance`

use super::args::LimitArgs;
use super::output::Output;
use super::queries::{self, Input, Task};
use super::question::{Question, Verdict};
use super::session::Session;
use crate::error::Result;
use crate::index::GoalClasses;
use crate::notation::{Pair, Query, QueryGoal, Stencil};
use crate::puzzle::Cost;
use crate::search::{Limits, Solver};
use crate::store::Table;

/// Print the least cost from each position to the goal, or inf
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase distance minus-cube home --goal mirror
  slidebase distance marbles 'BRG/R_X/BXG -> BBR/GGX/RX_'
  slidebase distance 3x3 --file positions.txt")]
pub(super) struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, session: &Session) -> Result<()> {
    let goal = args.input.target.open()?;
    let shortcuts = (!args.input.json
        && (args.input.file.is_some() || args.input.positions.is_empty()))
    .then(|| Shortcuts {
        default: None,
        classes: GoalClasses::new(goal.puzzle()),
        by_class: Vec::new(),
    });
    queries::answer_all(
        &args.input,
        &goal,
        Distance {
            json: args.input.json,
            limits: args.limits.limits(),
            shortcuts,
        },
        session,
    )
}

struct Distance {
    json: bool,
    limits: Limits,
    shortcuts: Option<Shortcuts>,
}

/// The tables that a batch has met so far. A line that they cannot answer takes the long way,
/// which also words its error.
struct Shortcuts {
    default: Option<Table>,
    classes: GoalClasses,
    /// For each class, the table of its leader.
    by_class: Vec<Option<Table>>,
}

impl Shortcuts {
    /// First finds every entry and then reads them, so that the cache misses overlap.
    fn answer(&mut self, pairs: &[Pair], has_explained: bool, out: &mut Output) -> Result<usize> {
        let (mut entries, mut image) = ([None; Stencil::LINES], pairs[0].0);
        for (entry, (start, goal)) in entries.iter_mut().zip(pairs) {
            let (table, start) = match goal {
                None => (self.default.as_ref(), start),
                Some(goal) => (
                    self.classes
                        .fold(start, goal, &mut image)
                        .and_then(|class| self.by_class.get(class)?.as_ref()),
                    &image,
                ),
            };
            *entry = table
                .filter(|table| table.goal().admits(start))
                .map(|table| (table, table.locate(start)));
            if entry.is_none() {
                break;
            }
        }
        let mut count = 0;
        for (table, rank) in entries.into_iter().map_while(|entry| entry) {
            let distance = rank.map_or(Ok(None), |rank| table.distance_at(rank))?;
            // The first `inf` goes the long way, to be explained.
            if !has_explained && distance.is_none() {
                break;
            }
            out.distance(distance.map(Cost::get))?;
            count += 1;
        }
        Ok(count)
    }
}

impl Task for Distance {
    fn answer(&self, question: &Question<'_>, out: &mut Output) -> Result<()> {
        let verdict = match question.solver().table() {
            Some(table) => table
                .distance(&question.start)?
                .map_or(Verdict::Unsolvable, |cost| Verdict::Solved(cost.get())),
            None => (&question
                .solver()
                .solve(&question.start, self.limits)?
                .outcome)
                .into(),
        };
        question.remark(verdict);
        match verdict {
            _ if self.json => out.line(question.object(verdict)),
            Verdict::Solved(cost) => out.distance(Some(cost)),
            Verdict::Unsolvable => out.distance(None),
            Verdict::GaveUp(bound) => out.line(format_args!("gave up: at least {bound}")),
        }
    }

    fn shortcut(&mut self, pairs: &[Pair], has_explained: bool, out: &mut Output) -> Result<usize> {
        self.shortcuts
            .as_mut()
            .filter(|_| !pairs.is_empty())
            .map_or(Ok(0), |shortcuts| {
                shortcuts.answer(pairs, has_explained, out)
            })
    }

    fn meet(&mut self, query: &Query, solver: &Solver) {
        let (Some(shortcuts), Some(table)) = (&mut self.shortcuts, solver.table()) else {
            return;
        };
        match &query.goal {
            QueryGoal::Default => _ = shortcuts.default.get_or_insert_with(|| table.clone()),
            QueryGoal::Exact(goal) => {
                if let Some(class) = shortcuts.classes.lead(goal) {
                    shortcuts
                        .by_class
                        .resize(shortcuts.by_class.len().max(class + 1), None);
                    shortcuts.by_class[class] = Some(table.clone());
                }
            }
            QueryGoal::Other(_) => {}
        }
    }
}
