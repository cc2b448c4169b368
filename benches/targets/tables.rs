//! Complete tables, against the yardstick's 3x4 table.

use std::fs;

use crate::harness::{Bench, Run, at_most, case, median, note, ratio, rows};

/// The CPU time of `yardstick table 3 4`.
fn yardstick_seconds(bench: &Bench) -> Option<f64> {
    let runs = (0..3)
        .map(|_| bench.yardstick(&["table", "3", "4"], None))
        .collect::<Option<_>>()?;
    Some(median(runs, |run: &Run| run.cpu).cpu)
}

fn without_sync(run: &Run) -> f64 {
    run.wall - run.objects()[0]["sync_seconds"].as_f64().unwrap()
}

/// The median build on each number of threads. They take turns in random order, since a virtual
/// machine's host takes freed pages back on a timer, and the next run then pays for them.
fn build<const N: usize>(bench: &Bench, puzzle: &str, threads: [&str; N]) -> [Run; N] {
    let (mut runs, mut turns) = (threads.map(|_| Vec::new()), Vec::from_iter(0..N).repeat(11));
    fastrand::Rng::with_seed(1).shuffle(&mut turns);
    for turn in turns {
        bench.clear();
        runs[turn].push(bench.slidebase(&["build", puzzle, "--threads", threads[turn], "--json"]));
    }
    runs.map(|runs| median(runs, without_sync))
}

fn check_histogram(bench: &Bench, puzzle: &str, published: Option<Vec<Vec<u64>>>) {
    let stats = &bench.slidebase(&["stats", puzzle, "--json"]).objects()[0];
    for row in published.iter().flatten() {
        assert_eq!(
            stats["histogram"][row[0] as usize], row[1],
            "{puzzle} at {}",
            row[0]
        );
    }
    note(
        if published.is_some() {
            "  greatest distance; histogram as published"
        } else {
            "  greatest distance"
        },
        stats["max"].as_f64().unwrap(),
        "",
    );
}

pub fn run(bench: &Bench) {
    let yardstick = yardstick_seconds(bench);
    let torus_costs = rows(&fs::read_to_string(case("torus-555-costs.txt")).unwrap());
    for (name, puzzle, published, limit) in [
        (
            "torus-555",
            &case("puzzles/torus-555.toml")[..],
            Some(torus_costs),
            0.5,
        ),
        ("2x6", "2x6", bench.instances("depths/2x6.txt"), 0.7),
        ("3x4", "3x4", bench.instances("depths/3x4.txt"), 0.6),
    ] {
        let [one] = build(bench, puzzle, ["1"]);
        ratio(
            &format!("{name}, one thread, CPU"),
            one.cpu,
            "s",
            yardstick,
            limit,
        );
        note("  wall time, disk sync included", one.wall, "s");
        note("  disk", bench.stored_megabytes(), "MB");
        at_most("  peak memory", one.megabytes, "MB", 400.0);
        check_histogram(bench, puzzle, published);
    }
    let [one, two] = build(bench, "3x4", ["1", "2"]).map(|run| without_sync(&run));
    ratio(
        "3x4, two threads against one, sync aside",
        two,
        "s",
        Some(one),
        0.6,
    );
    bench.slidebase(&["build", "minus-cube"]);
    let [large, small] = bench.race(
        &["distance", "3x4", "11 2 3/4 5 6/7 8 9/1 10 _"],
        &["distance", "minus-cube", "5 _/1 3/4 2/7 6"],
    );
    ratio(
        "3x4 lookup against the cube's, whole process",
        large * 1e3,
        "ms",
        Some(small * 1e3),
        1.1,
    );
}

pub fn huge(bench: &Bench) {
    bench.clear();
    let run = bench.slidebase(&["build", "2x7", "--compact", "--threads", "2"]);
    ratio(
        "2x7 compact, two threads",
        run.wall,
        "s",
        yardstick_seconds(bench),
        200.0,
    );
    at_most(
        "  peak memory",
        run.megabytes * 1e6 / f64::from(1 << 30),
        "GiB",
        20.0,
    );
    at_most("  disk", bench.stored_megabytes() / 1e3, "GB", 5.6);
    check_histogram(bench, "2x7", bench.instances("depths/2x7.txt"));
}
