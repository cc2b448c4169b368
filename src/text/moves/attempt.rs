//! Playing written moves as far as they are legal, in the notation that fits them best.

use itertools::Itertools;

use super::answer::{Answer, Passage};
use super::boards::parse_boards;
use super::notation::Notation;
use super::written::{Written, parse};
use crate::error::{Error, Result, reject};
use crate::puzzle::{Goal, Metric, Move, Position, Route};
use crate::text::plain::counts_up;
use crate::text::position::{is_number, words};
use crate::wording::{counted, quoted};

/// Written moves, played as far as they are legal. See [`Notation`] for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// How they are written.
    pub notation: Notation,
    /// Whether the text reads in several notations, of which that one fitted best.
    pub is_guessed: bool,
    /// The moves before the first illegal one.
    pub legal: Route,
    /// Why the move after those is illegal, quoting it.
    pub illegal: Option<String>,
    /// Why the text from some word on is no moves, naming that word.
    pub misread: Option<Error>,
    /// Whether every move is legal and the last reaches the goal.
    pub reaches_goal: bool,
    /// What the text's `Cost:` line says. It may be infinite, or no whole number.
    pub claimed_cost: Option<f64>,
    /// Whether the text says `no path` in place of moves.
    pub claims_no_path: bool,
    /// Whether it has a line such as `Num: 10`.
    pub(crate) counts_nodes: bool,
}

impl Attempt {
    /// The number, from 1, of the first move that is illegal or does not read.
    pub fn first_illegal(&self) -> Option<usize> {
        (self.illegal.is_some() || self.misread.is_some()).then(|| self.legal.moves().len() + 1)
    }

    /// The other convention, if these are directions and nothing said whose.
    pub fn rival_notation(&self) -> Option<Notation> {
        self.notation.opposite().filter(|_| self.is_guessed)
    }

    /// What can be said with no search, as one line that is safe to print.
    pub fn legality(&self) -> String {
        let (moves, cost) = (self.legal.moves().len(), self.legal.cost());
        let effort = format!("{}, cost {cost}", counted(moves, "move"));
        match (&self.misread, &self.illegal) {
            (Some(error), _) => format!("cannot be read: {error}"),
            (_, Some(reason)) => format!("move {} is illegal: {reason}", moves + 1),
            _ if self.claims_no_path => "says that there is no path".into(),
            _ if self.reaches_goal => format!("legal, and reaches the goal in {effort}"),
            _ => format!("legal, but does not reach the goal ({effort})"),
        }
    }
}

impl Goal {
    pub(crate) fn read_answer(
        &self,
        start: &Position,
        text: &str,
        notation: Option<Notation>,
    ) -> Attempt {
        let usual = notation.unwrap_or(self.puzzle().notation_for(start));
        let read = Answer::read(self.puzzle(), text).and_then(|answer| {
            let attempt = self.route_in(&answer, start, notation)?;
            Ok(Attempt {
                reaches_goal: attempt.reaches_goal && !answer.claims_no_path,
                claimed_cost: answer.claimed_cost,
                claims_no_path: answer.claims_no_path,
                counts_nodes: answer.counts_nodes,
                ..attempt
            })
        });
        let mut attempt =
            read.unwrap_or_else(|error| play(self, start, &Vec::new(), usual, Some(error)));
        let has_lines = text.trim_end().contains('\n') && !text.trim_start().starts_with('{');
        if let Some(error) = &mut attempt.misread
            && let Some(line) = error.line().filter(|_| has_lines)
        {
            *error = error.clone().at(format_args!("line {line}"));
        }
        attempt
    }

