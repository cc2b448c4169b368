//! Pattern databases: sound bounds, and optimal searches on top of them.

use fastrand::Rng;
use slidebase::{
    Algorithm, Context, Cost, Heuristic, HeuristicKind, Limits, Outcome, Puzzle, Solver, Store,
};

use crate::common::{Sandbox, case};
use crate::oracle::plain::{Plain, Target, is_piece};
use crate::oracle::random::{self, seeds, with_one_blank};
use crate::oracle::trial::{FILE, Trial, one_thread, slides, solver_by};
use crate::searches::{INFORMED, check, starts};

const PATTERNS: Option<HeuristicKind> = Some(HeuristicKind::Patterns);

fn build_random_partitions(rng: &mut Rng, trial: &Trial) {
    let partitions: Vec<_> = (0..rng.usize(1..=3))
        .map(|_| format!("--patterns={}", random::partition(rng, &trial.plain)))
        .collect();
    println!("{partitions:?}");
    trial.build(&partitions.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn bounds_are_never_too_high_and_searches_stay_optimal() {
    for mut rng in seeds(120) {
        let trial = Trial::new(random::puzzle(&mut rng, 20..=2_600));
        build_random_partitions(&mut rng, &trial);
        trial.sandbox.ok(&["verify", "--deep"]);
        let store = trial.store();
        for kind in [HeuristicKind::Patterns, HeuristicKind::Manhattan] {
            let heuristic = Heuristic::new(&store, &trial.goal, kind).unwrap();
            for (at, &distance) in &trial.distances {
                let bound = heuristic.lower_bound(&trial.position(at)).unwrap();
                let is_sound = bound.is_some_and(|bound| bound.get() <= distance);
                assert!(
                    is_sound,
                    "{kind:?} {}: {bound:?} > {distance}",
                    trial.text(at)
                );
            }
        }
        for algorithm in INFORMED {
            let solver = solver_by(&store, &trial.goal, algorithm, PATTERNS, &one_thread());
            for start in starts(&mut rng, &trial) {
                let limits = Limits::default().with_nodes(30_000);
                let report = solver.solve(&trial.position(&start), limits).unwrap();
                assert!(check(&trial, &solver, &start, &report) || algorithm != Algorithm::AStar);
            }
        }
    }
}

/// A bound of 0 would be sound too, so this pins a pattern's strength: it is the distance when
/// the other pieces are alike and move for nothing, or more where a mirror image says more.
#[test]
fn a_pattern_is_as_strong_as_the_puzzle_with_the_other_pieces_free() {
    for mut rng in seeds(50) {
        let mut plain = random::puzzle(&mut rng, 100..=2_600);
        plain.target = Target::AnyOf(vec![plain.home.clone()]);
        let trial = Trial::new(plain);
        let pattern = random::partition(&mut rng, &trial.plain);
        let pattern = pattern.split('/').next().unwrap();
        trial.build(&["--patterns", pattern]);
        let blur = |at: &[u8]| -> Vec<u8> {
            let is_other = |c: u8| is_piece(c) && !pattern.contains(char::from(c));
            at.iter()
                .map(|&c| if is_other(c) { b'o' } else { c })
                .collect()
        };
        let has_one_blank = trial.plain.home.iter().filter(|&&c| c == b'_').count() == 1;
        let project = |at: &[u8]| -> Vec<u8> {
            let erase = |c: u8| if c == b'o' && !has_one_blank { b'_' } else { c };
            blur(at).into_iter().map(erase).collect()
        };
        let mut relaxed = trial.plain.clone();
        relaxed.costs.insert(b'o', 0);
        let distances = relaxed.distances_to(&[project(&trial.plain.home)]);
        let heuristic = Heuristic::new(&trial.store(), &trial.goal, HeuristicKind::Patterns);
        let heuristic = heuristic.unwrap();
        for at in trial.distances.keys() {
            let bound = heuristic.lower_bound(&trial.position(at)).unwrap().unwrap();
            assert!(
                bound.get() >= distances[&project(at)],
                "{pattern}: {}",
                trial.text(at)
            );
        }
    }
}

/// One blank and `idastar` with patterns is the search that prunes move sequences.
#[test]
fn the_tuned_search_is_optimal_on_random_boards() {
    let (mut finished, mut tried) = (0, 0);
    for mut rng in seeds(100) {
        let trial = Trial::new(with_one_blank(&mut rng, 100..=5_040));
        build_random_partitions(&mut rng, &trial);
        let context = Context::new().with_threads(rng.usize(1..=2));
        let solver = solver_by(
            &trial.store(),
            &trial.goal,
            Algorithm::IdaStar,
            PATTERNS,
            &context,
        );
        for start in trial.distances.keys().take(12) {
            let limits = Limits::default().with_nodes(30_000);
            let report = solver.solve(&trial.position(start), limits).unwrap();
            finished += usize::from(check(&trial, &solver, start, &report));
            tried += 1;
        }
    }
    assert!(finished * 10 > tried * 8, "{finished} of {tried}");
}

/// Searches long enough for threads and the deeper pruning to join in need boards too large for
/// the plain solver, so it checks the routes and the complete table checks their cost.
#[test]
fn long_searches_are_optimal_on_two_threads() {
    let strip = |home| Plain::flat(5, 2, home);
    let fixed = [
        strip("12345/6789_"),
        strip("12_45/67893").costing("2457", &[2, 2, 3, 2]),
        strip("12345/6789_").aiming_at(&["1234?/6789?", "?4321/?9876"]),
        Plain::flat(6, 2, "112233/4455_1").costing("13", &[2, 3]),
    ];
    let random = |rng: &mut Rng| with_one_blank(rng, 300_000..=2_000_000);
    let mut long_ones = 0;
    for (number, mut rng) in seeds(8).enumerate() {
        let plain = fixed
            .get(number)
            .cloned()
            .unwrap_or_else(|| random(&mut rng));
        let (sandbox, toml) = (Sandbox::new(), plain.toml());
        sandbox.write("puzzle.toml", &toml);
        let pattern = char::from(plain.kinds()[0]).to_string();
        sandbox.ok(&["build", "puzzle.toml", "--patterns", &pattern]);
        let puzzle = Puzzle::from_toml(&toml).unwrap();
        let (goal, store) = (puzzle.goal("target").unwrap(), Store::at(sandbox.db_dir()));
        let (table, context) = (store.table(&goal).unwrap(), Context::new().with_threads(2));
        let solver = solver_by(&store, &goal, Algorithm::IdaStar, PATTERNS, &context);
        for _ in 0..6 {
            let start = random::shuffled(&mut rng, &plain.home);
            let position = puzzle.position(&plain.board.text(&start)).unwrap();
            let distance = table.distance(&position).unwrap().map(Cost::get);
            let report = solver.solve(&position, Limits::default().with_nodes(2_000_000));
            let report = report.unwrap();
            match &report.outcome {
                Outcome::Solved(route) => {
                    assert_eq!(
                        Some(plain.replay(&start, &slides(route))),
                        distance,
                        "{toml}"
                    );
                    long_ones += usize::from(report.generated > 300_000);
                }
                Outcome::GaveUp(bound) => assert!(Some(bound.get()) <= distance, "{toml}"),
                _ => assert_eq!(distance, None, "{toml}"),
            }
        }
    }
    assert!(long_ones >= 3, "{long_ones}");
}

/// The lengths are from Korf, "Depth-first iterative-deepening", Artificial Intelligence 27 (1985).
#[test]
fn the_15_puzzle_is_solved_with_nothing_built() {
    let rows = [
        ("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", 45),
        ("13 8 14 3 9 1 0 7 15 5 4 10 12 2 6 11", 41),
        ("0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15", 42),
    ];
    let (sandbox, puzzle) = (Sandbox::new(), Puzzle::built_in("4x4").unwrap());
    let goal = puzzle.goal("blank-first").unwrap();
    let solver = Solver::new(&Store::at(sandbox.db_dir()), &goal).unwrap();
    let plain = Plain::flat(4, 4, "_abc/defg/hijk/lmno");
    let outcome = |text| solver.solve(&puzzle.position(text).unwrap(), Limits::default());
    for (text, length) in rows {
        let Outcome::Solved(route) = outcome(text).unwrap().outcome else {
            panic!("{text} is not solved");
        };
        let letter = |number: &str| b"_abcdefghijklmno"[number.parse::<usize>().unwrap()];
        let start = text.split(' ').map(letter).collect();
        assert_eq!(plain.replay(&start, &slides(&route)), length);
    }
    let swapped = outcome("0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15").unwrap();
    assert_eq!(
        (swapped.outcome, swapped.generated),
        (Outcome::Unsolvable, 0)
    );
}

#[test]
fn large_marbles_boards_have_their_recorded_costs() {
    let (sandbox, puzzle) = (Sandbox::new(), case("puzzles/marbles-5x5.toml"));
    let pairs = "GYYY_/_G__B/BRGB_/_GY__/R_RRB -> GYYYY/G___B/G___B/G___B/RRRRB\n\
                 BGYYG/Y___B/G___B/R___R/YGRBR -> BYYYG/G___B/G___B/G___B/YRRRR";
    let run = sandbox.run_with_input(&["distance", &puzzle, "--file", "-"], pairs);
    assert_eq!(run.exits(0).stdout, "59\n54\n");
}

#[test]
fn symmetric_goals_share_their_patterns() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["build", "3x3", "--patterns", "1,2,3,4/5,6,7,8"]);
    let built = sandbox.databases();
    sandbox.ok(&[
        "build",
        "3x3",
        "--goal",
        "blank-first",
        "--patterns",
        "8,7,6,5/4,3,2,1",
    ]);
    assert_eq!(sandbox.databases(), built);
}

#[test]
fn unsound_partitions_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, Plain::flat(3, 2, "112/34_").toml());
    for (partition, words) in [("1,2/2,3", "overlap"), ("1/1", "overlap"), ("1,9", "\"9\"")] {
        sandbox
            .run(&["build", FILE, "--patterns", partition])
            .exits(2)
            .says(words);
    }
    assert!(sandbox.databases().is_empty());
}
