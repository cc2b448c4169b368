//! Marbles: every goal class, and the folding that leads to them.

use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;
use rayon::prelude::*;
use slidebase::{Cost, Puzzle, Store};

use crate::common::{Sandbox, read_case};
use crate::oracle::plain::{Cells, Plain, arrangements, cells};
use crate::oracle::random::{self, pick, seeds, shuffled};
use crate::oracle::trial::{FILE, build};

/// The least image of `goal` when rows and columns are each permuted, and perhaps exchanged.
fn class_of(goal: &[u8], orders: &[Vec<u8>]) -> Cells {
    let mut least = [u8::MAX; 9];
    for rows in orders {
        for columns in orders {
            let at = |row: usize, column: usize| goal[usize::from(3 * rows[row] + columns[column])];
            least = least.min(std::array::from_fn(|cell| at(cell / 3, cell % 3)));
            least = least.min(std::array::from_fn(|cell| at(cell % 3, cell / 3)));
        }
    }
    least.to_vec()
}

#[test]
fn every_entry_of_every_goal_class_equals_the_plain_solvers() {
    // Each class is asked through a random member, so that the folding is tried as well.
    let (mut classes, orders) = (BTreeMap::new(), arrangements(vec![0, 1, 2]));
    for spare in ["___", "__X", "_XX", "XXX"] {
        let mut goals = arrangements(cells(&format!("RRGGBB{spare}")));
        Rng::with_seed(1).shuffle(&mut goals);
        classes.extend(goals.into_iter().map(|g| (class_of(&g, &orders), g)));
    }
    let (store, marbles) = (Store::in_memory(), Puzzle::built_in("marbles").unwrap());
    build(&store, &marbles.default_goal().unwrap());
    let check = |goal: &Cells| {
        let plain = Plain::marbles(str::from_utf8(goal).unwrap());
        let text = plain.board.text(goal);
        let table = store.table(&marbles.goal(&text).unwrap()).unwrap();
        let (distances, starts) = (
            plain.distances_to(std::slice::from_ref(goal)),
            plain.positions(),
        );
        for at in &starts {
            let start = plain.board.text(at);
            let found = table.distance(&marbles.position(&start).unwrap()).unwrap();
            assert_eq!(
                found.map(Cost::get),
                distances.get(at).copied(),
                "{start} -> {text}"
            );
        }
        (starts.len(), distances.into_values().max().unwrap())
    };
    let (entries, dearest): (Vec<_>, Vec<_>) = classes.par_iter().map(|(_, g)| check(g)).unzip();
    assert_eq!(classes.len(), 896);
    assert_eq!(entries.iter().sum::<usize>(), 1_942_200);
    assert_eq!(dearest.iter().max(), Some(&79));
}

/// Shuffled `START -> GOAL` lines for these goals, and their answers.
fn batch(rng: &mut Rng, plain: &Plain, goals: &[Cells]) -> (String, String) {
    let mut rows = Vec::new();
    for goal in goals {
        let distances = plain.distances_to(std::slice::from_ref(goal));
        for _ in 0..20 {
            let start = shuffled(rng, goal);
            let answer = distances.get(&start).map_or("inf".into(), u64::to_string);
            let [start, goal] = [&start, goal].map(|at| plain.board.text(at));
            rows.push((format!("{start} -> {goal}\n"), answer + "\n"));
        }
    }
    rng.shuffle(&mut rows);
    rows.into_iter().unzip()
}

#[track_caller]
fn check_batch(sandbox: &Sandbox, puzzle: &str, (lines, answers): (String, String)) {
    sandbox.write("pairs.txt", &lines);
    let found = sandbox.ok(&["distance", puzzle, "--file", "pairs.txt"]);
    for ((line, answer), found) in lines.lines().zip(answers.lines()).zip(found.lines()) {
        assert_eq!(found, answer, "{line}");
    }
    assert_eq!(found.len(), answers.len());
}

fn random_goals(rng: &mut Rng, contents: &[&str], count: usize) -> Vec<Cells> {
    let goal = |_| {
        let mut goal = cells(pick(rng, contents));
        rng.shuffle(&mut goal);
        goal
    };
    (0..count).map(goal).collect()
}

