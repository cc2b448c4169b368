//! The options of `check`.

use slidebase::Notation;

use crate::input::FileArgs;
use crate::options::{LimitArgs, Target, one_of};

/// Say whether moves are legal, reach the goal and are optimal, and which is the first mistake
#[derive(clap::Args)]
#[command(
    after_help = "A course's output.txt has its Cost: line and any claim of no path checked too.
Each line of a --file holds a position, a tab, and its moves; a table or JSON serves too.

Examples:
  slidebase check 3x3 123/456/_78 \"7 5 5 8\"
  slidebase check marbles input.txt output.txt
  slidebase check marbles exercises/ answers/
  slidebase check 4x4 --file routes.tsv --json"
)]
pub(crate) struct Args {
    #[command(flatten)]
    pub target: Target,
    /// Where the moves start, perhaps as "START -> GOAL"; a course's input.txt; or a folder of them
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    pub position: Option<String>,
    /// The moves, or a file of them such as output.txt; - is standard input. After a folder, the
    /// folder of the outputs [default: the same]
    pub moves: Option<String>,
    #[command(flatten)]
    pub file: FileArgs,
    /// How the moves are written [default: whichever fits them best]
    #[arg(long, ignore_case = true, value_parser = one_of(Notation::ALL, Notation::name))]
    pub notation: Option<Notation>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: LimitArgs,
}
