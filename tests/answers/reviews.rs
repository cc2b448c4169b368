//! Reviews of whole solves, and linear conflict.

use slidebase::{
    Algorithm, Context, Heuristic, HeuristicKind, Limits, Method, Notation, Solver, Store,
};

use crate::common::Sandbox;
use crate::oracle::plain::{Board, Plain, cells};
use crate::oracle::random::{self, pick, seeds};
use crate::oracle::trial::Trial;

#[test]
fn every_loss_is_the_plain_solvers_and_they_add_up_to_the_excess() {
    for mut rng in seeds(80) {
        let trial = Trial::new(if rng.u8(..4) == 0 {
            random::pushing(&mut rng, 20..=2_000)
        } else {
            random::puzzle(&mut rng, 20..=2_000)
        });
        let (puzzle, solver) = (
            trial.goal.puzzle(),
            Solver::new(&Store::in_memory(), &trial.goal).unwrap(),
        );
        let mut solvable = Vec::from_iter(trial.distances.keys().cloned());
        solvable.sort();
        let (start, mut moves) = (trial.position(&pick(&mut rng, &solvable)), Vec::new());
        for _ in 0..rng.usize(..12) {
            moves.extend(rng.choice(Vec::from_iter(puzzle.moves(&start.after_all(&moves)))));
        }
        moves.extend(
            solver
                .route(&start.after_all(&moves), Limits::default())
                .unwrap()
                .unwrap()
                .moves(),
        );
        let attempt =
            trial
                .goal
                .attempt(&start, &puzzle.format_moves(&moves, Notation::Cell), None);
        let verdict = solver.review(&start, attempt, Limits::default()).unwrap();
        let (moves, losses) = (
            verdict.attempt.legal.moves(),
            verdict.losses.as_ref().unwrap(),
        );
        let distance = |count: usize| {
            trial
                .distance(&cells(
                    &puzzle.format_position(&start.after_all(&moves[..count])),
                ))
                .unwrap()
        };
        let lost = (0..moves.len())
            .map(|it| (it, moves[it].cost().get() + distance(it + 1) - distance(it)))
            .filter(|it| it.1 > 0);
        assert_eq!(
            Vec::from_iter(losses.iter().map(|it| (it.index, it.extra.get()))),
            Vec::from_iter(lost)
        );
        assert_eq!(
            losses.iter().map(|it| it.extra.get()).sum::<u64>(),
            verdict.attempt.legal.cost().get() - distance(0)
        );
    }
}

#[test]
fn each_stage_stands_beside_its_optimum() {
    let (sandbox, start, moves) = (Sandbox::new(), "413/726/58_", "8 5 7 4 1 2 6 3 3 6 5 8");
    let check = |moves| {
        sandbox
            .run(&[
                "check",
                "3x3",
                start,
                moves,
                "--stages",
                "first-row,two-rows",
                "--review",
                "--json",
            ])
            .json()
            .remove(0)
    };
    let rows = |found: &serde_json::Value| {
        Vec::from_iter(found["stages"].as_array().unwrap().iter().map(|it| {
            format!(
                "{} {} {} {}",
                it["goal"].as_str().unwrap(),
                it["cost"],
                it["optimal_cost"],
                it["reached"]
            )
        }))
    };
    assert_eq!(
        rows(&check(moves)),
        [
            "first-row 6 6 true",
            "two-rows 5 1 true",
            "blank-last 1 1 true"
        ]
    );
    assert_eq!(
        check(moves)["losses"],
        serde_json::json!([{"number": 7, "move": "6", "loses": 2, "better": "5"}, {"number": 8, "move": "3", "loses": 2, "better": "6"}])
    );
    assert_eq!(rows(&check("8 5")), ["first-row 2 6 false"]);
}

