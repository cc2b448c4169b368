//! `slidebase scramble`

use std::fs;
use std::path::{Path, PathBuf};

use slidebase::wording::{counted, shown};
use slidebase::{Cost, Error, ExerciseGenerator, Goal, Problem, Scrambler};

use crate::failure::{Failure, Result, reject};
use crate::options::Target;
use crate::output::{Output, write_file};
use crate::session::Session;

/// Print solvable positions, drawn uniformly at random
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase scramble minus-cube --distance 19
  slidebase scramble 3x3 --number 5 --seed 1 | slidebase solve 3x3
  slidebase scramble 5x5 --walk 40 --number 100 --distinct
  slidebase scramble marbles --course exercises --number 200")]
pub(crate) struct Args {
    #[command(flatten)]
    target: Target,
    /// How many to print
    #[arg(long, short, value_name = "N", default_value_t = 1)]
    number: u64,
    #[command(flatten)]
    chance: Chance,
    /// Print no position twice
    #[arg(long)]
    distinct: bool,
    /// Write course exercises, with random goals and blocked cells, into this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["goal", "walk", "json"])]
    course: Option<PathBuf>,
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
    /// Make this many random moves from the goal, none undoing the last; needs no table
    #[arg(long, value_name = "N", conflicts_with = "distance")]
    walk: Option<u64>,
    /// Draw the same scrambles as before with this number [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Chance {
    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }

    pub fn scrambler(&self, goal: &Goal, session: &Session) -> Result<Scrambler> {
        let (seed, distance) = (self.seed(), self.distance.map(Cost::new));
        if let Some(moves) = self.walk {
            return Ok(Scrambler::walking(goal, moves, seed).with_context(&session.context));
        }
        let scrambler = session.patiently(|| {
            Scrambler::new(&session.store, goal, distance, seed, &session.context)
                .map_err(|it| short_of_memory(it, "or use --walk"))
        })?;
        if !scrambler.is_uniform() {
            session.note(match distance {
                Some(_) => {
                    "so large a table cannot list so rare a distance, so positions are at \
                            that distance but not uniformly drawn"
                }
                None => {
                    "no quick table or parity rule decides solvability here, so positions come \
                         from a long random walk"
                }
            });
        }
        Ok(scrambler)
    }
}

/// Another way to draw would give a seed other positions, so none is taken unasked.
fn short_of_memory(error: Error, otherwise: &str) -> Failure {
    match error.problem() {
        Problem::DoesNotFit { on_disk: false, .. } => {
            Failure::advised(error, format!("raise --memory, {otherwise}"))
        }
        _ => error.into(),
    }
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let (goal, mut out) = (session.open_goal(&args.target)?, Output::stdout());
    if let Some(folder) = &args.course {
        return write_exercises(args, folder, session);
    }
    let mut scrambler = args.chance.scrambler(&goal, session)?;
    if args.distinct {
        scrambler = scrambler
            .distinct(args.number)
            .map_err(|it| short_of_memory(it.at("--distinct"), "or ask for fewer"))?;
    }
    for _ in 0..args.number {
        let position = goal.puzzle().format_position(&scrambler.draw()?);
        match args.json {
            true => out.line(args.target.object(position, &goal))?,
            false => out.line(position)?,
        }
        out.check_reader()?;
    }
    out.flush()
}

fn write_exercises(args: &Args, folder: &Path, session: &Session) -> Result<()> {
    if !args.target.is_marbles() {
        reject!("--course writes exercises for marbles only; name that puzzle");
    }
    let (seed, distance) = (args.chance.seed(), args.chance.distance.map(Cost::new));
    let mut generator = ExerciseGenerator::new(&session.store, distance, seed, &session.context)?;
    let digits = args.number.to_string().len().max(3);
    let unwritable = |cause| Failure::cannot(&format!("make the folder {}", shown(folder)), &cause);
    fs::create_dir_all(folder).map_err(unwritable)?;
    for number in 1..=args.number {
        let path = folder.join(format!("input-{number:0digits$}.txt"));
        let text = session.patiently(|| generator.draw())?.to_string();
        if fs::read(&path).is_ok_and(|old| old != text.as_bytes()) {
            reject!(
                "{} holds another exercise; choose a new folder",
                shown(&path)
            );
        }
        write_file(&path, &text)?;
    }
    let exercises = counted(args.number as usize, "exercise");
    session.note(format_args!(
        "wrote {exercises} into {}, with --seed {seed}",
        shown(folder)
    ));
    Ok(())
}
