//! Judging one answer.

use std::path::Path;

use super::args::Findings;
use slidebase::reading::Attempt;
use slidebase::{Exercise, Goal, Method, Metric, Position};

use super::args::Args;
use super::marks::{flag, object};
use super::{course, lines};
use crate::arguments::{misread_moves, moves_named};
use crate::failure::{Result, reject};
use crate::output::Output;
use crate::session::{Exit, Session};

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let Some(position) = args.position.as_deref() else {
        return lines::run(args, session);
    };
    args.file.check_unused()?;
    let input = Path::new(position);
    let is_course = args.target.is_marbles()
        && args
            .target
            .metric
            .metric
            .is_none_or(|it| it == Metric::Step);
    if is_course && input.is_dir() {
        let outputs = args.moves.as_deref().map_or(input, Path::new);
        return match &args.csv {
            Some(sheet) => course::mark_class(args, (input, outputs), sheet, session),
            None => course::mark_folder(args, input, outputs, session),
        };
    } else if args.csv.is_some() {
        reject!("--csv marks a class; write check marbles EXERCISES CLASS, with a folder for each");
    }
    let Some(moves) = args.moves.as_deref() else {
        reject!("no moves were given; put them in quotes after the position, or name their file");
    };
    if is_course && let Some(exercise) = course::exercise_in(input, session)? {
        let Exercise { goal, start, .. } = &exercise;
        return judge(args, (goal, start), moves, session, |attempt| {
            course::findings(args, &exercise, attempt, session)
        });
    }
    let (goal, start) = session.open_start(&args.target, position)?;
    let (solver, stages) = (
        session.solver(&goal, Method::default()),
        args.stage_goals(goal.puzzle())?,
    );
    judge(args, (&goal, &start), moves, session, |attempt| {
        Ok(args.judge(&solver, &start, attempt, &stages)?)
    })
}

fn judge(
    args: &Args,
    (goal, start): (&Goal, &Position),
    moves: &str,
    session: &Session,
    verdict_on: impl FnOnce(Attempt) -> Result<Findings>,
) -> Result<()> {
    let (text, file) = moves_named(moves)?;
    let (attempt, mut out) = (goal.attempt(start, &text, args.notation), Output::stdout());
    session.note_notation(&attempt);
    match attempt
        .misread
        .clone()
        .map(|it| misread_moves(it, moves, file.as_deref()))
    {
        Some(failure) if args.json => session.complain(failure),
        Some(failure) => return Err(failure),
        None if !attempt.reaches_goal && !attempt.claims_no_path => session.flag(Exit::Failed),
        None => {}
    }
    if !args.json {
        // Known at once, while the rest may take a long search.
        out.line(attempt.legality())?;
        out.flush()?;
    }
    session.patiently(|| {
        let findings = verdict_on(attempt)?;
        flag(&findings, session);
        let stages = findings.1.iter().flatten().map(ToString::to_string);
        match args.json {
            true => out.line(object(args, &findings, goal, start)),
            false => findings
                .0
                .findings()
                .into_iter()
                .chain(stages)
                .try_for_each(|it| out.line(it)),
        }
    })?;
    out.flush()
}
