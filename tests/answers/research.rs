//! What researchers ask of a search: estimates, their own patterns, plain counts and histograms.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::common::Sandbox;
use crate::oracle::plain::{Cells, Plain, cells};

const HARDEST: &str = "867254301";

fn eight_puzzle() -> Plain {
    Plain::flat(3, 3, "123/456/78_")
}

fn manhattan(at: &Cells) -> u64 {
    let steps = |(cell, &tile): (usize, &u8)| {
        let home = usize::from(tile - b'1');
        (cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3)
    };
    at.iter()
        .enumerate()
        .filter(|it| *it.1 != b'_')
        .map(steps)
        .sum::<usize>() as u64
}

/// The nodes that a textbook IDA* expands below `bound`, never undoing its last move.
fn expansions(plain: &Plain, [before, at]: [&Cells; 2], cost: u64, bound: u64) -> u64 {
    if cost + manhattan(at) > bound {
        return 0;
    }
    let children = plain.moves(at).into_iter().filter(|it| it.1 != *before);
    1 + children
        .map(|it| expansions(plain, [at, &it.1], cost + 1, bound))
        .sum::<u64>()
}

fn answer(sandbox: &Sandbox, args: &[&str]) -> Value {
    sandbox
        .run(&[args, &["--json"]].concat())
        .exits(0)
        .json()
        .remove(0)
}

#[test]
fn plain_iterations_count_what_the_textbook_counts() {
    let (sandbox, start) = (Sandbox::new(), cells("867/254/3_1"));
    let method = [
        "--algorithm",
        "idastar",
        "--heuristic",
        "manhattan",
        "--plain",
    ];
    let solved = answer(
        &sandbox,
        &[&["solve", "3x3", HARDEST], &method[..]].concat(),
    );
    let iterations = solved["iterations"].as_array().unwrap();
    let column =
        |name: &str| Vec::from_iter(iterations.iter().map(|it| it[name].as_u64().unwrap()));
    assert_eq!(column("bound"), [21, 23, 25, 27, 29, 31]);
    assert_eq!(solved["generated"], column("generated").iter().sum::<u64>());
    let counted =
        [21, 23, 25, 27, 29].map(|bound| expansions(&eight_puzzle(), [&start; 2], 0, bound));
    assert_eq!(column("expanded")[..5], counted);
}

#[test]
fn estimates_rise_from_manhattan_distance_to_the_distance() {
    let sandbox = Sandbox::new();
    let positions = sandbox.ok(&["scramble", "3x3", "--number", "200", "--seed", "1"]);
    sandbox.write("positions.txt", &positions);
    let values = |command, options: &[&str]| -> Vec<u64> {
        let lines = sandbox.ok(&[&[command, "3x3", "--file", "positions.txt"], options].concat());
        lines.lines().map(|line| line.parse().unwrap()).collect()
    };
    let patterns = "--patterns=1-4/5-8";
    let rising = [
        &["--heuristic", "manhattan"][..],
        &[patterns, "--plain"],
        &[patterns],
        &[],
    ];
    let rising = rising.map(|options| values("estimate", options));
    assert_eq!(
        rising[0],
        Vec::from_iter(positions.lines().map(|it| manhattan(&cells(it))))
    );
    for [lower, higher] in rising.array_windows() {
        assert!(lower != higher && lower.iter().zip(higher).all(|(a, b)| a <= b));
    }
    assert_eq!(rising[3], values("distance", &[patterns]));
    assert!(answer(&sandbox, &["estimate", "3x3", "213456780"])["estimate"].is_null());
}

#[test]
fn patterns_on_a_query_change_no_default() {
    let sandbox = Sandbox::new();
    let start = "2 1 4 3/5 6 7 8/9 10 11 12/13 14 15 _";
    let estimate = |options: &[&str]| sandbox.ok(&[&["estimate", "4x4", start], options].concat());
    sandbox.ok(&[
        "build",
        "4x4",
        "--patterns",
        "1,2,5,6/3,4,7,8/9,10,13,14/11,12,15",
    ]);
    let usual = estimate(&[]);
    assert_ne!(estimate(&["--patterns", "1,2"]), usual);
    assert_eq!(estimate(&[]), usual);
}

#[test]
fn a_pattern_has_the_plain_solvers_histogram() {
    let (sandbox, mut relaxed) = (Sandbox::new(), Plain::flat(3, 2, "123/oo_"));
    relaxed.costs.insert(b'o', 0);
    // The free tiles let the blank roam, so an entry is the places of 1, 2 and 3 and the blank's region.
    let mut entries = BTreeMap::new();
    for (at, distance) in relaxed.distances() {
        let mut region = vec![at.clone()];
        for _ in 0..2 {
            let moves = region.iter().flat_map(|it| relaxed.moves(it));
            region.extend(Vec::from_iter(moves.filter(|it| it.2 == 0).map(|it| it.1)));
        }
        entries.insert(region.into_iter().min(), distance as usize);
    }
    let mut histogram = vec![0; entries.values().max().unwrap() + 1];
    entries
        .values()
        .for_each(|&distance| histogram[distance] += 1);
    let stats = answer(&sandbox, &["stats", "3x2", "--patterns", "1-3"]);
    assert_eq!(stats["histogram"], Value::from(histogram));
}

#[test]
fn a_catalogue_of_many_partitions_shares_files_and_stays_optimal() {
    let sandbox = Sandbox::new();
    let plan = sandbox
        .run(&["build", "5x5", "--dry-run", "--json", "--memory", "8G"])
        .exits(0)
        .json();
    let patterns = Vec::from_iter(plan.iter().filter(|it| it["kind"] == "pattern"));
    let files = patterns.iter().filter(|it| it["shared"] == false).count();
    assert!(
        files >= 14 && patterns.len() > files,
        "{files} of {}",
        patterns.len()
    );

    let triples = (2..=8).flat_map(|a| (a + 1..=8).map(move |b| format!("--patterns=1,{a},{b}")));
    let partitions = Vec::from_iter(triples);
    let build = ["build", "3x3"]
        .into_iter()
        .chain(partitions.iter().map(String::as_str));
    sandbox.ok(&Vec::from_iter(build));
    let solved = answer(
        &sandbox,
        &[
            "solve",
            "3x3",
            HARDEST,
            "--algorithm",
            "idastar",
            "--heuristic",
            "patterns",
        ],
    );
    assert_eq!(solved["cost"], 31);
}
