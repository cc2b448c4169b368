//! JSON Lines, and arrays of objects: tables whose keys are the columns.

use serde_json::{Deserializer, Map, Value};

use super::format::{BatchFormat, Columns};
use super::lines::Lines;
use super::queue::Queue;
use super::record::{MOVES, POSITION, RecordReader};
use crate::error::{Choice, Error, Result};
use crate::puzzle::{Metric, Puzzle};
use crate::text::plain::{check_length, json_fields, uncommented};

/// The first key ends within this many bytes.
const LOOKAHEAD: usize = 256;

pub(super) struct Json {
    records: RecordReader,
    /// Whether an array has been opened and not closed.
    in_array: bool,
}

impl Json {
    pub fn new(puzzle: &Puzzle, format: &BatchFormat) -> Self {
        let (mut format, named) = (format.clone(), |key: &str| Columns::Named(key.into()));
        format.columns.get_or_insert(named(POSITION));
        format.moves_columns.get_or_insert(named(MOVES));
        format.has_goal = false;
        let records = RecordReader::new(puzzle, &format);
        let in_array = false;
        Self { records, in_array }
    }

    /// Whether an object's first key comes next, or none if too little has arrived to tell.
    pub fn starts(lines: &Lines) -> Option<bool> {
        let arrived = lines.arrived();
        let first = arrived.iter().find(|it| !b" \t".contains(it));
        let ahead = arrived.iter().take(LOOKAHEAD);
        let mut marks = ahead.filter(|it| !it.is_ascii_whitespace());
        let mut starts = || {
            let mut marks = marks.by_ref().skip_while(|&&it| it == b'[');
            let has_key =
                b"[{".contains(first?) && *marks.next()? == b'{' && *marks.next()? == b'"';
            Some(has_key && *marks.skip_while(|&&it| it != b'"').nth(1)? == b':')
        };
        starts().or((lines.has_ended || arrived.len() >= LOOKAHEAD).then_some(false))
    }

    /// Reads one object, and says whether one had arrived.
    pub fn read(&mut self, lines: &mut Lines, queue: &mut Queue) -> Result<bool> {
        while let Some(&byte) = lines
            .arrived()
            .first()
            .filter(|it| b"[], \t\r\n".contains(it))
        {
            self.in_array = byte == b'[' || self.in_array && byte != b']';
            lines.skip(1);
        }
        let (number, arrived) = (lines.number, lines.arrived());
        let mut objects = Deserializer::from_slice(arrived).into_iter::<Map<String, Value>>();
        let cause = match objects.next() {
            Some(Ok(object)) => {
                lines.skip(objects.byte_offset());
                self.read_object(number, &object, queue);
                return Ok(true);
            }
            Some(Err(cause)) if lines.has_ended || !cause.is_eof() => cause.to_string(),
            None if lines.has_ended && self.in_array => "the array is cut short".into(),
            _ => {
                let length = check_length("object", arrived.len());
                return length.map(|()| false).map_err(|it| it.on_line(number));
            }
        };
        let cause = cause.split(" at line ").next().unwrap_or_default();
        let error = Error::input(format!(
            "this is not a JSON object ({cause}); mend or remove it"
        ));
        if self.in_array {
            return Err(error.on_line(number));
        }
        let Some((_, line)) = lines.next() else {
            return Ok(false);
        };
        let line = String::from_utf8_lossy(line);
        if !uncommented(&line).is_empty() {
            queue.refuse(number, &line, error);
        }
        Ok(true)
    }

    fn read_object(&mut self, number: u64, object: &Map<String, Value>, queue: &mut Queue) {
        let (names, cells): (Vec<_>, Vec<_>) = json_fields(object).unzip();
        let (text, own) = (
            |key| object.get(key).and_then(Value::as_str),
            self.records.parser.puzzle.metric(),
        );
        let other = text("metric")
            .and_then(|it| it.parse::<Metric>().ok())
            .filter(|&it| it != own && !self.records.format.has_metric);
        if let Some(other) = other {
            let doubt = format!(
                "this is for the metric {}, but the default is {}",
                other.name(),
                own.name()
            );
            return queue.refuse(number, "", Error::input(doubt).settled_by(Choice::Metric));
        }
        match text("status") {
            Some("error") => {
                let error = Error::input("the command that printed this could not answer it");
                queue.refuse(number, "", error);
            }
            _ => self.records.read(number, &names, &cells, queue),
        }
    }
}
