//! The Minus Cube and marbles: building, single queries, batches and library lookups.

use std::hint::black_box;

use fastrand::Rng;
use slidebase::{Puzzle, Store};

use crate::bench::Bench;
use crate::bench::Job::{Build, CountWords, Query, Version};
use crate::report::{self, Figure, timed};
use crate::{peer, seeded};

const BATCH_LINES: usize = 3_000_000;
const LOOKUPS: usize = 10_000_000;
const EXERCISE: &str =
    "A*\nno time\nno open\nR,B,_\nB,G,X\nR,G,_\nGoal state:\nG,R,R\nB,B,X\n_,G,_";

pub fn run(bench: &Bench) {
    build(bench);
    single_queries(bench);
    batch(bench, "minus-cube", seeded::cube_position);
    batch(bench, "marbles", seeded::marbles_pair);
    library_lookup(bench);
}

fn build(bench: &Bench) {
    let [build] = bench.race(21, [Build(&["--threads", "1"])]);
    report::seconds("`build`, both puzzles", &build.wall());
    let ratio = build.wall().times(1.0 / peer::dijkstra_seconds());
    report::row("the same over `dijkstra_all`", &ratio, "times");
    report::seconds("its CPU time", &build.cpu());
    bench.report_space(&build);
}

fn single_queries(bench: &Bench) {
    let exercise = bench.write("input.txt", EXERCISE);
    let jobs = [
        Version,
        Query(&["distance", "minus-cube", "5 _/1 3/4 2/7 6"]),
        Query(&["distance", "marbles", "BRG/R_X/BXG -> BBR/GGX/RX_"]),
        Query(&["run", &exercise, "--output", "-"]),
    ];
    let [version, cube, marbles, course] = bench.race(501, jobs).map(|runs| runs.wall());
    report::seconds("`--version`", &version);
    for (what, time) in [
        ("one minus-cube `distance`", cube),
        ("one marbles `distance`", marbles),
        ("an A\\* course file", course),
    ] {
        report::seconds(what, &time);
        report::row("the same over `--version`", &time.over(&version), "times");
    }
}

fn batch(bench: &Bench, puzzle: &str, draw: fn(&mut Rng) -> String) {
    let mut random = Rng::with_seed(1);
    let lines = (0..BATCH_LINES).map(|_| draw(&mut random) + "\n");
    let file = bench.write("batch.txt", &lines.collect::<String>());
    let args = ["distance", puzzle, "--file", &file, "--threads", "1"];
    let [batch, words] = bench.race(5, [Query(&args), CountWords(&file)]);
    assert_eq!(batch.answers().count(), BATCH_LINES);
    report::seconds(&format!("3 million {puzzle} lines, CPU time"), &batch.cpu());
    let ratio = batch.cpu().over(&words.cpu());
    report::row("the same over `wc -w`", &ratio, "times");
}

fn library_lookup(bench: &Bench) {
    let cube = Puzzle::built_in("minus-cube").unwrap();
    let store = Store::at(bench.sides[0].path("db"));
    let table = store.table(&cube.default_goal().unwrap()).unwrap();
    let mut random = Rng::with_seed(1);
    let positions: Vec<_> = (0..10_000)
        .map(|_| cube.position(&seeded::cube_position(&mut random)).unwrap())
        .collect();
    let lookups = positions.iter().cycle().take(LOOKUPS);
    let (time, ()) = timed(|| lookups.for_each(|position| _ = black_box(table.distance(position))));
    let each = Figure(vec![time * 1e9 / LOOKUPS as f64]);
    report::row("a library lookup in the cube's table", &each, "ns");
}
