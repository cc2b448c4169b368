//! Complete tables.

use crate::bench::Job::{Build, Query, Version};
use crate::bench::{Bench, json};
use crate::instances::{Instances, case, read_rows};
use crate::report::{self, Figure, median};

pub fn run(bench: &Bench, instances: &Instances) {
    let torus = case("puzzles/torus-555.toml");
    let torus_costs = read_rows(case("torus-555-costs.txt"));
    for (name, puzzle, published) in [
        ("torus-555", &torus[..], Some(torus_costs)),
        ("2x6", "2x6", instances.rows("depths/2x6.txt")),
    ] {
        let [build] = bench.race(5, [Build(&[puzzle, "--threads", "1"])]);
        report::seconds(&format!("`build` for {name}, CPU time"), &build.cpu());
        bench.report_space(&build);
        check_histogram(bench, puzzle, published);
    }

    let args = |threads| ["3x4", "--threads", threads];
    let [one, two] = bench.race(9, [Build(&args("1")), Build(&args("2"))]);
    report::seconds("`build 3x4`, CPU time", &one.cpu());
    bench.report_space(&one);
    report::seconds("`build 3x4`, two threads", &two.wall());
    let unsynced = two.median(|usage| usage.wall - usage.sync);
    report::seconds("the same, disk sync aside", &unsynced);
    check_histogram(bench, "3x4", instances.rows("depths/3x4.txt"));

    let lookup = Query(&["distance", "3x4", "11 2 3/4 5 6/7 8 9/1 10 _"]);
    let [lookup, version] = bench.race(301, [lookup, Version]);
    report::seconds("one 3x4 `distance`", &lookup.wall());
    let ratio = lookup.wall().over(&version.wall());
    report::row("the same over `--version`", &ratio, "times");

    first_row(bench, &one.cpu());
}

/// Our side alone, since a commit that gives this table to the queue sweep takes minutes.
fn first_row(bench: &Bench, build_3x4: &Figure) {
    let goal = "1 2 3 4 5/? ? ? ? ?/? ? ? ? ?/? ? ? ? ?/? ? ? ? ?";
    let ours = &bench.sides[0];
    let run = |command, option| ours.slidebase(&[command, "5x5", "--goal", goal, option]);
    let build = |_| {
        ours.remove_databases();
        run("build", "--threads=1").0.cpu
    };
    let cpu = Figure(vec![median((0..5).map(build).collect())]);
    report::seconds("`build` for the 5x5's first row, CPU time", &cpu);
    report::row("the same over `build 3x4`", &cpu.over(build_3x4), "times");

    // The counts pass 64 bits, so they are compared as text.
    let rows = std::fs::read_to_string(case("5x5-first-row.txt")).unwrap();
    let counts = Vec::from_iter(rows.lines().map(|row| row.split_once(' ').unwrap().1));
    let (_, stats) = run("stats", "--json");
    let histogram = format!("\"histogram\":[{}]", counts.join(","));
    assert!(stats.contains(&histogram), "the 5x5's first row: {stats}");
}

pub fn huge(bench: &Bench, instances: &Instances) {
    let [build] = bench.race(1, [Build(&["2x7", "--compact", "--threads", "2"])]);
    report::seconds("`build 2x7 --compact`, two threads", &build.wall());
    bench.report_space(&build);
    check_histogram(bench, "2x7", instances.rows("depths/2x7.txt"));
}

/// `published` has rows of a distance and how many positions are at it.
fn check_histogram(bench: &Bench, puzzle: &str, published: Option<Vec<Vec<u64>>>) {
    let mut histograms = bench.sides.iter().map(|side| {
        let (_, stats) = side.slidebase(&["stats", puzzle, "--json"]);
        json(&stats)["histogram"].take()
    });
    let ours = histograms.next().unwrap();
    histograms.for_each(|theirs| assert_eq!(ours, theirs, "the histograms of {puzzle}"));
    for row in published.iter().flatten() {
        assert_eq!(ours[row[0] as usize], row[1], "{puzzle} at {}", row[0]);
    }
}
