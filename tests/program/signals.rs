//! Ctrl-C and SIGTERM in the middle of real work.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Run, Sandbox};

/// Korf and Felner's second 24-puzzle (Artificial Intelligence 134, 2002), which needs 96 moves.
const HARD: &str = "16 5 1 12 6 24 17 9 2 22 4 10 13 18 19 20 0 23 7 21 15 11 8 3 14";

/// Signals a command once it has reported progress that starts with `progress`. It must die of
/// that signal, or a shell's loop would go on.
fn interrupt(sandbox: &Sandbox, args: &[&str], progress: &str, signal: Signal) -> Run {
    // Under `cargo test &` the child would inherit "ignore SIGINT". A handler is not inherited.
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal.as_raw(), always).unwrap();
    let mut child = sandbox.command(args).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.any(|line| line.unwrap().starts_with(progress)));
    kill_process(Pid::from_child(&child), signal).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(signal.as_raw()));
    output.into()
}

#[test]
fn a_search_reports_the_bound_that_it_proved() {
    let sandbox = Sandbox::new();
    for (heuristic, signal) in [("patterns", Signal::INT), ("manhattan", Signal::TERM)] {
        let args = [
            "solve",
            "5x5",
            HARD,
            "--goal",
            "blank-first",
            "--algorithm",
            "idastar",
            "--heuristic",
            heuristic,
        ];
        let run = interrupt(&sandbox, &args, "bound ", signal);
        let bound: u32 = run
            .stdout
            .trim()
            .strip_prefix("gave up: at least ")
            .unwrap()
            .parse()
            .unwrap();
        assert!((60..=96).contains(&bound), "{bound}");
    }
}

#[test]
fn a_build_leaves_nothing_behind() {
    for signal in [Signal::INT, Signal::TERM] {
        let sandbox = Sandbox::new();
        let args = [
            "build",
            "4x4",
            "--patterns=8,9,10,11,12,13,14,15",
            "--threads=1",
        ];
        interrupt(&sandbox, &args, "depth ", signal);
        assert_eq!(std::fs::read_dir(sandbox.db_dir()).unwrap().count(), 0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_is_inherited_as_ignored_stays_so() {
    let script = "mkfifo in out; trap '' INT; slidebase distance 2x2 < in > out & exec 3> in 4< out
        echo home >&3; read first <&4; kill -INT $!; echo 12_3 >&3; read second <&4
        exec 3>&-; wait $! && echo $first $second";
    assert_eq!(Sandbox::new().shell(script).exits(0).stdout, "0 1\n");
}
