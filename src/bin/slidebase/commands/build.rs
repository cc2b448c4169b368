//! `slidebase build`

use std::time::Duration;

use slidebase::wording::{counted, escaped, grouped, shown, size};
use slidebase::{Built, Goal, Plan, Puzzle, Recipe, Request, Role};

use super::shelf::{contents, role_name, title};
use crate::failure::{Failure, Result};
use crate::input::{goal_named, partitions};
use crate::output::{Object, Output, span};
use crate::session::Session;

const SHARED: &str = "sharing the file of its mirror image";
const DEFAULT_PUZZLES: [&str; 2] = ["minus-cube", "marbles"];

/// Build a complete table if one fits, else pattern databases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase build
  slidebase build 3x4 --dry-run
  slidebase build 4x4 --patterns 1,2,3,4,5/6,7,8,9,10/11,12,13,14,15")]
pub(crate) struct Args {
    /// minus-cube, marbles, WxH, WxHxD or the path of a puzzle file [default: minus-cube marbles]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    /// A goal's name, or a position in which ? stands for anything [default: the puzzle's own]
    #[arg(long)]
    goal: Option<String>,
    /// Build these patterns, such as 1,2,3/4,5,6; repeat it for a maximum over partitions
    #[arg(long, value_name = "PARTITION", conflicts_with_all = ["complete", "compact"])]
    patterns: Vec<String>,
    /// Insist on a complete table
    #[arg(long)]
    complete: bool,
    /// Insist on a complete table of 1 or 2 bits a position; the costs must be equal
    #[arg(long)]
    compact: bool,
    /// Only say how many positions, and how much disk, memory and time, it would take
    #[arg(long)]
    dry_run: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let mut names = Vec::from_iter(args.puzzles.iter().map(String::as_str));
    if names.is_empty() {
        names.extend(DEFAULT_PUZZLES);
    }
    // Everything is planned first, so that a refusal comes at once.
    let (mut plans, mut out) = (Vec::new(), Output::stdout());
    for name in names {
        let puzzle = session.open_puzzle(name)?;
        let goals = match &args.goal {
            Some(goal) => vec![goal_named(&puzzle, Some(goal))?],
            None => puzzle.goals_to_build()?,
        };
        for goal in goals {
            plans.push((args.plan(&goal, session, &mut out)?, puzzle.clone(), name));
        }
    }
    for (plan, puzzle, name) in plans.iter().filter(|_| !args.dry_run) {
        session.advisor.turn_to(puzzle, name);
        let mut printed = Ok(());
        let report = |recipe: &Recipe, built: &Built| {
            if printed.is_ok() {
                printed = args.report(recipe, built, &mut out).and(out.flush());
            }
        };
        session.patiently(|| plan.carry_out(&session.context, report))?;
        printed?;
    }
    out.flush()
}

impl Args {
    fn plan(&self, goal: &Goal, session: &Session, out: &mut Output) -> Result<Plan> {
        let remedy = self
            .compact
            .then(|| "use --complete for this puzzle".into());
        let request = self.request(goal.puzzle())?;
        let plan = Plan::new(&session.store, goal, &request, &session.context);
        let plan = plan.map_err(|error| Failure::Library(error, remedy))?;
        let is_table = |recipe: &&Recipe| recipe.description().role != Role::PatternSet;
        let tables = Vec::from_iter(plan.recipes().iter().filter(is_table));
        for recipe in tables.iter().filter(|_| self.dry_run) {
            self.forecast(recipe, out)?;
        }
        let (disk, memory) = (size(plan.disk()), size(plan.memory()));
        let (patterns, time) = (
            counted(tables.len(), "pattern") + ", ",
            duration(plan.time()),
        );
        let patterns = if tables.len() > 1 { &patterns } else { "" };
        let total = format!(
            "in all: {patterns}{disk} of disk; building takes {memory} of memory and {time}"
        );
        if self.dry_run && !self.json && tables.len() > 1 {
            out.line(&total)?;
        }
        plan.check()
            .map_err(|error| Failure::advised(error, what_would_fit(goal, session)))?;
        if !self.dry_run
            && (tables.len() > 1 || plan.time().as_secs() >= 5)
            && !plan.time().is_zero()
        {
            session.note(total);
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

    fn forecast(&self, recipe: &Recipe, out: &mut Output) -> Result<()> {
        let exact = recipe.exact_entries().map(|count| count.to_string());
        let positions = exact.clone().unwrap_or_else(|| rounded(recipe.entries()));
        if self.json {
            return out.line(
                described(recipe)
                    .with("compact", recipe.description().is_compact)
                    .with_raw("positions", positions)
                    .with("positions_exact", exact)
                    .with_raw("disk", rounded(recipe.disk()))
                    .with_raw("memory", rounded(recipe.memory()))
                    .with("built", recipe.is_built())
                    .with("estimated_seconds", recipe.time().as_secs_f64()),
            );
        }
        let (disk, memory) = (size(recipe.disk()), size(recipe.memory()));
        let about = if exact.is_none() { "about " } else { "" };
        let needs = match (recipe.is_shared(), recipe.is_built()) {
            (true, _) => SHARED.into(),
            (_, true) => format!("{disk} of disk (already built)"),
            _ => format!(
                "{disk} of disk, {memory} of memory, {}",
                duration(recipe.time())
            ),
        };
        let (title, entries) = (title(recipe.description()), grouped(recipe.entries()));
        out.line(format_args!("{title}, {about}{entries} positions, {needs}"))
    }

    fn report(&self, recipe: &Recipe, built: &Built, out: &mut Output) -> Result<()> {
        let (database, seconds) = (&built.database, built.elapsed.as_secs_f64());
        if self.json {
            return out.line(
                described(recipe)
                    .with("compact", database.description().is_compact)
                    .with("positions", database.entries())
                    .with("disk", database.as_bytes().len())
                    .with("path", database.path().to_string_lossy())
                    .with("new", built.is_new)
                    .with("seconds", seconds)
                    .with("sync_seconds", built.synced_in.as_secs_f64()),
            );
        }
        let state = match (recipe.is_shared(), built.is_new) {
            (true, _) => SHARED.into(),
            (_, true) => format!("built in {seconds:.3} s"),
            _ => "already built".to_owned(),
        };
        let (what, path) = (recipe.description(), shown(database.path()));
        out.line(format!("{what}{}, {state}: {path}", contents(database)))
    }
}

fn described(recipe: &Recipe) -> Object {
    let description = recipe.description().clone();
    Object::default()
        .with("puzzle", description.puzzle)
        .with("goal", description.goal)
        .with("kind", role_name(description.role))
        .with("pieces", description.pieces)
        .with("shared", recipe.is_shared())
}

fn what_would_fit(goal: &Goal, session: &Session) -> String {
    let best = Plan::new(&session.store, goal, &Request::Best, &session.context);
    let Some(best) = best.ok().filter(|plan| plan.check().is_ok()) else {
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

/// An estimate as JSON, with no more digits than a float knows.
fn rounded(number: f64) -> String {
    if number < 1e15 {
        format!("{number:.0}")
    } else {
        format!("{number:.3e}")
    }
}

fn duration(time: Duration) -> String {
    match time.as_secs() {
        0 => "under a second".into(),
        seconds @ ..36_000_000 => format!("about {} on one core", span(seconds)),
        _ => "years".into(),
    }
}
