//! Options that several commands share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use slidebase::board::Partition;
use slidebase::{
    Algorithm, Cost, Error, Goal, HeuristicKind, Limits, Method, Metric, Puzzle, Weight,
};

use crate::failure::{Result, reject};
use crate::output::Object;

pub(crate) const NOTATION_HELP: &str = "\
A PUZZLE is minus-cube, marbles, klotski, rush-hour, WxH, WxHxD or the path of a puzzle file.
A POSITION lists the cells in reading order, with _ for a blank and X for a blocked cell,
or is the path of a file that holds a board.

Examples:
  slidebase solve minus-cube \"5 _/1 3/4 2/7 6\"
  slidebase distance marbles RR_/BB_/GGX --goal GRR/BB_/_GX";

const MAX_THREADS: i64 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Common {
    /// Where databases are kept [default: $SLIDEBASE_DIR, else the user's cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub db_dir: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
    /// The most memory to use, mapped databases aside, such as 500M or 8GB [default: most of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    pub memory: Option<u64>,
    /// Print no notes or progress
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

/// A puzzle and one of its goals.
#[derive(clap::Args)]
pub(crate) struct Target {
    /// minus-cube, marbles, klotski, rush-hour, WxH, WxHxD or the path of a puzzle file
    pub puzzle: String,
    /// A goal's name, a position in which ? stands for anything, or a file that holds one [default: the puzzle's own]
    #[arg(long)]
    pub goal: Option<String>,
    #[command(flatten)]
    pub metric: MetricArg,
}

#[derive(clap::Args)]
pub(crate) struct MetricArg {
    /// What one move is: a step, a push of several tiles (mtm), or a block's whole line or journey [default: the puzzle's own]
    #[arg(long, ignore_case = true, value_parser = one_of(Metric::ALL, Metric::name))]
    pub metric: Option<Metric>,
}

impl Target {
    /// A position as JSON. A goal that was asked for goes with it to the command that reads that.
    pub fn object(&self, position: String, goal: &Goal) -> Object {
        let object = Object::default().with("position", position);
        let metric = (self.goal.is_some() || self.metric.metric.is_some())
            .then(|| goal.puzzle().metric().name());
        object
            .with_any("goal", self.goal.as_ref().map(|_| goal.name()))
            .with_any("metric", metric)
    }

    /// Its arguments, which may name files.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.puzzle].into_iter().chain(&self.goal).map(Path::new)
    }

    /// Whether the puzzle is the course's.
    pub fn is_marbles(&self) -> bool {
        Puzzle::built_in(&self.puzzle).is_ok_and(|puzzle| puzzle.label() == "marbles")
    }
}

#[derive(clap::Args)]
pub(crate) struct FromArg {
    /// Take only what this position can reach
    #[arg(long, value_name = "POSITION")]
    pub from: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct LimitArgs {
    /// Give up on a position after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time_limit: Option<Duration>,
    /// Give up on a position after generating this many nodes
    #[arg(long, value_name = "N")]
    pub node_limit: Option<u64>,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        Limits::new(self.time_limit, self.node_limit)
    }
}

#[derive(clap::Args)]
pub(crate) struct PatternArgs {
    /// Use these patterns for this call, such as 1-5/6-10/11-15, and build them if they are missing;
    /// repeat it for a maximum over partitions
    #[arg(long, value_name = "PARTITION")]
    pub patterns: Vec<String>,
}

impl PatternArgs {
    /// `method` with these patterns.
    pub fn applied_to(&self, mut method: Method, goal: &Goal) -> Result<Method> {
        let is_other = method
            .heuristic
            .is_some_and(|kind| kind != HeuristicKind::Patterns)
            || method.algorithm == Some(Algorithm::Lookup);
        if is_other && !self.patterns.is_empty() {
            let other = match method.algorithm {
                Some(Algorithm::Lookup) => "--algorithm lookup",
                _ => "--heuristic",
            };
            reject!("--patterns would not be used; leave out {other}");
        }
        method.patterns = partitions(goal.puzzle(), &self.patterns)?;
        method.check(goal)?;
        Ok(method)
    }
}

pub(crate) fn partitions(puzzle: &Puzzle, texts: &[String]) -> Result<Vec<Partition>> {
    let all: Result<_, Error> = texts.iter().map(|text| puzzle.partition(text)).collect();
    Ok(all.map_err(|error| error.at("--patterns"))?)
}

pub(crate) fn parse_weight(text: &str) -> Result<Weight, &'static str> {
    Weight::new(text.trim().parse().unwrap_or(f64::NAN))
        .or(Err("expected a number from 1 to 1000, such as 1.5"))
}

/// `5`, `2-17` or `2..17`, both ends included. An end may be left open.
pub(crate) fn parse_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = ["..=", "..", "-", "–"]
        .into_iter()
        .find_map(|it| text.split_once(it))
        .unwrap_or((text, text));
    let end = |text: &str, open| match text.trim() {
        "" if first != last => Some(open),
        number => number.parse().ok(),
    };
    let ends = end(first, 0).zip(end(last, u64::MAX));
    let range = ends
        .map(|(first, last)| first..=last)
        .filter(|it| !it.is_empty());
    range.ok_or("expected a number, or a range such as 2-17 or 2..17 with the smaller end first")
}

pub(crate) fn costs(range: &RangeInclusive<u64>) -> RangeInclusive<Cost> {
    Cost::new(*range.start())..=Cost::new(*range.end())
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = Duration::try_from_secs_f64(text.trim().parse().unwrap_or(f64::NAN));
    seconds.or(Err("expected a number of seconds, such as 30 or 0.5"))
}

/// `kB`, `MB`... are powers of 1,000; `K`, `KiB`, `M`, `MiB`... are powers of 1,024.
fn parse_size(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let is_binary = text.ends_with(['k', 'm', 'g', 't']);
    match (text + if is_binary { "ib" } else { "" }).parse() {
        Ok(ByteSize(bytes @ 1..)) => Ok(bytes),
        _ => Err("expected a size such as 500M, 8GB or 2GiB"),
    }
}

/// Reads one of a library enum's values by its name, or by another that it is known by.
pub(crate) fn one_of<T>(
    all: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err = Error> + Copy + Send + Sync + 'static,
{
    let value = |&value: &T| match name(value) {
        "astar" => PossibleValue::new("astar").alias("a*"),
        "idastar" => PossibleValue::new("idastar").alias("ida*"),
        "step" => PossibleValue::new("step").alias("stm"),
        name => PossibleValue::new(name),
    };
    PossibleValuesParser::new(all.iter().map(value)).try_map(|name| name.parse::<T>())
}
