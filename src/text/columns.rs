//! Lines that hold more than a position: a table's other columns, or moves.

use std::ops::RangeInclusive;

use super::plain::plain;
use crate::error::{Result, reject};
use crate::wording::counted;

/// What the lines of a batch hold besides positions. The default is nothing.
///
/// ```
/// use slidebase::{BatchFormat, Puzzle, QueryReader};
///
/// let (puzzle, mut format) = (Puzzle::built_in("2x2")?, BatchFormat::default());
/// (format.header, format.columns) = (true, Some(2..=5));
/// let table = &b"name,a,b,c,d\n\"easy, solved\",1,2,3,0"[..];
/// let mut reader = QueryReader::with_format(&puzzle, table, "table.csv", format)?;
/// assert_eq!(reader.next_line()?.unwrap().query?.start(), &puzzle.home());
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BatchFormat {
    /// The columns that hold the position, from 1.
    pub columns: Option<RangeInclusive<usize>>,
    /// Whether the first line is column names.
    pub header: bool,
    /// Whether moves follow each position, in the next column.
    pub moves: bool,
}

impl BatchFormat {
    #[inline]
    pub(crate) fn has_only_positions(&self) -> bool {
        self.columns.is_none() && !self.moves
    }

    /// A line's position and its moves. `reads` tells whether some text is a position.
    pub(crate) fn split(
        &self,
        line: &str,
        mut reads: impl FnMut(&str) -> bool,
    ) -> Result<(String, String)> {
        let line = plain(line);
        if let Some(columns) = &self.columns {
            return in_columns(&line, columns);
        }
        // The cells may have a column each.
        let delimiter = delimiter(&line).unwrap_or('\t');
        let mut fields = fields(&line, |c| c == delimiter);
        fields.retain(|field| !field.is_empty());
        let cells = |len: usize| fields[..len].join(" ");
        let Some(len) = (1..=fields.len().min(MAX_COLUMNS)).find(|&len| reads(&cells(len))) else {
            return match fields.len() {
                0 | 1 => reject!("expected a position, a tab and then the moves"),
                _ => Ok((cells(fields.len() - 1), String::new())),
            };
        };
        // Commas may part the moves themselves.
        if fields.len() > len + 1 && (delimiter != ',' || fields[len].contains(' ')) {
            let more = counted(fields.len() - len - 1, "more column");
            reject!("found {more} after the position and its moves; keep the moves in one");
        }
        Ok((cells(len), fields[len..].join(" ")))
    }
}

/// The most columns that are searched for a position.
pub(crate) const MAX_COLUMNS: usize = 160;

/// The text in some columns, and that in the next.
pub(crate) fn in_columns(line: &str, columns: &RangeInclusive<usize>) -> Result<(String, String)> {
    let (first, last) = (*columns.start(), *columns.end());
    if first == 0 || columns.is_empty() {
        reject!("columns {first} to {last} are no range; they count from 1");
    }
    let delimited = delimiter(line).map(|delimiter| fields(line, |c| c == delimiter));
    let fields = delimited.filter(|it| it.len() >= last).unwrap_or_else(|| {
        let mut words = fields(line, |c| c.is_whitespace() || DELIMITERS.contains(&c));
        words.retain(|word| !word.is_empty());
        words
    });
    let Some(cells) = fields.get(first - 1..last) else {
        reject!("expected at least {last} columns, found {}", fields.len());
    };
    let next = fields.get(last).copied().unwrap_or("");
    Ok((cells.join(" "), next.into()))
}

/// The strongest first: a comma may stand inside a column that tabs or semicolons end.
const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

fn delimiter(line: &str) -> Option<char> {
    let parts = |&delimiter: &char| fields(line, |c| c == delimiter).len() > 1;
    DELIMITERS.into_iter().find(parts)
}

/// The text between delimiters that are not in double quotes.
fn fields(line: &str, is_delimiter: impl Fn(char) -> bool) -> Vec<&str> {
    let mut is_quoted = false;
    let fields = line.split(|c| {
        is_quoted ^= c == '"';
        !is_quoted && is_delimiter(c)
    });
    fields.map(|field| field.trim().trim_matches('"')).collect()
}
