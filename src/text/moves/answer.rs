//! The lines of an answer: moves, claims, statistics and titles.

use std::cell::LazyCell;

use itertools::Itertools;

use super::line::{Kind, has_prose, is_remark, kind, labelled, stated_convention};
use super::markup::{bare, inside_and_outside};
use super::notation::Notation;
use crate::error::{Error, Result, reject};
use crate::puzzle::Puzzle;
use crate::text::encoding::{check_encoding, check_file_size};
use crate::text::labels::is_figure;
use crate::text::plain::{plain, without_comment};
use crate::text::position::{PositionReader, is_number, words};
use crate::wording::{counted, quoted};

/// What an answer says.
#[derive(Default)]
pub(super) struct Answer {
    /// Runs of lines that may be moves or boards. A label or a title starts another.
    pub routes: Vec<Passage>,
    pub claimed_cost: Option<f64>,
    pub claims_no_path: bool,
    pub counts_nodes: bool,
    /// The convention that a label such as `Blank moves:` gives its directions.
    pub stated: Option<Notation>,
    /// What `Moves: 7` gives, which may count them or be one.
    count: Option<Count>,
    /// The first line that was passed over, though it is no statistic.
    first_title: Option<String>,
    /// That of the last numbered move.
    number: Option<u64>,
    /// Whether no move has followed that number yet.
    lacks_move: bool,
    /// The one being read.
    line: u64,
    /// Whether `1:L` is a move of block 1, and no numbered move.
    has_numbered_blocks: bool,
}

#[derive(Default)]
pub(super) struct Passage {
    pub text: String,
    /// The number of each of those lines.
    pub lines: Vec<u64>,
    /// Whether a label calls it a route.
    is_labelled: bool,
}

struct Count {
    text: String,
    line: u64,
    /// Whether it speaks of this answer, as `Fewest moves:` does not.
    is_own: bool,
}

impl Answer {
    /// An error has the line that it is about, if it is about one.
    pub fn read(puzzle: &Puzzle, text: &str) -> Result<Self> {
        check_file_size(text.len())?;
        let (inside, outside) = inside_and_outside(&plain(text))?;
        let has_numbered_blocks =
            puzzle.has_blocks() && puzzle.roster().names().iter().any(|it| is_number(it));
        let mut answer = Self {
            has_numbered_blocks,
            ..Self::default()
        };
        answer.start_route(false);
        for (text, is_inside) in [(inside, true), (outside, false)] {
            for (number, line) in (1..).zip(text.lines()) {
                answer.line = number;
                answer
                    .take(puzzle, line, is_inside)
                    .map_err(|it| it.on_line(number))?;
            }
        }
        answer.finish().map_err(|it| it.on_line(answer.line))?;
        Ok(answer)
    }

    fn finish(&mut self) -> Result<()> {
        let last = self.routes.last();
        let ends_in_label = last.is_some_and(|it| it.is_labelled && it.text.is_empty());
        self.routes.retain(|route| !route.text.is_empty());
        if self.lacks_move || ends_in_label && !self.routes.is_empty() && self.count.is_none() {
            reject!("no move follows the last label or number; write one, or remove that");
        } else if self.claims_no_path && !self.routes.is_empty() {
            reject!("the text has both moves and \"no path\"; keep one");
        } else if self.claims_no_path || !self.routes.is_empty() {
            return Ok(());
        } else if let Some(only) = self
            .count
            .take()
            .filter(|it| it.is_own || self.first_title.is_none())
        {
            self.start_route(true);
            return self.add(&only.text);
        }
        match self
            .first_title
            .as_ref()
            .filter(|_| self.claimed_cost != Some(0.0))
        {
            Some(title) => reject!(
                "found no moves, only {}; write them, or \"no path\"",
                quoted(title)
            ),
            None => Ok(()),
        }
    }

    /// Its moves, which may be said twice, and may follow a part of the question.
    pub fn moves(&self, is_question: impl Fn(&str) -> bool) -> Result<Option<&Passage>> {
        // Directions are the same with spaces between them or without.
        let gist = |route: &Passage| {
            let joint = if route.text.contains(char::is_numeric) {
                " "
            } else {
                ""
            };
            words(&route.text.to_lowercase()).join(joint)
        };
        let mut routes = self.routes.iter().filter(|it| !is_question(&it.text));
        let Some(first) = routes.next().or(self.routes.first()) else {
            return Ok(None);
        };
        let own = LazyCell::new(|| gist(first));
        let Some(other) = routes.find(|it| !it.is_labelled || gist(it) != *own) else {
            return Ok(Some(first));
        };
        let [one, text] = [first, other].map(|it| quoted(&it.text.trim().replace('\n', " ")));
        let doubt = format!(
            "{text} may be more moves after {one}, or another answer; join them, or keep one"
        );
        Err(Error::input(doubt).on_line(other.lines[0]))
    }

