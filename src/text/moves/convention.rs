//! The one meaning that directions have in a file of answers.

use super::attempt::Attempt;
use super::notation::Notation;
use crate::error::{Choice, Error, Result};
use crate::puzzle::{Goal, Position};

/// Reads the answers of one file. Its directions are the tile's or the blank's throughout, and
/// the first answer that reaches its goal in only one of those ways shows which.
///
/// ```
/// use slidebase::reading::Convention;
/// use slidebase::Puzzle;
///
/// let puzzle = Puzzle::built_in("3x3")?;
/// let (goal, start) = (puzzle.default_goal()?, puzzle.position("123/456/_78")?);
/// let answers = [(1, &goal, &start, "LL"), (2, &goal, &start, "RR")];
/// assert_eq!(Convention::new(None).attempts(&answers).unwrap_err().line(), Some(2));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Convention {
    given: Option<Notation>,
    /// With the line that showed it.
    shown: Option<(u64, Notation)>,
}

impl Convention {
    /// With a `notation`, every answer must be written in that.
    pub fn new(notation: Option<Notation>) -> Self {
        let (given, shown) = (notation, None);
        Self { given, shown }
    }

    /// Plays the next answers, each given with its line, goal and start. Fails if one is right
    /// only in the convention that another has ruled out.
    pub fn attempts(&mut self, answers: &[(u64, &Goal, &Position, &str)]) -> Result<Vec<Attempt>> {
        let read = |&(_, goal, start, text): &(u64, &Goal, &Position, &str), notation| {
            goal.attempt(start, text, notation)
        };
        let mut attempts = Vec::from_iter(answers.iter().map(|it| read(it, self.given)));
        let is_open = |it: &Attempt| it.rival_notation().is_some();
        for (answer, attempt) in answers.iter().zip(&attempts).filter(|it| is_open(it.1)) {
            if attempt.reaches_goal && !read(answer, attempt.notation.opposite()).reaches_goal {
                let (line, shown) = *self.shown.get_or_insert((answer.0, attempt.notation));
                if shown != attempt.notation {
                    let [this, that] = [attempt.notation, shown].map(Notation::name);
                    let doubt = format!(
                        "line {} is right only as {this}, and line {line} only as {that}",
                        answer.0
                    );
                    return Err(Error::input(doubt)
                        .on_line(answer.0)
                        .settled_by(Choice::Notation));
                }
            }
        }
        let first = attempts.iter().find(|it| is_open(it)).map(|it| it.notation);
        let notation = self.shown.map(|it| it.1).or(first);
        for (answer, attempt) in answers.iter().zip(&mut attempts) {
            if is_open(attempt) && Some(attempt.notation) != notation {
                *attempt = read(answer, notation);
                attempt.is_guessed = true;
            }
        }
        Ok(attempts)
    }
}
