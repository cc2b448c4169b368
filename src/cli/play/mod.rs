//! `slidebase play`

mod controls;
mod game;
mod keyboard;
mod lines;
mod screen;
mod view;

use std::io::{self, IsTerminal};

use game::Game;

use super::args::Target;
use super::scramble::Chance;
use super::session::Session;
use crate::error::Result;
use crate::search::Solver;

/// Play on a board that shows the distance left, and what each move would make it
#[derive(clap::Args)]
#[command(
    after_help = "Press the key shown beside a move, or an arrow; the space bar moves between layers.
The other keys are h (hint), u (undo), r (restart), n (new scramble) and q (quit).
Piped input has one of those keys or words, or moves in any notation, on each line.

Examples:
  slidebase play minus-cube '5 _/1 3/4 2/7 6'
  slidebase play marbles --distance 12"
)]
pub(super) struct Args {
    #[command(flatten)]
    target: Target,
    /// Where to start, perhaps as 'START -> GOAL' [default: a scramble]
    position: Option<String>,
    #[command(flatten)]
    chance: Chance,
}

pub(super) fn run(args: &Args, session: &Session) -> Result<()> {
    let (goal, start) = match &args.position {
        Some(text) => (args.target.open_with(text)).map(|(goal, start)| (goal, Some(start)))?,
        None => (args.target.open()?, None),
    };
    let scrambler = args.chance.scrambler(&goal, session)?;
    let mut game =
        session.patiently(|| Game::new(Solver::new(&session.store, &goal)?, scrambler, start))?;
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb {
        // Patiently, so that a signal leaves time to restore the terminal.
        session.patiently(|| keyboard::play(&mut game))
    } else {
        lines::play(&mut game, session)
    }
}
