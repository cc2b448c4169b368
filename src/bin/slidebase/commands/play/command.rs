//! Dealing a game, and choosing how it is played.

use std::io::{self, IsTerminal};
use std::time::Duration;

use slidebase::{Levels, Method};

use super::sitting::{Aids, Sitting};
use super::{keyboard, lines};
use crate::commands::scramble::Chance;
use crate::failure::Result;
use crate::options::{Target, parse_seconds};
use crate::output::Output;
use crate::session::Session;

/// Play a game, with hints and a score against the optimum
#[derive(clap::Args)]
#[command(
    after_help = "Press the key shown beside a move, or an arrow; the space bar moves between layers.
The other keys are h (hint), ? (distances), u (undo), r (restart), n (new scramble) and q (quit).
Piped input has one of those keys or words, or moves in any notation, on each line, and is
shown the distances from the start.

Examples:
  slidebase play minus-cube \"5 _/1 3/4 2/7 6\"
  slidebase play marbles --distance 12"
)]
pub(crate) struct Args {
    #[command(flatten)]
    target: Target,
    /// Where to start, perhaps as "START -> GOAL" [default: a scramble]
    position: Option<String>,
    #[command(flatten)]
    chance: Chance,
    /// Show the distance left, and what each move would make it, from the start
    #[arg(long)]
    distances: bool,
    /// How long the search for a hint may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    time_limit: Duration,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let (goal, start) = match &args.position {
        Some(text) => session
            .open_start(&args.target, text)
            .map(|(goal, start)| (goal, Some(start)))?,
        None => (session.open_goal(&args.target)?, None),
    };
    let solver = session.solver(&goal, Method::default());
    let scrambler = args
        .chance
        .scrambler(&solver, Levels::new(args.chance.games()), session)?;
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    let is_watched = io::stdin().is_terminal() && io::stdout().is_terminal();
    let aids = Aids {
        shows_distances: args.distances || !is_watched,
        hint_time: args.time_limit,
        build_command: session.advisor.build_command(goal.name()),
    };
    let mut sitting = session.patiently(|| Sitting::new(solver, scrambler, start, aids))?;
    let ended = match is_watched && !is_dumb {
        // Patiently, so that a signal leaves time to restore the terminal.
        true => session.patiently(|| keyboard::play(&mut sitting)),
        false => lines::play(&mut sitting, session),
    };
    let (puzzle, name) = (goal.puzzle(), Some(goal.name()));
    let name = name.filter(|_| name != puzzle.goal_names().next());
    let start = puzzle.format_position(sitting.game.start());
    let command = session.advisor.command_line(
        "play",
        &args.target.puzzle,
        Some(&start),
        name,
        args.target.metric.metric,
    );
    let again = format!("to play this game again: `{command}`");
    match is_watched {
        true => Output::stdout().line(again)?,
        false => session.note(again),
    }
    ended
}
