//! Options that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::error::{Result, quoted};
use crate::notation::{Notation, QueryParser};
use crate::puzzle::{Goal, Position, Puzzle};
use crate::search::{Algorithm, HeuristicKind, Limits};

pub(super) const NOTATION_HELP: &str = "\
A PUZZLE is minus-cube, marbles, WxH, WxHxD or the path of a puzzle file.
A POSITION lists the cells in reading order, with _ for a blank and X for a blocked cell.

Examples:
  slidebase solve minus-cube '5 _/1 3/4 2/7 6'
  slidebase distance marbles RR_/BB_/GGX --goal GRR/BB_/_GX";

const MAX_THREADS: i64 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub(super) struct Common {
    /// Where databases are kept [default: $SLIDEBASE_DIR, else the user's cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub db_dir: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
    /// The most memory to use, such as 500M or 8GB [default: most of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    pub memory: Option<u64>,
    /// Print no notes or progress
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

/// A puzzle and one of its goals.
#[derive(clap::Args)]
pub(super) struct Target {
    /// minus-cube, marbles, WxH, WxHxD or the path of a puzzle file
    pub puzzle: String,
    /// A goal's name, or a position in which ? stands for anything [default: the puzzle's own]
    #[arg(long)]
    pub goal: Option<String>,
}

impl Target {
    pub fn open(&self) -> Result<Goal> {
        goal_named(&Puzzle::open(&self.puzzle)?, self.goal.as_deref())
    }

    /// The goal and the start, given a position or `START -> GOAL`.
    pub fn open_with(&self, position: &str) -> Result<(Goal, Position)> {
        let default = self.open()?;
        QueryParser::new(default.puzzle())
            .parse(position.as_bytes())
            .and_then(|query| Ok((query.checked_goal(&default)?, query.start)))
            .map_err(|error| error.at(format_args!("position {}", quoted(position))))
    }
}

pub(super) fn goal_named(puzzle: &Puzzle, name: Option<&str>) -> Result<Goal> {
    name.map_or_else(
        || puzzle.default_goal(),
        |name| puzzle.goal(name).map_err(|error| error.at("--goal")),
    )
}

#[derive(clap::Args)]
pub(super) struct LimitArgs {
    /// Give up on a position after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time_limit: Option<Duration>,
    /// Give up on a position after generating this many nodes
    #[arg(long, value_name = "N")]
    pub node_limit: Option<u64>,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        let limits = self
            .time_limit
            .map_or(Limits::default(), |time| Limits::default().with_time(time));
        self.node_limit
            .map_or(limits, |nodes| limits.with_nodes(nodes))
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .trim()
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 30 or 0.5")
}

/// `kB`, `MB`... are powers of 1,000; `K`, `KiB`, `M`, `MiB`... are powers of 1,024.
fn parse_size(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size such as 500M, 8GB or 2GiB";
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = unit
        .chars()
        .next()
        .and_then(|prefix| "kmgt".find(prefix))
        .map_or(0, |place| place + 1);
    let base: f64 = match &unit[power.min(1)..] {
        "b" => 1000.0,
        "" | "ib" => 1024.0,
        _ => return Err(EXPECTED),
    };
    let number = number
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|number| *number > 0.0)
        .ok_or(EXPECTED)?;
    Ok((number * base.powi(power as i32)) as u64)
}

/// Gives library enums their names on the command line, so that clap stays out of their API.
macro_rules! value_names {
    ($type:ident { $($variant:ident => $name:literal $(| $alias:literal)*,)* }) => {
        impl ValueEnum for Named<$type> {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self($type::$variant)),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self.0 {
                    $($type::$variant => PossibleValue::new($name)$(.alias($alias))*,)*
                })
            }
        }
    };
}

#[derive(Clone, Copy)]
pub(super) struct Named<T>(pub T);

impl<T> Named<T>
where
    Self: ValueEnum,
{
    pub fn name(&self) -> String {
        let value = self.to_possible_value();
        value.map_or(String::new(), |value| value.get_name().to_owned())
    }
}

value_names!(Algorithm {
    Lookup => "lookup",
    Bfs => "bfs",
    Dfid => "dfid",
    AStar => "astar" | "a*",
    IdaStar => "idastar" | "ida*",
    Dfbnb => "dfbnb",
});

value_names!(HeuristicKind {
    Exact => "exact",
    Patterns => "patterns",
    Manhattan => "manhattan",
    None => "none",
});

value_names!(Notation {
    Piece => "piece",
    Cell => "cell",
    TileDirection => "tile-direction",
    BlankDirection => "blank-direction",
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_as_people_write_them() {
        for (text, bytes) in [
            ("123", 123),
            ("2K", 2048),
            ("1.5 GB", 1_500_000_000),
            ("20GiB", 20 << 30),
            ("500m", 500 << 20),
        ] {
            assert_eq!(parse_size(text), Ok(bytes), "{text}");
        }
        for text in ["", "lots", "-1G", "0", "5X", "1e9", "é"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
