//! Ctrl-C and SIGTERM: tidy up if there is anything to tidy, then die of the signal.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Whether a signal ends the process at once, rather than asking the work to stop.
static IS_ABRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Gives the flag that a signal sets. A second one changes nothing, since `timeout` sends two.
pub(crate) fn watch_signals() -> Arc<AtomicBool> {
    let cancelled = Arc::<AtomicBool>::default();
    let ignored = ignored_signals();
    for signal in [SIGINT, SIGTERM]
        .into_iter()
        .filter(|it| ignored >> (it - 1) & 1 == 0)
    {
        #[cfg(unix)]
        flag::register_conditional_default(signal, IS_ABRUPT.clone()).ok();
        #[cfg(not(unix))]
        flag::register_conditional_shutdown(signal, 128 + signal, IS_ABRUPT.clone()).ok();
        flag::register_usize(signal, RECEIVED.clone(), signal as usize).ok();
        flag::register(signal, cancelled.clone()).ok();
    }
    // A file-size limit should fail the write, as a full disk does, and not kill the process.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
    cancelled
}

/// A bit for each signal that the parent chose to ignore, as a shell does for `command &`. Only
/// Linux tells without `unsafe`.
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|it| u64::from_str_radix(it.trim(), 16).ok())
        .unwrap_or(0)
}

/// Runs `work` with signals ending the process at once, or else only setting the flag.
pub(crate) fn with_abrupt_signals<T>(is_abrupt: bool, work: impl FnOnce() -> T) -> T {
    // Once a signal has come, the process is on its way out and should finish what it has to say.
    let before = IS_ABRUPT.swap(is_abrupt && received_signal().is_none(), SeqCst);
    let result = work();
    IS_ABRUPT.store(before && received_signal().is_none(), SeqCst);
    result
}

pub(crate) fn received_signal() -> Option<i32> {
    Some(RECEIVED.load(SeqCst) as i32).filter(|&signal| signal != 0)
}

/// A shell stops a loop only for a program that died of the signal, and not for its exit code.
pub(crate) fn die_of(signal: i32) -> ! {
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(signal).ok();
    std::process::exit(128 + signal)
}
