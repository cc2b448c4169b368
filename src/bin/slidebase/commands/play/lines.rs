//! Playing line by line, through a pipe.

use std::io::{self, BufRead, Read};

use slidebase::reading::read_text;

use super::controls;
use super::sitting::{Command, Sitting};
use super::view::{rules, view};
use crate::failure::{Failure, Result, reject};
use crate::output::Output;
use crate::session::Session;

const MAX_LINE_BYTES: u64 = 64 << 10;

pub(crate) fn play(sitting: &mut Sitting, session: &Session) -> Result<()> {
    let mut out = Output::stdout();
    out.styled(rules(sitting) + &view(sitting))?;
    for number in 1_u64.. {
        out.flush()?;
        out.check_reader()?;
        let place = format!("standard input line {number}");
        let Some(line) = next_line(&place)? else {
            break;
        };
        match controls::for_line(sitting, line.trim()) {
            Ok(Command::Slide(moves)) if moves.is_empty() => {}
            Ok(Command::Quit) => break,
            Ok(command) => {
                sitting.obey(&command)?;
                match sitting.message.as_str() {
                    "" => out.styled(format_args!("\n{}", view(sitting)))?,
                    message => out.line(message)?,
                }
            }
            Err(reason) => session.note(format_args!("{place} was skipped: {reason}")),
        }
    }
    Ok(())
}

/// Read as it comes, since a decoder would wait for more than a short first line.
fn next_line(place: &str) -> Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock().take(MAX_LINE_BYTES), Vec::new());
    let read = input.read_until(b'\n', &mut line);
    read.map_err(|cause| Failure::cannot(&format!("read {place}"), &cause))?;
    if input.limit() == 0 {
        let limit = MAX_LINE_BYTES >> 10;
        reject!("{place} is longer than {limit} KB, which is the limit");
    }
    Ok((!line.is_empty())
        .then(|| read_text(&line[..]))
        .transpose()?)
}
