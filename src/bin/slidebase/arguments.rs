//! Arguments that are text, or else the path of a file that holds it.

use std::path::Path;

use slidebase::reading::read_text_file;
use slidebase::wording::{quoted, shown};
use slidebase::{Error, Goal, Puzzle, Query};

use crate::failure::{Failure, Result};
use crate::output::{input_name, is_dash, read_input};

/// The file that an argument names, or seems meant to.
fn file_named(argument: &str) -> Option<&Path> {
    let path = Path::new(argument);
    let ending = path.extension().and_then(|ending| ending.to_str());
    let has_ending = ending.is_some_and(|it| it.len() > 1 && it.chars().all(char::is_alphabetic));
    (path.exists() || has_ending).then_some(path)
}

pub(crate) fn query_named(puzzle: &Puzzle, argument: &str) -> slidebase::Result<Query> {
    puzzle
        .query(argument)
        .or_else(|error| match file_named(argument) {
            Some(path) => puzzle.query_in(&read_text_file(path)?, &shown(path)),
            None => Err(error.at(format_args!("position {}", quoted(argument)))),
        })
}

/// Moves given as text, or as a file; - is standard input. With them comes the file's name.
pub(crate) fn moves_named(argument: &str) -> Result<(String, Option<String>)> {
    let path = Path::new(argument);
    Ok(match is_dash(path) || path.exists() && !path.is_dir() {
        true => (read_input(path)?, Some(input_name(path))),
        false => (argument.into(), None),
    })
}

/// The failure for moves that do not read, in the `file` that `argument` names if it names one.
pub(crate) fn misread_moves(error: Error, argument: &str, file: Option<&str>) -> Failure {
    match file {
        Some(name) => error.at(name).into(),
        None if file_named(argument).is_some() => {
            Failure::advised(error, "if that is a path, there is no such file")
        }
        None => error.into(),
    }
}

pub(crate) fn goal_named(puzzle: &Puzzle, argument: Option<&str>) -> Result<Goal> {
    let Some(argument) = argument else {
        return Ok(puzzle.default_goal()?);
    };
    let goal = puzzle
        .goal(argument)
        .or_else(|error| match file_named(argument) {
            Some(path) => puzzle.goal_in(&read_text_file(path)?, &shown(path)),
            None => Err(error),
        });
    Ok(goal.map_err(|error| error.at("--goal"))?)
}
