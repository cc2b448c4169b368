//! What one run of the program shares: the store, messages, Ctrl-C and the exit code.

use std::fmt::Display;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::SeqCst};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::args::Common;
use super::progress::Console;
use crate::error::{Error, ErrorKind, Result};
use crate::store::Store;

/// Where several apply, the lowest wins.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    Failed = 1,
    BadInput = 2,
    GaveUp = 3,
    Interrupted = 130,
}

pub(super) struct Session {
    pub store: Store,
    console: Arc<Console>,
    exit: AtomicU8,
    /// Whether Ctrl-C ends the process at once, rather than asking the work to stop.
    is_abrupt: Arc<AtomicBool>,
}

impl Session {
    pub fn new(common: &Common) -> Self {
        let console = Arc::new(Console::new(common.quiet));
        let folder = common
            .db_dir
            .as_ref()
            .map_or_else(Store::in_user_cache, |folder| Ok(Store::at(folder)));
        let mut store = folder.unwrap_or_else(|error| {
            console.note(format_args!("keeping databases in memory: {error}"));
            Store::in_memory()
        });
        store = store.with_threads(common.threads.unwrap_or(0).into());
        if let Some(bytes) = common.memory {
            store = store.with_memory(bytes);
        }
        let listener = console.clone();
        store.monitor.listener = Some(Arc::new(move |event| listener.show(&event)));

        // A second signal changes nothing, since wrappers such as `timeout` send two.
        let is_abrupt = Arc::new(AtomicBool::new(true));
        flag::register_conditional_shutdown(SIGINT, Exit::Interrupted as i32, is_abrupt.clone())
            .ok();
        flag::register(SIGINT, store.monitor.cancelled.clone()).ok();

        // A file-size limit should fail the write, as a full disk does, and not kill the process.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
        Self {
            store,
            console,
            exit: AtomicU8::new(u8::MAX),
            is_abrupt,
        }
    }

    /// Runs a build or a search, which on Ctrl-C tidies up or reports its bound before the end.
    pub fn patiently<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let was_abrupt = self.is_abrupt.swap(false, SeqCst);
        let result = work();
        self.is_abrupt.fetch_or(was_abrupt, SeqCst);
        self.store.monitor.check().and(result)
    }

    /// A remark on standard error, unless `--quiet`.
    pub fn note(&self, text: impl Display) {
        self.console.note(text);
    }

    /// Prints an error and sets the exit code, without ending the command.
    pub fn complain(&self, error: &Error) {
        let exit = match error.kind() {
            ErrorKind::Interrupted => return self.flag(Exit::Interrupted),
            ErrorKind::Input => Exit::BadInput,
            _ => Exit::Failed,
        };
        self.console.error(error);
        self.flag(exit);
    }

    /// Records that a search stopped early, at a limit or on Ctrl-C.
    pub fn gave_up(&self) {
        self.flag(if self.store.monitor.is_cancelled() {
            Exit::Interrupted
        } else {
            Exit::GaveUp
        });
    }

    pub fn flag(&self, exit: Exit) {
        self.exit.fetch_min(exit as u8, SeqCst);
    }

    pub fn finish(self, result: Result<()>) -> ExitCode {
        result.unwrap_or_else(|error| self.complain(&error));
        let code = self.exit.load(SeqCst);
        // Unmapping gigabytes of tables one by one is slower than leaving it to the exit.
        std::mem::forget(self);
        ExitCode::from(if code == u8::MAX { 0 } else { code })
    }
}
