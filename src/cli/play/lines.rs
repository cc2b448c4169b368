//! Playing line by line, through a pipe.

use std::io::{self, BufRead, Read};

use super::controls;
use super::game::{Command, Game};
use super::view::view;
use crate::cli::output::Output;
use crate::cli::session::Session;
use crate::error::{Error, ErrorKind, Result, reject};
use crate::notation::read_text_from;

const MAX_LINE_BYTES: u64 = 64 << 10;

pub(super) fn play(game: &mut Game, session: &Session) -> Result<()> {
    let mut out = Output::stdout();
    out.styled(view(game))?;
    for number in 1_u64.. {
        out.flush()?;
        let place = format!("standard input line {number}");
        let Some(line) = next_line().map_err(|error| error.at(&place))? else {
            break;
        };
        match controls::for_line(game, line.trim()).as_deref() {
            Ok([]) => {}
            Ok([Command::Quit]) => break,
            Ok(commands) => {
                game.obey(commands)?;
                match game.message.as_str() {
                    "" => out.styled(format_args!("\n{}", view(game)))?,
                    message => out.line(message)?,
                }
            }
            Err(error) => session.note(format_args!("{place} was skipped: {error}")),
        }
    }
    Ok(())
}

fn next_line() -> Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock().take(MAX_LINE_BYTES), Vec::new());
    let read = input.read_until(b'\n', &mut line);
    match read.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot read: {cause}")))? {
        0 => Ok(None),
        _ if input.limit() == 0 => reject!(
            "it is longer than {} KB, which is the limit",
            MAX_LINE_BYTES >> 10
        ),
        _ => read_text_from(&line[..]).map(Some),
    }
}
