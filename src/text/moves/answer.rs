//! The lines of an answer: moves, claims, statistics and titles.

use super::line::{Kind, has_prose, kind, labelled};
use super::markup::{bare, inside_and_outside};
use crate::error::{Error, Result, reject};
use crate::puzzle::Puzzle;
use crate::text::encoding::{check_encoding, check_file_size};
use crate::text::labels::is_figure;
use crate::text::plain::{content_lines, plain};
use crate::text::position::{PositionReader, words};
use crate::wording::{counted, quoted};

/// What an answer says.
#[derive(Default)]
pub(super) struct Answer {
    /// Runs of lines that may be moves or boards. A label or a title starts another.
    pub routes: Vec<Route>,
    /// What `Moves: 7` gives, which may count them or be one.
    count: Option<String>,
    pub claimed_cost: Option<f64>,
    pub claims_no_path: bool,
    first_title: Option<String>,
    /// That of the last numbered move.
    number: Option<u64>,
}

#[derive(Default)]
pub(super) struct Route {
    pub text: String,
    /// Whether a label calls it a route.
    is_labelled: bool,
}

impl Answer {
    pub fn read(puzzle: &Puzzle, text: &str) -> Result<Self> {
        check_file_size(text.len())?;
        let (inside, outside) = inside_and_outside(&plain(text))?;
        let mut answer = Self::default();
        answer.routes.push(Route::default());
        let reader = PositionReader::of(puzzle);
        let bare = |line| {
            bare(
                line,
                |mark| reader.has_name_with(&mark[..mark.ceil_char_boundary(1)], line),
                |it| has_prose(puzzle, it),
            )
        };
        for line in content_lines(&inside) {
            let line = bare(line.text);
            check_encoding(&line)?;
            if !line.is_empty() && !reader.is_frame(&line) {
                answer.take(puzzle, &line)?;
            }
        }
        for line in content_lines(&outside).map(|line| bare(line.text)) {
            let (label, value) = labelled(&line);
            let is_moves = matches!(
                kind(puzzle, label, value),
                Kind::Step | Kind::Route | Kind::Moves
            );
            if is_moves && !value.is_empty() && !has_prose(puzzle, value) {
                answer.start_route(true, value);
            }
        }
        let is_labelled = answer.routes.iter().any(|route| route.is_labelled);
        answer.routes.retain(|route| !route.text.is_empty());
        match (
            answer.routes.is_empty(),
            answer.claims_no_path,
            &answer.first_title,
        ) {
            (false, true, _) => reject!("the text has both moves and \"no path\"; keep one"),
            (true, false, _) if answer.count.is_some() => {
                let only = answer.count.take().unwrap_or_default();
                answer.start_route(true, &only);
            }
            (true, false, Some(title)) if !title.is_empty() && answer.claimed_cost != Some(0.0) => {
                reject!("found no moves, only {}", quoted(title))
            }
            _ => answer.count = answer.count.filter(|_| !is_labelled),
        }
        Ok(answer)
    }

    /// Its moves, which may be said twice, and may follow a part of the question.
    pub fn moves(&self, is_question: impl Fn(&str) -> bool) -> Result<&str> {
        let repeats = |it: &Route, first: &Route| {
            it.is_labelled && words(&it.text.to_lowercase()).eq(words(&first.text.to_lowercase()))
        };
        let mut routes = self.routes.iter().filter(|it| !is_question(&it.text));
        let Some(first) = routes.next().or(self.routes.first()) else {
            return Ok("");
        };
        match routes.find(|it| !repeats(it, first)) {
            None => Ok(first.text.trim()),
            Some(other) => {
                let other = quoted(other.text.trim());
                reject!("{other} may be more moves, or another answer; join them, or keep one")
            }
        }
    }

    /// Fails if a `Moves:` line beside the moves is not their number, and so may be one more.
    pub fn check_count(&self, moves: usize) -> Result<()> {
        match self.count.as_ref().filter(|it| it.parse() != Ok(moves)) {
            Some(count) => reject!(
                "\"Moves: {count}\" may be a move or a wrong count, since there are {}; correct it",
                counted(moves, "other move")
            ),
            None => Ok(()),
        }
    }

