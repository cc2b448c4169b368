//! `slidebase estimate`

use slidebase::answers::LowerBound;
use slidebase::{Batch, Distance, HeuristicKind, Method, Query};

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
    /// With --plain, use them all the same, as `solve` does
    #[arg(long, requires = "plain")]
    mirror: bool,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let goal = session.open_goal(&args.input.target)?;
    let mut method = args
        .patterns
        .applied_to(Method::new(None, args.heuristic), &goal)?;
    (method.plain, method.mirror) = (args.plain, args.mirror);
    let mut batch = Batch::new(&session.solver(&goal, method));
    let mut printer = Printer::new(session, &goal, args.input.json);
    args.input.each_group(&mut printer, None, |group, printer| {
        batch.estimates(&group.queries, |index, bound| match bound {
            Ok(bound) => print(bound, &group.queries[index], printer),
            Err(error) => printer.fail(group.origin(index), error.into()),
        })
    })
}

fn print(bound: Option<LowerBound>, query: &Query, printer: &mut Printer<'_>) -> Result<()> {
    match bound.map(LowerBound::get) {
        bound if printer.json => {
            let object = Object::of_question(&query.goal_or(printer.goal)?, query.start());
            printer.out.line(object.with("estimate", bound))
        }
        Some(bound) => printer.out.number(bound),
        None => printer.out.line(Distance::Infinite),
    }
}
