//! Pattern databases, and IDA* with them.

use crate::bench::Job::{Build, ColdQuery, FirstQuery, Query};
use crate::bench::{Bench, Runs};
use crate::instances::{Instances, Set, case};
use crate::report::{self, Figure};

pub fn fifteen(bench: &Bench, instances: &Instances) {
    let hundred = instances.hundred_4x4();
    let first = hundred.text.lines().next().unwrap();
    let [unbuilt] = bench.race(5, [FirstQuery(&distance("4x4", &[first], "2"))]);
    report::seconds("the first 4x4 query, two threads", &unbuilt.wall());

    let some = Set::seeded_4x4(200);
    let file = bench.write("positions.txt", &some.text);
    let [small] = bench.race(3, [Query(&distance("4x4", &["--file", &file], "1"))]);
    report::seconds(
        &format!("{}, first-use patterns, CPU time", some.name),
        &small.cpu(),
    );
    let [build] = bench.race(3, [Build(&["4x4", "--threads", "1"])]);
    report::seconds("`build 4x4`, CPU time", &build.cpu());
    bench.report_space(&build);
    solve_on_one_and_two_threads(bench, "4x4", &hundred, 15);
    solve_on_one_and_two_threads(bench, "4x4", &Set::seeded_4x4(2000), 7);
    let file = bench.write("positions.txt", &Set::seeded_4x4(100_000).text);
    let mut estimate = distance("4x4", &["--file", &file], "1");
    estimate[0] = "estimate";
    let [estimates] = bench.race(3, [Query(&estimate)]);
    report::seconds(
        "`estimate` for 100,000 positions, CPU time",
        &estimates.cpu(),
    );

    let file = bench.write("positions.txt", &hundred.text);
    let count = [
        "solve",
        "4x4",
        "--count",
        "--file",
        &file,
        "--goal",
        "blank-first",
        "--threads",
        "1",
    ];
    let [counts] = bench.race(3, [Query(&count)]);
    report::seconds(
        &format!("`--count` for {}, CPU time", hundred.name),
        &counts.cpu(),
    );

    // Last, since the kernel caches files that it has read differently from those just written.
    let [cold] = bench.race(3, [ColdQuery(&distance("4x4", &["--file", &file], "1"))]);
    check(&hundred, &cold);
    report::seconds(&format!("{}, from cold files", hundred.name), &cold.wall());
}

pub fn weighted(bench: &Bench, instances: &Instances) {
    let heavy = case("puzzles/heavy-15.toml");
    let [build] = bench.race(1, [Build(&[&heavy, "--threads", "2"])]);
    report::seconds("`build` for heavy-15, two threads", &build.wall());
    bench.report_space(&build);
    let set = instances.hundred_heavy();
    let file = bench.write("positions.txt", &set.text);
    let args = ["distance", &heavy, "--file", &file, "--threads", "1"];
    let [runs] = bench.race(3, [Query(&args)]);
    check(&set, &runs);
    report::seconds(&format!("{} on heavy-15, CPU time", set.name), &runs.cpu());

    let marbles = case("puzzles/marbles-5x5.toml");
    let pair = "GYYY_/_G__B/BRGB_/_GY__/R_RRB -> GYYYY/G___B/G___B/G___B/RRRRB";
    let args = ["distance", &marbles, pair, "--threads", "2"];
    let [runs] = bench.race(9, [FirstQuery(&args)]);
    assert_eq!(runs.costs(), [59]);
    report::seconds("the first marbles-5x5 query, two threads", &runs.wall());
}

pub fn twenty_four(bench: &Bench, instances: &Instances) {
    let set = instances.few_5x5();
    let [build] = bench.race(1, [Build(&["5x5", "--threads", "2"])]);
    report::seconds("`build 5x5`, two threads", &build.wall());
    bench.report_space(&build);
    if let Some(set) = instances.korf_and_felner(&[25, 38, 40]) {
        solve_on_one_and_two_threads(bench, "5x5", &set, 3);
    }
    solve_on_one_and_two_threads(bench, "5x5", &set, 1);
    if let Some(set) = instances.clausecker() {
        let file = bench.write("positions.txt", &set.text);
        let [runs] = bench.race(1, [Query(&distance("5x5", &["--file", &file], "1"))]);
        check(&set, &runs);
        report::seconds(&format!("{}, CPU time", set.name), &runs.cpu());
    }
}

/// On our side only, since an earlier commit proves few of them.
pub fn fringe(bench: &Bench) {
    let (ours, goal) = (
        &bench.sides[0],
        ["5x5", "--goal", "fringe", "--threads", "2"],
    );
    let (build, _) = ours.slidebase(&[&["build"], &goal[..]].concat());
    report::seconds(
        "`build 5x5 --goal fringe`, two threads",
        &Figure(vec![build.wall]),
    );
    let (_, starts) = ours.slidebase(&["scramble", "5x5", "--number", "20", "--seed", "1"]);
    let solve = |start| {
        ours.slidebase(&[&["distance"], &goal[..], &[start]].concat())
            .0
            .wall
    };
    let times = Vec::from_iter(starts.lines().map(solve));
    let slowest = times.iter().copied().fold(0.0, f64::max);
    report::seconds(
        "the median of 20 random positions",
        &Figure(vec![report::median(times)]),
    );
    report::seconds("the slowest of them", &Figure(vec![slowest]));
}

/// Solves those with the numbers in `only`, or all if it is empty.
pub fn one_at_a_time(bench: &Bench, sets: &[(u64, Set)], only: &[u64]) {
    for side in &bench.sides {
        side.slidebase(&["build", "5x5"]);
    }
    let is_wanted = |it: &&(u64, Set)| only.is_empty() || only.contains(&it.0);
    for (_, set) in sets.iter().filter(is_wanted) {
        let [runs] = bench.race(1, [Query(&distance("5x5", &[set.text.trim()], "2"))]);
        check(set, &runs);
        let what = format!("{}, {} moves, two threads", set.name, runs.costs()[0]);
        report::seconds(&what, &runs.wall());
    }
}

fn solve_on_one_and_two_threads(bench: &Bench, puzzle: &str, set: &Set, rounds: usize) {
    let file = bench.write("positions.txt", &set.text);
    let args = |threads| distance(puzzle, &["--file", &file], threads);
    let [one, two] = bench.race(rounds, [Query(&args("1")), Query(&args("2"))]);
    check(set, &one);
    assert_eq!(one.costs(), two.costs(), "one thread and two disagree");
    report::seconds(&format!("{}, CPU time", set.name), &one.cpu());
    report::seconds("the same, two threads", &two.wall());
}

fn distance<'a>(puzzle: &'a str, input: &[&'a str], threads: &'a str) -> Vec<&'a str> {
    let options = ["--goal", "blank-first", "--threads", threads];
    [&["distance", puzzle], input, &options].concat()
}

fn check(set: &Set, runs: &Runs) {
    if let Some(published) = &set.costs {
        assert_eq!(&runs.costs(), published, "{}", set.name);
    }
}
