//! Taking over the terminal, and giving it back however the game ends.

use std::io::{self, Write};

use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};

use crate::output::fit_for_stdout;
#[cfg(unix)]
use crate::signals::die_of;

/// Raw mode and the alternate screen, for as long as this lives.
pub(crate) struct Screen(());

impl Screen {
    pub fn enter() -> io::Result<Self> {
        // Release builds abort on a panic, so nothing would be dropped.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        #[cfg(unix)]
        restore_on_signals()?;
        terminal::enable_raw_mode()?;
        let screen = Self(());
        // Lines too long for the window are cut rather than folded into the board.
        let mut out = io::stdout();
        execute!(out, EnterAlternateScreen, DisableLineWrap, cursor::Hide)?;
        Ok(screen)
    }

    pub fn show(&self, text: String) -> io::Result<()> {
        // Only the text passes the colour filter, which would strip the cursor's moves too.
        let text = fit_for_stdout(text);
        let mut frame = Vec::new();
        queue!(frame, cursor::MoveTo(0, 0))?;
        for line in text.lines() {
            queue!(frame, Clear(ClearType::CurrentLine))?;
            frame.extend(line.as_bytes());
            queue!(frame, cursor::MoveToNextLine(1))?;
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(&frame)?;
        execute!(stdout, Clear(ClearType::FromCursorDown))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// A thread of its own does this, since the main one may be waiting for a key that never comes.
#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let wait = move || {
        if let Some(signal) = signals.forever().next() {
            // Held to the end, so that no frame is drawn afterwards.
            let _stdout = io::stdout().lock();
            restore();
            die_of(signal);
        }
    };
    std::thread::Builder::new().spawn(wait).map(drop)
}

/// Failures are ignored: they mean that the terminal has gone.
fn restore() {
    let mut out = io::stdout();
    execute!(out, cursor::Show, EnableLineWrap, LeaveAlternateScreen).ok();
    terminal::disable_raw_mode().ok();
}
