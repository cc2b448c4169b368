//! Splitting one row of a table into cells.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use itertools::Itertools;

use crate::error::{Choice, Error};
use crate::text::position::QueryParser;

/// A space stands for any white space, and serves only if none of the others does.
pub(super) const DELIMITERS: [char; 5] = ['\t', ';', '|', ',', ' '];

pub(super) struct Delimiter(pub char, Reader);

impl Delimiter {
    pub fn new(mark: char) -> Self {
        Self(mark, ReaderBuilder::new().delimiter(mark as u8).build())
    }

    /// None if a quote is still open.
    pub fn split(&mut self, text: &str) -> Option<Vec<String>> {
        let Self(mark, reader) = self;
        let mut text = text.trim_start_matches(' ').to_owned() + "\n";
        match mark {
            ' ' => text = text.replace('\t', " "),
            _ if text.contains(" \"") => {
                text = text.replace(&format!("{mark} "), &mark.to_string())
            }
            _ => {}
        }
        let (mut bytes, mut ends) = (vec![0; text.len()], vec![0; text.len() + 1]);
        reader.reset();
        let (outcome, _, _, count) = reader.read_record(text.as_bytes(), &mut bytes, &mut ends);
        let spans = [&0].into_iter().chain(&ends[..count]).tuple_windows();
        let cells = spans.map(|(&start, &end)| String::from_utf8_lossy(&bytes[start..end]));
        let cells = cells.map(|cell| cell.trim_matches([' ', '\t']).to_owned());
        let cells = cells.filter(|cell| *mark != ' ' || !cell.is_empty());
        (outcome == ReadRecordResult::Record).then(|| cells.collect())
    }
}

/// Adds to the error of a line that is no position which of its columns hold one, if any do.
pub(super) fn with_columns(error: Error, line: &str, parser: &mut QueryParser) -> Error {
    let home = parser.puzzle.home();
    let mut holds_position = |cells: &[String]| {
        let query = parser.parse(cells.join(" ").as_bytes());
        query.is_ok_and(|it| {
            it.start()
                .inventory()
                .pieces()
                .eq(home.inventory().pieces())
        })
    };
    for mark in DELIMITERS.into_iter().filter(|&it| line.contains(it)) {
        let cells = Delimiter::new(mark).split(line).unwrap_or_default();
        for len in [1, home.len()]
            .into_iter()
            .filter(|_| cells.len() < 4 * home.len())
        {
            if let Ok(first) = cells
                .windows(len)
                .positions(&mut holds_position)
                .exactly_one()
            {
                let columns = Choice::Columns(Some(first + 1..=first + len));
                return error.settled_by(columns);
            }
        }
    }
    error
}
