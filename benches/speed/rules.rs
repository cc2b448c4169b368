//! Blocks, the multi-tile metric and levels. They run on our side only, since an earlier commit may lack them.

use crate::bench::Bench;
use crate::instances::{Instances, NO_ROUTE, Set};
use crate::report::{self, Figure, median};
use crate::side::{Side, Usage};

/// The median of a measure, with `prepare` done before each run.
fn timed(
    side: &Side,
    rounds: usize,
    prepare: fn(&Side),
    args: &[&str],
    measure: fn(&Usage) -> f64,
) -> Figure {
    let run = |_| {
        prepare(side);
        measure(&side.slidebase(args).0)
    };
    Figure(vec![median((0..rounds).map(run).collect())])
}

fn query(side: &Side, rounds: usize, args: &[&str]) -> Figure {
    timed(side, rounds, |_| (), args, |it| it.wall)
}

fn from_nothing(side: &Side, rounds: usize, args: &[&str]) -> Figure {
    timed(side, rounds, Side::remove_databases, args, |it| it.wall)
}

pub fn blocks(bench: &Bench, instances: &Instances) {
    let (ours, klotski) = (&bench.sides[0], ["distance", "klotski", "home"]);
    report::seconds("Klotski on first use", &from_nothing(ours, 9, &klotski));
    let ratio = |_| query(ours, 1, &klotski).0[0] / query(ours, 1, &["--version"]).0[0];
    let ratio = Figure(vec![median((0..301).map(ratio).collect())]);
    report::row("from its table, over `--version`", &ratio, "times");

    let draw = [
        "scramble",
        "rush-hour",
        "--from",
        "home",
        "-n",
        "300",
        "--seed",
        "1",
    ];
    let cards = instances.rush_hour().unwrap_or_else(|| Set {
        name: "300 seeded Rush Hour boards".into(),
        text: ours.slidebase(&draw).1,
        costs: None,
    });
    let file = bench.write("cards.txt", &cards.text);
    let solve = ["solve", "rush-hour", "--file", &file, "--threads", "1"];
    let lengths = ours.slidebase(&solve).1;
    let lengths = lengths.lines().map(|it| match it {
        "no path" => NO_ROUTE,
        _ => it.split_whitespace().count() as u64,
    });
    assert!(cards.costs.is_none_or(|costs| lengths.eq(costs)));
    report::seconds(
        &format!("{}, with routes", cards.name),
        &query(ours, 9, &solve),
    );

    let Some(climb) = instances.climb_12() else {
        return;
    };
    let climb = bench.write("climb-12.toml", &climb);
    for threads in ["1", "2"] {
        let build = from_nothing(ours, 3, &["build", &climb, "--threads", threads]);
        report::seconds(
            &format!("`build` for Climb 12, --threads {threads}"),
            &build,
        );
    }
}

pub fn multi_tile(bench: &Bench) {
    let ours = &bench.sides[0];
    let mtm =
        |command, puzzle, threads| vec![command, puzzle, "--metric", "mtm", "--threads", threads];
    let build = |args: &[&str]| timed(ours, 1, Side::remove_databases, args, |it| it.cpu).0[0];
    let both = |_| {
        (
            build(&mtm("build", "3x4", "1")),
            build(&["build", "3x4", "--threads", "1"]),
        )
    };
    let (pushes, steps): (Vec<f64>, Vec<f64>) = (0..7).map(both).unzip();
    let [pushes, steps] = [pushes, steps].map(|times| Figure(vec![median(times)]));
    report::seconds("`build 3x4`, CPU time", &pushes);
    report::row("over the single-tile build", &pushes.over(&steps), "times");

    let (_, starts) = ours.slidebase(&["scramble", "4x4", "-n", "100", "--seed", "1"]);
    let first = |start| {
        from_nothing(
            ours,
            1,
            &[mtm("distance", "4x4", "2"), vec![start]].concat(),
        )
        .0[0]
    };
    let first = Figure(vec![median(starts.lines().take(9).map(first).collect())]);
    report::seconds("a first 4x4 answer, two threads", &first);
    report::seconds(
        "`build 4x4`, two threads",
        &from_nothing(ours, 1, &mtm("build", "4x4", "2")),
    );
    let file = bench.write("positions.txt", &starts);
    let solve = [mtm("distance", "4x4", "1"), vec!["--file", &file]].concat();
    report::seconds("100 random 4x4 positions", &query(ours, 5, &solve));
}

pub fn levels(bench: &Bench) {
    let ours = &bench.sides[0];
    for (puzzle, each, distances) in [("4x4", 100, 11..=60), ("5x5", 10, 40..=70)] {
        ours.slidebase(&["build", puzzle]);
        let wanted = Vec::from_iter(distances.clone().flat_map(|it| vec![it.to_string(); each]));
        let (number, range) = (
            wanted.len().to_string(),
            format!("{}..{}", distances.start(), distances.end()),
        );
        let (draw, levels) = ours.slidebase(&[
            "scramble",
            puzzle,
            "-n",
            &number,
            "--distance",
            &range,
            "--distinct",
            "--seed",
            "1",
            "--threads",
            "1",
        ]);
        let file = bench.write("levels.txt", &levels);
        let (solve, found) =
            ours.slidebase(&["distance", puzzle, "--file", &file, "--threads", "1"]);
        assert!(found.lines().eq(&wanted), "the distances of {puzzle}");
        report::seconds(
            &format!("{each} {puzzle} levels at each of {range}"),
            &Figure(vec![draw.wall]),
        );
        report::row(
            "over solving them",
            &Figure(vec![draw.wall / solve.wall]),
            "times",
        );
    }
}