    fn take(&mut self, puzzle: &Puzzle, line: &str) -> Result<()> {
        let (label, value) = labelled(line);
        match kind(puzzle, label, value) {
            Kind::Denial => self.claims_no_path = true,
            Kind::Cost => self.claim_cost(line, value)?,
            Kind::Count => self.count = Some(value.into()),
            Kind::Statistic => {}
            Kind::Step => {
                self.count_to(label.words().find_map(|it| it.parse().ok()), line)?;
                self.add(value)?;
            }
            Kind::Route => {
                self.start_route(label.is_route(), "");
                self.add(value)?;
            }
            Kind::Moves => self.add(line)?,
            Kind::Figure => _ = self.first_title.get_or_insert(line.into()),
            Kind::Title => {
                self.first_title.get_or_insert(line.into());
                self.start_route(false, "");
            }
            Kind::MoveOrStatistic => {
                let line = quoted(line);
                reject!(
                    "{line} may be a move or a statistic; write \"Move: {value}\", or put # before a note"
                )
            }
        }
        Ok(())
    }

    fn claim_cost(&mut self, line: &str, value: &str) -> Result<()> {
        let amount = value
            .split(' ')
            .next()
            .filter(|_| is_figure(value))
            .unwrap_or(value);
        if amount.split_once(',').is_some_and(|it| it.1.len() == 3) {
            reject!(
                "the comma in {} may mark thousands or decimals; leave it out",
                quoted(line)
            );
        }
        let cost = amount
            .replace(',', ".")
            .replace('∞', "inf")
            .parse::<f64>()
            .ok();
        let cost =
            cost.filter(|cost| !cost.is_nan() && self.claimed_cost.is_none_or(|it| it == *cost));
        let fault = || {
            format!(
                "expected one cost, a number or inf, but found {}",
                quoted(line)
            )
        };
        self.claimed_cost = Some(cost.ok_or_else(|| Error::input(fault()))?);
        Ok(())
    }

    fn start_route(&mut self, is_labelled: bool, text: &str) {
        // A title below a label leaves the label in force.
        let was_labelled = self
            .routes
            .pop_if(|it| it.text.is_empty())
            .is_some_and(|it| it.is_labelled);
        let (text, is_labelled) = (text.into(), is_labelled || was_labelled);
        self.routes.push(Route { text, is_labelled });
    }

    /// Adds a line of moves, without the `1.`, `2)` or `3:` that numbers each.
    fn add(&mut self, line: &str) -> Result<()> {
        let (mut kept, parts) = (String::new(), Vec::from_iter(line.split_whitespace()));
        for (index, &part) in parts.iter().enumerate() {
            let (digits, rest) = part.split_at(part.bytes().take_while(u8::is_ascii_digit).count());
            let rest = rest
                .strip_prefix(['.', ')', ':'])
                .filter(|rest| match rest.is_empty() {
                    true => (index == 0 || index + 1 < parts.len()) && !kept.contains(['(', '[']),
                    false => rest.starts_with(char::is_alphabetic),
                });
            let is_next = |&number: &u64| match self.number {
                Some(last) => number == last + 1 || index == 0 && parts.len() > 1,
                None => {
                    number <= 1
                        && index == 0
                        && self.routes.last().is_none_or(|it| it.text.is_empty())
                }
            };
            let number = digits
                .parse::<u32>()
                .map(u64::from)
                .ok()
                .filter(is_next)
                .filter(|_| rest.is_some());
            self.count_to(number, line)?;
            kept.extend([number.and(rest).unwrap_or(part), " "]);
        }
        match (
            kept.trim().trim_end_matches(['.', '!']),
            self.routes.last_mut(),
        ) {
            ("", _) | (_, None) => _ = self.first_title.get_or_insert(line.into()),
            (moves, Some(route)) => route.text.extend([moves, "\n"]),
        }
        Ok(())
    }

    fn count_to(&mut self, number: Option<u64>, line: &str) -> Result<()> {
        if number
            .zip(self.number)
            .is_some_and(|(number, last)| number <= last)
        {
            reject!(
                "{} is numbered out of order; put the moves in order, and keep one answer",
                quoted(line)
            );
        }
        self.number = number.or(self.number);
        Ok(())
    }
}
