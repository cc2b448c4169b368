//! `check --file`: a verdict for each line.

use slidebase::answers::Grade;
use slidebase::reading::Convention;
use slidebase::{Batch, Method, Position, Solver};

use super::args::Args;
use super::marks::{Tally, flag, object};
use crate::failure::Result;
use crate::input::{Printer, Source};
use crate::output::setting;
use crate::session::Session;

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let goal = session.open_goal(&args.target)?;
    let mut batch = Batch::new(&session.solver(&goal, Method::default()));
    let (mut printer, mut tally) = (Printer::new(session, &goal, args.json), Tally::default());
    let (mut uses_goal, mut convention) = (false, Convention::new(args.notation));
    let stages = args.stage_goals(goal.puzzle())?;
    let source = Source {
        arguments: &[],
        file: &args.file,
        has_moves: true,
        target: &args.target,
    };
    source.each_group(&mut printer, None, |group, printer| {
        uses_goal |= group.queries.iter().any(|query| !query.has_goal());
        let goals = Vec::from_iter(group.queries.iter().map(|query| query.goal_or(&goal)));
        // A start that has no goal gets its error from the batch.
        let answer = |index: usize| {
            let own = goals[index].as_ref().unwrap_or(&goal);
            let start = group.queries[index].start();
            (group.lines[index], own, start, &*group.moves[index])
        };
        let answers = Vec::from_iter((0..goals.len()).map(answer));
        let attempts = convention
            .attempts(&answers)
            .map_err(|it| it.at(args.file.name()))?;
        let judge = |solver: &Solver, start: &Position, attempt| {
            args.judge(solver, start, attempt, &stages)
        };
        batch.judge(&group.queries, &attempts, judge, |index, findings| {
            let findings @ (verdict, stages) = match &findings {
                Ok(findings) => findings,
                Err(error) => return printer.fail(group.origin(index), error.clone().into()),
            };
            if let Some(error) = verdict.attempt.misread.clone() {
                session.complain(error.at(group.origin(index).1).into());
            }
            flag(findings, session);
            tally.add(verdict.grade(), 1);
            let (_, goal, start, _) = answers[index];
            match args.json {
                true => printer.out.line(object(args, findings, goal, start))?,
                false => printer.out.line(
                    stages
                        .iter()
                        .flatten()
                        .fold(verdict.to_string(), |line, stage| {
                            format!("{line}; {stage}")
                        }),
                )?,
            }
            printer.keep_up()
        })
    })?;
    tally.add(Grade::Unreadable, printer.errors);
    let setting = uses_goal.then(|| format!("; {}", setting(&goal)));
    session.note(format_args!("{tally}{}", setting.unwrap_or_default()));
    Ok(())
}
