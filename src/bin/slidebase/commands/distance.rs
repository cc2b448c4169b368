//! `slidebase distance`

use slidebase::{Batch, Cost, Distance, Error, Method};

use crate::failure::Result;
use crate::input::{Group, Input, Printer};
use crate::options::{LimitArgs, PatternArgs};
use crate::output::Object;
use crate::session::Session;

/// Print the least cost from each position to the goal, or inf
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase distance minus-cube home --goal mirror
  slidebase distance marbles \"BRG/R_X/BXG -> BBR/GGX/RX_\"
  slidebase distance 3x3 --file positions.txt")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let (goal, limits) = (session.open_goal(&args.input.target)?, args.limits.limits());
    let method = args.patterns.applied_to(Method::default(), &goal)?;
    let mut batch = Batch::new(&session.solver(&goal, method));
    session.console.offer_quick();
    let mut printer = Printer::new(session, &goal, args.input.json);
    args.input.each_group(&mut printer, None, |group, printer| {
        let done = batch.look_up(&group.queries, limits, |index, result| {
            print(group, index, result, printer)
        })?;
        // What is known already is shown before each search.
        printer.out.flush()?;
        batch.distances(&group.queries[done..], limits, |index, result| {
            print(group, done + index, result, printer)?;
            printer.out.flush()?;
            printer.carry_on()
        })
    })
}

#[inline]
fn print(
    group: &Group,
    index: usize,
    result: slidebase::Result<Option<Cost>>,
    printer: &mut Printer<'_>,
) -> Result<()> {
    let upper_bound = result.as_ref().err().and_then(Error::upper_bound);
    let (query, distance) = match Distance::of(result) {
        Ok(distance) => (&group.queries[index], distance),
        Err(error) => return printer.fail(group.origin(index), error.into()),
    };
    printer.remark(query, distance)?;
    match distance {
        _ if printer.json => printer.out.line(
            Object::of_answer(distance, &query.goal_or(printer.goal)?, query.start())
                .with_any("upper_bound", upper_bound),
        ),
        Distance::AtLeast(_) => {
            printer
                .session
                .note_route_in_hand(upper_bound.map(Cost::new));
            printer.out.line(format_args!("gave up: {distance}"))
        }
        Distance::Exactly(cost) => printer.out.number(cost.get()),
        _ => printer.out.line(distance),
    }
}