    /// An answer's route is moves, which may follow their count, or else boards.
    fn route_in(
        &self,
        answer: &Answer,
        start: &Position,
        notation: Option<Notation>,
    ) -> Result<Attempt> {
        let is_asked = |text: &str| {
            let (board, goal) = (self.puzzle().position(text), self.puzzle().goal(text));
            board.is_ok_and(|it| it == *start || self.contains(&it))
                || goal.is_ok_and(|it| it.name() == self.name())
        };
        let is_other =
            |it: &&Passage| self.puzzle().goal_rule(&it.text).is_some() && !is_asked(&it.text);
        let other = answer.routes.iter().find(is_other);
        if let Some(other) = other.filter(|_| answer.routes.len() > 1) {
            let doubt = format!(
                "{} is not the start or the goal that is checked; change one",
                quoted(other.text.trim())
            );
            return Err(Error::input(doubt).on_line(other.lines[0]));
        }
        let as_moves = answer
            .moves(|text| answer.routes.len() > 1 && is_asked(text))
            .and_then(|route| {
                let text = route.map_or("", |it| it.text.trim());
                let (mut attempt, len) = self.counted_moves(start, text, notation)?;
                if let Some(error) = attempt.misread.take() {
                    let lines =
                        Vec::from_iter(text.match_indices('\n').map(|(end, _)| &text[..end]));
                    let read = lines.partition_point(|it| {
                        self.counted_moves(start, it, notation)
                            .is_ok_and(|it| it.0.misread.is_none())
                    });
                    attempt.misread = Some(error.on_line(route.map_or(1, |it| it.lines[read])));
                } else if let Some(stated) = answer
                    .stated
                    .filter(|it| it.opposite() == Some(attempt.notation))
                {
                    let [stated, read] = [stated, attempt.notation].map(Notation::name);
                    reject!(
                        "the label says {stated}, but the moves are read as {read}; change one"
                    );
                } else {
                    let is_joined = attempt.illegal.is_none()
                        && answer.check_count(attempt.legal.moves().len()).is_ok();
                    answer.check_count(if is_joined {
                        attempt.legal.moves().len()
                    } else {
                        len
                    })?;
                }
                Ok(attempt)
            });
        if as_moves.as_ref().is_ok_and(|it| it.misread.is_none()) {
            return as_moves;
        }
        let text = answer.routes.iter().map(|it| &it.text).join("\n");
        let mut written = Vec::new();
        let usual = notation.unwrap_or(self.puzzle().notation_for(start));
        match parse_boards(self.puzzle(), start, &text, &mut written) {
            Ok(false) => as_moves,
            boards => Ok(play(self, start, &written, usual, boards.err())),
        }
    }

    /// With how many moves are written. A first number is a count only if it cannot be a move.
    fn counted_moves(
        &self,
        start: &Position,
        text: &str,
        notation: Option<Notation>,
    ) -> Result<(Attempt, usize)> {
        let pairs = text
            .lines()
            .map(|line| words(line).collect_tuple().map(|(first, _)| first));
        let steps: Option<Vec<&str>> = pairs.map(|it| it.filter(|it| is_number(it))).collect();
        if steps.is_some_and(|it| counts_up(it.into_iter())) {
            reject!(
                "the first column may be moves or their numbers; write \"1.\" for a number, or the moves on one line"
            );
        }
        let whole = self.best_reading(start, text, notation);
        let (first, rest) = text.split_once([' ', '\n']).unwrap_or((text, ""));
        let is_apart = text.lines().next() == Some(first);
        let may_count = is_number(first) && (is_apart || whole.0.misread.is_some());
        let Some(count) = first.parse::<usize>().ok().filter(|_| may_count) else {
            return Ok(whole);
        };
        let (mut counted_on, len) = self.best_reading(start, rest, notation);
        if counted_on.misread.is_some() || rest.is_empty() && count > 0 {
            return Ok(whole);
        } else if whole.0.misread.is_some()
            && (counted_on.notation != Notation::Piece || len == count)
        {
            if len != count {
                let doubt = format!(
                    "the text starts with the count {count}, but has {}",
                    counted(len, "move")
                );
                (counted_on.misread, counted_on.reaches_goal) = (Some(Error::input(doubt)), false);
            }
            return Ok((counted_on, len));
        }
        let is_apart = is_apart && len == count;
        match (whole.0.first_illegal(), counted_on.first_illegal()) {
            (Some(_), _) if is_apart && rest.lines().count() == 1 => Ok((counted_on, len)),
            (_, None)
                if is_apart && (counted_on.reaches_goal || count > 1) && !whole.0.reaches_goal =>
            {
                reject!(
                    "the first line, {count}, may be a move or their count; write the moves on one line, and no count"
                )
            }
            _ => Ok(whole),
        }
    }

