//! Marking a class: a folder of exercises, and a folder of outputs for each student.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::exercise::Exercise;
use crate::error::{Error, Result, reject};
use crate::runtime::Context;
use crate::search::{Grade, Limits};
use crate::store::Store;
use crate::text::read_text_file;
use crate::wording::shown;

/// The words that a spreadsheet reads as part of a number, a date or a time.
const IN_FIGURES: &str =
    "e am pm january february march april may june july august september october november december";

/// Each student's marks, as one sheet.
///
/// ```
/// use slidebase::{Context, Limits, Store, course::Sheet};
///
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("input1.txt"), "BFS\nno time\nno open\nR__/___/___\nGoal:\n_R_/___/___")?;
/// std::fs::create_dir(folder.path().join("=1+1"))?;
/// let sheet = Sheet::mark(folder.path(), folder.path(), &Store::in_memory(), Limits::default(), &Context::new())?;
/// assert_eq!(sheet.to_csv(), "student,optimal,not_optimal,incomplete,wrong,missing\n'=1+1,0,0,0,0,1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// By name: each student, with a mark for each exercise, or `None` where there is no file.
    pub students: Vec<(String, Vec<Option<Grade>>)>,
}

impl Exercise {
    /// Each file of a folder whose name starts with `input`, in order, with the name of its output.
    pub fn files_in(folder: &Path) -> Result<Vec<(PathBuf, String)>> {
        let inputs = entries(folder)?
            .into_iter()
            .filter(|(name, path)| name.starts_with("input") && !is_backup(name) && !path.is_dir());
        // Shorter names first, so that input2 comes before input10.
        let inputs = inputs.sorted_by_key(|(name, _)| name.len());
        let files =
            Vec::from_iter(inputs.map(|(name, path)| (path, name.replacen("input", "output", 1))));
        if files.is_empty() {
            reject!(
                "{} has no file whose name starts with \"input\"",
                shown(folder)
            );
        }
        Ok(files)
    }

    /// The output of each of [`files`](Self::files_in), in any letter case, in `folder` or in the only folder within it, as an archive unpacks.
    pub fn find_outputs(
        folder: &Path,
        files: &[(PathBuf, String)],
    ) -> Result<Vec<Option<PathBuf>>> {
        let all = entries(folder)?;
        let has_outputs = all
            .iter()
            .any(|it| it.0.to_lowercase().starts_with("output") && !it.1.is_dir());
        if let Ok((_, inner)) = all.iter().filter(|it| is_own_folder(it)).exactly_one()
            && !has_outputs
            && !inner.is_symlink()
        {
            return Self::find_outputs(inner, files);
        }
        let namesakes = all.iter().into_group_map_by(|it| it.0.to_ascii_lowercase());
        let find = |(_, name): &(PathBuf, String)| {
            let found = namesakes.get(&name.to_ascii_lowercase())?.iter();
            found.min_by_key(|it| it.0 != *name).map(|it| it.1.clone())
        };
        Ok(files.iter().map(find).collect())
    }

    /// Reads an input.txt.
    pub fn open(path: &Path) -> Result<Self> {
        Self::parse(&read_text_file(path)?, &shown(path))
    }
}

impl Sheet {
    /// Marks the outputs in each folder of `class` against the `exercises`. One that cannot be read is unreadable, not missing.
    pub fn mark(
        exercises: &Path,
        class: &Path,
        store: &Store,
        limits: Limits,
        context: &Context,
    ) -> Result<Self> {
        let files = Exercise::files_in(exercises)?;
        let all: Vec<_> = files.iter().map(|it| Exercise::open(&it.0)).try_collect()?;
        let is_student = |it: &(String, PathBuf)| {
            is_own_folder(it) && !same_file::is_same_file(&it.1, exercises).unwrap_or(false)
        };
        let mut students = Vec::new();
        for (name, folder) in entries(class)?.into_iter().filter(is_student) {
            let grade = |(exercise, output): (&Exercise, Option<PathBuf>)| {
                context.check()?;
                let Some(path) = output else {
                    return Ok(None);
                };
                let Ok(text) = read_text_file(&path) else {
                    return Ok(Some(Grade::Unreadable));
                };
                let attempt = exercise.goal.attempt(&exercise.start, &text, None);
                Ok(Some(
                    exercise.mark(store, attempt, limits, context)?.grade(),
                ))
            };
            let outputs = Exercise::find_outputs(&folder, &files)?;
            students.push((
                name,
                all.iter().zip(outputs).map(grade).collect::<Result<_>>()?,
            ));
        }
        if students.is_empty() {
            reject!(
                "{} has no folder in it; give each student one, with their outputs",
                shown(class)
            );
        }
        Ok(Self { students })
    }

    /// A row for each student, with how many outputs got each mark. An unreadable one counts as wrong, and one that
    /// is undecided at a limit as not optimal.
    pub fn to_csv(&self) -> String {
        let column = |grade: &Option<Grade>| match grade {
            Some(Grade::Optimal) => 0,
            Some(Grade::NotOptimal | Grade::Undecided) => 1,
            Some(Grade::Incomplete) => 2,
            Some(Grade::Wrong | Grade::Unreadable) => 3,
            None => 4,
        };
        let row = |(name, grades): &(String, Vec<_>)| {
            let counts =
                (0..5).map(|number| grades.iter().filter(|it| column(it) == number).count());
            format!("{},{}\n", text_cell(name), { counts }.join(","))
        };
        ["student,optimal,not_optimal,incomplete,wrong,missing\n".into()]
            .into_iter()
            .chain(self.students.iter().map(row))
            .collect()
    }
}

/// An archive from a Mac brings a folder of its own.
fn is_own_folder((name, path): &(String, PathBuf)) -> bool {
    path.is_dir() && !name.starts_with('.') && name != "__MACOSX"
}

/// An editor's copy of a file.
fn is_backup(name: &str) -> bool {
    ["~", ".bak", ".orig", ".swp"]
        .iter()
        .any(|it| name.ends_with(it))
}

/// By name.
fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let all: std::io::Result<Vec<_>> = fs::read_dir(folder).and_then(Iterator::collect);
    let all = all
        .map_err(|cause| Error::not_opened(folder, cause))?
        .into_iter();
    Ok(all
        .map(|entry| {
            (
                entry.file_name().to_string_lossy().into_owned(),
                entry.path(),
            )
        })
        .sorted()
        .collect())
}

/// An apostrophe keeps a spreadsheet from running a name as a formula, or changing it into another number or a date.
fn text_cell(name: &str) -> String {
    let is_plain_number =
        name.len() < 12 && name.parse::<u64>().is_ok_and(|it| it.to_string() == name);
    let lowercase = name.to_lowercase();
    let mut words = lowercase
        .split(|c: char| !c.is_alphabetic())
        .filter(|it| !it.is_empty());
    let is_in_figures = |word: &str| {
        IN_FIGURES
            .split(' ')
            .any(|it| it == word || word.len() >= 3 && it.starts_with(word))
    };
    let is_figure = name.contains(|c: char| c.is_ascii_digit()) && words.all(is_in_figures)
        || ["true", "false"].contains(&&*lowercase);
    let is_formula =
        name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r', '\n']);
    let text = format!(
        "{}{name}",
        if is_formula || is_figure && !is_plain_number {
            "'"
        } else {
            ""
        }
    );
    match text.contains([',', ';', '"', '\t', '\r', '\n']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}
