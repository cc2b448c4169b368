//! `slidebase stats`

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use slidebase::wording::{escaped, grouped};
use slidebase::{Cost, Count, Goal, Position, Stats, Table};

use crate::failure::Result;
use crate::options::{Target, partitions};
use crate::output::Output;
use crate::session::Session;

const BAR: Style = AnsiColor::Cyan.on_default();
const LONGEST_BAR: f64 = 48.0;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Count the positions at each distance, and list the hardest
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase stats minus-cube --goal diagonals
  slidebase stats marbles --all-goals --hardest 3")]
pub(crate) struct Args {
    #[command(flatten)]
    target: Target,
    /// List at most this many of the positions at the greatest distance
    #[arg(long, value_name = "N", default_value_t = 20)]
    hardest: usize,
    /// Count every pair of a start and a single goal that has this goal's pieces
    #[arg(long)]
    all_goals: bool,
    /// Count the entries of each of these patterns instead, such as 1-5/6-10/11-15
    #[arg(long, value_name = "PARTITION", conflicts_with = "all_goals")]
    patterns: Vec<String>,
    /// Print one JSON object, or one for each pattern
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let goal = session.open_goal(&args.target)?;
    if !args.patterns.is_empty() {
        return print_patterns(args, &goal, session);
    }
    let (store, context) = (&session.store, &session.context);
    let stats = session.patiently(|| match args.all_goals {
        true => Stats::of_all_goals(store, &goal, args.hardest, context),
        false => Stats::of(&Table::open_or_build(store, &goal, context)?, args.hardest),
    })?;
    let text = |(start, own_goal): &(Position, Option<Position>)| {
        let ends = std::iter::once(start).chain(own_goal);
        Vec::from_iter(ends.map(|end| goal.puzzle().format_position(end))).join(" -> ")
    };
    let hardest = Vec::from_iter(stats.hardest.iter().map(text));
    let mut out = Output::stdout();
    match (args.json, args.all_goals) {
        (true, _) => print_json(&stats, hardest, "", &mut out)?,
        (_, true) => print_text(&stats, &hardest, "pairs", &mut out)?,
        _ => print_text(&stats, &hardest, "positions", &mut out)?,
    }
    out.flush()?;
    let listed = stats.hardest.len();
    if listed < args.hardest && (listed as f64) < count_at(&stats, stats.max()).to_f64() {
        session.note(match args.all_goals {
            true => "of goals that are the same by symmetry, only one is listed".into(),
            false => format!("a compact table knows only {listed} of its hardest positions"),
        });
    }
    Ok(())
}

fn print_patterns(args: &Args, goal: &Goal, session: &Session) -> Result<()> {
    let (puzzle, mut out) = (goal.puzzle(), Output::stdout());
    for pattern in partitions(puzzle, &args.patterns)?
        .into_iter()
        .flatten()
        .unique()
    {
        let stats = session
            .patiently(|| Stats::of_pattern(&session.store, goal, pattern, &session.context))?;
        let pieces = pattern
            .iter()
            .map(|piece| puzzle.piece_name(piece))
            .join(",");
        if args.json {
            let more = format!(r#","pieces":{}"#, serde_json::Value::from(pieces));
            print_json(&stats, Vec::new(), &more, &mut out)?;
        } else {
            out.line(format_args!("pattern {}", escaped(&pieces)))?;
            print_text(&stats, &[], "entries", &mut out)?;
            out.line("")?;
        }
        out.flush()?;
    }
    Ok(())
}

fn count_at(stats: &Stats, distance: Cost) -> Count {
    stats.histogram.get(&distance).cloned().unwrap_or_default()
}

/// Streamed, since dear pieces can make the histogram millions of numbers long. Counts come again
/// as strings, for readers that would round a large number.
fn print_json(stats: &Stats, hardest: Vec<String>, more: &str, out: &mut Output) -> Result<()> {
    let (total, max) = (stats.total(), stats.max());
    let histogram = |quote: &str, out: &mut Output| {
        (0..=max.get()).try_for_each(|distance| {
            let comma = if distance == 0 { "" } else { "," };
            let count = count_at(stats, Cost::new(distance));
            out.text(format_args!("{comma}{quote}{count}{quote}"))
        })
    };
    out.text(format_args!(
        r#"{{"positions":{total},"max":{max},"histogram":["#
    ))?;
    histogram("", out)?;
    let hardest = serde_json::Value::from(hardest);
    out.text(format_args!(
        r#"],"hardest":{hardest},"positions_exact":"{total}","histogram_exact":["#
    ))?;
    histogram("\"", out)?;
    out.line(format_args!("]{more}}}"))
}

fn print_text(stats: &Stats, hardest: &[String], things: &str, out: &mut Output) -> Result<()> {
    let counts = stats.histogram.iter().map(|row| (row.0, row.1.to_f64()));
    let (mut total, mut weighted, mut tallest, mut width) = (0.0, 0.0, 0.0_f64, things.len());
    for (distance, count) in counts.clone() {
        total += count;
        weighted += count * distance.get() as f64;
        (tallest, width) = (tallest.max(count), width.max(grouped(count).len()));
    }
    let mut chart = format!("distance  {things:>width$}\n");
    for (distance, count) in counts {
        let (bar, count) = (bar(count / tallest), grouped(count));
        chart += &format!("{distance:>8}  {count:>width$}  {BAR}{bar}{BAR:#}\n");
    }
    out.styled(chart)?;
    let (max, mean, total) = (stats.max(), weighted / total, grouped(total));
    out.line(format_args!(
        "\n{things}: {total}; mean distance: {mean:.2}; greatest: {max}"
    ))?;
    if !hardest.is_empty() {
        let all = grouped(count_at(stats, max).to_f64());
        out.line(format_args!("\nhardest ({} of {all}):", hardest.len()))?;
    }
    hardest
        .iter()
        .try_for_each(|position| out.line(format_args!("  {position}")))
}

/// Never empty, so that a rare distance is told from one that does not occur.
fn bar(share: f64) -> String {
    let eighths = (share * LONGEST_BAR * 8.0).ceil() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
