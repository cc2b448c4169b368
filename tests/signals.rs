//! Ctrl-C in the middle of real work.
#![cfg(all(unix, feature = "cli"))]

mod common;

use std::io::{BufRead, BufReader};
use std::process::Command;

use common::{Run, Sandbox};

/// Korf and Felner's second 24-puzzle (Artificial Intelligence 134, 2002), which needs 96 moves.
const HARD: &str = "16 5 1 12 6 24 17 9 2 22 4 10 13 18 19 20 0 23 7 21 15 11 8 3 14";

/// Interrupts a command once it has reported progress that starts with `progress`.
fn interrupt(sandbox: &Sandbox, args: &[&str], progress: &str) -> Run {
    let mut child = sandbox.command(args).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.any(|line| line.unwrap().starts_with(progress)));
    let signal = format!("kill -INT {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &signal])
            .status()
            .unwrap()
            .success()
    );
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_search_reports_the_bound_that_it_proved() {
    let sandbox = Sandbox::new();
    for method in [["idastar", "patterns"], ["idastar", "manhattan"]] {
        let args = [
            "solve",
            "5x5",
            HARD,
            "--goal",
            "blank-first",
            "--algorithm",
            method[0],
            "--heuristic",
            method[1],
        ];
        let run = interrupt(&sandbox, &args, "bound ").exits(130);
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
    let sandbox = Sandbox::new();
    interrupt(
        &sandbox,
        &[
            "build",
            "4x4",
            "--patterns",
            "8,9,10,11,12,13,14,15",
            "--threads",
            "1",
        ],
        "depth ",
    )
    .exits(130);
    assert_eq!(std::fs::read_dir(sandbox.db_dir()).unwrap().count(), 0);
}