#[test]
fn a_plain_build_is_small_and_answers_everything() {
    let (sandbox, mut rng) = (Sandbox::new(), Rng::with_seed(2));
    sandbox.ok(&["build"]);
    let built = sandbox.databases();
    let bytes: u64 = built.iter().map(|p| fs::metadata(p).unwrap().len()).sum();
    assert!(bytes <= 2_600_000, "{bytes} bytes");

    let contents = ["RRGGBB___", "RRGGBB__X", "RRGGBB_XX", "RRGGBBXXX"];
    let goals = random_goals(&mut rng, &contents, 100);
    let plain = Plain::marbles("RR_/BB_/GG_");
    check_batch(&sandbox, "marbles", batch(&mut rng, &plain, &goals));
    for (puzzle, start, goal, answer) in [
        ("marbles", "BRG/R_X/BXG", "BBR/GGX/RX_", "79\n"),
        ("minus-cube", "home", "mirror", "18\n"),
        ("minus-cube", "home", "diagonals", "7\n"),
        ("minus-cube", "1_/32/45/67", "_1/32/45/67", "1\n"),
    ] {
        let run = sandbox.run(&["distance", puzzle, start, "--goal", goal]);
        assert_eq!((&*run.stdout, &*run.stderr), (answer, ""));
    }
    assert_eq!(sandbox.databases(), built);
}

#[test]
fn one_batch_may_mix_different_marbles() {
    let mut rng = Rng::with_seed(3);
    let contents = [
        "RGB_____X",
        "RRG____XX",
        "GGB____XX",
        "RRRR_____",
        "RB_______",
    ];
    let goals = random_goals(&mut rng, &contents, 60);
    let pairs = batch(&mut rng, &Plain::marbles("RR_/BB_/GG_"), &goals);
    check_batch(&Sandbox::new(), "marbles", pairs);
}

#[test]
fn goals_in_a_batch_fold_rightly_on_any_board() {
    for mut rng in seeds(40) {
        let (plain, sandbox) = (random::puzzle(&mut rng, 20..=800), Sandbox::new());
        let every_goal = pick(&mut rng, &["[\"target\"]", "[\"every-goal\"]"]);
        let toml = plain.toml().replace("[\"target\"]", every_goal);
        println!("{toml}");
        sandbox.write(FILE, toml);
        let goals = random_goals(&mut rng, &[str::from_utf8(&plain.home).unwrap()], 6);
        check_batch(&sandbox, FILE, batch(&mut rng, &plain, &goals));
    }
}

/// Tables that are built side by side hold a byte each, and must give way when that is too little.
#[test]
fn every_goal_is_right_on_both_sides_of_a_byte() {
    let mut greatest = Vec::new();
    for red in (20..=70).step_by(5).chain([127, 128, 254, 255, 256]) {
        let (mut plain, store) = (Plain::marbles("RRG/B__/___"), Store::in_memory());
        plain.costs.insert(b'R', red);
        let sandbox = Sandbox::new();
        sandbox.write(
            FILE,
            plain.toml().replace("[\"target\"]", "[\"every-goal\"]"),
        );
        let puzzle = Puzzle::open(sandbox.path().join(FILE).to_str().unwrap()).unwrap();
        build(&store, &puzzle.default_goal().unwrap());
        for goal in random_goals(&mut Rng::with_seed(red), &["RRGB_____", "RRGB__XXX"], 4) {
            let plain = Plain {
                home: goal.clone(),
                ..plain.clone()
            };
            let table = store
                .table(&puzzle.goal(&plain.board.text(&goal)).unwrap())
                .unwrap();
            let distances = plain.distances_to(&[goal]);
            for at in plain.positions() {
                let found = table.distance(&puzzle.position(&plain.board.text(&at)).unwrap());
                assert_eq!(found.unwrap().map(Cost::get), distances.get(&at).copied());
            }
            greatest.extend(distances.into_values().max());
        }
    }
    assert!(greatest.iter().any(|&max| max < 128) && greatest.iter().any(|&max| max > 255));
}

#[test]
fn the_recorded_pairs_have_their_cheapest_costs() {
    let row = |line: &str| {
        let fields: Vec<_> = line.split('\t').collect();
        (
            format!("{} -> {}\n", fields[0], fields[1]),
            format!("{}\n", fields[2]),
        )
    };
    let pairs = read_case("marbles.tsv").lines().skip(1).map(row).unzip();
    check_batch(&Sandbox::new(), "marbles", pairs);
}
