//! Parting the moves in a file from what it says about them.

use super::encoding::{check_encoding, check_file_size};
use super::plain::{TextLine, content_lines, plain};
use super::rows::words;
use crate::error::{Error, Result};
use crate::wording::quoted;

const ROUTE_LABELS: [&str; 5] = ["path", "route", "solution", "scramble", "moves"];
const DENIALS: [&str; 4] = ["no path", "no path found", "no solution", "unsolvable"];
const UNITS: [&str; 9] = [
    "seconds", "second", "secs", "sec", "s", "ms", "moves", "move", "steps",
];

/// What a file of moves holds.
#[derive(Default)]
pub(crate) struct MoveFile {
    pub moves: String,
    pub claimed_cost: Option<f64>,
    pub claims_no_path: bool,
}

impl MoveFile {
    pub fn read(text: &str) -> Result<Self> {
        check_file_size(text.len())?;
        let mut file = Self::default();
        for line in content_lines(&plain(text)) {
            check_encoding(line.text)?;
            file.take(line)?;
        }
        if file.claims_no_path && !file.moves.is_empty() {
            return Err(Error::input(
                "the text has both moves and \"no path\"; keep one",
            ));
        }
        Ok(file)
    }

    fn take(&mut self, line: TextLine) -> Result<()> {
        // A spreadsheet pads and quotes each line.
        let text = line.text.trim_matches([',', ';', '"', ' ', '\t']);
        let is_label = |(label, _): &(&str, &str)| {
            label.starts_with(char::is_alphabetic) && !label.contains(['(', ')'])
        };
        let (label, value) = text
            .split_once([':', '='])
            .filter(is_label)
            .unwrap_or(("", text));
        let (label, value) = (
            label.trim().to_lowercase(),
            value.trim_matches([',', ';', '"', ' ', '\t']),
        );
        let is_denial = |denial: &&str| {
            words(&value.trim_end_matches(['.', '!']).to_lowercase()).eq(words(denial))
        };
        if DENIALS.iter().any(is_denial) {
            self.claims_no_path = true;
        } else if label.split(' ').any(|word| word == "cost") && !value.is_empty() {
            let cost = number(value).filter(|cost| self.claimed_cost.is_none_or(|it| it == *cost));
            let fault = || {
                format!(
                    "expected one cost, a number or inf, but found {}",
                    quoted(text)
                )
            };
            self.claimed_cost = Some(cost.ok_or_else(|| Error::input(fault()))?);
        } else if ROUTE_LABELS.contains(&label.as_str()) {
            // "Moves: 7" counts them.
            if label != "moves" || number(value).is_none() {
                self.moves.extend([value, "\n"]);
            }
        } else if !is_figure(value, !label.is_empty()) {
            self.moves.extend([text, "\n"]);
        }
        Ok(())
    }
}

/// `11`, `11.0`, `0,002` or `inf`.
fn number(text: &str) -> Option<f64> {
    let text = text.replace(',', ".").replace('∞', "inf");
    text.parse().ok().filter(|number: &f64| !number.is_nan())
}

/// Whether `text` is a count or a time. With no label or unit, a whole number may be a piece.
fn is_figure(text: &str, is_labelled: bool) -> bool {
    let lowercase = text.to_lowercase();
    let amount = lowercase.trim_end_matches(char::is_alphabetic);
    let (unit, amount) = (&lowercase[amount.len()..], amount.trim());
    let is_count = amount
        .chars()
        .all(|c| c.is_ascii_digit() || ",.:".contains(c));
    let is_fraction = amount
        .parse()
        .is_ok_and(|it: f64| it.fract() != 0.0 || it == 0.0 && amount != "0");
    match unit {
        "" if !is_labelled => is_fraction,
        _ if unit.is_empty() || UNITS.contains(&unit) => {
            number(amount).is_some() || is_labelled && is_count
        }
        _ => false,
    }
}
