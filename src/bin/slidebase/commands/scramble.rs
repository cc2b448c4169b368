//! `slidebase scramble`

use std::fs;
use std::path::{Path, PathBuf};

use crate::options::{FromArg, LimitArgs, costs, one_of, parse_range};
use crate::output::move_texts;
use crate::session::Exit;
use slidebase::wording::{counted, shown};
use slidebase::{
    Cost, Error, ErrorKind, ExerciseGenerator, Levels, Method, Notation, Problem, Scrambler, Solver,
};
use std::ops::RangeInclusive;

use crate::failure::{Failure, Result, reject};
use crate::options::Target;
use crate::output::{Output, write_file};
use crate::session::Session;

const PROVED_BUT_UNEVEN: &str = "no table lists the positions at such a distance, so these are proved to be at it but are not uniformly drawn";
const WALKED: &str = "no quick table or parity rule decides solvability here, so positions come from a long random walk";

/// Print solvable positions, drawn uniformly at random
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase scramble minus-cube --distance 19
  slidebase scramble 3x3 --number 5 --seed 1 | slidebase solve 3x3
  slidebase scramble 5x5 --walk 40 --number 100 --distinct
  slidebase scramble 4x4 --distance 10..50 --number 41 --solve
  slidebase scramble marbles --course exercises --number 200")]
pub(crate) struct Args {
    #[command(flatten)]
    target: Target,
    /// How many to print
    #[arg(long, short, value_name = "N", default_value_t = 1)]
    number: u64,
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    from: FromArg,
    /// Add each one's distance and an optimal route
    #[arg(long)]
    solve: bool,
    /// How --solve writes moves [default: block for blocks, piece if all differ and there is one blank, else cell]
    #[arg(long, requires = "solve", ignore_case = true, value_parser = one_of(Notation::ALL, Notation::name))]
    notation: Option<Notation>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Print no position twice
    #[arg(long)]
    distinct: bool,
    /// Write course exercises, with random goals and blocked cells, into this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["goal", "walk", "json", "from", "solve"])]
    course: Option<PathBuf>,
    /// Give this many of the exercises no path
    #[arg(long, value_name = "N", requires = "course", default_value_t = 0)]
    no_path: u64,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

/// How scrambles are drawn.
#[derive(clap::Args)]
pub(crate) struct Chance {
    /// Scramble to exactly this distance, or evenly over those from A to B, the easiest first
    #[arg(long, value_name = "N|A..B", value_parser = parse_range)]
    distance: Option<RangeInclusive<u64>>,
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

    /// A range gives a game at each of its distances in turn.
    pub fn games(&self) -> u64 {
        self.distance
            .as_ref()
            .map_or(1, |it| (it.end() - it.start()).saturating_add(1).min(1000))
    }

    /// `levels` says all but the distances.
    pub fn scrambler(
        &self,
        solver: &Solver,
        mut levels: Levels,
        session: &Session,
    ) -> Result<Scrambler> {
        (levels.distances, levels.walk) = (self.distance.as_ref().map(costs), self.walk);
        let otherwise = match (self.walk, levels.distinct) {
            (Some(_), _) => "or ask for fewer",
            (None, true) => "use --walk, or ask for fewer",
            (None, false) => "or use --walk",
        };
        let scrambler = session.patiently(|| {
            levels
                .scrambler(solver, self.seed())
                .map_err(|it| short_of_memory(it, otherwise))
        })?;
        if self.walk.is_none() && !scrambler.is_uniform() {
            session.note(match levels.distances {
                Some(_) => PROVED_BUT_UNEVEN,
                None => WALKED,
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
    let (puzzle, mut levels, mut goal) = (goal.puzzle().clone(), Levels::new(args.number), goal);
    if let Some(text) = &args.from.from {
        let query = session.open_query(&puzzle, text)?;
        (goal, levels.from) = (
            query.goal_or(&goal).map_err(|it| it.at("--from"))?,
            Some(*query.start()),
        );
    }
    (levels.distinct, levels.limits) = (args.distinct, args.limits.limits());
    let solver = session.solver(&goal, Method::default());
    let mut scrambler = args.chance.scrambler(&solver, levels, session)?;
    let is_slow = args.solve || !scrambler.is_uniform() && args.chance.distance.is_some();
    for done in 0..args.number {
        let distance = scrambler.next_distance();
        let line = match is_slow {
            true => session.patiently(|| args.line(&mut scrambler, &solver)),
            false => args.line(&mut scrambler, &solver).map_err(Failure::from),
        };
        match line {
            Err(Failure::Library(error, _)) if error.kind() == ErrorKind::GaveUp => {
                let place = distance.map_or(String::new(), |it| format!(" at distance {it}"));
                let remedy = distance.map_or("give a --distance", |_| "choose a smaller distance");
                session.console.error(format_args!(
                    "gave up{place}, with {done} of {} drawn; {remedy}, or higher limits",
                    args.number
                ));
                session.flag(Exit::GaveUp);
                break;
            }
            line => out.line(line?)?,
        }
        if is_slow {
            out.flush()?;
        }
        out.check_reader()?;
    }
    out.flush()
}

impl Args {
    fn line(&self, scrambler: &mut Scrambler, solver: &Solver) -> slidebase::Result<String> {
        let (start, puzzle) = (scrambler.draw()?, solver.goal().puzzle());
        let (position, notation) = (
            puzzle.format_position(&start),
            self.notation.unwrap_or_else(|| puzzle.notation_for(&start)),
        );
        let route = match self.solve {
            true => notation
                .check(puzzle, &start)
                .and_then(|()| solver.route(&start, self.limits.limits()))?,
            false => None,
        };
        Ok(match route {
            route if self.json => {
                let moves = route.as_ref().map(|it| move_texts(puzzle, it, notation));
                let object = self.target.object(position, solver.goal());
                object
                    .with_any("cost", route.map(|it| it.cost().get()))
                    .with_any("moves", moves)
                    .to_string()
            }
            Some(route) => format!(
                "{position}\t{}\t{}",
                route.cost(),
                puzzle.format_moves(route.moves(), notation)
            ),
            None => position,
        })
    }
}

fn write_exercises(args: &Args, folder: &Path, session: &Session) -> Result<()> {
    if !args.target.is_marbles() {
        reject!("--course writes exercises for marbles only; name that puzzle");
    }
    if args
        .chance
        .distance
        .as_ref()
        .is_some_and(|it| it.start() != it.end())
    {
        reject!("--course takes one distance, not a range; run it once for each");
    }
    if args.no_path > args.number {
        reject!(
            "--no-path {} is more than the {} to write; raise --number",
            args.no_path,
            counted(args.number as usize, "exercise")
        );
    }
    let (seed, distance) = (
        args.chance.seed(),
        args.chance
            .distance
            .as_ref()
            .map(|it| Cost::new(*it.start())),
    );
    let mut generator = ExerciseGenerator::new(&session.store, distance, seed, &session.context)?
        .with_no_path(args.no_path, args.number);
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
