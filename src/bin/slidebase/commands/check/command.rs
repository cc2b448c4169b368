//! The options of `check`, and judging one answer.

use std::path::Path;

use slidebase::{Attempt, Exercise, Goal, Method, Notation, Position, Verdict};

use super::marks::{flag, object};
use super::{course, lines};
use crate::failure::{Result, reject};
use crate::input::{FileArgs, LimitArgs, Target, misread_moves, moves_named, one_of};
use crate::output::Output;
use crate::session::{Exit, Session};

/// Say whether moves are legal, reach the goal and are optimal, and which is the first mistake
#[derive(clap::Args)]
#[command(
    after_help = "A course's output.txt has its Cost: line and any claim of no path checked too.
Each line of a --file holds a position, a tab, and its moves; a table or JSON serves too.

Examples:
  slidebase check 3x3 123/456/_78 \"7 5 5 8\"
  slidebase check marbles input.txt output.txt
  slidebase check marbles exercises/ answers/
  slidebase check 4x4 --file routes.tsv --json"
)]
pub(crate) struct Args {
    #[command(flatten)]
    pub target: Target,
    /// Where the moves start, perhaps as "START -> GOAL"; a course's input.txt; or a folder of them
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    position: Option<String>,
    /// The moves, or a file of them such as output.txt; - is standard input. After a folder, the
    /// folder of the outputs [default: the same]
    moves: Option<String>,
    #[command(flatten)]
    pub file: FileArgs,
    /// How the moves are written [default: whichever fits them best]
    #[arg(long, ignore_case = true, value_parser = one_of(Notation::ALL, Notation::name))]
    pub notation: Option<Notation>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: LimitArgs,
}

pub(crate) fn run(args: &Args, session: &Session) -> Result<()> {
    let Some(position) = args.position.as_deref() else {
        return lines::run(args, session);
    };
    args.file.check_unused()?;
    let (input, limits) = (Path::new(position), args.limits.limits());
    let is_course = args.target.is_marbles();
    if is_course && input.is_dir() {
        let outputs = args.moves.as_deref().map_or(input, Path::new);
        return course::mark_folder(args, input, outputs, session);
    }
    let Some(moves) = args.moves.as_deref() else {
        reject!("no moves were given; put them in quotes after the position, or name their file");
    };
    if is_course && let Some(exercise) = course::exercise_in(input, session)? {
        let Exercise { goal, start, .. } = &exercise;
        return judge(args, (goal, start), moves, session, |attempt| {
            attempt
                .missing_cost()
                .iter()
                .for_each(|it| session.note(it));
            exercise.mark(&session.store, attempt, limits, &session.context)
        });
    }
    let (goal, start) = session.open_start(&args.target, position)?;
    judge(args, (&goal, &start), moves, session, |attempt| {
        session
            .solver(&goal, Method::default())
            .judge(&start, attempt, limits)
    })
}

fn judge(
    args: &Args,
    (goal, start): (&Goal, &Position),
    moves: &str,
    session: &Session,
    verdict_on: impl FnOnce(Attempt) -> slidebase::Result<Verdict>,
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
        let verdict = verdict_on(attempt)?;
        flag(&verdict, session);
        match args.json {
            true => out.line(object(&verdict, goal, start)),
            false => verdict.findings().iter().try_for_each(|it| out.line(it)),
        }
    })?;
    out.flush()
}
