//! What `build` prints for each file: a forecast, or what was built.

use std::time::Duration;

use slidebase::Plan;
use slidebase::files::{Built, Recipe, Role};
use slidebase::wording::{counted, grouped, shown, size};

use super::args::Args;
use crate::commands::selection::{contents, role_name, title};
use crate::failure::Result;
use crate::output::{Digits, Object, Output, span};

const SHARED: &str = "sharing the file of its mirror image";

impl Args {
    pub(super) fn forecast(&self, recipe: &Recipe, out: &mut Output) -> Result<()> {
        let exact = recipe.exact_entries().map(|count| count.to_string());
        let positions = exact.clone().unwrap_or_else(|| rounded(recipe.entries()));
        if self.json {
            return out.line(
                described(recipe)
                    .with("compact", recipe.description().is_compact)
                    .with("positions", Digits(positions))
                    .with("positions_exact", exact)
                    .with("disk", Digits(rounded(recipe.disk())))
                    .with("memory", Digits(rounded(recipe.memory())))
                    .with("ranks", recipe.ranks())
                    .with("traffic", Digits(rounded(recipe.traffic())))
                    .with("built", recipe.is_built())
                    .with("estimated_seconds", recipe.time().as_secs_f64()),
            );
        }
        let disk = size(recipe.disk());
        let mut memory = memory(recipe.memory(), recipe.ranks(), recipe.traffic());
        if self
            .ranks
            .is_some_and(|ranks| ranks as usize > recipe.ranks())
        {
            memory += " on one rank (it cannot be shared out)";
        }
        let about = if exact.is_none() { "about " } else { "" };
        let needs = match (recipe.is_shared(), recipe.is_built()) {
            (true, _) => SHARED.into(),
            (_, true) => format!("{disk} of disk (already built)"),
            _ => format!("{disk} of disk, {memory}, {}", duration(recipe.time())),
        };
        let (title, entries) = (title(recipe.description()), grouped(recipe.entries()));
        out.line(format_args!("{title}, {about}{entries} positions, {needs}"))
    }

    pub(super) fn report(&self, recipe: &Recipe, built: &Built, out: &mut Output) -> Result<()> {
        let (database, seconds) = (&built.database, built.elapsed.as_secs_f64());
        if self.json {
            return out.line(
                described(recipe)
                    .with("compact", database.description().is_compact)
                    .with("positions", database.entries())
                    .with("disk", database.as_bytes().len())
                    .with("path", database.path().to_string_lossy())
                    .with("new", built.is_new)
                    .with("ranks", built.ranks)
                    .with("bytes_sent", built.bytes_sent)
                    .with("seconds", seconds)
                    .with("sync_seconds", built.synced_in.as_secs_f64()),
            );
        }
        let state = match (recipe.is_shared(), built.is_new) {
            (true, _) => SHARED.into(),
            (_, true) if built.ranks > 1 => {
                let (ranks, sent) = (built.ranks, size(built.bytes_sent as f64));
                format!("built in {seconds:.3} s by {ranks} ranks, which sent {sent}")
            }
            (_, true) => format!("built in {seconds:.3} s"),
            _ => "already built".to_owned(),
        };
        let (what, path) = (recipe.description(), shown(database.path()));
        out.line(format!("{what}{}, {state}: {path}", contents(database)))
    }
}

/// Every file but the list of patterns.
pub(super) fn tables(plan: &Plan) -> impl Iterator<Item = &Recipe> {
    let is_table = |recipe: &&Recipe| recipe.description().role != Role::PatternSet;
    plan.recipes().iter().filter(is_table)
}

pub(super) fn total(plan: &Plan) -> String {
    let patterns = match tables(plan).count() {
        ..2 => String::new(),
        count => counted(count, "pattern") + ", ",
    };
    let ranks = tables(plan).map(Recipe::ranks).max().unwrap_or(1);
    let memory = memory(plan.memory(), ranks, plan.traffic());
    let (disk, time) = (size(plan.disk()), duration(plan.time()));
    format!("in all: {patterns}{disk} of disk; building takes {memory} and {time}")
}

fn described(recipe: &Recipe) -> Object {
    let description = recipe.description().clone();
    Object::default()
        .with("puzzle", description.puzzle)
        .with("goal", description.goal)
        .with("metric", description.metric.name())
        .with("kind", role_name(description.role))
        .with("pieces", description.pieces)
        .with("shared", recipe.is_shared())
}

fn memory(bytes: f64, ranks: usize, traffic: f64) -> String {
    let (bytes, traffic) = (size(bytes), size(traffic));
    match ranks {
        1 => format!("{bytes} of memory"),
        _ => format!("{bytes} of memory on each of {ranks} ranks (they send {traffic})"),
    }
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