    /// Fails if a `Moves:` line beside the moves is not their number, and so may be one more.
    pub fn check_count(&self, moves: usize) -> Result<()> {
        let is_wrong = |it: &&Count| it.is_own && it.text.parse() != Ok(moves);
        self.count
            .iter()
            .find(is_wrong)
            .map_or(Ok(()), |Count { text, line, .. }| {
                let doubt = format!(
                    "{text} may be a move or a wrong count, beside {}; correct it",
                    counted(moves, "move")
                );
                Err(Error::input(doubt).on_line(*line))
            })
    }

    /// Outside `<answer>` tags, only claims and bare moves count.
    fn take(&mut self, puzzle: &Puzzle, written: &str, is_inside: bool) -> Result<()> {
        let (reader, line) = (PositionReader::of(puzzle), without_comment(written));
        let is_name = |mark: &str| reader.has_name_with(&mark[..mark.ceil_char_boundary(1)], &line);
        let line = &bare(&line, is_name, |it| is_remark(puzzle, it));
        check_encoding(line)?;
        if line.is_empty() || reader.is_frame(line) {
            if written.starts_with("##") {
                self.first_title.get_or_insert(written.into());
            }
            return Ok(());
        }
        let (label, value) = labelled(line);
        self.counts_nodes |= label.has("num") && is_figure(value);
        self.stated = self.stated.or(stated_convention(label));
        match kind(puzzle, label, value) {
            Kind::Cost if is_inside || is_figure(value) => self.claim_cost(line, value)?,
            Kind::Step | Kind::Route | Kind::Moves
                if !is_inside && !value.is_empty() && !has_prose(puzzle, value) =>
            {
                self.start_route(true);
                self.add(value)?;
            }
            _ if !is_inside => {}
            Kind::Denial => self.claims_no_path = true,
            Kind::Count
                if self
                    .count
                    .as_ref()
                    .is_some_and(|it| it.is_own && it.text != value) =>
            {
                reject!(
                    "{} may be a move or a second count; write the moves on one line",
                    quoted(line)
                )
            }
            Kind::Count => {
                let (text, is_own) = (value.into(), label.words().count() == 1);
                self.count = Some(Count {
                    text,
                    line: self.line,
                    is_own,
                });
            }
            Kind::Cost | Kind::Statistic => {}
            Kind::Step => {
                self.count_to(label.words().find_map(|it| it.parse().ok()), line)?;
                self.add(value)?;
            }
            Kind::Route => {
                self.start_route(label.is_route());
                self.add(value)?;
                if !label.is_route() && label.role().is_some() {
                    self.start_route(false);
                }
            }
            Kind::Moves => self.add(line)?,
            Kind::Figure => _ = self.first_title.get_or_insert(line.into()),
            Kind::Title => {
                self.first_title.get_or_insert(line.into());
                self.start_route(false);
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

    fn start_route(&mut self, is_labelled: bool) {
        // A title below a label leaves the label in force.
        let unused = self.routes.pop_if(|it| it.text.is_empty());
        let is_labelled = is_labelled || unused.is_some_and(|it| it.is_labelled);
        self.routes.push(Passage {
            is_labelled,
            ..Passage::default()
        });
    }

    /// Adds a line of moves, without the `1.`, `2)` or `3:` that numbers each.
    fn add(&mut self, line: &str) -> Result<()> {
        let (mut kept, parts) = (String::new(), Vec::from_iter(line.split_whitespace()));
        for (index, &part) in parts.iter().enumerate() {
            let (digits, rest) = part.split_at(part.bytes().take_while(u8::is_ascii_digit).count());
            let is_block = self.has_numbered_blocks && rest.starts_with(':');
            let rest = rest
                .strip_prefix(['.', ')', ':'])
                .filter(|rest| match rest.is_empty() {
                    true => (index == 0 || index + 1 < parts.len()) && !kept.contains(['(', '[']),
                    false => rest.starts_with(char::is_alphabetic) && !is_block,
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
            let part = number.and(rest).unwrap_or(part);
            self.lacks_move &= part.is_empty();
            kept.extend([part, " "]);
        }
        let moves = kept.trim().trim_end_matches(['.', '!']);
        if let Some(route) = self.routes.last_mut().filter(|_| !moves.is_empty()) {
            route.text.extend([moves, "\n"]);
            route.lines.push(self.line);
        }
        Ok(())
    }

    fn count_to(&mut self, number: Option<u64>, line: &str) -> Result<()> {
        let Some(number) = number else {
            return Ok(());
        };
        if self.lacks_move
            || self
                .number
                .is_some_and(|last| last.checked_add(1) != Some(number))
        {
            let line = quoted(line);
            reject!(
                "{line} is numbered out of order, or follows a number with no move; give each number a move, in order"
            );
        }
        (self.number, self.lacks_move) = (Some(number), true);
        Ok(())
    }
}
