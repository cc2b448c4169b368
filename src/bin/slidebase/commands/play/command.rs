//! Dealing a game, and choosing how it is played.

use std::io::{self, IsTerminal};

use slidebase::Method;

use super::game::Game;
use super::{keyboard, lines};
use crate::commands::scramble::Chance;
use crate::failure::Result;
use crate::input::Target;
use crate::session::Session;

/// Play on a board that shows the distance left, and what each move would make it
#[derive(clap::Args)]
#[command(
    after_help = "Press the key shown beside a move, or an arrow; the space bar moves between layers.
The other keys are h (hint), u (undo), r (restart), n (new scramble) and q (quit).
Piped input has one of those keys or words, or moves in any notation, on each line.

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
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let (goal, start) = match &args.position {
        Some(text) => session
            .open_start(&args.target, text)
            .map(|(goal, start)| (goal, Some(start)))?,
        None => (session.open_goal(&args.target)?, None),
    };
    let scrambler = args.chance.scrambler(&goal, session)?;
    let solver = session.solver(&goal, Method::default());
    let build_command = session.advisor.build_command(goal.name());
    let mut game = session.patiently(|| Game::new(solver, scrambler, start, build_command))?;
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb {
        // Patiently, so that a signal leaves time to restore the terminal.
        session.patiently(|| keyboard::play(&mut game))
    } else {
        lines::play(&mut game, session)
    }
}
