//! `slidebase run`

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::path::PathBuf;

use slidebase::course::OpenNode;
use slidebase::wording::counted;
use slidebase::{Distance, Exercise, HeuristicKind, MoveOrder, Puzzle};

use crate::failure::Result;
use crate::options::{LimitArgs, one_of};
use crate::output::{Output, check_is_no_input, input_name, is_stdout, read_input, write_file};
use crate::session::{Exit, Session};

/// Solve a marbles exercise as the course program does, from input.txt to output.txt
#[derive(clap::Args)]
#[command(
    after_help = "The input has the algorithm (BFS, DFID, A*, IDA* or DFBnB), `with time` or `no time`,
`with open` or `no open`, three rows of the start, `Goal state:` and three rows of the goal.

Examples:
  slidebase run
  slidebase run exercise2.txt --output - --heuristic manhattan
  slidebase run --order LURD --by blank"
)]
pub(crate) struct Args {
    /// The exercise; - is standard input
    #[arg(default_value = "input.txt")]
    input: PathBuf,
    /// Where the answer goes; - is standard output
    #[arg(long, short, value_name = "FILE", default_value = "output.txt")]
    output: PathBuf,
    /// What guides A*, IDA* and DFBnB [default: exact]
    #[arg(long, ignore_case = true, value_parser = one_of(HeuristicKind::ALL, HeuristicKind::name))]
    heuristic: Option<HeuristicKind>,
    /// The ways that a marble goes, in the order that they are tried
    #[arg(long, value_name = "LETTERS", default_value = "UDRL")]
    order: String,
    /// Try those ways for each marble in reading order, or for each blank
    #[arg(long, ignore_case = true, value_name = "WHAT", default_value = "piece")]
    by: Turn,
    /// Show g, h and f beside each board of `with open`
    #[arg(long)]
    scores: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Turn {
    #[value(alias = "marble")]
    Piece,
    Blank,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    check_is_no_input(("--output", &args.output), [&*args.input], &session.store)?;
    let name = input_name(&args.input);
    let order =
        MoveOrder::new(&args.order, args.by == Turn::Blank).map_err(|it| it.at("--order"))?;
    let exercise = Exercise::parse(&read_input(&args.input)?, &name)?.with_move_order(order)?;
    if args.scores && !exercise.with_open {
        session.note(format_args!(
            "--scores shows nothing, since {name} says \"no open\""
        ));
    }
    let marbles = exercise.goal.puzzle();
    session.advisor.turn_to(marbles, marbles.label(), None);
    if let Err(difference) = exercise.goal.check(&exercise.start) {
        session.note(format_args!("{name}: no path, since {difference}"));
    }
    session.patiently(|| {
        let (mut out, mut lists, mut printed) = (Output::stdout(), 0, Ok(()));
        let show = |open: &[OpenNode]| {
            lists += 1;
            printed = print_list(marbles, lists, open, args.scores, &mut out);
            // With nobody to read the lists, the search still goes on to its answer.
            match printed.is_ok() && out.check_reader().is_ok() {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        };
        let (store, limits) = (&session.store, args.limits.limits());
        let answer = exercise.answer(store, args.heuristic, limits, &session.context, show);
        printed.and_then(|()| out.flush())?;
        match answer {
            Ok(answer) if is_stdout(&args.output) => {
                // The format has no last line end, but a prompt needs one before it.
                let ending = "\n".repeat(std::io::stdout().is_terminal().into());
                out.text(format_args!("{answer}{ending}"))?;
                out.flush()
            }
            Ok(answer) => write_file(&args.output, &answer),
            Err(error) => {
                let bound = Distance::of(Err(error))?;
                session.note(format_args!("gave up: {bound}; no answer was written"));
                session.flag(Exit::GaveUp);
                Ok(())
            }
        }
    })
}

fn print_list(
    marbles: &Puzzle,
    number: u64,
    open: &[OpenNode],
    with_scores: bool,
    out: &mut Output,
) -> Result<()> {
    let boards = counted(open.len(), "board");
    out.line(format_args!("open list {number} ({boards})"))?;
    open.iter()
        .try_for_each(|&OpenNode { position, g, h, .. }| {
            let scores = match h {
                _ if !with_scores => String::new(),
                Some(h) => format!("  g={g} h={h} f={}", g + h),
                None => format!("  g={g}"),
            };
            out.line(format_args!(
                "  {}{scores}",
                marbles.format_position(&position)
            ))
        })
}
