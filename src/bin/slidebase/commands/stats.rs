//! `slidebase stats`

use crate::options::FromArg;
use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use serde::{Serialize, Serializer};
use slidebase::answers::Count;
use slidebase::wording::{escaped, grouped};
use slidebase::{Cost, Goal, Position, Stats};

use crate::failure::Result;
use crate::options::{Target, partitions};
use crate::output::{Digits, Output};
use crate::session::Session;

const BAR: Style = AnsiColor::Cyan.on_default();
const LONGEST_BAR: f64 = 48.0;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Count the positions at each distance, and list the hardest
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase stats minus-cube --goal diagonals
  slidebase stats marbles --all-goals --hardest 3
  slidebase stats klotski --from home")]
pub(crate) struct Args {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    from: FromArg,
    /// List at most this many of the positions at the greatest distance
    #[arg(long, value_name = "N", default_value_t = 20)]
    hardest: usize,
    /// Count every pair of a start and a single goal that has this goal's pieces
    #[arg(long, conflicts_with = "from")]
    all_goals: bool,
    /// Count the entries of each of these patterns instead, such as 1-5/6-10/11-15
    #[arg(long, value_name = "PARTITION", conflicts_with_all = ["all_goals", "from"])]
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
    let stats = match args.all_goals {
        true => session.patiently(|| Stats::of_all_goals(store, &goal, args.hardest, context))?,
        false => Stats::of(
            &session.open_table(&goal, args.from.from.as_deref())?,
            args.hardest,
        )?,
    };
    let text = |(start, own_goal): &(Position, Option<Position>)| {
        let ends = std::iter::once(start).chain(own_goal);
        Vec::from_iter(ends.map(|end| goal.puzzle().format_position(end))).join(" -> ")
    };
    let hardest = Vec::from_iter(stats.hardest.iter().map(text));
    let mut out = Output::stdout();
    match (args.json, args.all_goals) {
        (true, _) => out.json(&object(&stats, hardest, None))?,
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
        let mut names = pattern.iter().map(|piece| puzzle.piece_name(piece));
        let pieces = names.join(",");
        if args.json {
            out.json(&object(&stats, Vec::new(), Some(pieces)))?;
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

/// Counts come again as strings, for readers that would round a large number.
#[derive(Serialize)]
struct StatsObject<'a> {
    positions: Digits<Count>,
    max: u64,
    histogram: Histogram<'a, Digits<Count>>,
    hardest: Vec<String>,
    positions_exact: String,
    histogram_exact: Histogram<'a, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pieces: Option<String>,
}

/// Streamed, since expensive pieces can make it millions of numbers long.
struct Histogram<'a, T>(&'a Stats, fn(Count) -> T);

impl<T: Serialize> Serialize for Histogram<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let counts = (0..=self.0.max().get()).map(|it| count_at(self.0, Cost::new(it)));
        serializer.collect_seq(counts.map(self.1))
    }
}

fn object(stats: &Stats, hardest: Vec<String>, pieces: Option<String>) -> StatsObject<'_> {
    StatsObject {
        positions: Digits(stats.total()),
        max: stats.max().get(),
        histogram: Histogram(stats, Digits),
        hardest,
        positions_exact: stats.total().to_string(),
        histogram_exact: Histogram(stats, |count| count.to_string()),
        pieces,
    }
}

fn print_text(stats: &Stats, hardest: &[String], things: &str, out: &mut Output) -> Result<()> {
    let counts = stats.histogram.iter().map(|row| (row.0, row.1.to_f64()));
    let (mut total, mut weighted, mut tallest, mut width) = (0.0_f64, 0.0, 0.0_f64, things.len());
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
    let (max, mean, total) = (stats.max(), weighted / total.max(1.0), grouped(total));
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
