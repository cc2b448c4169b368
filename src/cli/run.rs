//! `slidebase run`

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::ValueEnum;

use super::args::{LimitArgs, Named};
use super::files;
use super::output::Output;
use super::session::Session;
use crate::error::{Error, Result, counted, reject, shown};
use crate::notation::{CourseFile, course_output};
use crate::puzzle::{Goal, Position, Puzzle, Route};
use crate::search::{Algorithm, Halt, HeuristicKind, Meter, Solver};

/// Solve a marbles exercise as the course program does, from input.txt to output.txt
#[derive(clap::Args)]
#[command(
    after_help = "The input has the algorithm (BFS, DFID, A*, IDA* or DFBnB), `with time` or `no time`,
`with open` or `no open`, three rows of the start, `Goal state:` and three rows of the goal.

Examples:
  slidebase run
  slidebase run exercise2.txt --output - --heuristic manhattan"
)]
pub(super) struct Args {
    /// The exercise; - is standard input
    #[arg(default_value = "input.txt")]
    input: PathBuf,
    /// Where the answer goes; - is standard output
    #[arg(long, short, value_name = "FILE", default_value = "output.txt")]
    output: PathBuf,
    /// What guides A*, IDA* and DFBnB [default: exact]
    #[arg(long, ignore_case = true)]
    heuristic: Option<Named<HeuristicKind>>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, session: &Session) -> Result<()> {
    if args.input.is_file() && same_file::is_same_file(&args.input, &args.output).unwrap_or(false) {
        let input = shown(&args.input);
        reject!("the answer would overwrite the input, {input}; choose another --output");
    }
    let (marbles, name) = (Puzzle::built_in("marbles")?, files::input_name(&args.input));
    let file = CourseFile::parse(&files::read(&args.input)?, &name, &marbles)?;
    let Named(algorithm) = ValueEnum::from_str(&file.algorithm, true).map_err(Error::input)?;
    let goal = marbles.goal_of(file.goal)?;
    session.patiently(|| {
        let solver = match goal.check(&file.start) {
            Ok(()) => {
                let heuristic = args.heuristic.map(|named| named.0);
                Some(Solver::using(
                    &session.store,
                    &goal,
                    Some(algorithm),
                    heuristic,
                )?)
            }
            Err(difference) => {
                session.note(format_args!("{name}: no path, since {difference}"));
                None
            }
        };
        let mut lists = OpenLists {
            puzzle: &marbles,
            out: Output::stdout(),
            printed: 0,
        };
        let mut print_list = |open: &[Position]| lists.print(open);
        let mut meter = Meter::new(&session.store, args.limits.limits());
        if file.with_open {
            meter = meter.watched(&mut print_list);
        }
        let found = search(solver.as_ref(), algorithm, &goal, &file.start, &mut meter);
        let seconds = file.with_time.then(|| meter.elapsed().as_secs_f64());
        let (generated, bound) = (meter.generated, meter.lower_bound());
        drop(meter);
        lists.out.flush()?;
        match found {
            Ok(route) => {
                let moves = route.as_ref().map(Route::moves);
                args.deliver(&course_output(&marbles, moves, generated, seconds))
            }
            Err(Halt::Limit) => {
                session.note(format_args!("gave up: {bound}; no answer was written"));
                session.gave_up();
                Ok(())
            }
            Err(Halt::Failed(error)) => Err(error),
        }
    })
}

/// There is no `solver` where the start's marbles are not the goal's.
fn search(
    solver: Option<&Solver>,
    algorithm: Algorithm,
    goal: &Goal,
    start: &Position,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>, Halt> {
    let route = solver.map_or(Ok(None), |solver| solver.route(start, meter))?;
    // Students compare BFS's count with their own, so it searches even when the answer is known.
    if route.is_none() && algorithm == Algorithm::Bfs && meter.expanded == 0 {
        Solver::exhaust(goal, start, meter)?;
    }
    Ok(route)
}

impl Args {
    fn deliver(&self, answer: &str) -> Result<()> {
        if !files::is_dash(&self.output) {
            return files::replace(&self.output, answer);
        }
        // The format has no last line end, but a prompt needs one before it.
        let ending = if std::io::stdout().is_terminal() {
            "\n"
        } else {
            ""
        };
        let mut out = Output::stdout();
        out.text(format_args!("{answer}{ending}"))?;
        out.flush()
    }
}

/// What `with open` prints: each list in turn, the board that leaves it next at the top.
struct OpenLists<'a> {
    puzzle: &'a Puzzle,
    out: Output,
    printed: u64,
}

impl OpenLists<'_> {
    fn print(&mut self, open: &[Position]) -> Result<()> {
        self.printed += 1;
        let (number, boards) = (self.printed, counted(open.len(), "board"));
        self.out
            .line(format_args!("open list {number} ({boards})"))?;
        open.iter().try_for_each(|position| {
            self.out
                .line(format_args!("  {}", self.puzzle.format_position(position)))
        })
    }
}
