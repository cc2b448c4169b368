//! `moves` beside `distance`, which shows how much work a position's children share.

use crate::bench::{Bench, json};
use crate::instances::Instances;
use crate::report::{self, Figure, median};

const ROUNDS: usize = 9;

/// On our side only, with the 4x4 pattern databases built.
pub fn over_distance(bench: &Bench, instances: &Instances) {
    let (ours, set) = (&bench.sides[0], instances.hundred_4x4());
    let file = bench.write("positions.txt", &set.text);
    let run = |command| {
        let options = ["--goal", "blank-first", "--threads", "1", "--json"];
        let (usage, answers) =
            ours.slidebase(&[&[command, "4x4", "--file", &file], &options[..]].concat());
        let costs = answers.lines().map(|line| json(line)["cost"].as_u64());
        (usage.cpu, Vec::from_iter(costs))
    };
    let round = |_| {
        let (distance, moves) = (run("distance"), run("moves"));
        assert_eq!(distance.1, moves.1);
        (moves.0, moves.0 / distance.0)
    };
    let (seconds, ratios) = (0..ROUNDS).map(round).unzip();
    let what = format!("`moves` for {}, CPU time", set.name);
    report::seconds(&what, &Figure(vec![median(seconds)]));
    report::row(
        "the same over `distance`",
        &Figure(vec![median(ratios)]),
        "times",
    );
}
