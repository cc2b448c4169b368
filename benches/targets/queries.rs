//! The Minus Cube and marbles: building, single queries, batches and library lookups.

use std::hint::black_box;
use std::process::Command;

use fastrand::Rng;
use pathfinding::prelude::dijkstra_all;
use slidebase::{Puzzle, Store};

use crate::harness::{Bench, at_most, medians, note, ratio, seconds, typical};
use crate::peer;

const BATCH_LINES: usize = 3_000_000;

pub fn run(bench: &Bench) {
    let build = typical(7, || {
        bench.clear();
        bench.slidebase(&["build", "--threads", "1"])
    });
    ratio(
        "build both puzzles, one thread, against dijkstra_all",
        build.wall,
        "s",
        Some(dijkstra_seconds()),
        0.1,
    );
    note("  its CPU time", build.cpu, "s");
    at_most("  files", bench.stored_megabytes(), "MB", 2.6);

    bench.write(
        "input.txt",
        "A*\nno time\nno open\nR,B,_\nB,G,X\nR,G,_\nGoal state:\nG,R,R\nB,B,X\n_,G,_",
    );
    for (what, args, limit) in [
        (
            "cube distance",
            &["distance", "minus-cube", "5 _/1 3/4 2/7 6"][..],
            1.5,
        ),
        (
            "cube distance to diagonals",
            &["distance", "minus-cube", "home", "--goal", "diagonals"],
            1.5,
        ),
        (
            "marbles distance",
            &[
                "distance",
                "marbles",
                "BRG/R_X/BXG",
                "--goal",
                "BBR/GGX/RX_",
            ],
            1.5,
        ),
        ("A* course file", &["run"], 2.0),
    ] {
        let [ours, version] = bench.race(args, &["--version"]);
        ratio(
            &format!("{what}, against --version"),
            ours * 1e3,
            "ms",
            Some(version * 1e3),
            limit,
        );
    }

    let mut random = Rng::with_seed(1);
    batch(bench, "minus-cube", || cube_position(&mut random));
    batch(bench, "marbles", || marbles_pair(&mut random));
    library_lookup(bench, &mut random);
}

fn dijkstra_seconds() -> f64 {
    let (cube, marbles, goals) = (peer::cube(), peer::marbles(), peer::marble_goals());
    assert_eq!(goals.len(), 896);
    let value = |piece: u8| {
        if piece == peer::BLANK {
            8
        } else {
            piece - b'0'
        }
    };
    let is_diagonal =
        |board: &[u8; 8]| (0..4).all(|cell| value(board[cell]) + value(board[7 - cell]) == 9);
    let diagonals: Vec<_> = peer::arrangements(*b"1234567_")
        .into_iter()
        .filter(is_diagonal)
        .map(|board| (board, 0))
        .collect();
    let fill = || {
        // An extra source, one free move from every goal, stands for the goal set.
        let from_set = |board: &[u8; 8]| {
            if *board == [0; 8] {
                diagonals.clone()
            } else {
                cube.successors(board)
            }
        };
        let cube_entries = dijkstra_all(b"67235_14", |board| cube.successors(board)).len()
            + dijkstra_all(&[0; 8], from_set).len();
        cube_entries
            + goals
                .iter()
                .map(|goal| dijkstra_all(goal, |board| marbles.successors(board)).len())
                .sum::<usize>()
    };
    seconds(|| black_box(fill())).0
}

fn cube_position(random: &mut Rng) -> String {
    let mut cells = *b"1234567_";
    random.shuffle(&mut cells);
    cells
        .chunks(2)
        .map(|row| format!("{} {}", char::from(row[0]), char::from(row[1])))
        .collect::<Vec<_>>()
        .join("/")
}

/// With 0 to 2 blocked cells, anywhere.
fn marbles_pair(random: &mut Rng) -> String {
    let mut start = *[b"RRGGBB___", b"RRGGBB__X", b"RRGGBB_XX"][random.usize(..3)];
    random.shuffle(&mut start);
    let mut rest: Vec<u8> = start.into_iter().filter(|&cell| cell != b'X').collect();
    random.shuffle(&mut rest);
    let goal = start.map(|cell| if cell == b'X' { cell } else { rest.remove(0) });
    let text = |cells: [u8; 9]| {
        cells
            .chunks(3)
            .map(String::from_utf8_lossy)
            .collect::<Vec<_>>()
            .join("/")
    };
    format!("{} -> {}", text(start), text(goal))
}

fn batch(bench: &Bench, puzzle: &str, mut line: impl FnMut() -> String) {
    let file = bench.write(
        "batch.txt",
        &(0..BATCH_LINES).map(|_| line() + "\n").collect::<String>(),
    );
    let rounds = (0..7).map(|_| {
        let ours = bench.slidebase(&["distance", puzzle, "--file", &file, "--threads", "1"]);
        assert_eq!(ours.text().lines().count(), BATCH_LINES);
        let words = bench.time(Command::new("wc").args(["-w", &file]).env("LC_ALL", "C"));
        [ours.cpu, words.cpu]
    });
    let [ours, words] = medians(rounds.collect());
    ratio(
        &format!("3 million {puzzle} lines, CPU, against wc -w"),
        ours,
        "s",
        Some(words),
        2.0,
    );
}

fn library_lookup(bench: &Bench, random: &mut Rng) {
    let cube = Puzzle::built_in("minus-cube").unwrap();
    let table = Store::at(bench.folder())
        .table(&cube.default_goal().unwrap())
        .unwrap();
    let positions: Vec<_> = (0..10_000)
        .map(|_| cube.position(&cube_position(random)).unwrap())
        .collect();
    let lookups = positions.iter().cycle().take(10_000_000);
    let (time, ()) =
        seconds(|| lookups.for_each(|position| _ = black_box(table.distance(position))));
    note("library lookup in the cube's table", time * 100.0, "ns");
}
