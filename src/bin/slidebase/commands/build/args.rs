//! The options of `build`.

use std::time::Duration;

use crate::options::MetricArg;
use crate::options::parse_seconds;

/// Build a complete table if one fits, else pattern databases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase build
  slidebase build 3x4 --dry-run
  slidebase build 4x4 --patterns 1,2,3,4,5/6,7,8,9,10/11,12,13,14,15
  slidebase build 3x5 --compact --dry-run --ranks 16")]
pub(crate) struct Args {
    /// minus-cube, marbles, klotski, rush-hour, WxH, WxHxD or the path of a puzzle file [default: minus-cube marbles]
    #[arg(value_name = "PUZZLE")]
    pub puzzles: Vec<String>,
    /// A goal's name, or a position in which ? stands for anything [default: the puzzle's own]
    #[arg(long)]
    pub goal: Option<String>,
    #[command(flatten)]
    pub metric: MetricArg,
    /// For blocks: build the table for those of this position [default: home]
    #[arg(long, value_name = "POSITION")]
    pub from: Option<String>,
    /// Build these patterns, such as 1,2,3/4,5,6; repeat it for a maximum over partitions
    #[arg(long, value_name = "PARTITION", conflicts_with_all = ["complete", "compact"])]
    pub patterns: Vec<String>,
    /// Insist on a complete table
    #[arg(long)]
    pub complete: bool,
    /// Insist on a complete table of 1 or 2 bits a position; the costs must be equal
    #[arg(long)]
    pub compact: bool,
    /// Only say how many positions, and how much disk, memory and time, it would take
    #[arg(long)]
    pub dry_run: bool,
    /// With --dry-run: plan for this many MPI ranks, each with --memory
    #[arg(long, value_name = "N", requires = "dry_run", value_parser = clap::value_parser!(u32).range(1..))]
    pub ranks: Option<u32>,
    /// Save a long build's state this often, so that it goes on from there if it is stopped
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = parse_seconds)]
    pub checkpoint: Duration,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}
