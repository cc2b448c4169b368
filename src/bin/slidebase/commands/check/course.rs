//! Marking the outputs of the course's exercises.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use slidebase::answers::Grade;
use slidebase::reading::read_text_file;
use slidebase::wording::{escaped, shown};
use slidebase::{ErrorKind, Exercise, Verdict};

use super::args::Args;
use super::marks::{Tally, flag, object};
use crate::failure::{Failure, Result, reject};
use crate::output::{Object, Output};
use crate::session::Session;

/// The exercise at `path`, unless that is no file or holds only boards.
pub(crate) fn exercise_in(path: &Path, session: &Session) -> Result<Option<Exercise>> {
    let text = path.is_file().then(|| read_text_file(path)).transpose()?;
    let Some(text) = text.filter(|text| Exercise::is_meant_by(text)) else {
        return Ok(None);
    };
    session.open_puzzle("marbles")?;
    Ok(Some(Exercise::parse(&text, &shown(path))?))
}

/// Marks each `input*` in one folder against the `output*` of the same name in another.
pub(crate) fn mark_folder(
    args: &Args,
    inputs: &Path,
    outputs: &Path,
    session: &Session,
) -> Result<()> {
    session.open_puzzle("marbles")?;
    if !outputs.is_dir() {
        reject!(
            "{} is no folder; after a folder of inputs, name that of the outputs",
            shown(outputs)
        );
    }
    let unreadable = |cause| Failure::cannot(&format!("read {}", shown(inputs)), &cause);
    let entries: Vec<_> = fs::read_dir(inputs)
        .and_then(Iterator::collect)
        .map_err(unreadable)?;
    let names = entries
        .iter()
        .filter_map(|entry| entry.file_name().into_string().ok());
    let names = names.filter(|name| name.starts_with("input"));
    // Shorter names first, so that input2 comes before input10.
    let names = names
        .sorted_by_key(|name| (name.len(), name.clone()))
        .collect_vec();
    if names.is_empty() {
        reject!(
            "{} has no file whose name starts with \"input\"",
            shown(inputs)
        );
    }
    let (mut out, mut tally) = (Output::stdout(), Tally::default());
    for name in names {
        let answer = name.replacen("input", "output", 1);
        let marked =
            session.patiently(|| mark(args, &inputs.join(&name), &outputs.join(&answer), session));
        let (object, line) = match marked {
            Ok((verdict, Exercise { goal, start, .. })) => {
                flag(&verdict, session);
                tally.add(verdict.grade(), 1);
                let remarks = [verdict.to_string()].into_iter();
                let mut remarks = remarks.chain(verdict.attempt.missing_cost().map(String::from));
                (object(&verdict, &goal, &start), remarks.join("; "))
            }
            Err(Failure::Library(error, _)) if error.kind() == ErrorKind::Input => {
                tally.add(Grade::Unreadable, 1);
                let object = Object::default()
                    .with("status", "error")
                    .with("correct", false)
                    .with("unreadable", true);
                let marked = (object.with("reason", error.to_string()), "error".into());
                session.complain(error.into());
                marked
            }
            Err(failure) => return Err(failure),
        };
        match args.json {
            true => out.line(object.with("input", name).with("output", answer))?,
            false => out.line(format_args!("{}: {line}", escaped(&answer)))?,
        }
    }
    out.flush()?;
    session.note(tally);
    Ok(())
}

fn mark(
    args: &Args,
    input: &Path,
    output: &Path,
    session: &Session,
) -> slidebase::Result<(Verdict, Exercise)> {
    let exercise = Exercise::parse(&read_text_file(input)?, &shown(input))?;
    let attempt = exercise
        .goal
        .attempt(&exercise.start, &read_text_file(output)?, args.notation);
    let limits = args.limits.limits();
    let verdict = exercise.mark(&session.store, attempt, limits, &session.context)?;
    Ok((verdict, exercise))
}
