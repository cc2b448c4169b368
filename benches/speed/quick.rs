//! The length of the routes that `solve --quick` finds, on our side only.

use crate::bench::{Bench, json};
use crate::instances::{Instances, Set};

pub const COLUMNS: [&str; 5] = [
    "positions",
    "time each",
    "mean moves",
    "mean lower bound",
    "for comparison",
];

const UNIFORM: usize = 20;
const UNBUILT: usize = 100;

/// With the pattern databases built.
pub fn built(bench: &Bench, instances: &Instances) {
    let ours = &bench.sides[0];
    ours.slidebase(&["build", "5x5", "6x6", "7x7"]);
    let published =
        |set: &Set, whose| format!("{whose} {:.1}", mean(set.costs.iter().flatten().copied()));
    match instances.fifty_5x5() {
        Some(set) => {
            for seconds in ["1", "10"] {
                row(
                    bench,
                    ["5x5", "blank-first"],
                    &set,
                    seconds,
                    &published(&set, "optimal"),
                );
            }
        }
        None => uniform_row(bench, "5x5", UNIFORM, "1"),
    }
    for (puzzle, tiles) in [("6x6", 35), ("7x7", 48)] {
        if let Some(set) = instances.deepcubea(tiles) {
            row(
                bench,
                [puzzle, "blank-last"],
                &set,
                "10",
                &published(&set, "DeepCubeA"),
            );
        }
        uniform_row(bench, puzzle, UNIFORM, "10");
    }
}

pub fn unbuilt(bench: &Bench) {
    for puzzle in ["8x8", "2x32", "3x3x3", "4x4x4"] {
        bench.sides[0].remove_databases();
        uniform_row(bench, puzzle, UNBUILT, "1");
    }
}

fn uniform_row(bench: &Bench, puzzle: &str, count: usize, seconds: &str) {
    let (ours, count) = (&bench.sides[0], count.to_string());
    let (_, text) = ours.slidebase(&["scramble", puzzle, "--number", &count, "--seed", "1"]);
    let file = bench.write("positions.txt", &text);
    let (_, bounds) = ours.slidebase(&[
        "estimate",
        puzzle,
        "--file",
        &file,
        "--heuristic",
        "manhattan",
    ]);
    let manhattan = mean(bounds.lines().map(|line| line.parse().unwrap()));
    let set = Set {
        name: format!("{count} uniform {puzzle}"),
        text: text.replace('/', " ").replace('_', "0"),
        costs: None,
    };
    row(
        bench,
        [puzzle, "blank-last"],
        &set,
        seconds,
        &format!("Manhattan {manhattan:.1}"),
    );
}

fn row(bench: &Bench, [puzzle, goal]: [&str; 2], set: &Set, seconds: &str, comparison: &str) {
    let (ours, file) = (&bench.sides[0], bench.write("positions.txt", &set.text));
    let options = [
        "--quick",
        "--time-limit",
        seconds,
        "--threads",
        "2",
        "--json",
    ];
    let (_, lines) = ours.slidebase(
        &[
            &["solve", puzzle, "--goal", goal, "--file", &file],
            &options[..],
        ]
        .concat(),
    );
    let answers = Vec::from_iter(lines.lines().map(json));
    assert_eq!(answers.len(), set.text.lines().count());
    let lengths = set.text.lines().zip(&answers).map(|(start, answer)| {
        let moves = answer["moves"].as_array().expect("a route");
        replay(
            puzzle,
            goal,
            start,
            moves.iter().map(|it| it.as_str().unwrap()),
        );
        moves.len() as u64
    });
    let bounds = answers.iter().map(|it| it["lower_bound"].as_u64().unwrap());
    let (moves, bound) = (mean(lengths), mean(bounds));
    println!(
        "| {} | {seconds} s | {moves:.2} | {bound:.1} | {comparison} |",
        set.name
    );
}

/// Slides the tiles on a plain grid, and stops at an illegal move or a wrong end.
fn replay<'a>(puzzle: &str, goal: &str, start: &str, moves: impl Iterator<Item = &'a str>) {
    let number = |word: &str| word.parse::<usize>().unwrap();
    let (sides, mut tiles) = (
        Vec::from_iter(puzzle.split('x').map(number)),
        Vec::from_iter(start.split(' ').map(number)),
    );
    let place = |cell: usize| {
        [
            cell % sides[0],
            cell / sides[0] % sides[1],
            cell / sides[0] / sides[1],
        ]
    };
    for tile in moves.map(number) {
        let [from, to] = [tile, 0].map(|it| tiles.iter().position(|&own| own == it).unwrap());
        let steps: usize = place(from)
            .into_iter()
            .zip(place(to))
            .map(|(a, b)| a.abs_diff(b))
            .sum();
        assert_eq!(steps, 1, "an illegal move from {start}");
        tiles.swap(from, to);
    }
    tiles.rotate_right(usize::from(goal == "blank-last"));
    assert!(tiles.is_sorted(), "a wrong end from {start}");
}

fn mean(values: impl Iterator<Item = u64>) -> f64 {
    let values = Vec::from_iter(values);
    values.iter().sum::<u64>() as f64 / values.len() as f64
}
