//! Delimited text, whose quoted cells may take several lines.

use super::delimiter::{DELIMITERS, Delimiter};
use super::format::BatchFormat;
use super::head::Head;
use super::queue::Queue;
use super::record::{POSITION, RecordReader};
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::spelling::same_word;
use crate::text::TextLine;
use crate::text::plain::{MAX_LINE_BYTES, check_length, is_rule, plain, uncommented};

pub(super) struct Table {
    records: RecordReader,
    head: Head,
    /// A row whose quoted cell goes on.
    unfinished: Option<(u64, String)>,
}

impl Table {
    pub fn new(puzzle: &Puzzle, format: &BatchFormat) -> Self {
        Self {
            records: RecordReader::new(puzzle, format),
            head: Head::new(format),
            unfinished: None,
        }
    }

    /// Whether the next line is a header that has the usual name among others.
    pub fn starts(arrived: &[u8]) -> bool {
        let line = arrived.split(|it| b"\r\n".contains(it)).next();
        let line = String::from_utf8_lossy(line.unwrap_or_default());
        let names = Vec::from_iter(line.split(&DELIMITERS[..4]));
        let is_usual = |name: &&str| same_word(name.trim_matches([' ', '"']), POSITION);
        names.iter().filter(|it| !it.is_empty()).count() > 1 && names.iter().any(is_usual)
    }

    pub fn is_idle(&self) -> bool {
        self.unfinished.is_none()
    }

    pub fn read(&mut self, number: u64, line: &[u8], queue: &mut Queue) -> Result<()> {
        let line = String::from_utf8_lossy(line);
        let line = plain(&line);
        let (number, text) = match self.unfinished.take() {
            Some((first, text)) if text.len() + line.len() > MAX_LINE_BYTES => {
                return Err(unclosed(first));
            }
            // Without a quote it cannot end here, and splitting it again would take long.
            Some((first, text)) if !line.replace("\"\"", "").contains('"') => {
                self.unfinished = Some((first, text + "\n" + &line));
                return Ok(());
            }
            Some((first, text)) => (first, text + "\n" + &line),
            None => (number, line.replace('\n', " ")),
        };
        let stated = text.strip_prefix("sep=").and_then(|it| it.chars().next());
        if let Err(error) = check_length("line", text.len()) {
            queue.refuse(number, &text, error);
        } else if let Some(mark) = stated.filter(|it| DELIMITERS.contains(it)) {
            self.head.delimiters = vec![Delimiter::new(mark)];
        } else if self.is_comment(&text) {
            self.head.keep_comment(&text);
        } else if !is_rule(&text) {
            return self.read_row(TextLine::new(number, &text), queue, false);
        }
        Ok(())
    }

    /// An id may start with `#`, where a comment has a space after it or no columns.
    fn is_comment(&self, line: &str) -> bool {
        let is_id = |rest: &str| {
            let is_cell = rest.starts_with(char::is_numeric) || rest.contains(&DELIMITERS[..4]);
            let has_columns = self.head.delimiters.iter().any(|it| rest.contains(it.0));
            is_cell
                && has_columns
                && !rest.starts_with([' ', '#'])
                && self.records.may_have_ids(&self.head.names)
        };
        match line.trim_start_matches(' ').strip_prefix('#') {
            Some(rest) => uncommented(line).is_empty() && !is_id(rest),
            None => uncommented(&line.replace('#', "_")).is_empty(),
        }
    }

    fn read_row(&mut self, row: TextLine, queue: &mut Queue, is_last: bool) -> Result<()> {
        let Some(splits) = self.head.splits(row.text) else {
            self.unfinished = Some((row.number, row.text.into()));
            return Ok(());
        };
        let Some(cells) = self
            .head
            .cells(row, splits, is_last, &mut self.records, queue)?
        else {
            return Ok(());
        };
        // A stray quote takes in the rows below it, up to the quote that opens another cell.
        let is_closed = |cell: &String| {
            let quoted = || format!("\"{}\"", cell.replace('"', "\"\"")).replace([' ', '\t'], "");
            !cell.contains('\n') || row.text.replace([' ', '\t'], "").contains(&quoted())
        };
        if !cells.iter().all(is_closed) {
            return Err(unclosed(row.number));
        }
        self.records
            .read(row.number, &self.head.names, &cells, queue);
        Ok(())
    }

    pub fn finish(&mut self, queue: &mut Queue) -> Result<()> {
        match (self.unfinished.take(), self.head.last_above()) {
            (Some((number, _)), _) => Err(unclosed(number)),
            // No line had cells, but the last is a row all the same, unless it is the header.
            (_, Some((number, text))) => self.read_row(TextLine::new(number, &text), queue, true),
            _ => Ok(()),
        }
    }
}

fn unclosed(line: u64) -> Error {
    let remedy = "close it, or write a quote inside a cell as \"\"";
    Error::input("a quote opens a cell here, and never closes")
        .advise(remedy)
        .on_line(line)
}
