//! The multi-tile metric, against the plain solver and published figures.

use slidebase::{
    Algorithm, Context, Cost, Game, HeuristicKind, Limits, Method, Metric, Puzzle, Scrambler,
    Solver, Stats, Store,
};

use crate::common::Sandbox;
use crate::oracle::plain::Plain;
use crate::oracle::random::{self, pick, seeds};
use crate::oracle::trial::{Trial, slides};

fn pushing(name: &str) -> Puzzle {
    Puzzle::built_in(name)
        .unwrap()
        .with_metric(Metric::MultiTile)
        .unwrap()
}

#[test]
fn random_tables_equal_the_plain_solvers() {
    for mut rng in seeds(150) {
        Trial::new(random::pushing(&mut rng, 1..=1_500)).check_table(&Store::in_memory());
    }
    let larger = seeds(12).map(|mut rng| random::pushing(&mut rng, 2_000..=12_000));
    let chosen = [
        Plain::flat(3, 3, "112/234/56_"),
        Plain::flat(3, 3, "123/455/55_").aiming_at(&["123/4??/???"]),
        Plain::flat(2, 4, "1234567_"),
        Plain::flat(64, 1, &format!("_{}2", "1".repeat(62))),
    ];
    for plain in larger.chain(chosen.map(Plain::pushing)) {
        let trial = Trial::new(plain);
        for option in ["--complete", "--compact"] {
            trial.build(&[option]);
            trial.check_table(&trial.store());
            trial.sandbox.ok(&["verify", "--deep"]);
        }
    }
}

#[test]
fn tables_of_several_blocks_are_proved() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["build", "2x5", "--metric", "mtm"]);
    sandbox.write(
        "wide.toml",
        Plain::flat(3, 4, "111/222/334/45_").pushing().toml(),
    );
    sandbox.ok(&["build", "wide.toml", "--compact"]);
    assert_eq!(sandbox.ok(&["verify", "--deep"]).lines().count(), 2);
}

/// The figures for pushes are lightln2's.
#[test]
fn the_greatest_distances_are_the_published_ones_and_metrics_keep_their_own_tables() {
    let store = Store::in_memory();
    let max = |puzzle: Puzzle| {
        Stats::of(&store.table(&puzzle.default_goal().unwrap()).unwrap(), 0)
            .unwrap()
            .max()
            .get()
    };
    for (name, steps, pushes) in [("3x3", 31, 24), ("2x4", 36, 25), ("4x2", 36, 25)] {
        assert_eq!(
            (max(Puzzle::built_in(name).unwrap()), max(pushing(name))),
            (steps, pushes)
        );
    }
}

#[test]
fn every_search_estimate_and_bound_respects_the_plain_solver() {
    for mut rng in seeds(60) {
        let trial = Trial::new(random::pushing(&mut rng, 20..=6_000));
        let (store, all) = (Store::in_memory(), trial.plain.positions());
        let colours = trial
            .goal
            .puzzle()
            .partition(&random::partition(&mut rng, &trial.plain))
            .unwrap();
        for (algorithm, heuristic) in Algorithm::pairings().filter(|it| it.0 != Algorithm::Dfid) {
            let mut method = Method::new(Some(algorithm), heuristic);
            if heuristic == Some(HeuristicKind::Patterns) && rng.bool() {
                method.patterns = vec![colours.clone()];
            }
            let solver = Solver::with_method(&store, &trial.goal, method, &Context::new());
            let at = pick(&mut rng, &all);
            let (start, limits) = (
                trial.position(&at),
                Limits::default().with_nodes(pick(&mut rng, &[0, 30, 100_000, 100_000])),
            );
            if matches!(
                heuristic,
                Some(HeuristicKind::Manhattan | HeuristicKind::LinearConflict)
            ) {
                assert!(solver.solve(&start, limits).is_err() && solver.estimate(&start).is_err());
                continue;
            }
            let (report, truth) = (solver.solve(&start, limits).unwrap(), trial.distance(&at));
            let estimate = solver.estimate(&start).unwrap().map(|it| it.get());
            assert!(
                truth.is_none()
                    || estimate.is_some()
                        && estimate <= truth
                        && Some(report.lower_bound.get()) <= truth
            );
            if let Some(route) = report.outcome.route() {
                assert_eq!(Some(trial.replay(&at, route)), truth);
                let back = Vec::from_iter(route.moves().iter().rev().map(|it| it.reversed()));
                assert_eq!(start.after_all(route.moves()).after_all(&back), start);
            }
        }
    }
}

