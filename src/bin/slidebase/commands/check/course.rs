//! Marking the outputs of the course's exercises.

use std::path::Path;

use super::args::Findings;
use crate::output::{check_is_no_input, is_stdout, write_file};
use crate::session::Exit;
use slidebase::answers::Grade;
use slidebase::course::Sheet;
use slidebase::reading::{Attempt, read_text_file};
use slidebase::wording::{counted, escaped, shown};
use slidebase::{ErrorKind, Exercise};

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
    let (mut out, mut tally) = (Output::stdout(), Tally::default());
    let files = Exercise::files_in(inputs)?;
    let found = Exercise::find_outputs(outputs, &files)?;
    let mut entries = outputs.read_dir().into_iter().flatten().flatten();
    if found.iter().all(Option::is_none) && entries.any(|it| it.path().is_dir()) {
        reject!(
            "{} has no output, such as {}; if it has a folder for each student, add --csv FILE",
            shown(outputs),
            escaped(&files[0].1)
        );
    }
    for ((input, answer), output) in files.into_iter().zip(found) {
        let output = output.unwrap_or_else(|| outputs.join(&answer));
        let name = input.file_name().unwrap_or_default().to_string_lossy();
        let (object, line) = match session.patiently(|| mark(args, &input, &output, session)) {
            Ok((findings, Exercise { goal, start, .. })) => {
                flag(&findings, session);
                tally.add(findings.0.grade(), 1);
                (
                    object(args, &findings, &goal, &start),
                    findings.0.to_string(),
                )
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
) -> Result<(Findings, Exercise)> {
    let exercise = Exercise::open(input)?;
    let attempt = exercise
        .goal
        .attempt(&exercise.start, &read_text_file(output)?, args.notation);
    Ok((findings(args, &exercise, attempt, session)?, exercise))
}

pub(crate) fn findings(
    args: &Args,
    exercise: &Exercise,
    attempt: Attempt,
    session: &Session,
) -> Result<Findings> {
    if args.review || !args.stages.is_empty() {
        reject!(
            "an exercise is marked, not reviewed; give its start and --goal in place of the file"
        );
    }
    Ok((
        exercise.mark(
            &session.store,
            attempt,
            args.limits.limits(),
            &session.context,
        )?,
        None,
    ))
}

/// Marks each student's folder into one sheet.
pub(crate) fn mark_class(
    args: &Args,
    (inputs, class): (&Path, &Path),
    path: &Path,
    session: &Session,
) -> Result<()> {
    session.open_puzzle("marbles")?;
    let (files, store) = (Exercise::files_in(inputs)?, &session.store);
    let sheet = session
        .patiently(|| Sheet::mark(inputs, class, store, args.limits.limits(), &session.context))?;
    let mut out = Output::stdout();
    if is_stdout(path) {
        out.text(sheet.to_csv())?;
    } else {
        let mut outputs = Vec::new();
        for (student, _) in &sheet.students {
            let found = Exercise::find_outputs(&class.join(student), &files)?;
            outputs.extend(found.into_iter().flatten());
        }
        check_is_no_input(
            ("--csv", path),
            files.iter().map(|it| &it.0).chain(&outputs).map(|it| &**it),
            store,
        )?;
        write_file(path, &sheet.to_csv())?;
    }
    let (grades, mut tally) = (sheet.students.iter().flat_map(|it| &it.1), Tally::default());
    grades
        .clone()
        .flatten()
        .for_each(|&grade| tally.add(grade, 1));
    if !grades
        .clone()
        .all(|it| matches!(it, Some(Grade::Optimal | Grade::NotOptimal)))
    {
        session.flag(Exit::Failed);
    }
    let (students, missing) = (
        counted(sheet.students.len(), "student"),
        grades.filter(|it| it.is_none()).count(),
    );
    session.note(format_args!("{students}: {tally}, {missing} missing"));
    out.flush()
}
