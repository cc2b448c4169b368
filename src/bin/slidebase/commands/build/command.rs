//! Planning and carrying out what `build` is asked.

use itertools::Itertools;
use slidebase::files::{Built, Recipe, Role};
use slidebase::wording::{escaped, shown, size};
use slidebase::{Context, Error, Goal, Plan, Problem, Puzzle, Request};

use super::args::Args;
use super::lines::{tables, total};
use crate::arguments::goal_named;
use crate::failure::{Failure, Result};
use crate::options::partitions;
use crate::output::Output;
use crate::ranks::on_all_ranks;
use crate::session::Session;

const DEFAULT_PUZZLES: [&str; 2] = ["minus-cube", "marbles"];

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    on_all_ranks(session, |context| {
        let context = context.clone().with_checkpoints_every(args.checkpoint);
        build(args, session, &context)
    })
}

fn build(args: &Args, session: &Session, context: &Context) -> Result<()> {
    let mut names = Vec::from_iter(args.puzzles.iter().map(String::as_str));
    if names.is_empty() {
        names.extend(DEFAULT_PUZZLES);
    }
    if !args.dry_run {
        // What a killed build left would count against the free disk.
        session.store.clear_leftovers();
    }
    // Everything is planned first, so that a refusal comes at once.
    let (mut plans, mut out) = (Vec::new(), Output::stdout());
    for name in names {
        let puzzle = session.open_in_metric(name, args.metric.metric)?;
        let goals = match &args.goal {
            Some(goal) => vec![goal_named(&puzzle, Some(goal))?],
            None => puzzle.goals_to_build()?,
        };
        let start = args
            .from
            .as_ref()
            .map(|it| session.open_query(&puzzle, it))
            .transpose()?;
        for mut goal in goals {
            if let Some(query) = &start {
                goal = query
                    .goal_or(&goal)
                    .and_then(|it| it.with_blocks_of(query.start()))
                    .map_err(|it| it.at("--from"))?;
            }
            let plan = args.plan(&goal, session, context, &mut out)?;
            plans.push((plan, puzzle.clone(), name));
        }
    }
    note_unused_checkpoints(plans.iter().map(|it| &it.0), session);
    for (plan, puzzle, name) in plans.iter().filter(|_| !args.dry_run) {
        session.advisor.turn_to(puzzle, name, args.metric.metric);
        let mut printed = Ok(());
        let report = |recipe: &Recipe, built: &Built| {
            if printed.is_ok() {
                printed = args.report(recipe, built, &mut out).and(out.flush());
            }
        };
        session.patiently(|| plan.carry_out(context, report))?;
        printed?;
    }
    out.flush()
}

impl Args {
    fn plan(
        &self,
        goal: &Goal,
        session: &Session,
        context: &Context,
        out: &mut Output,
    ) -> Result<Plan> {
        let remedy = self
            .compact
            .then(|| "use --complete for this puzzle".into());
        let request = self.request(goal.puzzle())?;
        let plan = match self.ranks {
            Some(ranks) => Plan::for_ranks(&session.store, goal, &request, ranks as usize, context),
            None => Plan::new(&session.store, goal, &request, context),
        };
        let plan = plan.map_err(|error| Failure::Library(error, remedy))?;
        let total = total(&plan);
        if self.dry_run {
            tables(&plan).try_for_each(|recipe| self.forecast(recipe, out))?;
        }
        let has_several = tables(&plan).count() > 1;
        if self.dry_run && !self.json && has_several {
            out.line(&total)?;
        }
        plan.check().map_err(|error| {
            let remedy = ranks_that_would_do(&error, &plan) + &what_would_fit(goal, session);
            Failure::advised(error, remedy)
        })?;
        let long = tables(&plan).filter(|it| !it.is_built() && it.time() > self.checkpoint);
        if let Some(disk) = long.map(Recipe::checkpoint_disk).reduce(f64::max).map(size) {
            session.note(format_args!("checkpoints take up to {disk} more of disk"));
        }
        if !self.dry_run && (has_several || plan.time().as_secs() >= 5) && !plan.time().is_zero() {
            session.note(total);
        }
        if let Some(disk) = plan.disk_with_more_memory(context)?.map(size) {
            session.note(format_args!("for lack of memory these patterns are weaker than the best, which take {disk} of disk; raise --memory, or free some"));
        }
        if let Some(stronger) = plan.replaces_stronger() {
            let old = escaped(&stronger.pieces);
            let command = session.advisor.build_command(goal.name());
            session.note(format_args!("these patterns replace stronger ones ({old}) in every query; {command} restores the default"));
        }
        Ok(plan)
    }

    fn request(&self, puzzle: &Puzzle) -> Result<Request> {
        Ok(match (self.compact, self.complete) {
            (true, _) => Request::Compact,
            (_, true) => Request::Complete,
            _ if self.patterns.is_empty() => Request::Best,
            _ => Request::Patterns(partitions(puzzle, &self.patterns)?),
        })
    }
}

/// With other memory or disk a build may choose other files, and leave gigabytes unused.
fn note_unused_checkpoints<'a>(plans: impl Iterator<Item = &'a Plan> + Clone, session: &Session) {
    let unused: Vec<_> = plans.clone().flat_map(Plan::unused_checkpoints).collect();
    for (count, file) in unused
        .iter()
        .sorted_by_key(|it| it.path())
        .dedup_by_with_count(|a, b| a.path() == b.path())
    {
        let is_namesake = |plan: &&Plan| plan.goal().puzzle().label() == file.label();
        if count == plans.clone().filter(is_namesake).count() {
            let path = shown(file.path());
            let disk = file.path().metadata().map_or(0, |it| it.len());
            let disk = size(disk as f64);
            session.note(format_args!("this build does not use the checkpoint {path} ({disk}); to go on from it, give the options and the memory of the build that saved it, or else delete it"));
        }
    }
}

fn ranks_that_would_do(error: &Error, plan: &Plan) -> String {
    match (error.problem(), plan.ranks_needed()) {
        (Problem::DoesNotFit { on_disk: false, .. }, Some(ranks)) => {
            format!(
                "{ranks} MPI ranks would do (`mpiexec -n {ranks}`), on machines with that much for each; "
            )
        }
        _ => String::new(),
    }
}

fn what_would_fit(goal: &Goal, session: &Session) -> String {
    let best = Plan::new(&session.store, goal, &Request::Best, &session.context);
    let Some(best) = best.ok().filter(|plan| plan.check().is_ok()) else {
        if goal.puzzle().has_blocks() {
            return "`distance` and `solve` need no table, and search what a start can reach"
                .into();
        }
        return "no pattern database fits either, so searches will use Manhattan distance".into();
    };
    let command = session.advisor.build_command(goal.name());
    let first = best.recipes()[0].description();
    let (what, them) = match (first.role, first.is_compact) {
        (Role::Pattern, _) => ("pattern databases", "them"),
        (_, true) => ("a compact table", "it"),
        _ => ("a complete table", "it"),
    };
    let disk = size(best.disk());
    format!("{what} would fit ({disk}): {command} makes {them}")
}
