//! `slidebase positions`

use std::ops::RangeInclusive;

use crate::options::FromArg;
use crate::options::costs;
use slidebase::Positions;

use crate::failure::Result;
use crate::options::{Target, parse_range};
use crate::output::Output;
use crate::session::Session;

/// Print every position that can reach the goal, a tab, and its distance
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase positions minus-cube --distance 19
  slidebase positions 3x3 --distance 20..24 --unique --json")]
pub(crate) struct Args {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    from: FromArg,
    /// Only those at this distance, or from A to B
    #[arg(long, value_name = "N|A..B", value_parser = parse_range)]
    distance: Option<RangeInclusive<u64>>,
    /// Only those that have just one cheapest route
    #[arg(long)]
    unique: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let goal = session.open_goal(&args.target)?;
    let (store, context, distances) = (
        &session.store,
        &session.context,
        args.distance.as_ref().map(costs),
    );
    let mut positions = match (distances, args.from.from.as_deref()) {
        (Some(range), None) if range.end().get() < u64::MAX => {
            session.patiently(|| Positions::at(store, &goal, range, context))?
        }
        (range, from) => range.into_iter().fold(
            Positions::of(&session.open_table(&goal, from)?),
            Positions::within,
        ),
    };
    let greatest = positions.greatest();
    if args.unique {
        positions = positions.with_one_route();
    }
    let (mut out, mut is_empty) = (Output::stdout(), true);
    for found in positions {
        let (position, cost) = found?;
        let position = goal.puzzle().format_position(&position);
        if args.json {
            out.line(args.target.object(position, &goal).with("cost", cost.get()))?;
        } else {
            out.text(position + "\t")?;
            out.number(cost.get())?;
        }
        out.check_reader()?;
        is_empty = false;
    }
    if is_empty {
        let max = greatest.map_or(String::new(), |max| {
            format!("; the greatest distance is {max}")
        });
        session.note(format_args!("there is no such position{max}"));
    }
    out.flush()
}