    /// In the notation that reads furthest, then reaches the goal, then stays legal longest.
    fn best_reading(
        &self,
        start: &Position,
        text: &str,
        notation: Option<Notation>,
    ) -> (Attempt, usize) {
        let text = text.replace('\n', " ");
        let notations = match notation.unwrap_or(self.puzzle().notation_for(start)) {
            usual if notation.is_some() || text.is_empty() => vec![usual],
            Notation::Block if !text.contains("):") => vec![Notation::Block],
            _ if text.contains('(') && text.contains(':') => vec![Notation::Cell],
            _ => vec![
                Notation::Piece,
                Notation::TileDirection,
                Notation::BlankDirection,
            ],
        };
        let read = |notation| {
            let mut written = Vec::new();
            let misread = parse(self.puzzle(), start, &text, notation, &mut written).err();
            (
                play(self, start, &written, notation, misread),
                written.len(),
            )
        };
        // Directions have letters or arrows.
        let is_digits = text.bytes().all(|it| it.is_ascii_digit() || it == b' ');
        let tried = if is_digits {
            &notations[..1]
        } else {
            &notations
        };
        let mut readings = Vec::from_iter(tried.iter().copied().map(read));
        let is_guessed = readings.iter().filter(|it| it.0.misread.is_none()).count() > 1;
        readings.sort_by_key(|(attempt, len)| {
            let read = attempt.misread.as_ref().map_or(usize::MAX, |_| *len);
            std::cmp::Reverse((read, attempt.reaches_goal, attempt.legal.moves().len()))
        });
        let (best, len) = readings.swap_remove(0);
        (Attempt { is_guessed, ..best }, len)
    }
}

fn play(
    goal: &Goal,
    start: &Position,
    written: &Written,
    notation: Notation,
    mut misread: Option<Error>,
) -> Attempt {
    let puzzle = goal.puzzle();
    let (mut position, mut legal, mut illegal) = (*start, Vec::new(), None);
    let mut whole = 0;
    for (number, (text, request)) in written.iter().enumerate() {
        // Where `R3` is one move, it is legal or not as a whole.
        if puzzle.metric() == Metric::Step
            || number == 0
            || !std::ptr::eq(*text, written[number - 1].0)
        {
            whole = legal.len();
        }
        let fits = |&step: &Move| request.fits(puzzle, &position, step);
        let mut fitting = puzzle.moves(&position).filter(fits);
        let Some(step) = fitting.next() else {
            let obstacle = request.obstacle(puzzle, &position);
            illegal = Some(format!("{}: {obstacle}", quoted(text)));
            legal.truncate(whole);
            break;
        };
        if let Some(other) = fitting.next() {
            let [one, other] =
                [step, other].map(|step| puzzle.format_moves(&[step], Notation::Cell));
            let (number, text) = (legal.len() + 1, quoted(text));
            let doubt = format!("move {number}: {text} could be {one} or {other}");
            misread.get_or_insert(Error::input(doubt).advise("use the cell notation"));
            break;
        }
        position = position.after(step);
        legal.push(step);
    }
    Attempt {
        notation,
        is_guessed: false,
        legal: puzzle.joined(start, &legal),
        reaches_goal: illegal.is_none() && misread.is_none() && goal.contains(&position),
        illegal,
        misread,
        claimed_cost: None,
        claims_no_path: false,
        counts_nodes: false,
    }
}
