//! Playing key by key, on a terminal.

use std::io;

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use slidebase::board::Direction;

use super::controls;
use super::screen::Screen;
use super::sitting::{Command, Sitting};
use super::view::{rules, view};
use crate::failure::{Failure, Result};

pub(crate) fn play(sitting: &mut Sitting) -> Result<()> {
    let (screen, legend) = (Screen::enter().map_err(failed)?, legend(sitting));
    loop {
        let frame = format!(
            "{}{}\n{legend}\n{}",
            rules(sitting),
            view(sitting),
            sitting.message
        );
        screen.show(frame).map_err(failed)?;
        // Any other event, such as a new window size, only redraws.
        if let Some(key) = event::read().map_err(failed)?.as_key_press_event() {
            match command(sitting, key)? {
                Some(Command::Quit) => return Ok(()),
                Some(command) => sitting.obey(&command)?,
                None => {
                    sitting.message = "that key picks no move here; press one in [brackets]".into()
                }
            }
        }
    }
}

fn command(sitting: &Sitting, key: KeyEvent) -> Result<Option<Command>> {
    use Direction::{Back, Down, Front, Left, Right, Up};
    let slide = |ways: &[_]| controls::for_directions(sitting, ways);
    let with_control = key.modifiers.contains(KeyModifiers::CONTROL);
    Ok(match key.code {
        KeyCode::Char('c') if with_control => return Err(Failure::Interrupted),
        KeyCode::Char('d') if with_control => Some(Command::Quit),
        _ if with_control => None,
        KeyCode::Up => slide(&[Up]),
        KeyCode::Down => slide(&[Down]),
        KeyCode::Left => slide(&[Left]),
        KeyCode::Right => slide(&[Right]),
        KeyCode::Char(' ') => slide(&[Back, Front]),
        KeyCode::Backspace => Some(Command::Undo),
        KeyCode::Char(key) => controls::for_key(sitting, key),
        _ => None,
    })
}

fn legend(sitting: &Sitting) -> String {
    let words = controls::WORDS.map(|(word, _)| format!("[{}]{}", &word[..1], &word[1..]));
    let slides = match sitting.goal().puzzle().grid() {
        Some(grid) if grid.is_flat() => "  arrows slide",
        Some(_) => "  arrows and space slide",
        None => "",
    };
    format!(
        "{}  [{}] distances{slides}",
        words.join("  "),
        controls::REVEAL
    )
}

fn failed(cause: io::Error) -> Failure {
    let message = format!("cannot use the terminal: {cause}; pipe the moves in instead");
    Failure::Io(message)
}
