//! Answering each position, side by side where the answers are short.

use slidebase::wording::counted;
use slidebase::{Batch, Distance, Position, Solver};

use super::args::Args;
use super::compare;
use super::question::Question;
use crate::failure::{Failure, Result};
use crate::input::{Group, Printer};
use crate::output::{Output, setting};
use crate::session::Session;

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let goal = session.open_goal(&args.input.target)?;
    args.check(&goal, &session.store)?;
    if args.compare {
        return compare::run(args, &goal, session);
    }
    let mut batch = Batch::new(&session.solver(&goal, args.method(&goal)?));
    if !args.quick && !args.all && !args.count {
        session.console.offer_quick();
    }
    let mut printer = Printer::new(session, &goal, args.input.json);
    let answer = |solver: &Solver, start: &Position, out: &mut Output| {
        let notation = args.notation.unwrap_or(goal.puzzle().notation_for(start));
        Question::new(args, session, solver, start, notation).answer(out)
    };
    let mut without_goal = 0;
    let answer_group = |group: &Group, printer: &mut Printer<'_>| {
        without_goal += group.queries.iter().filter(|it| !it.has_goal()).count();
        let conclude =
            |index: usize, result: Result<Option<Distance>>, printer: &mut Printer<'_>| {
                match result {
                    Ok(Some(distance)) => printer.remark(&group.queries[index], distance)?,
                    Ok(None) => {}
                    Err(failure) => printer.fail(group.origin(index), failure)?,
                }
                printer.carry_on()
            };
        // A quick search wants all the threads for its time.
        if args.streams() || args.quick || group.queries.len() == 1 {
            for (index, query) in group.queries.iter().enumerate() {
                let solver = batch.solver(query).map_err(Failure::from);
                let result = solver.and_then(|it| answer(&it, query.start(), &mut printer.out));
                conclude(index, result, printer)?;
            }
            return Ok(());
        }
        let held_back = |solver: &Solver, start: &Position| {
            let mut out = Output::held();
            Ok((answer(solver, start, &mut out), out))
        };
        batch.answer(&group.queries, held_back, |index, answered| {
            let (result, out) =
                answered.unwrap_or_else(|error| (Err(error.into()), Output::held()));
            printer.out.append(&out)?;
            conclude(index, result, printer)
        })
    };
    args.input
        .each_group(&mut printer, args.why_only_one(), answer_group)?;
    if without_goal > 0 && !args.input.is_alone() && !args.input.json {
        let positions = counted(without_goal, "position");
        session.note(format_args!("{positions} with {}", setting(&goal)));
    }
    Ok(())
}
