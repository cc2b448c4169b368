//! `slidebase estimate`

use slidebase::{Batch, Distance, Goal, HeuristicKind, LowerBound, Method, Position};

use crate::failure::Result;
use crate::input::{Input, Printer};
use crate::options::{PatternArgs, one_of};
use crate::output::Object;
use crate::session::Session;

/// Print a heuristic's value for each position, with no search
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase estimate 3x3 867254301 --heuristic manhattan
  slidebase estimate 4x4 --file positions.txt --patterns 1-5/6-10/11-15 --plain")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Which heuristic [default: exact if there is a table, else patterns]
    #[arg(long, ignore_case = true, value_parser = one_of(HeuristicKind::ALL, HeuristicKind::name))]
    heuristic: Option<HeuristicKind>,
    #[command(flatten)]
    patterns: PatternArgs,
    /// Use no mirror lookups
    #[arg(long)]
    plain: bool,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let goal = session.open_goal(&args.input.target)?;
    let mut method = args
        .patterns
        .applied_to(Method::new(None, args.heuristic), &goal)?;
    method.plain = args.plain;
    let mut batch = Batch::new(&session.solver(&goal, method));
    let mut printer = Printer::new(session, &goal, args.input.json);
    args.input.each_group(&mut printer, None, |group, printer| {
        for (index, query) in group.queries.iter().enumerate() {
            let estimated = batch
                .solver(query)
                .and_then(|it| Ok((it.estimate(query.start())?, it)));
            match estimated {
                Ok((bound, solver)) => print(bound, solver.goal(), query.start(), printer)?,
                Err(error) => printer.fail(group.origin(index), error.into())?,
            }
        }
        Ok(())
    })
}

fn print(
    bound: Option<LowerBound>,
    goal: &Goal,
    start: &Position,
    printer: &mut Printer<'_>,
) -> Result<()> {
    match bound.map(LowerBound::get) {
        bound if printer.json => {
            let object = Object::default().with("position", goal.puzzle().format_position(start));
            printer
                .out
                .line(object.with("goal", goal.name()).with("estimate", bound))
        }
        Some(bound) => printer.out.number(bound),
        None => printer.out.line(Distance::Infinite),
    }
}