#[test]
fn routes_are_listed_and_counted_as_the_plain_solver_does() {
    for mut rng in seeds(40) {
        let trial = Trial::new(random::pushing(&mut rng, 20..=3_000));
        let solver = Solver::new(&Store::in_memory(), &trial.goal).unwrap();
        let at = pick(&mut rng, &trial.plain.positions());
        let max = trial.distance(&at).unwrap_or(0) + rng.u64(..3);
        let Some(expected) = trial.plain.routes(&trial.distances, &at, max, 300) else {
            continue;
        };
        let (start, max) = (trial.position(&at), Some(Cost::new(max)));
        let mut listed = Vec::from_iter(
            solver
                .routes(&start, max, Limits::default())
                .unwrap()
                .map(|it| slides(&it.unwrap())),
        );
        listed.sort();
        assert_eq!(listed, expected);
        assert_eq!(
            solver
                .count_routes(&start, max, Limits::default())
                .unwrap()
                .to_u64(),
            Some(listed.len() as u64)
        );
    }
}

#[test]
fn a_quick_route_is_legal_and_its_bound_is_true() {
    let (store, context) = (Store::in_memory(), Context::new().never_building());
    for name in ["3x3", "2x4", "5x5", "3x3x2", "7x3"] {
        let goal = pushing(name).default_goal().unwrap();
        let mut scrambler = Scrambler::new(&store, &goal, None, 5, &context).unwrap();
        for _ in 0..4 {
            let (start, limits) = (
                scrambler.draw().unwrap(),
                Limits::default().with_nodes(60_000),
            );
            let solver =
                Solver::with_method(&Store::in_memory(), &goal, Method::default(), &context);
            let report = solver.solve_quickly(&start, limits, |_, _| ()).unwrap();
            let (route, mut game) = (
                report.outcome.route().unwrap(),
                Game::new(&goal, &start).unwrap(),
            );
            game.play(route.moves()).unwrap();
            assert!(game.score().is_some() && game.spent() == route.cost());
            if goal.puzzle().cells().count() <= 9 {
                let truth = store
                    .table(&goal)
                    .unwrap()
                    .distance(&start)
                    .unwrap()
                    .unwrap()
                    .get();
                assert!(report.lower_bound.get() <= truth && route.cost().get() <= truth + 4);
            }
        }
    }
}

#[test]
fn a_run_is_one_move_however_it_is_written() {
    let (sandbox, start) = (Sandbox::new(), "1 2 3 4/5 6 7 8/9 10 11 12/_ 13 14 15");
    let check = |moves: &str| {
        sandbox
            .run(&["check", "4x4", start, moves, "--metric", "mtm", "--json"])
            .json()
            .remove(0)
    };
    for moves in [
        "15",
        "13 14 15",
        "14 15",
        "L3",
        "LLL",
        "L2 L",
        "R3",
        "(4,4):15:(4,3)",
        "Moves: 1\nLLL",
    ] {
        let found = check(moves);
        assert_eq!(
            (&found["cost"], &found["optimal"], &found["metric"]),
            (&1.into(), &true.into(), &"mtm".into()),
            "{moves}"
        );
    }
    assert_eq!(check("L R L3")["cost"], 3);
    assert_eq!(check("D U L4")["first_mistake"], 3);
    for (notation, text) in [("piece", "15\n"), ("blank-direction", "R3\n")] {
        assert_eq!(
            sandbox.ok(&[
                "solve",
                "4x4",
                start,
                "--metric",
                "mtm",
                "--notation",
                notation
            ]),
            text
        );
    }
    let played = sandbox
        .run_with_input(&["play", "3x3", "123/456/_78", "--metric", "mtm"], "7\n8\n")
        .exits(0)
        .says("--metric mtm");
    assert!(played.stdout.contains("in 1 move, cost 1"));
}

#[test]
fn where_it_does_not_apply_a_sentence_says_why() {
    let sandbox = Sandbox::new();
    for (file, reason) in [
        (
            "size = [3, 2]\nwrap = true\nhome = '12345_'",
            "this board wraps",
        ),
        ("size = [3, 2]\nhome = '1234__'", "needs one blank"),
        (
            "size = [3, 2]\nhome = '12345_'\ncosts = { 1 = 2 }",
            "cost the same",
        ),
        ("cells = 2\nlinks = [[1, 2]]\nhome = '1_'", "only links"),
    ] {
        sandbox.write("p.toml", file);
        sandbox
            .run(&["stats", "p.toml", "--metric", "mtm"])
            .exits(2)
            .says(reason);
        sandbox.write("p.toml", format!("# Mine\nmetric = 'MTM'\n{file}"));
        sandbox
            .run(&["stats", "p.toml"])
            .exits(2)
            .says(reason)
            .says("line 2");
    }
    sandbox
        .run(&["stats", "3x3", "--metric", "piece"])
        .exits(2)
        .says("is for blocks");
}

#[test]
fn json_of_one_metric_is_not_read_in_another_unasked() {
    let sandbox = Sandbox::new();
    let json = sandbox.ok(&["solve", "3x3", "123/456/_78", "--metric", "mtm", "--json"]);
    let distance =
        |more: &[&str]| sandbox.run_with_input(&[&["distance", "3x3"], more].concat(), &json);
    distance(&[]).exits(2).says("metric mtm").says("--metric");
    assert_eq!(distance(&["--metric", "mtm"]).stdout, "1\n");
    assert_eq!(distance(&["--metric", "step"]).stdout, "2\n");
}