#[test]
fn a_solve_too_long_to_prove_is_compared_with_a_quick_route() {
    let sandbox = Sandbox::new();
    let start = sandbox.ok(&["scramble", "6x6", "--seed", "1"]);
    let moves = sandbox.ok(&["solve", "6x6", start.trim(), "--quick", "--node-limit", "1"]);
    let run = sandbox
        .run(&[
            "check",
            "6x6",
            start.trim(),
            moves.trim(),
            "--review",
            "--node-limit",
            "1000",
        ])
        .exits(3);
    assert!(
        run.stdout
            .contains("a quick route, which may not be optimal, costs")
    );
}

#[test]
fn linear_conflict_is_admissible_consistent_and_no_weaker_than_manhattan() {
    let mut stronger = 0;
    for mut rng in seeds(24) {
        let size = pick(
            &mut rng,
            &[
                [3, 2, 1],
                [2, 3, 1],
                [7, 1, 1],
                [3, 2, 1],
                [1, 3, 2],
                [3, 1, 2],
            ],
        );
        let home = random::shuffled(&mut rng, &b"_123456"[..size.iter().product()]);
        let mut plain = Plain::new(
            Board::grid(size, false),
            std::str::from_utf8(&home).unwrap(),
        );
        if rng.bool() {
            plain = plain.costing("135", &[2, 7, 3]);
        }
        let is_partial = rng.u8(..3) == 0;
        let target = plain
            .board
            .text(&home)
            .replace(|it| is_partial && "12".contains(it), "?");
        let trial = Trial::new(plain.aiming_at(&[&target]));
        let [conflict, manhattan] = [HeuristicKind::LinearConflict, HeuristicKind::Manhattan]
            .map(|it| Heuristic::new(&Store::in_memory(), &trial.goal, it).unwrap());
        for (at, &distance) in &trial.distances {
            let start = trial.position(at);
            let (own, children) = conflict
                .lower_bounds_after_moves(&[start])
                .unwrap()
                .remove(0);
            let (own, plain) = (
                own.unwrap().get(),
                manhattan.lower_bound(&start).unwrap().unwrap().get(),
            );
            assert!(own <= distance && (is_partial || own >= plain));
            stronger += usize::from(own > plain);
            for (step, bound) in children {
                assert!(
                    bound == conflict.lower_bound(&start.after(step)).unwrap()
                        && own.abs_diff(bound.unwrap().get()) <= step.cost().get()
                );
            }
        }
        let (at, &distance) = trial
            .distances
            .iter()
            .max_by_key(|it| (it.1, it.0))
            .unwrap();
        let solver = Solver::with_method(
            &Store::in_memory(),
            &trial.goal,
            Method::new(
                Some(Algorithm::IdaStar),
                Some(HeuristicKind::LinearConflict),
            ),
            &Context::new(),
        );
        assert_eq!(
            solver
                .route(&trial.position(at), Limits::default())
                .unwrap()
                .map(|it| trial.replay(at, &it)),
            Some(distance)
        );
    }
    assert!(stronger > 1000);
}

#[test]
fn mirror_lookups_on_their_own_save_nodes_and_iterations_are_timed() {
    let sandbox = Sandbox::new();
    let solve = |more: &[&str]| {
        sandbox
            .run(
                &[
                    &[
                        "solve",
                        "3x3",
                        "867254301",
                        "--algorithm",
                        "idastar",
                        "--patterns",
                        "1-3/4-8",
                        "--plain",
                        "--json",
                    ],
                    more,
                ]
                .concat(),
            )
            .json()
            .remove(0)
    };
    let (plain, mirrored) = (solve(&[]), solve(&["--mirror"]));
    assert!(mirrored["generated"].as_u64() < plain["generated"].as_u64() && mirrored["cost"] == 31);
    let seconds = plain["iterations"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["seconds"].as_f64().unwrap());
    assert!((1e-9..=plain["seconds"].as_f64().unwrap()).contains(&seconds.sum::<f64>()));
}

#[test]
fn each_loss_is_told_with_its_own_better_move() {
    let told = Sandbox::new().ok(&["check", "3x3", "123/456/_78", "4 4 7 5 5 8", "--review"]);
    assert!(
        told.ends_with("move 1 (4) loses 2; 7 is better\nmove 4 (5) loses 2; 8 is better\n"),
        "{told}"
    );
}
