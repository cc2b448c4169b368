//! `slidebase build`

use std::time::Instant;

use super::args::goal_named;
use super::output::{Object, Output};
use super::session::Session;
use crate::error::{Result, shown};
use crate::notation::read_partition;
use crate::puzzle::{Goal, Puzzle};
use crate::store::{Built, Recipe, Request, Role};
use crate::units::{grouped, size};

const DEFAULT_PUZZLES: [&str; 2] = ["minus-cube", "marbles"];

/// Build a complete table if one fits, else pattern databases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase build
  slidebase build 3x4 --dry-run
  slidebase build 4x4 --patterns 1,2,3,4,5/6,7,8,9,10/11,12,13,14,15")]
pub(super) struct Args {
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
    /// Only say how many positions, and how much disk and memory, it would take
    #[arg(long)]
    dry_run: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, session: &Session) -> Result<()> {
    let (store, mut out) = (&session.store, Output::stdout());
    let names: Vec<&str> = if args.puzzles.is_empty() {
        DEFAULT_PUZZLES.into()
    } else {
        args.puzzles.iter().map(String::as_str).collect()
    };
    let puzzles = names
        .into_iter()
        .map(Puzzle::open)
        .collect::<Result<Vec<_>>>()?;
    // Everything is planned first, so that a refusal comes at once.
    let mut recipes: Vec<Recipe> = Vec::new();
    for puzzle in &puzzles {
        let request = args.request(puzzle)?;
        for goal in args.goals(puzzle)? {
            let planned = store.recipes(&goal, &request)?;
            if args.dry_run {
                planned
                    .iter()
                    .filter(|recipe| recipe.role != Role::PatternSet)
                    .try_for_each(|recipe| args.forecast(recipe, session, &mut out))?;
            }
            store.approve(&goal, &planned)?;
            recipes.extend(planned);
        }
    }
    if args.dry_run {
        return out.flush();
    }
    for recipe in &recipes {
        let started = Instant::now();
        let built = session.patiently(|| store.carry_out(recipe))?;
        args.report(recipe, &built, started.elapsed().as_secs_f64(), &mut out)?;
        out.flush()?;
    }
    for puzzle in &puzzles {
        for path in store.discard_damaged(puzzle, &recipes)? {
            session.note(format_args!(
                "removed {}, which was damaged and which this command does not build",
                shown(&path)
            ));
        }
    }
    Ok(())
}

impl Args {
    fn request(&self, puzzle: &Puzzle) -> Result<Request> {
        Ok(match (self.compact, self.complete) {
            (true, _) => Request::Compact,
            (_, true) => Request::Complete,
            _ if self.patterns.is_empty() => Request::Best,
            _ => {
                let partitions = self
                    .patterns
                    .iter()
                    .map(|text| read_partition(puzzle, text));
                Request::Patterns(
                    partitions
                        .collect::<Result<_>>()
                        .map_err(|error| error.at("--patterns"))?,
                )
            }
        })
    }

    fn goals(&self, puzzle: &Puzzle) -> Result<Vec<Goal>> {
        let definition = puzzle.definition();
        let mut names: Vec<Option<&str>> = definition
            .built_goals
            .iter()
            .map(|name| Some(name.as_str()))
            .collect();
        if self.goal.is_some() {
            names = vec![self.goal.as_deref()];
        } else if definition.every_goal {
            names.insert(0, None);
        }
        names
            .into_iter()
            .map(|name| goal_named(puzzle, name))
            .collect()
    }

    fn forecast(&self, recipe: &Recipe, session: &Session, out: &mut Output) -> Result<()> {
        let (need, is_built) = (recipe.estimate, session.store.seems_built(recipe));
        if self.json {
            let [positions, disk, memory] =
                [need.entries, need.disk, need.memory].map(|number| format!("{number:.0}"));
            let object = described(recipe)
                .with("compact", recipe.compact)
                .with_raw("positions", positions);
            return out.line(
                object
                    .with_raw("disk", disk)
                    .with_raw("memory", memory)
                    .with("built", is_built),
            );
        }
        let about = if recipe.role == Role::Pattern {
            "about "
        } else {
            ""
        };
        let (compact, state) = (
            if recipe.compact { ", compact" } else { "" },
            if is_built { " (already built)" } else { "" },
        );
        let (positions, disk, memory) = (grouped(need.entries), size(need.disk), size(need.memory));
        out.line(format_args!(
            "{}{compact}, {about}{positions} positions, {disk} of disk, {memory} of memory{state}",
            recipe.title()
        ))
    }

    fn report(
        &self,
        recipe: &Recipe,
        Built {
            database,
            synced_in,
        }: &Built,
        seconds: f64,
        out: &mut Output,
    ) -> Result<()> {
        let (header, path) = (database.header(), database.path());
        if self.json {
            let object = described(recipe)
                .with("compact", header.encoding.is_compact())
                .with("positions", header.entries);
            let object = object
                .with("disk", database.size())
                .with("path", path.to_string_lossy());
            return out.line(
                object
                    .with("new", synced_in.is_some())
                    .with("seconds", seconds)
                    .with("sync_seconds", synced_in.unwrap_or_default().as_secs_f64()),
            );
        }
        let positions = match recipe.role {
            Role::PatternSet => String::new(),
            _ => format!(", {} positions", grouped(header.entries as f64)),
        };
        let state = if synced_in.is_some() {
            format!("built in {seconds:.3} s")
        } else {
            "already built".to_owned()
        };
        out.line(format_args!(
            "{}{positions}, {}, {state}: {}",
            recipe.title(),
            size(database.size() as f64),
            shown(path)
        ))
    }
}

fn described(recipe: &Recipe) -> Object {
    let object = Object::default()
        .with("puzzle", recipe.stored().label())
        .with("goal", recipe.goal.name());
    object
        .with("kind", recipe.role.name())
        .with("pieces", recipe.pieces.as_str())
}
