//! `check --file`: a verdict for each line.

use slidebase::{Batch, Method, Solver};

use super::command::Args;
use super::marks::{Tally, flag, line, object};
use crate::failure::Result;
use crate::input::{Printer, Source};
use crate::output::setting;
use crate::session::Session;

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let goal = session.open_goal(&args.target)?;
    let mut batch = Batch::new(&session.solver(&goal, Method::default()));
    let (mut printer, mut tally) = (Printer::new(session, &goal, args.json), Tally::default());
    let (mut uses_goal, mut has_guessed) = (false, false);
    let source = Source {
        arguments: &[],
        file: &args.file,
        has_moves: true,
        has_goal: true,
    };
    source.each_group(&mut printer, None, |group, printer| {
        uses_goal |= group.queries.iter().any(|query| !query.has_goal());
        let judge = |index: usize, solver: &Solver| {
            let start = group.queries[index].start();
            let attempt = solver
                .goal()
                .attempt(start, &group.moves[index], args.notation);
            solver.judge(start, attempt, args.limits.limits())
        };
        batch.answer_by_index(&group.queries, judge, |index, verdict| {
            let verdict = match verdict {
                Ok(verdict) => verdict,
                Err(error) => return printer.fail(group.origin(index), error.into()),
            };
            if let Some(error) = verdict.attempt.misread.clone() {
                session.complain(error.at(group.origin(index).1).into());
            }
            has_guessed |= verdict.attempt.is_guessed;
            flag(&verdict, session);
            tally.add(&verdict);
            let position = || goal.puzzle().format_position(group.queries[index].start());
            match args.json {
                true => printer
                    .out
                    .line(object(&verdict).with("position", position()))?,
                false => printer.out.line(line(&verdict))?,
            }
            printer.keep_up()
        })
    })?;
    if has_guessed {
        session.note(
            "each line was read in the notation that fits it best; --notation sets one for all",
        );
    }
    tally.wrong += printer.errors;
    let setting = uses_goal.then(|| format!("; {}", setting(&goal)));
    session.note(format_args!("{tally}{}", setting.unwrap_or_default()));
    Ok(())
}
