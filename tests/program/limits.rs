//! Limits of disk, time and memory. The clock is not tested, only what a limit leads to.

use crate::common::{Sandbox, case};

/// Korf and Felner's second 24-puzzle (Artificial Intelligence 134, 2002), which needs 96 moves.
#[cfg(target_os = "linux")]
const HARD: &str = "16 5 1 12 6 24 17 9 2 22 4 10 13 18 19 20 0 23 7 21 15 11 8 3 14";

fn bytes_stored(sandbox: &Sandbox) -> u64 {
    sandbox
        .databases()
        .iter()
        .map(|path| path.metadata().unwrap().len())
        .sum()
}

#[test]
fn easy_positions_wait_for_no_large_table() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.ok(&["distance", "3x4", "-f", &case("many-goals.txt")]),
        "1\n".repeat(24)
    );
    assert_eq!(
        sandbox.ok(&["distance", &case("slow-first-use.toml"), "home", "--goal=g"]),
        "4000\n"
    );
    assert!(bytes_stored(&sandbox) < 5_000_000);
}

#[test]
fn a_time_limit_stops_building_on_first_use() {
    let sandbox = Sandbox::new();
    let start = sandbox.ok(&["scramble", "3x4", "--seed=1"]);
    let args = [
        "solve",
        "3x4",
        start.trim(),
        "--algorithm=lookup",
        "--time-limit=0",
        "--threads=1",
    ];
    let run = sandbox.run(&args).exits(3).says("building");
    assert!(run.stdout.starts_with("gave up: at least"));
    assert_eq!(std::fs::read_dir(sandbox.db_dir()).unwrap().count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn many_threads_stay_within_the_memory() {
    use wait4::Wait4;

    let sandbox = Sandbox::new();
    for algorithm in ["--algorithm=idastar", "--algorithm=astar"] {
        let mut command = sandbox.command(&["solve", "5x5", HARD, "--goal=blank-first", algorithm]);
        command.args([
            "--memory=100M",
            "--threads=64",
            "--node-limit=8000000",
            "-q",
        ]);
        let end = command.spawn().unwrap().wait4().unwrap();
        assert!(matches!(end.status.code(), Some(1 | 3)));
        assert!(end.rusage.maxrss < 100 << 20, "{}", end.rusage.maxrss);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_addresses_counts_as_one_on_memory() {
    let solve = format!("slidebase solve 5x5 '{HARD}' --goal blank-first --heuristic manhattan");
    for limit in ["-v", "-d"] {
        let run =
            Sandbox::new().shell(&format!("ulimit {limit} 200000; {solve} --algorithm astar"));
        run.exits(1).says("the search needs more than");
    }
}

#[test]
fn sizes_read_as_people_write_them() {
    let sandbox = Sandbox::new();
    let build = |size| {
        sandbox.run(&[
            "build",
            "3x4",
            "--complete",
            "--threads=1",
            &format!("--memory={size}"),
        ])
    };
    for (text, limit) in [
        ("123", "123 bytes"),
        ("4K", "4.1 kB"),
        ("1.5 MB", "1.5 MB"),
        ("20MiB", "21.0 MB"),
        ("50m", "52.4 MB"),
    ] {
        build(text).says(&format!("the limit is {limit}"));
    }
    for text in ["", "lots", "-1G", "0", "5X", "1e9", "é"] {
        build(text).exits(2).says("expected a size");
    }
}
