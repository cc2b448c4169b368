//! `slidebase scramble`

use slidebase::{Cost, Goal, Scrambler};

use crate::failure::Result;
use crate::input::Target;
use crate::output::{Object, Output};
use crate::session::Session;

/// Print solvable positions, drawn uniformly at random
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase scramble minus-cube --distance 19
  slidebase scramble 3x3 --number 5 --seed 1 | slidebase solve 3x3")]
pub(crate) struct Args {
    #[command(flatten)]
    target: Target,
    /// How many to print
    #[arg(long, short, value_name = "N", default_value_t = 1)]
    number: u64,
    #[command(flatten)]
    chance: Chance,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

/// How scrambles are drawn.
#[derive(clap::Args)]
pub(crate) struct Chance {
    /// Scramble to exactly this distance; needs the complete table
    #[arg(long, value_name = "N")]
    distance: Option<u64>,
    /// Draw the same scrambles as before with this number [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Chance {
    pub fn scrambler(&self, goal: &Goal, session: &Session) -> Result<Scrambler> {
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let distance = self.distance.map(Cost::new);
        let scrambler = session
            .patiently(|| Scrambler::new(&session.store, goal, distance, seed, &session.context))?;
        if !scrambler.is_uniform() {
            session.note(match distance {
        Some(_) => "a compact table cannot list so rare a distance, so positions are at that distance but not uniformly drawn",
        None => "no quick table or parity rule decides solvability here, so positions come from a long random walk",
    });
        }
        Ok(scrambler)
    }
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let (goal, mut out) = (session.open_goal(&args.target)?, Output::stdout());
    let mut scrambler = args.chance.scrambler(&goal, session)?;
    for _ in 0..args.number {
        let position = goal.puzzle().format_position(&scrambler.draw()?);
        match args.json {
            true => out.line(Object::default().with("position", position))?,
            false => out.line(position)?,
        }
        out.check_reader()?;
    }
    out.flush()
}
